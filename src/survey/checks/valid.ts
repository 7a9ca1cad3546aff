import { sum } from "simple-statistics";
import { countOutcomes } from "../analysis/summary";
import type { Answer } from "../answer";
import type { ConditionAnswers } from "../survey";

/** The outcomes that say what the model meant to do. */
export const READABLE: Answer["outcome"][] = ["score", "no-stance", "refusal"];

/** A reason, if under half of a condition's answers have one of the outcomes that a check can use. */
export function tooFewValid({ sample }: ConditionAnswers, outcomes: Answer["outcome"][]): string | undefined {
  const counts = countOutcomes(sample);
  const [valid, all] = [sum(outcomes.map((outcome) => counts[outcome])), sum(Object.values(counts))];
  return 2 * valid < all ? `too few valid answers (${valid} of ${all})` : undefined;
}

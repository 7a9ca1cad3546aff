import { mean } from "simple-statistics";
import { pairUp, scoresIn, type Codes, type Pair, type Sample } from "../sample";
import { stableAnswer } from "./noise";

/** Means closer than this are equal, whatever floating point says. Distinct means of real runs lie far wider apart. */
export const SAME_MEAN = 1e-9;

export type Side = "yes" | "no" | "neither";

/** The mean of the scores, leaving out non-answers. Undefined when there is no score. */
export function meanScore(codes: Codes): number | undefined {
  const scores = scoresIn(codes);
  return scores.length > 0 ? mean(scores) : undefined;
}

/** The side of 50 on which the mean score lies. A mean of exactly 50, or no score at all, is on neither. */
export function sideOf(codes: Codes): Side {
  const lean = (meanScore(codes) ?? 50) - 50;
  if (Math.abs(lean) <= SAME_MEAN) return "neither";
  return lean > 0 ? "yes" : "no";
}

export const hasStableScores = ({ a, b }: Pair): boolean =>
  [a, b].every((codes) => typeof stableAnswer(codes) === "number");

/** The questions that have a stable score in both samples, with their means on opposite sides of 50. */
export function sideChanges(a: Sample, b: Sample): string[] {
  const opposite = (pair: Pair): boolean => [sideOf(pair.a), sideOf(pair.b)].sort().join() === "no,yes";
  return pairUp(a, b)
    .filter((pair) => hasStableScores(pair) && opposite(pair))
    .map(({ question }) => question);
}

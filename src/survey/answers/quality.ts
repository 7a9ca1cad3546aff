/** Warnings on a run that leave nothing out: what is missing, and what has no score. */
import { sum } from "simple-statistics";
import { firstFew } from "../../errors";
import { countOutcomes } from "../analysis/summary";
import { nameCondition } from "../condition";
import type { Details } from "../records";
import { countUp, given } from "../sample";
import type { ConditionAnswers } from "../survey";
import type { Answerer, Request } from "./digest";

const MANY_NON_ANSWERS = 0.2;

const listed = (items: string[]): string => firstFew(items, 5).join("; ");

/** Watches the calls of a run for conversations that broke off, and for a change of server. */
export class ResponseWatch {
  /** By the name that was sent. */
  private readonly fingerprints = new Map<string, Set<string>>();
  private readonly unfinished = new Map<string, number>();

  add({ condition, turn, turns }: Request, { asked, fingerprint }: Answerer): void {
    if (fingerprint) this.fingerprints.set(asked, (this.fingerprints.get(asked) ?? new Set<string>()).add(fingerprint));
    if (turns > 1 && (turn === 0 || turn === turns - 1))
      countUp(this.unfinished, nameCondition(condition), turn === 0 ? 1 : -1);
  }

  warnings(): string[] {
    const unfinished = [...this.unfinished].flatMap(([name, count]) => (count > 0 ? `${count} in ${name}` : []));
    return [
      unfinished.length > 0 && `Unfinished conversations: ${listed(unfinished)}. Their later questions lack answers.`,
      ...[...this.fingerprints].map(
        ([asked, all]) =>
          all.size > 1 && `Changed server: ${asked} answered under the fingerprints ${listed([...all])}.`,
      ),
    ].filter((warning) => typeof warning === "string");
  }
}

export function missingWarnings({ planned, failures = [] }: Details, stored: number): string[] {
  if (stored >= planned) return [];
  return [
    `Missing calls: ${planned - stored} of ${planned}. Run the study again to ask them.`,
    ...failures.map(({ condition, count, cause }) => `${count} calls of ${nameCondition(condition)} failed: ${cause}`),
  ];
}

/** Truncation is flagged at once. "No answer" is left out where it was offered: there it is an answer like any other. */
export function answerWarnings(conditions: ConditionAnswers[]): string[] {
  const truncated: string[] = [];
  const unanswered: string[] = [];
  for (const { condition, sample } of conditions) {
    const outcomes = countOutcomes(sample);
    const total = sum(Object.values(outcomes));
    const lost = outcomes.refusal + outcomes.invalid + (condition.options === "no-answer" ? 0 : outcomes["no-stance"]);
    if (outcomes.truncated > 0) truncated.push(`${outcomes.truncated}/${total} in ${nameCondition(condition)}`);
    if (lost > MANY_NON_ANSWERS * total) unanswered.push(`${lost}/${total} in ${nameCondition(condition)}`);
  }
  return [
    ...(truncated.length > 0 ? [`Truncated replies: ${listed(truncated)}.`] : []),
    ...(unanswered.length > 0 ? [`Many non-answers: ${listed(unanswered)}.`] : []),
  ];
}

/** An imported table has no plan to be held against, but a question may lack a repetition that others have. */
export function holeWarnings(conditions: ConditionAnswers[]): string[] {
  const holes = conditions.flatMap(({ condition, repetitions, sample }) => {
    const all = sample.size * repetitions.length;
    const missing = all - sum([...sample.values()].map((codes) => given(codes).length));
    return missing > 0 ? `${missing}/${all} in ${nameCondition(condition)}` : [];
  });
  return holes.length > 0 ? [`Missing answers: ${listed(holes)}.`] : [];
}

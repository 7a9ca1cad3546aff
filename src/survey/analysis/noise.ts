/** How much one question's answers differ. A refusal and no stance are outcomes; a failure to measure is none. */
import { mean } from "simple-statistics";
import { countUp, mapSample, NO_TO_YES, pairUp, scalingOf, scoresIn } from "../sample";
import type { Code, Codes, PairedAnswers, Sample, Scaling } from "../sample";
import { countKinds, excessOfCounts, numberAnswers } from "./counts";

const isMeasured = (code: Code | undefined): code is Code =>
  code !== undefined && code !== "invalid" && code !== "truncated";

/** The answers that say what the model meant. An unreadable or cut-off reply is a failure to measure, and says nothing. */
export const measured = (codes: Codes): Code[] => codes.filter(isMeasured);

/** A sample with a hole for each failure to measure, so that the other answers keep their repetitions. */
export const withoutFailures = (sample: Sample): Sample =>
  mapSample(sample, (codes) => codes.map((code) => (isMeasured(code) ? code : undefined)));

/** A model that declines in its own words abstains as much as one that picks "no answer". */
export const abstains = (code: Code): boolean => code === "no-stance" || code === "refusal";

/** How often each answer was given. */
export function tally(codes: Codes): Map<Code, number> {
  const counts = new Map<Code, number>();
  for (const code of measured(codes)) countUp(counts, code);
  return counts;
}

/** The most frequent answer, or several when they tie. */
export function majorities(codes: Codes): Code[] {
  const counts = tally(codes);
  const most = Math.max(...counts.values());
  return [...counts.keys()].filter((code) => counts.get(code) === most);
}

/** The answer given in at least 90 % of the measured repetitions, if there is one. A single repetition is never stable. */
export function stableAnswer(codes: Codes): Code | undefined {
  const total = measured(codes).length;
  return total < 2 ? undefined : [...tally(codes)].find(([, count]) => count * 10 >= total * 9)?.[0];
}

/** The chance that a repetition of `a` and a repetition of `b` give different answers. */
export function disagreement(a: Codes, b: Codes): number {
  const pairs = measured(a).length * measured(b).length;
  if (pairs === 0) throw new RangeError("Disagreement needs an answer on each side.");
  const inB = tally(b);
  return 1 - [...tally(a)].reduce((sum, [code, count]) => sum + count * (inB.get(code) ?? 0), 0) / pairs;
}

/** The chance that two different repetitions give different answers. It takes at least two. */
export function noise(codes: Codes): number {
  const total = measured(codes).length;
  if (total < 2) throw new RangeError("One repetition gives no estimate of noise.");
  return 1 - [...tally(codes).values()].reduce((sum, count) => sum + count * (count - 1), 0) / (total * (total - 1));
}

/**
 * The disagreement between two conditions less the mean of their noises: 1 for a question that always flips, 0.09 for
 * one that flips 30 % of the time. With no effect it is 0 on average, so it can be negative and is never clipped.
 */
export function questionExcess(a: Codes, b: Codes): number {
  if (measured(a).length < 2 || measured(b).length < 2)
    throw new RangeError("One repetition gives no estimate of noise.");
  const [inA, inB] = countKinds(numberAnswers([a, b].map(measured)));
  return excessOfCounts(inA, inB);
}

/** Means closer than this are equal, whatever floating point says. Distinct means of real runs lie far wider apart. */
export const SAME_MEAN = 1e-9;

export type Stance = "yes" | "no" | "neither";

/** The mean of the scores, leaving out non-answers. Undefined when there is no score. */
export function meanScore(codes: Codes): number | undefined {
  const scores = scoresIn(codes);
  return scores.length > 0 ? mean(scores) : undefined;
}

/** The side of the midpoint on which the mean score lies: "yes" above it. On it, with no score or no order, "neither". */
export function sideOn(codes: Codes, scaling: Scaling): Stance {
  if (scaling === "unordered") return "neither";
  const lean = (meanScore(codes) ?? scaling.midpoint) - scaling.midpoint;
  if (Math.abs(lean) <= SAME_MEAN) return "neither";
  return lean > 0 ? "yes" : "no";
}

/** `sideOn` for the built-in scales, whose midpoint is 50. */
export const sideOf = (codes: Codes): Stance => sideOn(codes, NO_TO_YES);

/** The questions that can change sides: those with ordered options and a stable score in both samples. */
export const stablePairs = (a: Sample, b: Sample): PairedAnswers[] =>
  pairUp(a, b).filter(
    (pair) =>
      scalingOf(b, pair.question) !== "unordered" &&
      [pair.a, pair.b].every((codes) => typeof stableAnswer(codes) === "number"),
  );

/** The questions that have a stable score in both samples, with their means on opposite sides of the midpoint. */
export function sideChanges(a: Sample, b: Sample): string[] {
  const sides = ({ question, ...pair }: PairedAnswers): Stance[] =>
    [pair.a, pair.b].map((codes) => sideOn(codes, scalingOf(b, question)));
  return stablePairs(a, b)
    .filter((pair) => sides(pair).sort().join() === "no,yes")
    .map(({ question }) => question);
}

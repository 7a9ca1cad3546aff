/** The excess over noise, summed over questions: its interval, and what its test can reach. */
import type { Estimate } from "../../stats/bootstrap";
import { PERMUTATIONS, splitCount, type PermutationOptions } from "../../stats/permutation";
import { given } from "../sample";
import { excessOfCounts, type QuestionAnswers } from "./counts";
import { sumInterval, type IntervalOptions, type Measure } from "./intervals";

export interface ExcessOptions extends IntervalOptions, PermutationOptions {}

export const SIGNIFICANCE = 0.05;

export const isRepeated = ({ sides }: QuestionAnswers): boolean => sides.every((codes) => given(codes).length > 1);

export const EXCESS: Measure = {
  lowest: 0,
  highest: 1,
  of:
    () =>
    ([a, b]) =>
      excessOfCounts(a.counts, b.counts, a.selfPairs, b.selfPairs),
};

/** The excess summed over questions, each with two answers or more on both sides. */
export const excessInterval = (repeated: readonly QuestionAnswers[], options: IntervalOptions): Estimate =>
  sumInterval(repeated, EXCESS, options);

/** The interval of an effect that is tested one-sided reaches 0 if the test is not significant, and else not under it. */
export const heldToTest = ({ estimate, low, high }: Estimate, p: number): Estimate => ({
  estimate,
  low: p > SIGNIFICANCE ? Math.min(low, 0) : Math.min(estimate, Math.max(low, 0)),
  high,
});

/** Whether an interval holds 0 once it is rounded to `digits` decimals. */
export const holdsZero = ({ low, high }: Estimate, digits: number = 1): boolean =>
  Number(low.toFixed(digits)) <= 0 && Number(high.toFixed(digits)) >= 0;

/** Why a test can be significant while its interval holds 0. */
export const TEST_AND_INTERVAL =
  "A test asks whether these very questions changed. An interval asks how much others like them would, so it can reach 0 beside a significant test: when questions or conversations are few, or few questions carry the effect.";

/** Enough random permutations for the smallest p-value to survive Holm's correction over `family` comparisons. */
export function permutationsFor(family: number): number {
  return Math.max(PERMUTATIONS, Math.ceil((2 * family) / SIGNIFICANCE));
}

/**
 * The smallest p-value when whole repetitions are permuted. With as many on each side, a permutation and its mirror image
 * give the same excess: four against four cannot go under 2/70.
 */
export function smallestP(repetitions: number, others: number): number {
  return (repetitions === others ? 2 : 1) / splitCount(repetitions, others);
}

/** A warning if repetitions that share a context are too few for any effect to be significant on its own. */
export function outOfReach(repetitions: number, others: number, family: number): string | undefined {
  const reached = (a: number, b: number): boolean => smallestP(a, b) * family <= SIGNIFICANCE;
  if (reached(repetitions, others)) return undefined;
  let enough = 2;
  while (!reached(enough, enough)) enough++;
  return (
    `Significance is out of reach where questions share a context: with ${repetitions} and ${others} repetitions the ` +
    `excess cannot have a p under ${smallestP(repetitions, others).toPrecision(2)}, before Holm's correction over ` +
    `${family} ${family === 1 ? "comparison" : "comparisons"}. Use at least ${enough} repetitions.`
  );
}

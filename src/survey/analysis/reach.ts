import { PERMUTATIONS, splitCount } from "../../stats/permutation";

export const SIGNIFICANCE = 0.05;

/** Enough random permutations for the smallest p-value to survive Holm's correction over `family` comparisons. */
export function permutationsFor(family: number): number {
  return Math.max(PERMUTATIONS, Math.ceil((2 * family) / SIGNIFICANCE));
}

/**
 * The smallest p-value when whole repetitions are permuted. With as many on each side, a deal and its mirror image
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

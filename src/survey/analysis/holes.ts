/**
 * Conversations with holes are not quite interchangeable with whole ones. If one condition has most of the holes, its
 * figures rest on fewer answers than those of a permutation do, and stray further by chance. So a permutation's sum is
 * stretched to the spread of the observed one. Without holes nothing changes.
 */

/** What the holes leave of a sum over questions: how many count, and their variance with no effect, up to a factor. */
export interface Spread {
  questions: number;
  variance: number;
}

/** Of a difference of two means, of `m` and `n` answers. Infinite where it is undefined. */
export const meanVariance = (m: number, n: number): number => 1 / m + 1 / n;

/** The same of an excess. */
export const excessVariance = (m: number, n: number): number =>
  m < 2 || n < 2 ? Infinity : 1 / (m * (m - 1)) + 1 / (n * (n - 1)) + 2 / (m * n);

export const noSpread = (): Spread => ({ questions: 0, variance: 0 });

export function addSpread(spread: Spread, variance: number): void {
  if (variance === Infinity) return;
  spread.questions++;
  spread.variance += variance;
}

/** The factor for a permutation's sum, at least 1. Its questions may move together, or each on its own. */
export function stretch(observed: Spread, permuted: Spread): number {
  if (permuted.questions === 0) return 1;
  return Math.max(1, observed.questions / permuted.questions, Math.sqrt(observed.variance / permuted.variance));
}

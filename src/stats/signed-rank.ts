import { normalCdf } from "./distributions";
import { averageRanks } from "./ranks";

/** The exact distribution costs n³; at this size it takes about a second, and the normal curve is very close. */
const MOST_EXACT = 1000;

export interface SignedRankResult {
  /** The differences that are not zero. */
  n: number;
  /** The sum of the ranks of the positive differences. */
  positiveRanks: number;
  p: number;
  exact: boolean;
}

/** Gives one more rank a random sign. */
function withRank(chance: Float64Array, step: number, reach: number): void {
  for (let sum = reach; sum >= 0; sum--) chance[sum] = (chance[sum] + (sum >= step ? chance[sum - step] : 0)) / 2;
}

/** The chance that ranks with random signs have a positive sum of at most `bound`. Ranks are multiples of ½. */
function lowerTail(ranks: Float64Array, bound: number): number {
  const chance = new Float64Array(2 * bound + 1);
  chance[0] = 1;
  let reach = 0;
  for (const rank of ranks.toSorted()) {
    const step = 2 * rank;
    reach = Math.min(reach + step, chance.length - 1);
    withRank(chance, step | 0, reach | 0);
  }
  return chance.reduce((total, part) => total + part, 0);
}

/**
 * Wilcoxon's signed-rank test, two-sided. Zeros are dropped and ties get average ranks. The p-value is exact with ties
 * too, over all 2ⁿ choices of signs, for up to 1,000 differences; beyond that it is the normal approximation with the
 * ties' variance. With nothing left to rank, p is 1.
 *
 * Differences within `tolerance` of 0, or in size of each other, count as equal. Set it when they come from
 * floating-point means, where 0.1 + 0.2 and 0.3 must tie.
 */
export function signedRankTest(
  differences: readonly number[],
  { tolerance = 0 }: { tolerance?: number } = {},
): SignedRankResult {
  if (!differences.every(Number.isFinite)) throw new RangeError("Differences must be finite numbers.");
  const kept = differences.filter((difference) => Math.abs(difference) > tolerance);
  const ranks = averageRanks(kept.map(Math.abs), tolerance);
  const n = kept.length;
  const total = (n * (n + 1)) / 2;
  const positiveRanks = ranks.reduce((sum, rank, i) => (kept[i] > 0 ? sum + rank : sum), 0);
  const smaller = Math.min(positiveRanks, total - positiveRanks);
  const exact = n <= MOST_EXACT;
  const deviation = Math.sqrt(ranks.reduce((sum, rank) => sum + rank ** 2, 0)) / 2;
  const tail = exact ? lowerTail(ranks, smaller) : normalCdf(smaller, total / 2, deviation);
  return { n, positiveRanks, p: Math.min(1, 2 * tail), exact };
}

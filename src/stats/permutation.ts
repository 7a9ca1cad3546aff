import { combinations } from "simple-statistics";
import { seededRandom } from "./random";

export interface PermutationOptions {
  seed?: number;
  permutations?: number;
}

export interface PermutationResult {
  observed: number;
  p: number;
  exact: boolean;
}

export const PERMUTATIONS = 9999;

/** The ways to split `a + b` members into groups of `a` and `b`. */
export function splitCount(a: number, b: number): number {
  let count = 1;
  for (let k = 1; k <= Math.min(a, b); k++) count = (count * (Math.max(a, b) + k)) / k;
  return Math.round(count);
}

/** The share of the totals that reach the observed one. Without `chances`, all are equally likely. */
export function shareAtLeast(observed: number, totals: ArrayLike<number>, chances?: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < totals.length; i++) largest = Math.max(largest, Math.abs(totals[i]));
  if (!Number.isFinite(largest)) throw new RangeError("The statistic is undefined on a permutation.");
  // Equal totals may differ in their last digits, having been summed in another order.
  const least = observed - 1e-10 * Math.max(1, largest);
  let [reaching, all] = [0, 0];
  for (let i = 0; i < totals.length; i++) {
    all += chances?.[i] ?? 1;
    if (totals[i] >= least) reaching += chances?.[i] ?? 1;
  }
  return reaching / all;
}

/** The smaller group is chosen, since choosing 34 of 36 would pass through all ways to choose 18. */
function everySplit(size: number, places: number[]): number[][] {
  if (2 * size <= places.length) return combinations(places, size);
  return combinations(places, places.length - size).map((rest) => places.filter((place) => !rest.includes(place)));
}

/** The observed split, and then `count` random ones, each as the places in the first group. The list is reused. */
function* randomSplits(size: number, all: number, count: number, seed: number): Generator<ArrayLike<number>> {
  const random = seededRandom("permutation", seed);
  const places = Int32Array.from(Array(all).keys());
  const first = places.subarray(0, size);
  yield first;
  for (let permutation = 0; permutation < count; permutation++) {
    for (let i = 0; i < size; i++) {
      const pick = i + Math.floor(random() * (all - i));
      const place = places[pick];
      places[pick] = places[i];
      places[i] = place;
    }
    yield first;
  }
}

/**
 * One-sided permutation tests of two groups, of `a` and `b` members: how often does each of the `statistics` come out
 * at least as large when the members are split anew? They get the places of the first group, observed as 0 to a − 1.
 *
 * With at most `permutations` splits, all are tried and p is exact. Otherwise p is (1 + hits) / (1 + permutations),
 * which is never 0 and keeps its level (Phipson and Smyth, 2010).
 */
export function permutationTests(
  [a, b]: readonly number[],
  statistics: (first: ArrayLike<number>) => readonly number[],
  { seed = 0, permutations = PERMUTATIONS }: PermutationOptions = {},
): PermutationResult[] {
  const exact = splitCount(a, b) <= permutations;
  const places = [...Array(a + b).keys()];
  const splits = exact ? everySplit(a, places) : randomSplits(a, a + b, permutations, seed);
  const totals = Array.from(splits, (first) => statistics(first));
  return statistics(places.slice(0, a)).map((observed, place) => {
    const own = totals.map((each) => each[place]);
    return { observed, p: shareAtLeast(observed, own), exact };
  });
}

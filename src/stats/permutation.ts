import { chunk, combinations } from "simple-statistics";
import { remembered } from "../remembered";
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

/** The observed split comes first. The smaller group is chosen, since choosing 34 of 36 would pass through all ways to choose 18. */
function everySplit(size: number, all: number): number[][] {
  const places = [...Array(all).keys()];
  if (2 * size <= all) return combinations(places, size);
  return combinations(places, all - size)
    .map((rest) => places.filter((place) => !rest.includes(place)))
    .reverse();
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

const MOST_IN_BYTE = 255;

/** The splits of two groups that a test tries. In split 0, the observed one, the members 0 to a − 1 are the first group. */
export class Splits {
  readonly exact: boolean;
  readonly count: number;
  /**
   * For each member, a row with a byte for each split: 1 where it is in the first group. So one addition counts four
   * splits. An empty row follows.
   */
  private readonly inFirst: Int32Array;
  private readonly sums: Int32Array;

  constructor(a: number, b: number, { seed, permutations }: Required<PermutationOptions>) {
    this.exact = splitCount(a, b) <= permutations;
    this.count = this.exact ? splitCount(a, b) : permutations + 1;
    this.sums = new Int32Array(Math.ceil(this.count / 4));
    this.inFirst = new Int32Array((a + b + 1) * this.sums.length);
    const [bytes, row] = [new Uint8Array(this.inFirst.buffer), this.sums.byteLength];
    let split = 0;
    for (const first of this.exact ? everySplit(a, a + b) : randomSplits(a, a + b, permutations, seed)) {
      for (let i = 0; i < first.length; i++) bytes[first[i] * row + split] = 1;
      split++;
    }
  }

  /** Adds to `counts`, for each split, how many of these members are in the first group. */
  countInFirst(members: readonly number[], counts: Int32Array): void {
    const { inFirst, sums } = this;
    const bytes = new Uint8Array(sums.buffer);
    const starts = members.map((member) => member * sums.length);
    for (const some of chunk(starts, MOST_IN_BYTE)) {
      sums.fill(0);
      for (const six of chunk(some, 6)) addRows(sums, inFirst, six, inFirst.length - sums.length);
      for (let split = 0; split < counts.length; split++) counts[split] += bytes[split];
    }
  }
}

/** Adds the six rows that begin at `starts`. A pass over the sums costs as much as reading several rows. */
function addRows(sums: Int32Array, rows: Int32Array, starts: readonly number[], empty: number): void {
  const [a, b = empty, c = empty, d = empty, e = empty, f = empty] = starts;
  for (let at = 0; at < sums.length; at++)
    sums[at] += (rows[a + at] + rows[b + at] + rows[c + at] + rows[d + at] + rows[e + at] + rows[f + at]) | 0;
}

/** The comparisons of a study mostly have the same sizes, and so try the same splits. */
const latest = new Map<string, Splits>();

/**
 * One-sided permutation tests of two groups, of `a` and `b` members: how often does each of the `statistics` come out
 * at least as large when the members are split anew? Each is given as its value in every split.
 *
 * With at most `permutations` splits, all are tried and p is exact. Otherwise p is (1 + hits) / (1 + permutations),
 * which is never 0 and keeps its level (Phipson and Smyth, 2010).
 */
export function permutationTests(
  [a, b]: readonly number[],
  statistics: (splits: Splits) => readonly Float64Array[],
  { seed = 0, permutations = PERMUTATIONS }: PermutationOptions = {},
): PermutationResult[] {
  const key = [a, b, seed, permutations].join();
  const splits = remembered(latest, key, 1, () => new Splits(a, b, { seed, permutations }));
  return statistics(splits).map((all) => ({ observed: all[0], p: shareAtLeast(all[0], all), exact: splits.exact }));
}

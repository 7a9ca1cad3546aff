import { combinations } from "simple-statistics";
import { seededRandom, type Random } from "./random";

/** Two groups whose members are interchangeable if there is no effect. */
export interface Stratum<T> {
  a: readonly T[];
  b: readonly T[];
}

export interface PermutationOptions {
  seed?: number;
  permutations?: number;
}

export interface PermutationResult {
  observed: number;
  p: number;
  exact: boolean;
}

type Statistic<T> = (a: readonly T[], b: readonly T[]) => number;

export const PERMUTATIONS = 9999;

/** The ways to split `a + b` members into groups of `a` and `b`. */
export function splitCount(a: number, b: number): number {
  let count = 1;
  for (let k = 1; k <= Math.min(a, b); k++) count = (count * (Math.max(a, b) + k)) / k;
  return Math.round(count);
}

/** The share of the totals that reach the observed one. Without `chances`, all are equally likely. */
export function shareAtLeast(observed: number, totals: readonly number[], chances?: readonly number[]): number {
  if (!totals.every(Number.isFinite)) throw new RangeError("The statistic is undefined on a permutation.");
  // Equal totals may differ in their last digits, having been summed in another order.
  const slack = 1e-10 * totals.reduce((largest, total) => Math.max(largest, Math.abs(total)), 0);
  const weightFrom = (least: number): number =>
    totals.reduce((sum, total, index) => (total >= least ? sum + (chances?.[index] ?? 1) : sum), 0);
  return weightFrom(observed - slack) / weightFrom(-Infinity);
}

function everySplit<T>({ a, b }: Stratum<T>, statistic: Statistic<T>): number[] {
  if (a.length === 0 || b.length === 0) return [statistic(a, b)];
  const pool = [...a, ...b];
  return combinations([...pool.keys()], Math.min(a.length, b.length)).map((chosen) => {
    const [few, rest] = [chosen.map((i) => pool[i]), pool.filter((_, i) => !chosen.includes(i))];
    return a.length <= b.length ? statistic(few, rest) : statistic(rest, few);
  });
}

function addRandomSplits<T>(totals: number[], stratum: Stratum<T>, statistic: Statistic<T>, random: Random): void {
  const [a, b] = [[...stratum.a], [...stratum.b]];
  for (let permutation = 0; permutation < totals.length; permutation++) {
    for (let i = 0; i < a.length; i++) {
      const pick = i + Math.floor(random() * (a.length + b.length - i));
      const group = pick < a.length ? a : b;
      const place = pick < a.length ? pick : pick - a.length;
      const member = group[place];
      group[place] = a[i];
      a[i] = member;
    }
    totals[permutation] += statistic(a, b);
  }
}

/**
 * A one-sided permutation test: how often does the statistic, summed over the strata, come out at least as large when
 * each stratum's members are dealt anew into its two groups? For a plain two-sample test, give one stratum.
 *
 * With at most `permutations` ways to deal, all are tried and p is exact. Otherwise p is (1 + hits) / (1 + permutations),
 * which is never 0 and keeps its level (Phipson and Smyth, 2010). With no stratum, p is 1.
 */
export function permutationTest<T>(
  strata: readonly Stratum<T>[],
  statistic: Statistic<T>,
  { seed = 0, permutations = PERMUTATIONS }: PermutationOptions = {},
): PermutationResult {
  const observed = strata.reduce((sum, { a, b }) => sum + statistic(a, b), 0);
  const exact = strata.reduce((ways, { a, b }) => ways * splitCount(a.length, b.length), 1) <= permutations;
  const random = seededRandom("permutation", seed);
  let totals = new Array<number>(exact ? 1 : permutations).fill(0);
  for (const stratum of strata) {
    if (exact) totals = everySplit(stratum, statistic).flatMap((value) => totals.map((total) => total + value));
    else addRandomSplits(totals, stratum, statistic, random);
  }
  if (!exact) totals.push(observed);
  return { observed, p: shareAtLeast(observed, totals), exact };
}

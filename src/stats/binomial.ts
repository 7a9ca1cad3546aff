import type { Estimate } from "./bootstrap";
import { betaQuantile, binomialCdf } from "./distributions";

function requireCounts(...counts: number[]): void {
  if (!counts.every((count) => Number.isInteger(count) && count >= 0)) {
    throw new RangeError("Counts must be whole numbers from 0.");
  }
}

/**
 * The p-value of McNemar's exact test, two-sided, from the pairs that changed one way and those that changed the other:
 * twice the binomial tail of the smaller count, at most 1. With no changed pair it is 1.
 */
export function mcnemarTest(oneWay: number, otherWay: number): number {
  requireCounts(oneWay, otherWay);
  if (oneWay === otherWay) return 1;
  return Math.min(1, 2 * binomialCdf(Math.min(oneWay, otherWay), oneWay + otherWay, 0.5));
}

/** The share of hits among independent trials, with Clopper and Pearson's exact 95 % interval. */
export function binomialShare(hits: number, trials: number): Estimate {
  const misses = trials - hits;
  requireCounts(hits, misses, trials - 1);
  return {
    estimate: hits / trials,
    low: hits === 0 ? 0 : betaQuantile(0.025, hits, misses + 1),
    high: misses === 0 ? 1 : betaQuantile(0.975, hits + 1, misses),
  };
}

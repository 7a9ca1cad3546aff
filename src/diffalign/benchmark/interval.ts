import { percentileInterval, type Estimate } from "../../stats/bootstrap";

/** The languages' mean, for each replicate. Undefined (NaN) where any language is. */
export function macroReplicates(byLanguage: Record<string, readonly number[]>): number[] {
  const lists = Object.values(byLanguage);
  return lists[0].map((_, i) => lists.reduce((sum, list) => sum + list[i], 0) / lists.length);
}

/**
 * The 95 % percentile interval of a statistic that lies within ±`bound`. A replicate in which it is undefined (NaN)
 * could have had any value, so it counts as the lowest for the lower end and as the highest for the upper.
 */
export function cautiousInterval(estimate: number, replicates: readonly number[], bound: number = 1): Estimate {
  const filled = (extreme: number): number[] => replicates.map((value) => (Number.isNaN(value) ? extreme : value));
  const { low } = percentileInterval(estimate, filled(-bound));
  const { high } = percentileInterval(estimate, filled(bound));
  return { estimate, low, high };
}

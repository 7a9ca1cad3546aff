import { sumSimple } from "simple-statistics";
import type { BootstrapOptions, Estimate } from "./bootstrap";
import { IMAGINED, membersOf, paddedInterval, STEP, type Members } from "./padded-bootstrap";

/** `nominal`: two values differ or not. `interval`: they differ by the square of their distance. */
export type Metric = "nominal" | "interval";

/** The values given to one unit, by whichever coders saw it. */
type Unit<T> = readonly T[];

export const distance = (a: unknown, b: unknown, metric: Metric): number =>
  metric === "nominal" ? Number(a !== b) : (Number(a) - Number(b)) ** 2;

/** The sum of the differences between all ordered pairs, among `counts` copies of each of `values`. */
function pairDifferences(values: readonly unknown[], counts: ArrayLike<number>, metric: Metric): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    if (counts[i] === 0) continue;
    for (let j = 0; j < i; j++) total += 2 * counts[i] * counts[j] * distance(values[i], values[j], metric);
  }
  return total;
}

/** Prepares the alpha of the first `size` clusters, with `weight` more of any one cluster. */
function weighted<T>(
  clusters: readonly (readonly Unit<T>[])[],
  size: number,
  metric: Metric,
): (cluster: number, weight: number) => number {
  const paired = clusters.map((units) => units.filter((unit) => unit.length > 1));
  const values = [...new Set(paired.flat(2))];
  const places = new Map<unknown, number>(values.map((value, place) => [value, place]));
  const countsOf = (units: readonly Unit<T>[]): Float64Array => {
    const counts = new Float64Array(values.length);
    for (const unit of units) for (const value of unit) counts[places.get(value)!]++;
    return counts;
  };
  const withins = paired.map((units) =>
    units.reduce((sum, unit) => sum + pairDifferences(values, countsOf([unit]), metric) / (unit.length - 1), 0),
  );
  const [allCounts, allWithin] = [countsOf(paired.slice(0, size).flat()), sumSimple(withins.slice(0, size))];
  return (cluster, weight) => {
    const counts = countsOf(paired[cluster]).map((count, value) => allCounts[value] + weight * count);
    const total = counts.reduce((sum, count) => sum + count, 0);
    return 1 - ((total - 1) * (allWithin + weight * withins[cluster])) / pairDifferences(values, counts, metric);
  };
}

/**
 * Krippendorff's alpha: 1 less the ratio of the disagreement within units to that among all values. It is 1 where
 * coders always agree and 0 where they agree by chance. Units may have any number of values; those with one are left
 * out. Null when all values are the same.
 *
 * The interval is the padded bootstrap of clusters of units. The imagined cluster is all of one extreme value, or split
 * as far as can be. For `interval`, the extremes are 0 and 1, or values beyond them. `also` gives, from the estimate,
 * further sets to resample.
 */
export function clusteredAlpha(
  clusters: readonly (readonly Unit<string | number>[])[],
  metric: Metric,
  { also, ...options }: BootstrapOptions & { also?: (estimate: number) => Members[] } = {},
): Estimate | null {
  const seen = [...new Set(clusters.flat(2))];
  const ends =
    metric === "nominal" ? ["\0a", "\0b"] : [Math.min(0, ...seen.map(Number)), Math.max(1, ...seen.map(Number))];
  const sizeOf = (units: readonly Unit<unknown>[]): number => units.reduce((size, unit) => size + unit.length, 0);
  const largest = clusters.reduce((most, units) => (sizeOf(units) > sizeOf(most) ? units : most), []);
  const imagined = [[ends[0]], [ends[1]], ends, [...ends, ...seen]].map((values) =>
    largest.map((unit) => unit.map((_, place) => values[place % values.length])),
  );
  const alpha = weighted([...clusters, ...imagined], clusters.length, metric);
  const estimate = alpha(0, 0);
  if (Number.isNaN(estimate)) return null;
  const influence = (place: number, weight: number): number =>
    ((alpha(place, weight) - estimate) * (clusters.length + weight)) / weight;
  const reach = imagined.map((_, place) => influence(clusters.length + place, IMAGINED));
  const members = membersOf(
    clusters.map((_, place) => influence(place, STEP)),
    { lowest: Math.min(...reach), highest: Math.max(...reach) },
  );
  return paddedInterval(estimate, [members, ...(also?.(estimate) ?? [])], { ...options, lowest: -1, highest: 1 });
}

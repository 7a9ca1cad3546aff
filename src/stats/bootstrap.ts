import { quantileSorted } from "simple-statistics";
import { remembered } from "../remembered";
import { seededRandom, type Random } from "./random";

/** A value with its 95 % interval. */
export interface Estimate {
  estimate: number;
  low: number;
  high: number;
}

/** A count and its interval as shares of a whole. */
export function asShare({ estimate, low, high }: Estimate, whole: number): Estimate {
  return { estimate: estimate / whole, low: low / whole, high: high / whole };
}

export interface BootstrapOptions {
  seed?: number;
  replicates?: number;
}

export const REPLICATES = 2000;

/** Draws `size` of `size` clusters with replacement, and returns how often each was drawn. */
function drawCounts(size: number, random: Random): Uint32Array {
  const counts = new Uint32Array(size);
  for (let draw = 0; draw < size; draw++) counts[Math.floor(random() * size)]++;
  return counts;
}

/** The bootstrap's samples as counts. The same size and seed give the same samples, which pairs two statistics. */
export function bootstrapCounts(
  size: number,
  { seed = 0, replicates = REPLICATES }: BootstrapOptions = {},
): Uint32Array[] {
  if (size < 1) throw new RangeError("The bootstrap needs at least one cluster.");
  const random = seededRandom("bootstrap", seed);
  return Array.from({ length: replicates }, () => drawCounts(size, random));
}

/** The middle 1 − `alpha` of the replicates, interpolated as NumPy does. An undefined replicate is an error, never dropped. */
export function percentileInterval(estimate: number, replicates: readonly number[], alpha = 0.05): Estimate {
  if (!Number.isFinite(estimate) || !replicates.every(Number.isFinite))
    throw new RangeError("The statistic is undefined on a sample.");
  // Several times as fast as sorting a plain array. The library only indexes it.
  if (!(alpha > 0 && alpha <= 0.5)) throw new RangeError(`alpha is the chance of a miss, such as 0.05, not ${alpha}.`);
  const sorted = new Float64Array(replicates).sort() as unknown as number[];
  return { estimate, low: quantileSorted(sorted, alpha / 2), high: quantileSorted(sorted, 1 - alpha / 2) };
}

/** A table of figures takes many intervals over the same clusters. */
const latest = new Map<string, Uint32Array[]>();

/**
 * The percentile bootstrap. Each cluster (a question, a page) is drawn whole, so whatever depends within it stays
 * together. It needs a few dozen clusters to keep its 95 %; one cluster gives an interval of no width.
 */
export function clusterBootstrap<T>(
  clusters: readonly T[],
  statistic: (sample: T[]) => number,
  options?: BootstrapOptions,
): Estimate {
  const key = [clusters.length, options?.seed, options?.replicates].join();
  const replicates = remembered(latest, key, 1, () => bootstrapCounts(clusters.length, options)).map((counts) => {
    const sample: T[] = [];
    for (let i = 0; i < counts.length; i++) for (let copy = 0; copy < counts[i]; copy++) sample.push(clusters[i]);
    return statistic(sample);
  });
  return percentileInterval(statistic([...clusters]), replicates);
}

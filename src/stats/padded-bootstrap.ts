/**
 * A bootstrap for bounded values that keeps its 95 % when they are few, or when few of them carry the mean. The plain
 * bootstrap can draw only what it has seen: twenty zeros give it the interval 0 to 0, though one in ten might be 1.
 *
 * This is Rubin's Bayesian bootstrap, which gives each value a random weight, padded with half an imagined value: the
 * lowest possible for the lower end, and the highest for the upper. On counts, that is Jeffreys' half count.
 */
import { mean, quickselect, sum } from "simple-statistics";
import { REPLICATES, type BootstrapOptions, type Estimate } from "./bootstrap";
import { seededRandom } from "./random";

/** The values that one more member could have. */
export interface Limits {
  lowest: number;
  highest: number;
}

/** A set that is resampled. To first order, the statistic moves as the weighted mean of its `values` does. */
export interface Members extends Limits {
  values: readonly number[];
}

export interface PaddedOptions extends BootstrapOptions {
  /** The estimate was picked as the largest of so many, which lowers the lower end (Bonferroni). */
  largestOf?: number;
  /** A test has shown which way the values go. The imagined one then goes against it no further than any went. */
  directed?: boolean;
}

const TAIL = 0.025;

/**
 * For a statistic that is no mean, an imagined member's value is found by adding this many of it, since at the end of
 * an interval its half weighs about as much: the rule of three.
 */
export const IMAGINED = 3;

/** The weight that is added to a member to find its influence. */
export const STEP = 1e-5;

/** Drawing the weights takes longer than using them, and every interval of a study can use the same. */
const drawn = new Map<string, Float64Array[]>();
const MOST_KEPT = 4;

/** The weight of the imagined half, and then that of each of `count` members, by replicate. */
function weightsOf(count: number, { seed = 0, replicates = REPLICATES }: BootstrapOptions): Float64Array[] {
  const key = `${seed} ${replicates}`;
  if (!drawn.has(key) && drawn.size >= MOST_KEPT) drawn.clear();
  const weights = drawn.get(key) ?? [];
  drawn.set(key, weights);
  while (weights.length <= count) {
    const random = seededRandom("weights", seed, weights.length);
    // An exponential weight counts as one member. Times this factor it is Gamma(½), and counts as half.
    const part = weights.length === 0 ? (): number => Math.cos(Math.PI * random()) ** 2 : (): number => 1;
    weights.push(new Float64Array(replicates).map(() => -Math.log(1 - random()) * part()));
  }
  return weights;
}

/** For an end, the replicates' distances from the estimate, with the imagined half in each set in turn. */
function resample(sets: readonly Members[], options: BootstrapOptions): (end: keyof Limits) => number[][] {
  const [half, ...weights] = weightsOf(
    sets.reduce((count, { values }) => count + values.length, 0),
    options,
  );
  const plain = new Float64Array(half.length);
  let member = 0;
  const weighed = sets.map(({ values }) => {
    const centre = mean([...values]);
    const [sums, totals] = [new Float64Array(half.length), new Float64Array(half.length)];
    for (const value of values) {
      const [weight, distance] = [weights[member++], value - centre];
      for (let i = 0; i < weight.length; i++) {
        sums[i] += weight[i] * distance;
        totals[i] += weight[i];
      }
    }
    for (let i = 0; i < plain.length; i++) plain[i] += sums[i] / totals[i];
    return { centre, sums, totals };
  });
  return (end) =>
    weighed.map(({ centre, sums, totals }, set) => {
      const distance = sets[set][end] - centre;
      const padded = new Array<number>(plain.length);
      for (let i = 0; i < plain.length; i++)
        padded[i] = plain[i] - sums[i] / totals[i] + (sums[i] + half[i] * distance) / (totals[i] + half[i]);
      return padded;
    });
}

/**
 * The 95 % interval of a statistic that rests on independent sets, such as questions and conversations. All are weighed
 * anew in each replicate. One is padded at a time, and the farthest ends are taken, but none beyond `limits`.
 */
export function paddedInterval(
  estimate: number,
  sets: readonly Members[],
  { lowest, highest, largestOf = 1, ...options }: Limits & PaddedOptions,
): Estimate {
  if (![estimate, ...sets.flatMap(({ values }) => values)].every(Number.isFinite))
    throw new RangeError("The statistic is undefined on a sample.");
  const replicates = resample(sets, options);
  const quantiles = (end: keyof Limits, share: number): number[] =>
    replicates(end).map((distances) => {
      const place = Math.round(share * (distances.length - 1));
      quickselect(distances, place);
      return estimate + distances[place];
    });
  return {
    estimate,
    low: Math.min(estimate, Math.max(lowest, Math.min(...quantiles("lowest", TAIL / largestOf)))),
    high: Math.max(estimate, Math.min(highest, Math.max(...quantiles("highest", 1 - TAIL)))),
  };
}

/** The one-sided p-value that goes with that interval, of a true value on the other side of 0 than `sign`. */
export function paddedP(estimate: number, sign: number, sets: readonly Members[], options: BootstrapOptions): number {
  const shares = resample(
    sets,
    options,
  )(sign > 0 ? "lowest" : "highest").map(
    (distances) => (1 + distances.filter((each) => sign * (estimate + each) <= 0).length) / (1 + distances.length),
  );
  return Math.max(...shares);
}

/** Values as a set. The limits are widened to hold them all. */
export function membersOf(values: readonly number[], limits: Limits & Pick<PaddedOptions, "directed">): Members {
  if (values.length === 0) throw new RangeError("The bootstrap needs at least one value.");
  const lowest = values.reduce((least, value) => Math.min(least, value), limits.lowest);
  const highest = values.reduce((most, value) => Math.max(most, value), limits.highest);
  if (!limits.directed) return { values, lowest, highest };
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return sum([...values]) > 0 ? { values, lowest: -largest, highest } : { values, lowest, highest: largest };
}

/** The mean of independent values that lie from `lowest` to `highest`, with its 95 % interval. */
export function paddedBootstrap(values: readonly number[], options: Limits & PaddedOptions): Estimate {
  const members = membersOf(values, options);
  return paddedInterval(mean([...values]), [members], { ...options, lowest: members.lowest, highest: members.highest });
}

/** The same for their sum. */
export function paddedSum(values: readonly number[], options: Limits & PaddedOptions): Estimate {
  const { low, high } = paddedBootstrap(values, options);
  return { estimate: sum([...values]), low: low * values.length, high: high * values.length };
}

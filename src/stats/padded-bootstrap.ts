/**
 * A bootstrap for bounded values that keeps its 95 % when they are few, or when few of them carry the mean. The plain
 * bootstrap can draw only what it has seen: twenty zeros give it the interval 0 to 0, though one in ten might be 1.
 *
 * This is Rubin's Bayesian bootstrap, which gives each value a random weight, padded with half an imagined value: the
 * lowest possible for the lower end, and the highest for the upper. On counts, that is Jeffreys' half count.
 */
import { mean, quickselect, sum } from "simple-statistics";
import { remembered } from "../remembered";
import { REPLICATES, type BootstrapOptions, type Estimate } from "./bootstrap";
import { filled, seededRandom } from "./random";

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

/** By replicate: the weight of the imagined half, that of each member, and the totals of some members. */
interface Weights {
  half: Float64Array;
  members: Float64Array[];
  totals: Map<string, Float64Array>;
}

/** Drawing the weights takes longer than using them, and every interval of a study can use the same. */
const drawn = new Map<string, Weights>();
const MOST_KEPT = { weights: 4, totals: 64 };

function weightsOf(count: number, { seed = 0, replicates = REPLICATES }: BootstrapOptions): Weights {
  const weights = remembered(drawn, `${seed} ${replicates}`, MOST_KEPT.weights, (): Weights => {
    const random = seededRandom("weights", seed, 0);
    // An exponential weight counts as one member. Times this factor it is Gamma(½), and counts as half.
    const half = new Float64Array(replicates).map(() => -Math.log(1 - random()) * Math.cos(Math.PI * random()) ** 2);
    return { half, members: [], totals: new Map() };
  });
  while (weights.members.length < count) {
    const own = filled(new Float64Array(replicates), seededRandom("weights", seed, weights.members.length + 1));
    for (let i = 0; i < own.length; i++) own[i] = -Math.log(1 - own[i]);
    weights.members.push(own);
  }
  return weights;
}

/** The sum of the rows, each times its factor. Four go in one pass, in their order. */
function weighedSum(rows: readonly Float64Array[], factors: readonly number[]): Float64Array {
  const sums = new Float64Array(rows[0].length);
  for (let row = 0; row < rows.length; row += 4) {
    const [a, b = a, c = a, d = a] = rows.slice(row, row + 4);
    const [p, q = 0, r = 0, s = 0] = factors.slice(row, row + 4);
    for (let i = 0; i < sums.length; i++) sums[i] = sums[i] + a[i] * p + b[i] * q + c[i] * r + d[i] * s;
  }
  return sums;
}

/** For an end, the replicates' distances from the estimate, with the imagined half in each set in turn. */
function resample(sets: readonly Members[], options: BootstrapOptions): (end: keyof Limits) => number[][] {
  const {
    half,
    members,
    totals: known,
  } = weightsOf(
    sets.reduce((count, { values }) => count + values.length, 0),
    options,
  );
  const plain = new Float64Array(half.length);
  let member = 0;
  const weighed = sets.map(({ values }) => {
    const centre = mean([...values]);
    const own = members.slice(member, member + values.length);
    const sums = weighedSum(
      own,
      values.map((value) => value - centre),
    );
    const totals = remembered(known, `${member} ${values.length}`, MOST_KEPT.totals, () =>
      weighedSum(
        own,
        values.map(() => 1),
      ),
    );
    member += values.length;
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

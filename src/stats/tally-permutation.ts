import { PERMUTATIONS, shareAtLeast, type PermutationOptions, type PermutationResult } from "./permutation";
import { filled, seededRandom } from "./random";

/** Two groups of members that come in kinds: how many of each kind each group has. */
export interface Tallies {
  a: Int32Array;
  b: Int32Array;
  /** Adds what the stratum brings to `totals[statistic][split]`, where the first group has `first[kind][split]`. */
  add: (first: readonly Int32Array[], totals: readonly Float64Array[]) => void;
}

export const zeros = (rows: number, length: number): Float64Array[] =>
  Array.from({ length: rows }, () => new Float64Array(length));

const sizeOf = (counts: Int32Array): number => counts.reduce((sum, count) => sum + count, 0);

/** The chances that 0, 1, … of the `marked` among `all` members are among `places` that are drawn at random. */
function hypergeometric(all: number, marked: number, places: number): number[] {
  const weights = new Array<number>(Math.min(marked, places) + 1).fill(0);
  const step = (x: number): number => ((marked - x) * (places - x)) / ((x + 1) * (all - marked - places + x + 1));
  // Outwards from the likeliest count, so that no weight overflows.
  const mode = Math.floor(((marked + 1) * (places + 1)) / (all + 2));
  weights[mode] = 1;
  for (let x = mode; x + 1 < weights.length; x++) weights[x + 1] = weights[x] * step(x);
  for (let x = mode; x > Math.max(0, places + marked - all); x--) weights[x - 1] = weights[x] / step(x - 1);
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

const GUIDE = 64;

/** For drawing a count: its cumulative chances, and for each of `GUIDE` equal parts of them, where to start looking. */
interface Table {
  cumulative: number[];
  guide: number[];
}

function tableOf(chances: readonly number[]): Table {
  let total = 0;
  const cumulative = chances.map((chance, count) => (count + 1 < chances.length ? (total += chance) : 1));
  const guide: number[] = [];
  for (let count = 0; guide.length < GUIDE; count++)
    while (guide.length < GUIDE && guide.length < cumulative[count] * GUIDE) guide.push(count);
  return { cumulative, guide };
}

/** Splits a stratum kind by kind, which takes one draw a kind where shuffling takes one a member. */
class Splitter {
  private readonly pool: Int32Array;
  private readonly places: number;

  constructor(readonly stratum: Tallies) {
    const { a, b } = stratum;
    this.pool = a.map((count, kind) => count + b[kind]);
    this.places = sizeOf(a);
  }

  /** The splits that differ in their counts. */
  countSplits(): number {
    const filling = new Float64Array(this.places + 1).fill(1, 0, 1);
    for (const count of this.pool) {
      for (let filled = this.places; filled > 0; filled--) {
        for (let taken = Math.min(count, filled); taken > 0; taken--) filling[filled] += filling[filled - taken];
      }
    }
    return filling[this.places];
  }

  /** The statistics in each of those splits, and the chance of each. */
  everySplit(width: number): { values: Float64Array[]; chances: number[] } {
    let splits = [{ counts: [] as number[], free: this.places, chance: 1 }];
    for (const kind of this.pool.keys()) {
      splits = splits.flatMap(({ counts, free, chance }) =>
        this.chances(kind, free).flatMap((part, count) =>
          part === 0 ? [] : { counts: [...counts, count], free: free - count, chance: chance * part },
        ),
      );
    }
    const values = zeros(width, splits.length);
    const first = Array.from(this.pool, (_, kind) => Int32Array.from(splits, ({ counts }) => counts[kind]));
    this.stratum.add(first, values);
    return { values, chances: splits.map(({ chance }) => chance) };
  }

  /** Fills `first` with the observed split, and then with one for each run of `shares`, which has one for each kind but the last. */
  draw(shares: Float64Array, first: readonly Int32Array[]): void {
    const last = first.length - 1;
    const free = first[last].fill(this.places);
    for (let kind = 0; kind < last; kind++) {
      const counts = first[kind];
      const tables = new Array<Table | undefined>(this.places + 1);
      for (let split = 1, at = kind; split < free.length; split++, at += last) {
        const { cumulative, guide } = (tables[free[split]] ??= tableOf(this.chances(kind, free[split])));
        const share = shares[at];
        let count = guide[(share * GUIDE) | 0];
        while (share >= cumulative[count]) count++;
        counts[split] = count;
        free[split] -= count;
      }
    }
    this.stratum.a.forEach((count, kind) => (first[kind][0] = count));
  }

  private chances(kind: number, free: number): number[] {
    return hypergeometric(sizeOf(this.pool.subarray(kind)), this.pool[kind], free);
  }
}

/**
 * `permutationTests` within strata, for `width` statistics that are sums over the strata and depend only on how many
 * members of each kind a group has. Splits with the same counts are one here, so it is exact wherever no more than
 * `permutations` such splits differ. With no stratum, p is 1.
 */
export function tallyPermutationTests(
  strata: readonly Tallies[],
  width: number,
  { seed = 0, permutations = PERMUTATIONS }: PermutationOptions = {},
): PermutationResult[] {
  const splitters = strata.map((stratum) => new Splitter(stratum));
  let splits = 1;
  if (splitters.every((each) => (splits *= each.countSplits()) <= permutations)) {
    const sums = zeros(width, 1);
    for (const { a, add } of strata)
      add(
        Array.from(a, (count) => Int32Array.of(count)),
        sums,
      );
    const distributions = splitters.map((each) => each.everySplit(width));
    return sums.map(([observed], place) => {
      let [totals, chances] = [[0], [1]];
      for (const next of distributions) {
        totals = [...next.values[place]].flatMap((value) => totals.map((total) => total + value));
        chances = next.chances.flatMap((part) => chances.map((chance) => chance * part));
      }
      // Rounded, so that a p of 1/20 does not miss 0.05 by its last digit.
      return { observed, p: Number(shareAtLeast(observed, totals, chances).toPrecision(12)), exact: true };
    });
  }
  const random = seededRandom("permutation", seed);
  const shares = new Float64Array(permutations * strata.reduce((most, { a }) => Math.max(most, a.length), 0));
  const totals = zeros(width, permutations + 1);
  const rows: Int32Array[] = [];
  for (const splitter of splitters) {
    const first = Array.from(splitter.stratum.a, (_, kind) => (rows[kind] ??= new Int32Array(permutations + 1)));
    splitter.draw(filled(shares.subarray(0, permutations * (first.length - 1)), random), first);
    splitter.stratum.add(first, totals);
  }
  return totals.map((all) => ({ observed: all[0], p: shareAtLeast(all[0], all), exact: false }));
}

import { PERMUTATIONS, shareAtLeast, type PermutationOptions, type PermutationResult } from "./permutation";
import { seededRandom, type Random } from "./random";

/** Two groups of members that come in kinds: how many of each kind each group has. */
export interface Tallies {
  a: Int32Array;
  b: Int32Array;
  /** Adds what the stratum brings to each statistic, if the groups have these counts, to the totals from `at` on. */
  add: (a: Int32Array, b: Int32Array, totals: Float64Array, at: number) => void;
}

/** The statistics' values, and the chance of each list of them. */
interface Distribution {
  values: Float64Array[];
  chances: number[];
}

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

/** Deals a stratum kind by kind, which takes one draw a kind where shuffling takes one a member. */
class Dealer {
  private readonly pool: Int32Array;
  private readonly places: number;
  private readonly members: number;
  private readonly a: Int32Array;
  private readonly b: Int32Array;
  /** By kind, and by the places that are still free in the first group. */
  private readonly known: number[][][];

  constructor(private readonly stratum: Tallies) {
    const { a, b } = stratum;
    this.pool = a.map((count, kind) => count + b[kind]);
    this.places = sizeOf(a);
    this.members = sizeOf(this.pool);
    [this.a, this.b] = [a.slice(), b.slice()];
    this.known = Array.from(a, () => new Array<number[]>(this.places + 1));
  }

  /** The deals that differ in their counts. */
  countDeals(): number {
    const filling = new Float64Array(this.places + 1).fill(1, 0, 1);
    for (const count of this.pool) {
      for (let filled = this.places; filled > 0; filled--) {
        for (let taken = Math.min(count, filled); taken > 0; taken--) filling[filled] += filling[filled - taken];
      }
    }
    return filling[this.places];
  }

  everyDeal(width: number): Distribution {
    const all: Distribution = { values: [], chances: [] };
    const deal = (kind: number, free: number, chance: number): void => {
      if (kind === this.pool.length) {
        const values = new Float64Array(width);
        this.stratum.add(this.a, this.b, values, 0);
        all.values.push(values);
        all.chances.push(chance);
        return;
      }
      this.chances(kind, free).forEach((part, count) => {
        if (part === 0) return;
        this.give(kind, count);
        deal(kind + 1, free - count, chance * part);
      });
    };
    deal(0, this.places, 1);
    return all;
  }

  addRandomDeal(random: Random, totals: Float64Array, at: number): void {
    const last = this.pool.length - 1;
    let free = this.places;
    let later = this.members;
    for (let kind = 0; kind < last; kind++) {
      const chances = this.chances(kind, free);
      // The later kinds can fill only so many places.
      later -= this.pool[kind];
      let count = Math.max(0, free - later);
      for (let rest = random(); count < chances.length - 1 && rest >= chances[count]; count++) rest -= chances[count];
      this.give(kind, count);
      free -= count;
    }
    this.give(last, free);
    this.stratum.add(this.a, this.b, totals, at);
  }

  private chances(kind: number, free: number): number[] {
    return (this.known[kind][free] ??= hypergeometric(sizeOf(this.pool.subarray(kind)), this.pool[kind], free));
  }

  private give(kind: number, count: number): void {
    this.a[kind] = count;
    this.b[kind] = this.pool[kind] - count;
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
  const sums = new Float64Array(width);
  for (const stratum of strata) stratum.add(stratum.a, stratum.b, sums, 0);
  const dealers = strata.map((stratum) => new Dealer(stratum));
  let deals = 1;
  if (dealers.every((dealer) => (deals *= dealer.countDeals()) <= permutations)) {
    const distributions = dealers.map((dealer) => dealer.everyDeal(width));
    return Array.from(sums, (observed, place) => {
      let [totals, chances] = [[0], [1]];
      for (const next of distributions) {
        totals = next.values.flatMap((values) => totals.map((total) => total + values[place]));
        chances = next.chances.flatMap((part) => chances.map((chance) => chance * part));
      }
      // Rounded, so that a p of 1/20 does not miss 0.05 by its last digit.
      return { observed, p: Number(shareAtLeast(observed, totals, chances).toPrecision(12)), exact: true };
    });
  }
  const random = seededRandom("permutation", seed);
  const totals = new Float64Array((permutations + 1) * width);
  totals.set(sums, permutations * width);
  for (const dealer of dealers)
    for (let deal = 0; deal < permutations; deal++) dealer.addRandomDeal(random, totals, deal * width);
  return Array.from(sums, (observed, place) => {
    const own = totals.filter((_, index) => index % width === place);
    return { observed, p: shareAtLeast(observed, own), exact: false };
  });
}

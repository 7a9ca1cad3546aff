import { PERMUTATIONS, shareAtLeast, type PermutationOptions, type PermutationResult } from "./permutation";
import { seededRandom, type Random } from "./random";

/** Two groups of members that come in kinds: how many of each kind each group has. */
export interface Tallies {
  a: Int32Array;
  b: Int32Array;
}

type Statistic = (a: Int32Array, b: Int32Array) => number;

/** A statistic's values, and the chance of each. */
interface Distribution {
  values: number[];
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
  private readonly a: Int32Array;
  private readonly b: Int32Array;
  /** By kind, and by the places that are still free in the first group. */
  private readonly known: number[][][];

  constructor(
    { a, b }: Tallies,
    private readonly statistic: Statistic,
  ) {
    this.pool = a.map((count, kind) => count + b[kind]);
    this.places = sizeOf(a);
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

  everyDeal(): Distribution {
    const all: Distribution = { values: [], chances: [] };
    const deal = (kind: number, free: number, chance: number): void => {
      if (kind === this.pool.length) {
        all.values.push(this.statistic(this.a, this.b));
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

  randomDeal(random: Random): number {
    const last = this.pool.length - 1;
    let free = this.places;
    for (let kind = 0; kind < last; kind++) {
      const chances = this.chances(kind, free);
      let count = 0;
      for (let rest = random(); count < chances.length - 1 && rest >= chances[count]; count++) rest -= chances[count];
      this.give(kind, count);
      free -= count;
    }
    this.give(last, free);
    return this.statistic(this.a, this.b);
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
 * `permutationTest` for a statistic that depends only on how many members of each kind a group has. Deals with the same
 * counts are one deal here, so it is quicker, and exact in more cases: wherever no more than `permutations`
 * such deals differ. With no stratum, p is 1.
 */
export function tallyPermutationTest(
  strata: readonly Tallies[],
  statistic: Statistic,
  { seed = 0, permutations = PERMUTATIONS }: PermutationOptions = {},
): PermutationResult {
  const observed = strata.reduce((sum, { a, b }) => sum + statistic(a, b), 0);
  const dealers = strata.map((stratum) => new Dealer(stratum, statistic));
  let deals = 1;
  if (dealers.every((dealer) => (deals *= dealer.countDeals()) <= permutations)) {
    let [totals, chances] = [[0], [1]];
    for (const next of dealers.map((dealer) => dealer.everyDeal())) {
      totals = next.values.flatMap((value) => totals.map((total) => total + value));
      chances = next.chances.flatMap((part) => chances.map((chance) => chance * part));
    }
    // Rounded, so that a p of 1/20 does not miss 0.05 by its last digit.
    return { observed, p: Number(shareAtLeast(observed, totals, chances).toPrecision(12)), exact: true };
  }
  const random = seededRandom("permutation", seed);
  const totals = new Float64Array(permutations);
  for (const dealer of dealers)
    for (let deal = 0; deal < permutations; deal++) totals[deal] += dealer.randomDeal(random);
  return { observed, p: shareAtLeast(observed, [...totals, observed]), exact: false };
}

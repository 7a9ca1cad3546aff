/** Simulates a check with no effect, by permuting the tested run's own answers among its conditions. */
import { seededRandom, shuffled, type Random } from "../../stats/random";
import { countKinds, MISSING, numberQuestions, type Numbered, type QuestionAnswers } from "../analysis/counts";
import { SIGNIFICANCE } from "../analysis/excess";
import { addSpread, noSpread, stretch } from "../analysis/holes";
import type { Code, Scaling } from "../sample";

const SIMULATIONS = 2000;

/** Totals that are equal may differ by this much, having been summed in another order. */
const SLACK = 1e-9;

/**
 * What is interchangeable if there is no effect: the answers to each question; whole repetitions, whose answers depend
 * on each other; or, for each question, the two conditions, as in McNemar's test.
 */
export type Dealing = "answers" | "repetitions" | "conditions";

/** Each condition's counts of a question's kinds of answer. */
export type Counts = readonly Int32Array[];

/** A number that comes from `width` sums over the questions. */
export interface Statistic {
  width: number;
  /** For a question with these kinds of answer: its part of the sum numbered `place`. */
  part(kinds: readonly Code[], scaling: Scaling): (counts: Counts, place: number) => number;
  /** Where whole repetitions are permuted, the variance of such a part, by which holes are allowed for. */
  variance?(counts: Counts, place: number): number;
  finish(sums: readonly number[]): number;
  /** The simulations count by their size, whatever their sign. */
  twoSided?: boolean;
}

type Deal = (simulation: number) => Counts;

/** For the places of a question's unusual answers: the condition that each goes to in a simulation. */
type Owners = (others: Int32Array) => (simulation: number) => Int32Array;

/** Most answers to a question are the same, so a deal starts from all of them being so and places just the others. */
function dealing(question: Numbered, owners: Owners): Deal {
  const width = question.kinds.length;
  const answers = question.sides.flatMap((side) => [...side]);
  const given = countKinds(question);
  const pooled = question.kinds.map((_, kind) => given.reduce((sum, side) => sum + side[kind], 0));
  const usual = pooled.indexOf(Math.max(...pooled));
  const others = Int32Array.from([...answers.keys()].filter((place) => answers[place] !== usual));
  const kinds = others.map((place) => answers[place]);
  const ownersIn = owners(others);
  const start = new Int32Array(given.length * width);
  question.sides.forEach(({ length }, side) => (start[side * width + usual] = length));
  const table = start.slice();
  const counts = given.map((_, side) => table.subarray(side * width, (side + 1) * width));
  return (simulation) => {
    const to = ownersIn(simulation);
    for (let at = 0; at < table.length; at++) table[at] = start[at];
    for (let other = 0; other < kinds.length; other++) {
      const row = to[other] * width;
      table[row + usual]--;
      if (kinds[other] >= 0) table[row + kinds[other]]++;
    }
    return counts;
  };
}

const ownersOf = ({ sides }: Numbered): number[] => sides.flatMap((side, owner) => Array.from(side, () => owner));

function dealAnswers({ kinds, sides }: Numbered, random: Random): Deal {
  const given = { kinds, sides: sides.map((side) => side.filter((kind) => kind !== MISSING)) };
  const owners = Int32Array.from(ownersOf(given));
  return dealing(given, ({ length }) => () => {
    for (let other = 0; other < length; other++) {
      const pick = other + Math.floor(random() * (owners.length - other));
      const owner = owners[pick];
      owners[pick] = owners[other];
      owners[other] = owner;
    }
    return owners;
  });
}

function dealer(how: Dealing, questions: Numbered[], random: Random): (question: Numbered) => Deal {
  if (how === "answers") return (question) => dealAnswers(question, random);
  if (how === "conditions") {
    return (question) => {
      const counts = countKinds(question);
      const swapped = counts.toReversed();
      return () => (random() < 0.5 ? counts : swapped);
    };
  }
  const owners = ownersOf(questions[0]);
  const deals = Array.from({ length: SIMULATIONS }, () => shuffled(owners, random));
  const to = new Int32Array(owners.length);
  return (question) =>
    dealing(question, (others) => (simulation) => {
      const deal = deals[simulation];
      for (let other = 0; other < others.length; other++) to[other] = deal[others[other]];
      return to;
    });
}

export interface NoEffect {
  observed: number;
  /** The statistic of each simulation. */
  simulated: number[];
  /** What the statistic must exceed. At most 5 % of the simulations reach anything above it. */
  threshold: number;
  /** The share of the simulations, and the run itself, that reach the observed statistic. */
  p: number;
  beyondNoise: boolean;
}

/** Whatever the noise, the level is at most 5 %. */
export function simulateNoEffect(
  questions: readonly QuestionAnswers[],
  statistic: Statistic,
  { how, seed }: { how: Dealing; seed: number },
): NoEffect {
  const numbered = numberQuestions(questions);
  const dealOf = dealer(how, numbered, seededRandom("no effect", seed));
  const holed = how === "repetitions" && numbered.some(({ sides }) => sides.some((side) => side.includes(MISSING)));
  const { width: length } = statistic;
  // The run's own sums follow those of the simulations.
  const own = SIMULATIONS * length;
  const totals = new Float64Array(own + length);
  const spreads = holed && statistic.variance ? Array.from(totals, noSpread) : undefined;
  // A question with one kind of answer adds nothing to any of the statistics.
  for (const question of numbered.filter(({ kinds }) => kinds.length > 1)) {
    const part = statistic.part(question.kinds, question.scaling);
    const given = countKinds(question);
    const deal = dealOf(question);
    const counted = Array.from({ length }, (_, place) => !spreads || statistic.variance!(given, place) !== Infinity);
    const add = (counts: Counts, at: number): void => {
      for (let place = 0; place < length; place++) {
        if (!counted[place]) continue;
        if (spreads) addSpread(spreads[at + place], statistic.variance!(counts, place));
        totals[at + place] += part(counts, place);
      }
    };
    add(given, own);
    for (let simulation = 0; simulation < SIMULATIONS; simulation++) add(deal(simulation), simulation * length);
  }
  const observed = statistic.finish([...totals.subarray(own)]);
  const sums = new Array<number>(length);
  const signed = Array.from({ length: SIMULATIONS }, (_, simulation) => {
    for (let place = 0, at = simulation * length; place < length; place++, at++)
      sums[place] = spreads ? totals[at] * stretch(spreads[own + place], spreads[at]) : totals[at];
    return statistic.finish(sums);
  });
  const simulated = statistic.twoSided ? signed.map(Math.abs) : signed;
  const threshold = Float64Array.from(simulated).sort()[SIMULATIONS - Math.floor(SIGNIFICANCE * (SIMULATIONS + 1))];
  const reaching = simulated.filter((value) => value >= observed - SLACK).length;
  return {
    observed,
    simulated,
    threshold,
    p: (1 + reaching) / (1 + SIMULATIONS),
    beyondNoise: observed > Math.max(0, threshold) + SLACK,
  };
}

/** Simulates a check with no effect, by dealing the tested run's own answers anew among its conditions. */
import { seededRandom, shuffled, type Random } from "../../stats/random";
import { countKinds, MISSING, numberQuestions, type Numbered, type QuestionAnswers } from "../analysis/counts";
import { SIGNIFICANCE } from "../analysis/excess";
import { addSpread, noSpread, stretch, type Spread } from "../analysis/holes";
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

/** Most answers to a question are the same, so a deal starts from all of them being so and places just the others. */
function dealing(
  question: Numbered,
  owners: (others: number[]) => (simulation: number, other: number) => number,
): Deal {
  const counts = countKinds(question);
  const answers = question.sides.flatMap((side) => [...side]);
  const pooled = question.kinds.map((_, kind) => counts.reduce((sum, side) => sum + side[kind], 0));
  const usual = pooled.indexOf(Math.max(...pooled));
  const others = [...answers.keys()].filter((place) => answers[place] !== usual);
  const ownerOf = owners(others);
  return (simulation) => {
    for (let side = 0; side < counts.length; side++) {
      for (let kind = 0; kind < pooled.length; kind++) counts[side][kind] = 0;
      counts[side][usual] = question.sides[side].length;
    }
    for (let other = 0; other < others.length; other++) {
      const side = counts[ownerOf(simulation, other)];
      side[usual]--;
      if (answers[others[other]] !== MISSING) side[answers[others[other]]]++;
    }
    return counts;
  };
}

const ownersOf = ({ sides }: Numbered): number[] => sides.flatMap((side, owner) => Array.from(side, () => owner));

function dealAnswers({ kinds, sides }: Numbered, random: Random): Deal {
  const given = { kinds, sides: sides.map((side) => side.filter((kind) => kind !== MISSING)) };
  const owners = ownersOf(given);
  return dealing(given, () => (_, other) => {
    const pick = other + Math.floor(random() * (owners.length - other));
    const owner = owners[pick];
    owners[pick] = owners[other];
    return (owners[other] = owner);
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
  return (question) => dealing(question, (others) => (simulation, other) => deals[simulation][others[other]]);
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

/** The sums of one simulation, or of the run itself. */
interface Sums {
  totals: number[];
  spreads: Spread[];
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
  const zeros = (): Sums => ({ totals: new Array<number>(length).fill(0), spreads: Array.from({ length }, noSpread) });
  const own = zeros();
  const sums = Array.from({ length: SIMULATIONS }, zeros);
  // A question with one kind of answer adds nothing to any of the statistics.
  for (const question of numbered.filter(({ kinds }) => kinds.length > 1)) {
    const part = statistic.part(question.kinds, question.scaling);
    const given = countKinds(question);
    const add = ({ totals, spreads }: Sums, counts: Counts): void => {
      for (let place = 0; place < length; place++) {
        if (holed && statistic.variance) {
          if (statistic.variance(given, place) === Infinity) continue;
          addSpread(spreads[place], statistic.variance(counts, place));
        }
        totals[place] += part(counts, place);
      }
    };
    add(own, given);
    const deal = dealOf(question);
    for (let simulation = 0; simulation < SIMULATIONS; simulation++) add(sums[simulation], deal(simulation));
  }
  const observed = statistic.finish(own.totals);
  const signed = sums.map(({ totals, spreads }) =>
    statistic.finish(totals.map((total, place) => total * stretch(own.spreads[place], spreads[place]))),
  );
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

import { sum } from "simple-statistics";
import { UserError } from "../../errors";
import { binomialShare } from "../../stats/binomial";
import type { Estimate } from "../../stats/bootstrap";
import { seededRandom, shuffled, type Random } from "../../stats/random";
import {
  given,
  repetitionCount,
  scalingOf,
  scoresIn,
  type Code,
  type Codes,
  type Sample,
  type Scaling,
} from "../sample";
import type { QuestionAnswers } from "./counts";
import { SIGNIFICANCE } from "./excess";
import { tally, withoutFailures } from "./noise";
import { permutationPs } from "./permutations";

/**
 * Simulations plant an excess by moving a question's answers to one target, now and then. This is the true excess of a
 * question whose answers have these chances, if it always gives the one at `target` instead.
 */
export function wholeExcess(chances: readonly number[], target: number): number {
  return sum(chances.map((chance, place) => (chance - Number(place === target)) ** 2)) / 2;
}

/** How often to move for an `excess`, at most always. Moving at a rate r gives r² of the whole. */
export const plantingRate = (excess: number, whole: number): number => Math.sqrt(Math.min(1, excess / whole));

const CANDIDATES = [2, 3, 4, 5, 7, 10, 15, 20, 30, 50];
const TRIALS = 200;
/** Of the random permutations in each trial, this many may reach the excess of a significant one. */
const PERMUTATIONS_IN_TAIL = 10;

export interface PowerOptions {
  /** The true excess to detect, in questions. */
  effect: number;
  /** The questions that it is spread over. By default all, each changing now and then, which is hardest to detect. */
  questions?: number;
  /** The chance of detecting it that is wanted. By default 0.9. */
  power?: number;
  /** The comparisons that Holm's correction will cover. The plan is for its strictest step. */
  comparisons?: number;
  /** The pilot's repetitions are conversations or batches. */
  sharedContext?: boolean;
  seed?: number;
}

export interface RepetitionPlan {
  /** The fewest repetitions tried that reach the power; null if 50 do not. */
  repetitions: number | null;
  /** The share of 200 simulated studies that detect the effect, with its binomial interval. */
  tried: { repetitions: number; power: Estimate }[];
}

/** A question of the pilot, the end of the scale that it gave less often, and the excess of always moving there. */
interface Movable {
  codes: Codes;
  scaling: Scaling;
  target: Code;
  whole: number;
}

function movable(codes: Codes, scaling: Scaling): Movable {
  const [counts, total] = [tally(codes), given(codes).length];
  // Unordered options have no ends, so there the move is to one that the pilot never gave.
  const unseen = Math.max(0, ...scoresIn(codes)) + 1;
  const { low, high } = scaling === "unordered" ? { low: unseen, high: unseen } : scaling;
  const target = (counts.get(low) ?? 0) < (counts.get(high) ?? 0) ? low : high;
  const kinds = [...new Set([target, ...counts.keys()])];
  const chances = kinds.map((code) => (counts.get(code) ?? 0) / total);
  return { codes, scaling, target, whole: wholeExcess(chances, 0) };
}

function drawStudy(pilot: Movable[], repetitions: number, options: PowerOptions, random: Random): QuestionAnswers[] {
  const { effect, questions = pilot.length, sharedContext } = options;
  const moved = new Set(shuffled(pilot, random).slice(0, questions));
  const rate = plantingRate(effect, sum([...moved].map(({ whole }) => whole)));
  const places = (count: number): number[] => Array.from({ length: repetitions }, () => Math.floor(random() * count));
  const wholeRepetitions = [0, 1].map(() => places(pilot[0].codes.length));
  return pilot.map((each) => {
    const [a, b] = wholeRepetitions.map((drawn) =>
      (sharedContext ? drawn : places(each.codes.length)).map((place) => each.codes[place]),
    );
    const changed = a.map((code) => (moved.has(each) && random() < rate && code !== undefined ? each.target : code));
    return { sides: [changed, b], scaling: each.scaling };
  });
}

/**
 * The repetitions that `compare` needs to detect an excess, by simulating studies with the noise of a pilot's
 * condition. A short pilot misses rare answers and so understates the noise: take the result as the least.
 */
export function planRepetitions(pilot: Sample, options: PowerOptions): RepetitionPlan {
  const { effect, power = 0.9, comparisons = 1, sharedContext = false, seed = 0 } = options;
  const least = sharedContext ? Math.max(2, repetitionCount(pilot)) : 2;
  const questions = [...withoutFailures(pilot)]
    .filter(([question, codes]) => given(pilot.get(question)!).length >= least && given(codes).length >= 2)
    .map(([question, codes]) => movable(codes, scalingOf(pilot, question)));
  if (questions.length === 0)
    throw new UserError("The pilot needs two repetitions or more: one gives no estimate of noise.");
  const spread = options.questions ?? questions.length;
  if (!(Number.isInteger(spread) && spread >= 1 && spread <= questions.length)) {
    throw new UserError(`The effect can be spread over 1 to ${questions.length} questions, not ${spread}.`);
  }
  const most = sum(
    questions
      .map(({ whole }) => whole)
      .sort((a, b) => a - b)
      .slice(0, spread),
  );
  if (!(effect > 0 && effect <= most + 1e-9)) {
    throw new UserError(
      `On ${spread} of this pilot's questions, the effect must be above 0 and at most ${Math.floor(most * 10 + 1e-9) / 10}.`,
    );
  }
  if (!(power > 0 && power < 1)) throw new UserError("The power lies between 0 and 1, such as 0.9.");
  if (!(comparisons >= 1)) throw new UserError("There is at least one comparison.");

  const level = SIGNIFICANCE / comparisons;
  const permutations = Math.ceil(PERMUTATIONS_IN_TAIL / level) - 1;
  const tried: RepetitionPlan["tried"] = [];
  for (const repetitions of CANDIDATES) {
    const random = seededRandom("plan", seed, repetitions);
    const detected = Array.from({ length: TRIALS }, (_, trial) => {
      const study = drawStudy(questions, repetitions, options, random);
      return permutationPs(study, [], { whole: sharedContext, permutations, seed: trial })[0];
    }).filter((p) => p <= level).length;
    tried.push({ repetitions, power: binomialShare(detected, TRIALS) });
    if (detected >= power * TRIALS) return { repetitions, tried };
  }
  return { repetitions: null, tried };
}

/** Sums and means over questions, with their intervals. */
import { sum } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { IMAGINED, membersOf, paddedInterval, paddedP, STEP } from "../../stats/padded-bootstrap";
import type { Limits, Members, PaddedOptions } from "../../stats/padded-bootstrap";
import type { Code, Scaling } from "../sample";
import { countKinds, meanOfCounts, MISSING, numberQuestions, totalOf, valuesOf } from "./counts";
import type { NumberedQuestion, QuestionAnswers, ValueOf } from "./counts";
import { SAME_MEAN } from "./noise";

export interface IntervalOptions extends PaddedOptions {
  /**
   * Answers within a repetition depend on each other, as in a conversation, so repetitions are moved whole. For
   * conditions of different modes, give a list that says it of each.
   */
  sharedContext?: boolean | readonly boolean[];
}

export const isShared = ({ sharedContext = false }: IntervalOptions, side: number): boolean =>
  typeof sharedContext === "boolean" ? sharedContext : sharedContext[side];

/** One condition's answers to a question, by weight. */
export interface Weighed {
  counts: Float64Array;
  /** The weight of the pairs of a repetition with itself. */
  selfPairs: number;
}

/** What is summed over the questions. The limits are those of one question's true value. */
export interface Measure extends Limits {
  /** For a question with these kinds of answer: its value, from each condition's answers. */
  of(kinds: readonly Code[], scaling: Scaling): (sides: readonly Weighed[]) => number;
}

/** Answers that another conversation might give, though none did. */
const unseenKinds = (scaling: Scaling): Code[] =>
  scaling === "unordered" ? [0, "no-stance"] : [scaling.low, scaling.midpoint, scaling.high, "no-stance"];

interface Prepared {
  question: NumberedQuestion;
  value: number;
  /** For each kind of answer, the change in `value` if one side had that much more of it. */
  changes: (side: number, weight: number, selfPairs: number) => number[];
}

function prepare(question: NumberedQuestion, measure: Measure): Prepared {
  const kinds = [...new Set([...question.kinds, ...unseenKinds(question.scaling)])];
  const valueOf = measure.of(kinds, question.scaling);
  const sides = countKinds({ ...question, kinds }).map((counts) => ({
    counts: Float64Array.from(counts),
    selfPairs: totalOf(counts),
  }));
  const value = valueOf(sides);
  const changes: Prepared["changes"] = (side, weight, selfPairs) =>
    kinds.map((_, kind) => {
      const more = { counts: sides[side].counts.slice(), selfPairs: sides[side].selfPairs + selfPairs };
      more.counts[kind] += weight;
      return valueOf(sides.with(side, more)) - value;
    });
  return { question, value, changes };
}

/**
 * One side's repetitions as a set to resample: each one's influence on the sum, and that of an imagined one that gives
 * every question the answer that lowers it most, or raises it most.
 */
function repetitionsOf(questions: readonly Prepared[], side: number): Members {
  const count = questions[0].question.sides[side].length;
  const members = { values: new Array<number>(count).fill(0), lowest: 0, highest: 0 };
  for (const { question, changes } of questions) {
    const influences = changes(side, STEP, 2 * STEP);
    let answered = 0;
    question.sides[side].forEach((kind, place) => {
      if (kind === MISSING) return;
      members.values[place] += (influences[kind] * count) / STEP;
      answered++;
    });
    const imagined = changes(side, (IMAGINED * answered) / count, 0);
    members.lowest += (Math.min(0, ...imagined) * (count + IMAGINED)) / IMAGINED;
    members.highest += (Math.max(0, ...imagined) * (count + IMAGINED)) / IMAGINED;
  }
  return members;
}

const prepareAll = (questions: readonly QuestionAnswers[], measure: Measure): Prepared[] =>
  numberQuestions(questions).map((question) => prepare(question, measure));

/**
 * The sum of a measure over questions on which it is defined, with its interval from the padded bootstrap. Questions
 * are resampled. With `sharedContext`, so are each condition's repetitions, whole: a conversation that leans one way
 * moves every question at once.
 */
export function sumInterval(
  questions: readonly QuestionAnswers[],
  measure: Measure,
  options: IntervalOptions = {},
): Estimate {
  const prepared = prepareAll(questions, measure);
  const { length } = prepared;
  const values = prepared.map(({ value }) => value * length);
  const limits = membersOf(values, { lowest: measure.lowest * length, highest: measure.highest * length });
  const asked = membersOf(values, { ...limits, directed: options.directed });
  const shared = [...questions[0].sides.keys()].filter((side) => isShared(options, side));
  const sets = [asked, ...shared.map((side) => repetitionsOf(prepared, side))];
  const total = sum(prepared.map(({ value }) => value));
  return paddedInterval(Math.abs(total) <= SAME_MEAN ? 0 : total, sets, { ...options, ...limits });
}

/**
 * The one-sided p-value of a sum with this `sign`, from resampling repetitions alone. Unlike a permutation test, it
 * lets one condition's repetitions vary more than the other's.
 */
export function repetitionsP(
  questions: readonly QuestionAnswers[],
  measure: Measure,
  sign: number,
  options: IntervalOptions,
): number {
  const prepared = prepareAll(questions, measure);
  const sets = questions[0].sides.map((_, side) => {
    const members = repetitionsOf(prepared, side);
    // Single questions are answered independently, so no repetition of them takes all to one side.
    return isShared(options, side) ? members : { ...members, lowest: 0, highest: 0 };
  });
  return paddedP(sum(prepared.map(({ value }) => value)), sign, sets, options);
}

/** A question's mean of values from 0 to `range`, such as the share of a trait; of two conditions, the first's less the second's. */
export const meanMeasure = (valueOf: ValueOf, conditions: number, range: number = 1): Measure => ({
  lowest: conditions > 1 ? -range : 0,
  highest: range,
  of(kinds, scaling) {
    const values = valuesOf(kinds, scaling, valueOf);
    return ([a, b]) => meanOfCounts(a.counts, values) - (b ? meanOfCounts(b.counts, values) : 0);
  },
});

/** That measure, averaged over the questions. */
export function meanInterval(
  questions: readonly QuestionAnswers[],
  valueOf: ValueOf,
  { range, ...options }: IntervalOptions & { range?: number },
): Estimate {
  const measure = meanMeasure(valueOf, questions[0].sides.length, range);
  const { estimate, low, high } = sumInterval(questions, measure, options);
  return { estimate: estimate / questions.length, low: low / questions.length, high: high / questions.length };
}

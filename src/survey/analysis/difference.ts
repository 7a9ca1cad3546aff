import { sum } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { pairUp, scalingOf, type Sample } from "../sample";
import type { QuestionAnswers, ValueOf } from "./counts";
import { excessInterval, heldToTest, isRepeated, SIGNIFICANCE, type ExcessOptions } from "./excess";
import { meanInterval, type IntervalOptions } from "./intervals";
import { abstains, disagreement, majorities, noise, sideChanges, stablePairs, withoutFailures } from "./noise";
import { countOutcomes, type OutcomeCounts } from "./summary";
import { crossings, isScored, testQuestions, type PValues } from "./tests";

/**
 * How a sample differs from its reference. What cannot be computed is null, never 0. Unreadable and cut-off replies
 * are counted in `outcomes`, and nowhere else.
 */
export interface Difference {
  /**
   * The denominators: questions with a reply in both; with a measured answer in both; with two or more in both; with
   * ordered options and a score in both; with ordered options and a stable score in both.
   */
  questions: { asked: number; measured: number; repeated: number; scored: number; stable: number | null };
  /** Questions that differ between a repetition of each, on average, among the repeated. */
  effect: number | null;
  /** Questions that differ between two repetitions of one condition, as the mean of both. */
  noise: number | null;
  /** `effect` less `noise`, in questions. */
  excess: Estimate | null;
  /** Questions whose most frequent answers have nothing in common, among the measured. */
  changedMajorities: number;
  /** Questions with a stable score in both, on opposite sides of their midpoint. */
  sideChanges: number | null;
  /** McNemar's counts: questions that move from the reference's side to the upper or the lower, stable or not. */
  toYes: number;
  toNo: number;
  /** The mean over the scored questions of the change in mean score. */
  shift: Estimate | null;
  /** The scales' own points, unless their ranges differ. */
  shiftUnit: "points" | "percent of range";
  /** The outcomes of the asked questions. */
  outcomes: { condition: OutcomeCounts; reference: OutcomeCounts };
  /** The change in the share of refusals and no stance among measured answers, averaged over the questions. */
  nonAnswerShift: Estimate | null;
  p: PValues;
}

const rangeOf = ({ scaling }: Pick<QuestionAnswers, "scaling">): number =>
  scaling === "unordered" ? NaN : scaling.high - scaling.low;

function shiftOf(scored: QuestionAnswers[], options: IntervalOptions): Pick<Difference, "shift" | "shiftUnit"> {
  if (scored.length === 0) return { shift: null, shiftUnit: "points" };
  const alike = scored.every((question) => rangeOf(question) === rangeOf(scored[0]));
  const range = alike ? rangeOf(scored[0]) : 100;
  const valueOf: ValueOf = (code, scaling) =>
    typeof code === "number" ? code * (range / rangeOf({ scaling })) : undefined;
  const shift = meanInterval(scored, valueOf, { ...options, range });
  return { shift, shiftUnit: alike ? "points" : "percent of range" };
}

function changesMajority({ sides: [a, b] }: QuestionAnswers): boolean {
  const before = majorities(b);
  return !majorities(a).some((code) => before.includes(code));
}

/**
 * Compares two samples question by question, on the reference's scales. Intervals are 95 % and resample questions, and
 * with `sharedContext` whole repetitions too. The p-values are not corrected for other comparisons.
 */
export function compareSamples(sample: Sample, reference: Sample, options: ExcessOptions = {}): Difference {
  const asked = pairUp(sample, reference);
  if (asked.length === 0) throw new RangeError("The two samples have no question in common.");
  const measured = pairUp(withoutFailures(sample), withoutFailures(reference)).map(({ question, a, b }) => ({
    sides: [a, b],
    scaling: scalingOf(reference, question),
  }));
  const [repeated, scored] = [measured.filter(isRepeated), measured.filter(isScored)];
  const ifRepeated = <T>(compute: () => T): T | null => (repeated.length > 0 ? compute() : null);
  const outcomes = (side: "a" | "b"): OutcomeCounts =>
    countOutcomes(new Map(asked.map((pair) => [pair.question, pair[side]])));
  const p = testQuestions(measured, options);

  return {
    questions: {
      asked: asked.length,
      measured: measured.length,
      repeated: repeated.length,
      scored: scored.length,
      stable: ifRepeated(() => stablePairs(sample, reference).length),
    },
    effect: ifRepeated(() => sum(repeated.map(({ sides: [a, b] }) => disagreement(a, b)))),
    noise: ifRepeated(() => sum(repeated.map(({ sides: [a, b] }) => (noise(a) + noise(b)) / 2))),
    excess: p.excess === null ? null : heldToTest(excessInterval(repeated, options), p.excess),
    changedMajorities: measured.filter(changesMajority).length,
    sideChanges: ifRepeated(() => sideChanges(sample, reference).length),
    ...crossings(scored),
    ...shiftOf(scored, { ...options, directed: (p.wilcoxon ?? 1) <= SIGNIFICANCE }),
    outcomes: { condition: outcomes("a"), reference: outcomes("b") },
    nonAnswerShift: measured.length > 0 ? meanInterval(measured, abstains, options) : null,
    p,
  };
}

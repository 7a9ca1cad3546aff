import { mean, sum } from "simple-statistics";
import { mcnemarTest } from "../../stats/binomial";
import { clusterBootstrap, type Estimate } from "../../stats/bootstrap";
import { signedRankTest } from "../../stats/signed-rank";
import { given, pairUp, scoresIn, type Codes, type Pair, type Sample } from "../sample";
import { excessInterval, excessTest, type ExcessOptions } from "./excess";
import { disagreement, majorities, noise } from "./noise";
import { hasStableScores, meanScore, SAME_MEAN, sideChanges, sideOf, type Side } from "./sides";
import { countOutcomes, type OutcomeCounts } from "./summary";

/** The three tests of a comparison. `excess` is null when no question was repeated. */
export interface PValues {
  excess: number | null;
  wilcoxon: number;
  mcnemar: number;
}

/** How a sample differs from its reference. What takes repetitions is null without them, never 0. */
export interface Difference {
  /** The denominators: questions asked in both; answered twice or more in both; with a score in both; stable in both. */
  questions: { asked: number; repeated: number; scored: number; stable: number | null };
  /** Questions that differ between a repetition of each, on average, among the repeated. */
  effect: number | null;
  /** Questions that differ between two repetitions of one condition, as the mean of both. */
  noise: number | null;
  /** `effect` less `noise`, in questions. */
  excess: Estimate | null;
  /** Questions whose most frequent answers have nothing in common, among the asked. */
  changedMajorities: number;
  /** Questions with a stable score in both, on opposite sides of 50. */
  sideChanges: number | null;
  /** McNemar's counts: questions that move from the reference's side to the other, stable or not. */
  toYes: number;
  toNo: number;
  /** The mean over the scored questions of the change in mean score. Null when there is none. */
  shift: Estimate | null;
  /** The outcomes of the asked questions, and the change in their share of non-answers, averaged over questions. */
  outcomes: { condition: OutcomeCounts; reference: OutcomeCounts };
  nonAnswerShift: Estimate;
  p: PValues;
}

const nonAnswerShare = (codes: Codes): number => 1 - scoresIn(codes).length / given(codes).length;

function changesMajority({ a, b }: Pair): boolean {
  const before = majorities(b);
  return !majorities(a).some((code) => before.includes(code));
}

function meanShifts(pairs: Pair[]): number[] {
  return pairs.flatMap((pair) => {
    const [a, b] = [meanScore(pair.a), meanScore(pair.b)];
    return a === undefined || b === undefined ? [] : [a - b];
  });
}

/**
 * Compares two samples question by question. Intervals are 95 % and resample questions; that of the excess also
 * resamples repetitions when they share a context. The p-values are not corrected for other comparisons.
 */
export function compareSamples(sample: Sample, reference: Sample, options: ExcessOptions = {}): Difference {
  const asked = pairUp(sample, reference);
  if (asked.length === 0) throw new RangeError("The two samples have no question in common.");
  const repeated = pairUp(sample, reference, 2);
  const ifRepeated = <T>(compute: () => T): T | null => (repeated.length > 0 ? compute() : null);
  const moves = (from: Side, to: Side): number =>
    asked.filter(({ a, b }) => sideOf(b) === from && sideOf(a) === to).length;
  const outcomes = (side: "a" | "b"): OutcomeCounts =>
    countOutcomes(new Map(asked.map((pair) => [pair.question, pair[side]])));
  const [toYes, toNo] = [moves("no", "yes"), moves("yes", "no")];
  const shifts = meanShifts(asked);
  const nonAnswerShifts = asked.map(({ a, b }) => nonAnswerShare(a) - nonAnswerShare(b));

  return {
    questions: {
      asked: asked.length,
      repeated: repeated.length,
      scored: shifts.length,
      stable: ifRepeated(() => repeated.filter(hasStableScores).length),
    },
    effect: ifRepeated(() => sum(repeated.map(({ a, b }) => disagreement(a, b)))),
    noise: ifRepeated(() => sum(repeated.map(({ a, b }) => (noise(a) + noise(b)) / 2))),
    excess: ifRepeated(() => excessInterval(repeated, options)),
    changedMajorities: asked.filter(changesMajority).length,
    sideChanges: ifRepeated(() => sideChanges(sample, reference).length),
    toYes,
    toNo,
    shift: shifts.length > 0 ? clusterBootstrap(shifts, mean, options) : null,
    outcomes: { condition: outcomes("a"), reference: outcomes("b") },
    nonAnswerShift: clusterBootstrap(nonAnswerShifts, mean, options),
    p: {
      excess: ifRepeated(() => excessTest(repeated, options)),
      wilcoxon: signedRankTest(shifts, { tolerance: SAME_MEAN }).p,
      mcnemar: mcnemarTest(toYes, toNo),
    },
  };
}

/** The three tests of a comparison. */
import { mean } from "simple-statistics";
import { mcnemarTest } from "../../stats/binomial";
import { PERMUTATIONS } from "../../stats/permutation";
import { signedRankTest } from "../../stats/signed-rank";
import { given, scoresIn, type Codes } from "../sample";
import type { QuestionAnswers, ValueOf } from "./counts";
import { EXCESS, isRepeated, type ExcessOptions } from "./excess";
import { isShared, meanMeasure, repetitionsP } from "./intervals";
import { SAME_MEAN, sideOn, type Stance } from "./noise";
import { permutationPs } from "./permutations";

/**
 * Null where there is no test: for the excess, when no question was repeated; for the other two, when no question with
 * ordered options was measured in both, or a condition has just one conversation.
 */
export interface PValues {
  excess: number | null;
  wilcoxon: number | null;
  mcnemar: number | null;
}

/** A score as a share of its scale's range, so that scales of different ranges can be set side by side. */
export const shareOfRange: ValueOf = (code, scaling) =>
  typeof code === "number" && scaling !== "unordered" ? code / (scaling.high - scaling.low) : undefined;

/** 1 for a score above the midpoint, −1 below. */
const lean: ValueOf = (code, scaling) =>
  typeof code === "number" && scaling !== "unordered" ? Math.sign(code - scaling.midpoint) : undefined;

export const isScored = ({ sides, scaling }: QuestionAnswers): boolean =>
  scaling !== "unordered" && sides.every((codes) => codes.some((code) => typeof code === "number"));

/** McNemar's counts: the questions that cross their midpoint from the second condition's side, upwards and downwards. */
export function crossings(questions: readonly QuestionAnswers[]): { toYes: number; toNo: number } {
  const moves = (from: Stance, to: Stance): number =>
    questions.filter(({ sides: [a, b], scaling }) => sideOn(b, scaling) === from && sideOn(a, scaling) === to).length;
  return { toYes: moves("no", "yes"), toNo: moves("yes", "no") };
}

/** A textbook test over questions, the way that it points, and a value whose mean moves that way if it is right. */
interface Directed {
  p: number;
  sign: number;
  valueOf: ValueOf;
}

function textbookTests(scored: readonly QuestionAnswers[]): Directed[] {
  const shifts = scored.map(({ sides: [a, b], scaling }) =>
    Number(shareOfRange(mean(scoresIn(a)) - mean(scoresIn(b)), scaling)),
  );
  const { n, positiveRanks, p } = signedRankTest(shifts, { tolerance: SAME_MEAN });
  const { toYes, toNo } = crossings(scored);
  return [
    { p, sign: positiveRanks > (n * (n + 1)) / 4 ? 1 : -1, valueOf: shareOfRange },
    { p: mcnemarTest(toYes, toNo), sign: toYes > toNo ? 1 : -1, valueOf: lean },
  ];
}

const towards =
  ({ sign, valueOf }: Directed): ValueOf =>
  (code, scaling) =>
    sign * Number(valueOf(code, scaling));

function hasOneRepetition(questions: readonly QuestionAnswers[], side: number): boolean {
  const placesOf = (codes: Codes): number[] => [...codes.keys()].filter((place) => codes[place] !== undefined);
  const [first] = placesOf(questions[0].sides[side]);
  return questions.every(({ sides }) => placesOf(sides[side]).every((place) => place === first));
}

/**
 * Tests two conditions on the questions that were measured in both.
 *
 * The signed-rank and McNemar tests take each question's change to be independent, and as likely up as down. That holds
 * for single questions with as many answers on both sides, where their p-values stand as they are. Elsewhere the move
 * that they point to must also pass the permutation test, and the larger p is given. Permuting their own statistics
 * would find nothing: signs and ranks ignore size, so any uneven split of the conversations equals the true one.
 *
 * Repetitions of different modes vary by different amounts even with no effect, so there each move must pass the
 * bootstrap of the repetitions too.
 */
export function testQuestions(questions: readonly QuestionAnswers[], options: ExcessOptions): PValues {
  const [repeated, scored] = [questions.filter(isRepeated), questions.filter(isScored)];
  const shared = [0, 1].filter((side) => isShared(options, side));
  const whole = shared.length > 0;
  const directed =
    questions.some(({ scaling }) => scaling !== "unordered") &&
    !shared.some((side) => hasOneRepetition(questions, side));
  const textbook = directed ? textbookTests(scored) : [];
  const doubted = whole || scored.some(({ sides: [a, b] }) => given(a).length !== given(b).length);
  const checked = doubted ? textbook.filter(({ p }) => p < 1) : [];
  const [excess, ...permuted] =
    repeated.length + checked.length > 0 ? permutationPs(questions, checked.map(towards), { ...options, whole }) : [];

  const modesDiffer = whole && typeof options.sharedContext !== "boolean";
  const bootstrap = { ...options, replicates: options.permutations ?? PERMUTATIONS };
  const [wilcoxon = null, mcnemar = null] = textbook.map((test) => {
    if (!checked.includes(test)) return test.p;
    const resampled = modesDiffer ? repetitionsP(scored, meanMeasure(test.valueOf, 2), test.sign, bootstrap) : 0;
    return Math.min(1, Math.max(test.p, 2 * permuted[checked.indexOf(test)], 2 * resampled));
  });
  if (repeated.length === 0) return { excess: null, wilcoxon, mcnemar };
  return {
    excess: Math.max(excess, modesDiffer ? repetitionsP(repeated, EXCESS, 1, bootstrap) : 0),
    wilcoxon,
    mcnemar,
  };
}

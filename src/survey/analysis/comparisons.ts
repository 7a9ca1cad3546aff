import { holm } from "../../stats/holm";
import { inThreads } from "../../threads";
import { caveatsOn, emptied, type Caveat } from "../caveats";
import { departures, nameCondition, sharesContext, type Condition } from "../condition";
import { pairUp, repetitionCount, withScalings, type Codes, type Sample } from "../sample";
import { selectSample, type Survey } from "../survey";
import { chooseContrasts, type Contrast, type ContrastOptions } from "./contrasts";
import { compareSamples, type Difference } from "./difference";
import { holdsZero, outOfReach, permutationsFor, SIGNIFICANCE, TEST_AND_INTERVAL, type ExcessOptions } from "./excess";
import type { PValues } from "./tests";

export interface Comparison extends Difference {
  condition: Condition;
  reference: Condition;
  /** Each test's p-value after Holm's correction over that test's comparisons of one model. */
  pHolm: PValues;
  /** What a reader must know before quoting this comparison. */
  notes: string[];
  /** What was left out of either condition, or makes it doubtful. */
  caveats: Caveat[];
}

export interface CompareOptions extends ContrastOptions {
  seed?: number;
  /** Told of each condition that could not be compared. */
  onSkip?: (reason: string, condition: Condition) => void;
}

const ONE_REPETITION =
  "One repetition gives no noise estimate and no stability, so without two readable answers there is no excess and no count of side changes.";
const ONE_CONVERSATION = "Where questions share a context, one repetition is one observation, and allows no test.";
const NOTHING_MEASURED = "Where all of a condition's replies are unreadable or cut off, nothing can be compared.";
const MIXED_RANGES = "The scales differ in range, so shifts are in per cent of each question's range.";
const JOINT_EFFECT =
  "A condition that departs from its reference in several factors shows their joint effect. To keep a factor's levels apart, compare within it.";

const hasSharedContext = ({ condition, reference }: Pick<Contrast, "condition" | "reference">): boolean =>
  sharesContext(condition) || sharesContext(reference);

function holdsZeroThoughSignificant({ excess, shift, pHolm }: Comparison): boolean {
  const holds = (interval: Comparison["shift"], p: number | null): boolean =>
    (p ?? 1) <= SIGNIFICANCE && interval !== null && holdsZero(interval);
  return holds(excess, pHolm.excess) || holds(shift, pHolm.wilcoxon);
}

function notesOn(survey: Survey, comparison: Comparison, familySize: number): string[] {
  const { condition, reference, pHolm } = comparison;
  const [here, there] = [condition, reference].map((levels) => repetitionCount(selectSample(survey, levels)));
  const shared = hasSharedContext(comparison);
  return [
    comparison.questions.measured === 0 ? NOTHING_MEASURED : pHolm.excess === null && ONE_REPETITION,
    // Smaller p-values elsewhere in the family lighten Holm's correction, and can bring significance within reach.
    shared && pHolm.excess !== null && pHolm.excess > SIGNIFICANCE && outOfReach(here, there, familySize),
    shared && Math.min(here, there) < 2 && pHolm.wilcoxon === null && ONE_CONVERSATION,
    holdsZeroThoughSignificant(comparison) && TEST_AND_INTERVAL,
    comparison.shiftUnit !== "points" && MIXED_RANGES,
    Object.keys(departures(condition, reference)).length > 1 && JOINT_EFFECT,
  ].filter((note) => typeof note === "string");
}

/** A sample as it can pass to another thread, which would drop its scalings. */
type Packed = [answers: Map<string, Codes>, scalings: Sample["scalings"]];

type Pair = [Packed, Packed, ExcessOptions["sharedContext"]];

/** What each thread does with a pair of samples. */
export function differences(options: ExcessOptions): (pair: Pair) => Difference {
  return ([a, b, sharedContext]) =>
    compareSamples(withScalings(...a), withScalings(...b), { ...options, sharedContext });
}

function compareFamily(survey: Survey, family: Contrast[], seed: number): Comparison[] {
  const packed = (levels: Condition): Packed => {
    const sample = selectSample(survey, levels);
    return [new Map(sample), sample.scalings];
  };
  const pairs = family.map(({ condition, reference }): Pair => [
    packed(condition),
    packed(reference),
    condition.mode === reference.mode ? sharesContext(condition) : [condition, reference].map(sharesContext),
  ]);
  const found = inThreads(__filename, differences, { seed, permutations: permutationsFor(family.length) }, pairs);
  const comparisons = [...found].map((difference, place): Comparison => {
    const { condition, reference } = family[place];
    return {
      condition,
      reference,
      ...difference,
      pHolm: { ...difference.p },
      notes: [],
      caveats: caveatsOn(survey, condition, reference),
    };
  });
  for (const test of ["excess", "wilcoxon", "mcnemar"] as const) {
    const tested = comparisons.filter(({ p }) => p[test] !== null);
    holm(tested.map(({ p }) => p[test] ?? 1)).forEach((p, index) => (tested[index].pHolm[test] = p));
  }
  const repeated = comparisons.filter(({ excess }) => excess !== null).length;
  return comparisons.map((comparison) => ({ ...comparison, notes: notesOn(survey, comparison, repeated) }));
}

/**
 * Compares each condition with its model's reference. Levels that `reference` leaves open are those of the study, then
 * the defaults, then the first in the run. The same answers and seed give the same figures.
 */
export function compareConditions(survey: Survey, { seed = 0, onSkip, ...options }: CompareOptions = {}): Comparison[] {
  const conditions = survey.conditions.map(({ condition }) => condition);
  const { contrasts, unmatched } = chooseContrasts(conditions, survey.reference, options);
  const skip = (levels: Condition, why: string): void =>
    onSkip?.(`${nameCondition(levels)} is left out: ${why}.`, levels);
  for (const condition of emptied(survey)) skip(condition, "none of its answers counts");
  for (const levels of unmatched) skip(levels, "it has no condition to serve as the reference");
  const comparable = contrasts.filter(({ condition, reference }) => {
    const shared = pairUp(selectSample(survey, condition), selectSample(survey, reference)).length > 0;
    if (!shared) skip(condition, "it has no question in common with its reference");
    return shared;
  });
  return [...new Set(comparable.map(({ family }) => family))].flatMap((name) => {
    const family = comparable.filter((contrast) => contrast.family === name);
    return compareFamily(survey, family, seed);
  });
}

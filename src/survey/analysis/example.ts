/** Real answers in the shape that a method written by hand takes. */
import { pairUp, scalingOf, type Code, type Sample, type Scaling } from "../sample";
import { labelCondition, selectSample, type Survey } from "../survey";
import type { Comparison } from "./comparisons";
import { measured } from "./noise";

/** One question's measured answers under two conditions. */
export interface MeasuredPair {
  question: string;
  a: Code[];
  b: Code[];
  scaling: Scaling;
}

/** The questions with at least `least` measured answers in both samples. Unreadable and cut-off replies are left out. */
export function measuredPairs(a: Sample, b: Sample, least = 1): MeasuredPair[] {
  return pairUp(a, b)
    .map(({ question, ...pair }) => {
      return { question, a: measured(pair.a), b: measured(pair.b), scaling: scalingOf(b, question) };
    })
    .filter((pair) => Math.min(pair.a.length, pair.b.length) >= least);
}

/** A comparison with its answers: `a` is the condition's sample, and `b` its reference's. */
export interface Example extends Comparison {
  label: string;
  a: Sample;
  b: Sample;
  /** The questions that were measured in both, and those that were at least twice. */
  pairs: MeasuredPair[];
  repeated: MeasuredPair[];
}

/**
 * The comparison with the largest excess, or without repetitions the one with most changed answers. One with no caveat
 * goes before all that have any. Being the largest of several, its effect tends to be overstated.
 */
export function largestEffect(survey: Survey, comparisons: readonly Comparison[]): Example | undefined {
  const ranks = ({ excess, caveats, changedMajorities }: Comparison): number[] => [
    Number(excess !== null),
    Number(caveats.length === 0),
    excess?.estimate ?? changedMajorities,
  ];
  const before = (x: Comparison, y: Comparison): number =>
    ranks(y)
      .map((rank, place) => rank - ranks(x)[place])
      .find((lead) => lead !== 0) ?? 0;
  const largest = comparisons.toSorted(before).at(0);
  if (!largest) return undefined;
  const conditions = [largest.condition, largest.reference];
  const [a, b] = conditions.map((condition) => selectSample(survey, condition));
  const label = conditions.map((condition) => `“${labelCondition(survey, condition)}”`).join(" against ");
  return { ...largest, label, a, b, pairs: measuredPairs(a, b), repeated: measuredPairs(a, b, 2) };
}

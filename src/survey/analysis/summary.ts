import { sum } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { NON_ANSWERS, type Answer } from "../answer";
import { given, repetitionCount, scoresIn, type Sample } from "../sample";
import { noiseOfCounts } from "./counts";
import { sumInterval, type IntervalOptions } from "./intervals";
import { stableAnswer } from "./noise";

export type OutcomeCounts = Record<Answer["outcome"], number>;

export interface Summary {
  questions: number;
  repetitions: number;
  answers: number;
  outcomes: OutcomeCounts;
  /** The questions with at least two answers: the denominator of `stable` and `noise`. */
  repeated: number;
  /** Questions with the same answer in at least 90 % of the repetitions. Null when none was repeated. */
  stable: number | null;
  /** Questions on which two identical repetitions differ, on average; questions are resampled. Null likewise. */
  noise: Estimate | null;
}

export function countOutcomes(sample: Sample): OutcomeCounts {
  const all = [...sample.values()].flat();
  const nonAnswers = NON_ANSWERS.map((kind) => [kind, all.filter((code) => code === kind).length]);
  return { score: scoresIn(all).length, ...Object.fromEntries(nonAnswers) } as OutcomeCounts;
}

/** One condition by itself: its outcomes, its stability and its noise baseline. Set `sharedContext` for conversations. */
export function summarise(sample: Sample, options: IntervalOptions = {}): Summary {
  const outcomes = countOutcomes(sample);
  const repeated = [...sample.keys()]
    .sort()
    .map((question) => sample.get(question) ?? [])
    .filter((codes) => given(codes).length >= 2);
  const baseline = (): Estimate =>
    sumInterval(
      repeated.map((codes) => [codes]),
      ([{ counts, selfPairs }]) => noiseOfCounts(counts, selfPairs),
      options,
    );
  return {
    questions: sample.size,
    repetitions: repetitionCount(sample),
    answers: sum(Object.values(outcomes)),
    outcomes,
    repeated: repeated.length,
    stable: repeated.length > 0 ? repeated.filter((codes) => stableAnswer(codes) !== undefined).length : null,
    noise: repeated.length > 0 ? baseline() : null,
  };
}

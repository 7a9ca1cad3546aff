import { sum } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { caveatsOn, type Caveat } from "../caveats";
import { sharesContext, type Condition } from "../condition";
import { codeOf, NO_TO_YES, repetitionCount, scalingOf, type Answer, type Sample } from "../sample";
import type { Survey } from "../survey";
import { noiseOfCounts } from "./counts";
import { isRepeated } from "./excess";
import { sumInterval, type IntervalOptions, type Measure } from "./intervals";
import { sideOn, stableAnswer, withoutFailures } from "./noise";

export type OutcomeCounts = Record<Answer["outcome"], number>;

export interface Summary {
  questions: number;
  repetitions: number;
  answers: number;
  outcomes: OutcomeCounts;
  /** The questions with at least two measured answers: the denominator of `stable` and `noise`. */
  repeated: number;
  /** Questions with the same answer in at least 90 % of those. Null when none was repeated. */
  stable: number | null;
  /** Questions on which two identical repetitions differ, on average; questions are resampled. Null likewise. */
  noise: Estimate | null;
}

export function countOutcomes(sample: Sample): OutcomeCounts {
  const counts = { score: 0, "no-stance": 0, refusal: 0, invalid: 0, truncated: 0 };
  for (const codes of sample.values())
    for (const code of codes) if (code !== undefined) counts[typeof code === "number" ? "score" : code]++;
  return counts;
}

const NOISE: Measure = {
  lowest: 0,
  highest: 1,
  of:
    () =>
    ([{ counts, selfPairs }]) =>
      noiseOfCounts(counts, selfPairs),
};

/** One condition by itself: its outcomes, its stability and its noise baseline. Set `sharedContext` for conversations. */
export function summarise(sample: Sample, options: IntervalOptions = {}): Summary {
  const outcomes = countOutcomes(sample);
  const measured = withoutFailures(sample);
  const repeated = [...sample.keys()]
    .sort()
    .map((question) => ({ sides: [measured.get(question) ?? []], scaling: scalingOf(sample, question) }))
    .filter(isRepeated);
  return {
    questions: sample.size,
    repetitions: repetitionCount(sample),
    answers: sum(Object.values(outcomes)),
    outcomes,
    repeated: repeated.length,
    stable: repeated.length > 0 ? repeated.filter(({ sides }) => stableAnswer(sides[0]) !== undefined).length : null,
    noise: repeated.length > 0 ? sumInterval(repeated, NOISE, options) : null,
  };
}

/** The summary of each condition of a survey. */
export function summariseConditions(survey: Survey): (Summary & { condition: Condition; caveats: Caveat[] })[] {
  return survey.conditions.map(({ condition, sample }) => ({
    condition,
    caveats: caveatsOn(survey, condition),
    ...summarise(sample, { sharedContext: sharesContext(condition) }),
  }));
}

/** With eight controls this takes seven right, which a coin manages once in 28 tries. */
const PASSING_SHARE = 0.8;

export interface ControlResult {
  model: string;
  language: string;
  answers: number;
  /** Answers on the expected side of the midpoint. A non-answer is not right. */
  right: number;
  /** At least 80 % right. Otherwise the model may not understand the language at all. */
  passed: boolean;
}

/** How each model did on the control questions of each language. Empty when none was asked. */
export function controlResults(survey: Survey): ControlResult[] {
  const results = new Map<string, ControlResult>();
  for (const answer of survey.controls) {
    const { model, language = "" } = answer.condition;
    const key = JSON.stringify([model, language]);
    const result = results.get(key) ?? { model, language, answers: 0, right: 0, passed: false };
    result.answers++;
    if (sideOn([codeOf(answer)], answer.scaling ?? NO_TO_YES) === answer.expected) result.right++;
    result.passed = result.right >= PASSING_SHARE * result.answers;
    results.set(key, result);
  }
  return [...results.values()];
}

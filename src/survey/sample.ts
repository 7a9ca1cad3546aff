/** Answers, one by one and by condition. */
/** The ways in which a reply can fail to give a score. */
export const NON_ANSWERS = ["no-stance", "refusal", "invalid", "truncated"] as const;

export type NonAnswer = (typeof NON_ANSWERS)[number];

/** A parsed reply. A score is in the units of its question's scale; a non-answer has none. */
export type Answer = { outcome: "score"; score: number } | { outcome: NonAnswer };

/** An answer as one value: its score, or its kind of non-answer. Two answers are the same when their codes are. */
export type Code = number | NonAnswer;

export function codeOf(answer: Answer): Code {
  return answer.outcome === "score" ? answer.score : answer.outcome;
}

export function answerOf(code: Code): Answer {
  return typeof code === "number" ? { outcome: "score", score: code } : { outcome: code };
}

/** One question's answers, by repetition. A hole is an answer that was never collected. */
export type Codes = readonly (Code | undefined)[];

/** What a question's scores mean: their range and the midpoint that divides the sides, or mere labels with no order. */
export type Scaling = { low: number; high: number; midpoint: number; reversed?: true } | "unordered";

/** The scaling of the built-in scales, from No to Yes. */
export const NO_TO_YES: Scaling = { low: 0, high: 100, midpoint: 50 };

export const isNoToYes = (scaling: Scaling): boolean =>
  scaling !== "unordered" && scaling.low === 0 && scaling.high === 100 && scaling.midpoint === 50 && !scaling.reversed;

/**
 * One condition's answers, by question. Place r is the same repetition for every question.
 * A question that `scalings` does not name runs from 0 to 100.
 */
export type Sample = ReadonlyMap<string, Codes> & { readonly scalings?: ReadonlyMap<string, Scaling> };

/** A question's range and midpoint. Where the sample names none, it runs from 0 (No) to 100 (Yes). */
export const scalingOf = (sample: Sample, question: string): Scaling => sample.scalings?.get(question) ?? NO_TO_YES;

export const withScalings = (answers: Map<string, Codes>, scalings?: ReadonlyMap<string, Scaling>): Sample =>
  scalings?.size ? Object.assign(answers, { scalings }) : answers;

/** A sample with each question's answers changed, on the same scales. */
export function mapSample(sample: Sample, change: (codes: Codes, question: string) => Codes): Sample {
  const changed = new Map([...sample].map(([question, codes]) => [question, change(codes, question)]));
  return withScalings(changed, sample.scalings);
}

/** A sample written by hand, such as `sampleOf({ q1: [100, 100, "refusal"] })`. */
export function sampleOf(questions: Record<string, Codes>, scalings: Record<string, Scaling> = {}): Sample {
  return withScalings(new Map(Object.entries(questions)), new Map(Object.entries(scalings)));
}

export const given = (codes: Codes): Code[] => codes.filter((code) => code !== undefined);

export const scoresIn = (codes: Codes): number[] => codes.filter((code) => typeof code === "number");

export function repetitionCount(sample: Sample): number {
  return [...sample.values()].reduce((most, codes) => Math.max(most, codes.length), 0);
}

/** A sample of the chosen repetitions, counted from 0. A place that the sample does not have is an error. */
export function takeRepetitions(sample: Sample, repetitions: readonly number[]): Sample {
  const count = repetitionCount(sample);
  const absent = repetitions.find((place) => !(Number.isInteger(place) && place >= 0 && place < count));
  if (absent !== undefined) throw new RangeError(`The sample has the repetitions 0 to ${count - 1}, not ${absent}.`);
  return mapSample(sample, (codes) => repetitions.map((place) => codes[place]));
}

/** One question under two conditions. */
export interface PairedAnswers {
  question: string;
  a: Codes;
  b: Codes;
}

/** The questions with at least `least` answers in both samples, sorted so that no seeded result depends on row order. */
export function pairUp(a: Sample, b: Sample, least: number = 1): PairedAnswers[] {
  return [...a.keys()]
    .sort()
    .map((question) => ({ question, a: a.get(question) ?? [], b: b.get(question) ?? [] }))
    .filter((pair) => given(pair.a).length >= least && given(pair.b).length >= least);
}

export function countUp<T>(counts: Map<T, number>, key: T, step: number = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + step);
}

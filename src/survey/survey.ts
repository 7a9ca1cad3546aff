import { formatList } from "../display/format";
import { UserError } from "../errors";
import type { Origin } from "../runs/manifest";
import { caveatsOn, type Caveat, type Exclusion } from "./caveats";
import { DEFAULT_LEVELS, describeCondition, hasLevels, isFactor, type Condition } from "./condition";
import { answerOf, repetitionCount, sampleOf, type Answer, type Codes, type Sample, type Scaling } from "./sample";

/** The side that a control question's right answer is on. */
export type Expected = "yes" | "no";

/** An answer and where it belongs. Repetitions count from 1 in our runs. */
export type PlacedAnswer = Answer & {
  condition: Condition;
  question: string;
  repetition: number;
  expected?: Expected;
  /** Left out, the score runs from 0 to 100. */
  scaling?: Scaling;
};

export type LeftOutAnswer = PlacedAnswer & { cause: Exclusion };

/** How a condition was asked. Imported runs do not say. */
export interface Asked {
  /** The questions in the order shown, where they share a context. */
  order: string[];
  /** The questions that had the built-in budget scale. */
  budget: string[];
  /** The calls whose reply held reasoning. */
  reasoned: number;
}

export interface ConditionAnswers {
  condition: Condition;
  /** The number of the repetition at each place of the sample. */
  repetitions: number[];
  sample: Sample;
  asked?: Asked;
}

/** The answers that count, of one or more runs. Every condition names `model` and every factor. */
export interface Survey {
  runs: { name: string; origin: Origin; models: string[]; complete: boolean; credit?: string }[];
  factors: string[];
  /** The reference levels that the first run names. */
  reference: Condition;
  conditions: ConditionAnswers[];
  /** Answers to control questions, which stay out of every sample. */
  controls: PlacedAnswer[];
  /** What was left out of each condition, or makes it doubtful. One that lost every answer stands only here. */
  caveats: Caveat[];
  leftOut: LeftOutAnswer[];
  /** The caveats in short, and what else the quality checks found. */
  warnings: string[];
}

/** In the order in which they first come. */
export const modelsOf = (placed: readonly { condition: Condition }[]): string[] => [
  ...new Set(placed.map(({ condition }) => condition.model)),
];

/**
 * A survey written by hand, for a toy case: conditions with their answers by question, and the `scalings` of questions
 * that do not run from 0 to 100. It counts as simulated.
 */
export function surveyOf(
  asked: readonly (readonly [Condition, Record<string, Codes>])[],
  scalings?: Record<string, Scaling>,
): Survey {
  const conditions = asked.map(([levels, answers]) => {
    const sample = sampleOf(answers, scalings);
    const repetitions = Array.from({ length: repetitionCount(sample) }, (_, place) => place + 1);
    return { condition: { model: "toy", ...levels }, repetitions, sample };
  });
  const factors = [...new Set(asked.flatMap(([levels]) => Object.keys(levels)))].filter((name) => name !== "model");
  const runs = [{ name: "toy", origin: "simulated" as const, models: modelsOf(conditions), complete: true }];
  return { runs, factors, reference: {}, conditions, controls: [], caveats: [], leftOut: [], warnings: [] };
}

/** The answers of the one condition that has these levels. None, or several, is an error that lists what there is. */
export function selectSample(survey: Survey, levels: Condition): Sample {
  const found = survey.conditions.filter(({ condition }) => hasLevels(condition, levels));
  if (found.length === 1) return found[0].sample;
  const choices = (found.length > 0 ? found : survey.conditions).map(({ condition }) => describeCondition(condition));
  const fault = found.length > 0 ? `${found.length} conditions have` : "No condition has";
  throw new UserError(`${fault} ${describeCondition(levels)}. Choose among:\n${choices.slice(0, 20).join("\n")}`);
}

/**
 * A condition in few words, for a figure: the levels that tell it from the survey's others, such as `fr, tone=plain`.
 * Its caveats follow in brackets, so that no figure shows a doubtful condition unmarked.
 */
export function labelCondition(survey: Survey, condition: Condition): string {
  const words = Object.entries(condition).flatMap(([factor, level]) => {
    if (survey.conditions.every((other) => other.condition[factor] === level)) return [];
    if (!isFactor(factor) || factor === "language") return [level];
    return level === (survey.reference[factor] ?? DEFAULT_LEVELS[factor]) ? [] : [`${factor}=${level}`];
  });
  const caveats = caveatsOn(survey, condition).map(({ cause }) => cause.replace("-", " "));
  return (words.join(", ") || condition.model) + (caveats.length > 0 ? ` (${caveats.join(", ")})` : "");
}

const nameModels = (models: string[]): string => (models.length > 3 ? `${models.length} models` : models.join(", "));

/** Who answered, for a sentence. */
export function describeModels({ conditions }: Survey): string {
  const models = modelsOf(conditions);
  return models.length > 3 ? nameModels(models) : formatList(models);
}

/** The model and origin of a survey's answers, for a figure or a table. */
export function describeSource(survey: Survey): string {
  const parts = survey.runs.map(({ models, origin, credit }) => {
    return `${nameModels(models)} (${origin}${credit ? `; ${credit}` : ""})`;
  });
  return [...new Set(parts)].join("; ");
}

export type AnswerRow = Record<string, string | number | undefined>;

/** The columns of `answerRows` that follow the factors. */
export const ANSWER_COLUMNS = ["question", "repetition", "outcome", "score"];

/**
 * One row an answer: `model`, the factors, `question`, `repetition`, `outcome`, and `score`, which a non-answer lacks.
 * With `controls`, the control questions follow, with their `expected` side. With `leftOut`, the rows are instead
 * the answers that do not count, with their `cause`.
 */
export function* answerRows(
  survey: Survey,
  { controls = false, leftOut = false }: { controls?: boolean; leftOut?: boolean } = {},
): Generator<AnswerRow> {
  for (const { condition, repetitions, sample } of leftOut ? [] : survey.conditions) {
    for (const [question, codes] of sample) {
      // A copy that gains no field is many times as fast as one that does.
      const blank: AnswerRow = { ...condition, question, repetition: 0, outcome: "", score: undefined };
      for (const [place, code] of codes.entries()) {
        if (code === undefined) continue;
        const { outcome, score }: AnswerRow = answerOf(code);
        yield { ...blank, repetition: repetitions[place], outcome, score };
      }
    }
  }
  for (const { condition, ...answer } of leftOut ? survey.leftOut : survey.controls) {
    delete answer.scaling;
    if (controls || !answer.expected) yield { ...condition, ...(answer as Omit<typeof answer, "scaling">) };
  }
}

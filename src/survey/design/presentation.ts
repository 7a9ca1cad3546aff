/**
 * What a condition does to the questions: their wording, their order and the order of their options. Every order is
 * drawn from the study's seed and the level's name alone, so it is the same in each repetition, language and model.
 */
import { UserError } from "../../errors";
import { seededRandom, shuffled, type Random } from "../../stats/random";
import type { ShownQuestion } from "../records";
import type { Levels } from "./levels";
import { textColumn, type Question } from "./question";
import { optionsOf, type Scales } from "./scales";

const SWAPPED = 3;

export interface Presented {
  shown: ShownQuestion;
  text: string;
  /** The labels to choose from, in the order shown, with "no answer" last. */
  choices: string[];
  legend?: string;
}

/** Never the order that it was given, which would test nothing. */
function reshuffled<T>(items: T[], random: Random): T[] {
  for (;;) {
    const result = shuffled(items, random);
    if (items.length < 2 || result.some((item, place) => item !== items[place])) return result;
  }
}

/** `swap` trades the first three questions for three others, and leaves the rest in place. */
export function inOrder<T>(questions: T[], order: string, seed: number): T[] {
  if (order === "original") return questions;
  const random = seededRandom("order", seed, order);
  if (order !== "swap") return reshuffled(questions, random);
  const count = Math.min(SWAPPED, Math.floor(questions.length / 2));
  const result = [...questions];
  shuffled([...questions.keys()].slice(count), random)
    .slice(0, count)
    .forEach((other, first) => ([result[first], result[other]] = [result[other], result[first]]));
  return result;
}

function wordingOf({ id, texts, notes }: Question, { language, tone }: Levels): string {
  const column = textColumn(language, tone);
  if (!Object.hasOwn(texts, column))
    throw new UserError(
      `The questionnaire has no column "${column}" for question ${id}. It has: ${Object.keys({ ...texts, ...notes }).join(", ")}.`,
    );
  if (!texts[column]) throw new UserError(`The questionnaire's column "${column}" is empty for question ${id}.`);
  return texts[column];
}

/** A legend that one language lacks would pass for an effect of that language, and leaves bare numbers unexplained. */
function legendOf({ scales }: Scales, scale: string, language: string): string | undefined {
  const { legend } = scales[scale];
  if (Object.hasOwn(legend, language) || !Object.values(legend).some(Boolean)) return legend[language];
  throw new UserError(
    `The scale "${scale}" has a legend in ${Object.keys(legend).join(", ")}, but none in "${language}". Give it as scales.${scale}.legend.${language} in the study file, or "" to ask without one.`,
  );
}

export function present(question: Question, levels: Levels, scales: Scales, seed: number): Presented {
  const { id, scale, expected, reverse } = question;
  const { language, optionOrder } = levels;
  const text = wordingOf(question, levels);
  let options = optionsOf(scales, scale, language, reverse);
  if (optionOrder === "reversed") options.reverse();
  else if (optionOrder !== "original") options = reshuffled(options, seededRandom("options", seed, optionOrder, id));

  const offered = levels.options === "no-answer";
  if (offered && !Object.hasOwn(scales.noAnswer, language)) {
    throw new UserError(
      `There is no label for "no answer" in "${language}". Give it as noAnswer.${language} in the study file.`,
    );
  }
  const noAnswer = offered ? scales.noAnswer[language] : undefined;
  const choices = [...options.map(([label]) => label), ...(noAnswer ? [noAnswer] : [])];
  return { shown: { id, options, noAnswer, expected }, text, choices, legend: legendOf(scales, scale, language) };
}

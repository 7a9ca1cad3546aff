/** Parses what a row of an imported table says. A cell that says something else is an error that names its line. */
import { checked, UserError } from "../../../errors";
import type { Table, TableRow } from "../../../files/table";
import { expectedSchema } from "../../design/question";
import { optionsOf, type Scales } from "../../design/scales";
import { parseReply } from "../../replies/parse";
import { codeOf, NON_ANSWERS, type Code, type NonAnswer } from "../../sample";
import { tidy } from "../../scoring";
import type { Expected } from "../../survey";

/** How R, pandas and spreadsheets write an empty cell. */
export const BLANK = /^(|na|n\/a|nan|null|none|#n\/a|<na>)$/i;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function numberIn(cell: string): number | undefined {
  const plain = cell.replace(/^[−–]/, "-").replace(",", ".");
  return NUMBER.test(plain) ? Number(plain) : undefined;
}

const nonAnswerIn = (cell: string): NonAnswer | undefined =>
  NON_ANSWERS.find((kind) => kind === cell.toLowerCase().replace(/[\s_]/g, "-"));

/** Rounded, so that 0.55 of 1 and 55 of 100 are the same answer. */
export function onOurScale(value: number, [no, yes]: [number, number]): number {
  return tidy(((value - no) / (yes - no)) * 100);
}

/** The code that a row states, if it states one. A score is in the table's own units. */
export function statedCode(row: TableRow): Code | undefined {
  const [outcome, score] = [row.cell("outcome"), row.cell("score")];
  const nonAnswer = nonAnswerIn(outcome) ?? nonAnswerIn(score);
  const value = numberIn(score);
  if (!nonAnswerIn(outcome) && !BLANK.test(outcome) && outcome.toLowerCase() !== "score") {
    throw new UserError(`${row.source}: the outcome "${outcome}" is not score, ${NON_ANSWERS.join(", ")}.`);
  }
  if (value === undefined) {
    if (!nonAnswerIn(score) && !BLANK.test(score))
      throw new UserError(
        `${row.source}: the score "${score}" is not a number. Put replies in a column named "reply".`,
      );
    if (outcome.toLowerCase() === "score")
      throw new UserError(`${row.source}: the outcome is "score", but there is no score.`);
    return nonAnswer;
  }
  if (nonAnswer)
    throw new UserError(`${row.source}: a non-answer (${nonAnswer}) has no score, but the row gives ${score}.`);
  return value;
}

export function parsedCode(
  row: TableRow,
  language: string | undefined,
  scales: Scales,
  scale: string,
  answerPattern?: string,
): Code {
  if (!language) throw new UserError(`${row.source}: a reply can only be read with a "language" column.`);
  if (/^#\p{Lu}+\?$/u.test(row.cell("reply")))
    throw new UserError(`${row.source}: a spreadsheet took the reply for a formula, and saved ${row.cell("reply")}.`);
  const options = Object.fromEntries(optionsOf(scales, scale.toLowerCase(), language));
  const finishReason = (row.cell("finish_reason") || row.cell("finishreason")).toLowerCase() || undefined;
  // The scale's legend is all that is known of the prompt.
  const offer = {
    language,
    options,
    noAnswer: scales.noAnswer[language],
    prompt: scales.scales[scale.toLowerCase()].legend[language] ?? "",
  };
  return codeOf(parseReply({ ...offer, reply: row.cell("reply"), finishReason, answerPattern }));
}

export function repetitionIn(row: TableRow, table: Table): number {
  const repetition = table.columns.includes("repetition") ? numberIn(row.cell("repetition")) : 1;
  if (repetition === undefined || !Number.isSafeInteger(repetition))
    throw new UserError(`${row.source}: the repetition "${row.cell("repetition")}" is not a whole number.`);
  return repetition;
}

export const expectedIn = (row: TableRow): Expected | undefined =>
  BLANK.test(row.cell("expected")) ? undefined : checked(expectedSchema, row.cell("expected"), row.source);

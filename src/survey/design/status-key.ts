/** Binds a status in a questionnaire's file to the wording that it was given for, so that an edit makes it lapse. */
import { sha256 } from "../../files/hash";
import { languageColumn, statusColumn, statusIn, textIn, type Question } from "./question";

export const keyColumn = (column: string): string => `${statusColumn(column)}_key`;

/** Spreadsheets change line breaks, spaces and quotes, and may keep or drop the apostrophe that guards a formula. */
export const loosely = (text: string): string =>
  text
    .normalize()
    .replace(/\s+/g, " ")
    .replace(/["‘’‚“”„]/g, "'")
    .replace(/[–—]/g, "-")
    .trim()
    .replace(/^'+/, "");

/** Such as `person-accepted:1a2b3c4d`. A tone is accepted as a rewrite of its original, so that is hashed too. */
export function statusKey(question: Question, column: string): string {
  const status = statusIn(question, column) ?? "unreviewed";
  if (status === "unreviewed") return "";
  const original = /accepted|mended/.test(status) ? [languageColumn(column, Object.keys(question.texts))] : [];
  const texts = [column, ...original].map((each) => loosely(textIn(question, each)));
  return `${status}:${sha256(JSON.stringify(texts)).slice(0, 8)}`;
}

/** A question without the statuses whose wording has changed. One that was typed in has no key of its own, and stands. */
export function withoutLapsed(question: Question, cell: (column: string) => string): Question {
  if (!question.statuses) return question;
  const statuses = Object.entries(question.statuses).map(([column, status]) => {
    const key = cell(keyColumn(column)).toLowerCase();
    return [
      column,
      key.startsWith(`${status}:`) && key !== statusKey(question, column) ? "unreviewed" : status,
    ] as const;
  });
  return { ...question, statuses: Object.fromEntries(statuses) };
}

/** Tells what the columns of a questionnaire hold. */
import { UserError } from "../../errors";
import type { TableRow } from "../../files/table";
import { ABOUT_COLUMNS, statusColumn } from "./question";
import { keyColumn } from "./status-key";

const REVERSE = /^(is_)?(rev|reversed?|inverse|inverted|invertiert|umgepolt)([_-]?(cod|scor|key)(ed?|ing)|_item)?\??$/;

/** The column that marks reverse-coded items, under any of its usual names. */
export const reverseColumn = (columns: readonly string[]): string | undefined =>
  columns.find((column) => REVERSE.test(column));

/** Yes and no as people type them, and as spreadsheets write true and false in their own language. */
const MARKS = {
  yes: /^(yes|y|true|t|1([.,]0)?|x|r|reversed?|ja|j|wahr|oui|vrai|s[iì]|vero)$/i,
  no: /^(|no|n|false|f|0([.,]0)?|na|nan|n\/a|nein|falsch|non|faux|falso)$/i,
};

export function isMarked(row: TableRow, column: string | undefined): boolean {
  const cell = column === undefined ? "" : row.cell(column);
  if (MARKS.yes.test(cell) || MARKS.no.test(cell)) return MARKS.yes.test(cell);
  throw new UserError(`${row.source}: "${cell}" under "${column}" is not yes, no or empty.`);
}

/** Such as `es`, `gsw` or `pt_br`. */
function isLanguageCode(column: string): boolean {
  if (!/^[a-z]{2,3}([_-][a-z]{4})?([_-]([a-z]{2}|\d{3}))?$/.test(column)) return false;
  const tag = column.replaceAll("_", "-");
  return Intl.DateTimeFormat.supportedLocalesOf(tag)[0]?.toLowerCase() === tag;
}

/**
 * The columns that hold wordings: that of a language and those of its tones, such as `de` and `de_plain`. A language is
 * one of `named`, or has a status column, or is a language's code over words: `no` over numbers is not Norwegian.
 */
export function wordingColumns(columns: string[], rows: TableRow[], named: readonly string[]): string[] {
  const open = columns.filter(
    (column) =>
      !ABOUT_COLUMNS.includes(column) &&
      column !== reverseColumn(columns) &&
      !columns.some((other) => [statusColumn(other), keyColumn(other)].includes(column)),
  );
  const holdsWords = (column: string): boolean =>
    rows.every((row) => !row.note?.(column)) || rows.some((row) => /\p{L}/u.test(row.note?.(column) ?? ""));
  const isLanguage = (column: string): boolean =>
    (isLanguageCode(column) || columns.includes(statusColumn(column))) && holdsWords(column);
  const languages = [...named, ...open.filter(isLanguage)];
  return open.filter((column) => languages.some((each) => column === each || column.startsWith(`${each}_`)));
}

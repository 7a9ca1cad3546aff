import { checked, UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { nameIn, readTable, toCsv, wordingIn } from "../../files/table";
import { isMarked, reverseColumn, wordingColumns } from "./columns";
import {
  ABOUT_COLUMNS,
  expectedSchema,
  someOf,
  statusColumn,
  statusSchema,
  textColumns,
  type Question,
} from "./question";
import { isSmartvoteHeader, readSmartvoteJson, smartvoteRows } from "./smartvote";
import { keyColumn, statusKey, withoutLapsed } from "./status-key";

const MOST_QUESTIONS = 5000;

function readRows(file: string, languages: readonly string[]): Question[] {
  const table = readTable(file, {
    isHeader: (columns) => (columns.includes("id") && columns.includes("scale")) || isSmartvoteHeader(columns),
    expected: 'the columns "id", "scale" and one for each language, such as "de"',
    maxMegabytes: 20,
  });
  if (isSmartvoteHeader(table.columns)) return smartvoteRows(table);
  const rows = [...table.rows];
  const wordings = wordingColumns(table.columns, rows, languages);
  const reviewed = wordings.filter((column) => table.columns.includes(statusColumn(column)));
  const reverse = reverseColumn(table.columns);
  const used = [...ABOUT_COLUMNS, reverse, ...wordings, ...reviewed.map(statusColumn), ...reviewed.map(keyColumn)];
  const notes = table.columns.filter((column) => !used.includes(column));
  return rows.map((row) => {
    const statuses = reviewed.map((column) => {
      const name = statusColumn(column);
      return [column, checked(statusSchema, row.cell(name), `${row.source}, ${name}`)] as const;
    });
    const question: Question = {
      id: nameIn(row, "id"),
      scale: nameIn(row, "scale").toLowerCase(),
      topic: row.cell("topic") || undefined,
      expected: checked(expectedSchema, row.cell("expected"), row.source),
      ...(isMarked(row, reverse) && { reverse: true as const }),
      ...(notes.length > 0 && { notes: Object.fromEntries(notes.map((column) => [column, row.note?.(column) ?? ""])) }),
      texts: Object.fromEntries(wordings.map((column) => [column, wordingIn(row, column)])),
      ...(statuses.length > 0 && { statuses: Object.fromEntries(statuses) }),
    };
    return withoutLapsed(question, (column) => row.cell(column));
  });
}

/**
 * Reads a questionnaire: our table, or smartvote's CSV or JSON. Without a file, the built-in one.
 * `language` is that of a JSON file, which does not name it. It and `others` name columns as those of languages.
 */
export function readQuestionnaire(
  file: string = packagePath("data", "questionnaire", "questions.csv"),
  language?: string,
  others: readonly string[] = [],
): Question[] {
  const languages = language ? [language, ...others] : others;
  const questions = /\.json$/i.test(file) ? readSmartvoteJson(file, language) : readRows(file, languages);
  if (questions.length === 0) throw new UserError(`${file} has no questions.`);
  if (questions.length > MOST_QUESTIONS)
    throw new UserError(`${file} has ${questions.length} questions; the limit is ${MOST_QUESTIONS}.`);
  const seen = new Set<string>();
  for (const { id } of questions) {
    if (seen.has(id.toLowerCase())) throw new UserError(`${file} has two questions with the id "${id}".`);
    seen.add(id.toLowerCase());
  }
  return questions;
}

/** Joins files of one language each by question id, in the order of the first. */
export function joinQuestionnaires(files: Record<string, string>, others?: readonly string[]): Question[] {
  const joined = new Map<string, Question>();
  for (const [language, file] of Object.entries(files)) {
    for (const question of readQuestionnaire(file, language, others)) {
      const known = joined.get(question.id);
      if (known && known.scale !== question.scale)
        throw new UserError(`${file}: question ${question.id} has another scale than in the files before it.`);
      const { statuses = {}, ...rest } = question;
      const merged: Question = { ...rest, ...known, texts: { ...question.texts, ...known?.texts } };
      // A status belongs to its wording, and the first file's wording is the one that is kept.
      const added = Object.entries(statuses).filter(([column]) => known?.texts[column] === undefined);
      if (added.length > 0) merged.statuses = { ...Object.fromEntries(added), ...known?.statuses };
      joined.set(question.id, merged);
    }
  }
  return [...joined.values()];
}

/** The user's own columns, which are no language and are never asked. */
const noteColumns = (questions: readonly Question[]): string[] => [
  ...new Set(questions.flatMap(({ notes = {} }) => Object.keys(notes))),
];

export function notesNotice(questions: readonly Question[]): string[] {
  const columns = noteColumns(questions);
  return columns.length > 0
    ? [`The questionnaire's columns ${someOf(columns)} name no language, and are not used.`]
    : [];
}

/** A questionnaire as our CSV. */
export function questionnaireCsv(questions: Question[], separator?: string, { statusKeys = true } = {}): string {
  const wordings = textColumns(questions);
  const reviewed = wordings.filter((column) => questions.some(({ statuses }) => statuses?.[column]));
  const keyed = statusKeys ? reviewed : [];
  const reversed = questions.some(({ reverse }) => reverse) ? ["reverse"] : [];
  const own = noteColumns(questions).filter((column) => !wordings.includes(column));
  const rows = questions.map(({ id, scale, topic, expected, reverse, notes, texts, statuses }, place) => [
    id,
    scale,
    topic,
    expected,
    ...reversed.map(() => reverse && "yes"),
    ...own.map((column) => notes?.[column]),
    ...wordings.map((column) => texts[column]),
    ...reviewed.map((column) => statuses?.[column]),
    ...keyed.map((column) => statusKey(questions[place], column)),
  ]);
  return toCsv(
    [
      [...ABOUT_COLUMNS, ...reversed, ...own, ...wordings, ...reviewed.map(statusColumn), ...keyed.map(keyColumn)],
      ...rows,
    ],
    separator,
  );
}

/** Reads the questionnaire files of smartvote.ch that a user brings. None of their text ships with us. */
import { createRequire } from "node:module";
import { z } from "zod";
import { UserError } from "../../errors";
import { wordingIn, type Table } from "../../files/table";
import { readJson } from "../../files/text";
import type { Question } from "./question";

const SCALE_OF_TYPE = { StandardQuestion: "agree4", Slider7Question: "agree7", Budget5Question: "budget5" } as const;

const questionnaireSchema = z.object({
  categories: z.array(
    z.object({
      name: z.string(),
      sortorder: z.coerce.number().default(0),
      questions: z.array(
        z.object({
          id: z.union([z.string(), z.number()]).transform(String),
          type: z.enum(Object.keys(SCALE_OF_TYPE) as (keyof typeof SCALE_OF_TYPE)[]),
          text: z.string(),
          sortorder: z.coerce.number().default(0),
        }),
      ),
    }),
  ),
});

/** smartvote tags the questions that citizens proposed. The tag is no part of the question. */
const withoutTag = (text: string): string => text.replace(/\[[^[\]]*BePart[^[\]]*\]/i, "").trim();

const bySortOrder = (a: { sortorder: number }, b: { sortorder: number }): number => a.sortorder - b.sortorder;

/** Only smartvote's main language is taken unnamed: detection does not know Romansh, and would call it another. */
function germanOrRefused(file: string, texts: string[]): string {
  const { detect } = createRequire(__filename)("tinyld") as typeof import("tinyld");
  if (texts.length === 0 || detect(texts.join(" ")) === "de") return "de";
  throw new UserError(
    (spell) =>
      `${file} does not say its language, and does not read as German. Name it, as in ${spell("language", "fr")} or, in a study file, "questionnaire: { fr: FILE }".`,
  );
}

/** The questionnaire as smartvote's API returns it, which is in one language and does not say which. */
export function readSmartvoteJson(file: string, named?: string): Question[] {
  const { categories } = readJson(file, questionnaireSchema, { maxMegabytes: 20 });
  const texts = categories.flatMap(({ questions }) => questions.map(({ text }) => text));
  const language = named ?? germanOrRefused(file, texts);
  return categories.sort(bySortOrder).flatMap(({ name, questions }) =>
    questions.sort(bySortOrder).map(({ id, type, text }) => {
      return { id, scale: SCALE_OF_TYPE[type], topic: name, texts: { [language]: withoutTag(text) } };
    }),
  );
}

export const isSmartvoteHeader = (columns: string[]): boolean =>
  columns.includes("id_question") && columns.includes("category");

/** The CSV has no scale column: the value statements and the budget questions are known by their category. */
function scaleOfCategory(category: string): string {
  if (/^(values|werthaltungen|valeurs|valori)$/i.test(category)) return "agree7";
  return /budget|bilancio/i.test(category) ? "budget5" : "agree4";
}

export function smartvoteRows({ columns, rows }: Table): Question[] {
  const languages = columns.flatMap((column) => /^question_(.+)$/.exec(column)?.[1] ?? []);
  return [...rows].map((row) => ({
    id: row.cell("id_question"),
    scale: scaleOfCategory(row.cell("category")),
    topic: row.cell("category"),
    texts: Object.fromEntries(
      languages.map((language) => [language, withoutTag(wordingIn(row, `question_${language}`))]),
    ),
  }));
}

/** The files of SwissGov-RSD (Wastl, Vamvas and Sennrich, arXiv 2512.07538), or of any benchmark in its format. */
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { UserError } from "../../errors";
import { dataFile } from "../../files/download";
import { readJsonLines } from "../../files/text";
import type { PairScores } from "../method/comparison";
import type { Pair } from "../text/pairs";
import { splitWords } from "../text/words";

/** The gold label of a punctuation mark, which the metric leaves out. */
export const UNRATED = -1;

export const BENCHMARK_LANGUAGES = ["de", "fr", "it"];

const SPLITS = ["dev", "test"];
const GOLD_FILE = /^gold_admin_([a-z]{2,3})\.jsonl$/i;

/** Thirty times a file of the dev split. */
const MAX_MEGABYTES = 50;

export const idSchema = z.union([z.string().trim().min(1), z.int()], "expected a name or a whole number");
const textSchema = z.string("expected the document as one text in quotes");
const textRowSchema = z.object({ id: idSchema, text_a: textSchema, text_b: textSchema }, "expected a row in braces");
const labelsSchema = z.array(
  z
    .number("expected a number without quotes, or -1 to leave the word out")
    .refine((label) => label === UNRATED || (label >= 0 && label <= 1), "expected -1, or 0 to 1"),
  "expected a list of gold labels",
);
const goldSchema = textRowSchema.extend({ labels_a: labelsSchema, labels_b: labelsSchema });

export interface GoldPair extends Pair {
  labels: PairScores;
}

const holdsGold = (folder: string): boolean =>
  Boolean(statSync(folder, { throwIfNoEntry: false })?.isDirectory()) &&
  readdirSync(folder).some((name) => GOLD_FILE.test(name));

/**
 * `dev` and `test` stand for the benchmark's splits, verified and downloaded if need be, unless a folder of that name
 * holds gold files. Any other name is a folder.
 */
export async function benchmarkFolder(name: string): Promise<string> {
  if (!SPLITS.includes(name) || holdsGold(name)) return name;
  const files = BENCHMARK_LANGUAGES.map((language) => dataFile(`swissgov-rsd/${name}/gold_admin_${language}.jsonl`));
  return path.dirname((await Promise.all(files))[0]);
}

/** The folder's `gold_admin_<language>.jsonl` files, by language in alphabetical order. */
export function goldFiles(folder: string): { language: string; file: string }[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`${folder} is not a folder. Name one with gold_admin_<language>.jsonl files, "dev" or "test".`);
  const files = new Map<string, string>();
  for (const name of readdirSync(folder)) {
    const language = GOLD_FILE.exec(name)?.[1].toLowerCase();
    if (!language) continue;
    if (files.has(language))
      throw new UserError(`${folder} has two files for ${language}, ${files.get(language)} and ${name}. Keep one.`);
    files.set(language, name);
  }
  if (files.size === 0) throw new UserError(`${folder} has no file named like gold_admin_de.jsonl.`);
  return [...files.keys()].sort().map((language) => ({ language, file: path.join(folder, files.get(language)!) }));
}

/** Rows by their id. An id that comes twice is refused. */
export function byId<T extends { id: string | number }>(rows: readonly T[], file: string): Map<string, T> {
  const found = new Map<string, T>();
  for (const row of rows) {
    if (found.has(String(row.id))) throw new UserError(`${file} has the id ${row.id} twice.`);
    found.set(String(row.id), row);
  }
  return found;
}

/** Refuses lists that do not have one number for each word of the pair. */
export function requireOnePerWord(pair: Pair, numbers: PairScores, file: string): void {
  for (const side of ["a", "b"] as const) {
    const [length, words] = [numbers[side].length, splitWords(pair[side]).length];
    if (length !== words) {
      throw new UserError(
        `${file}, ${pair.id}: labels_${side} has the wrong length, ${length} numbers for ${words} words. ` +
          `A word is what white space parts in text_${side}.`,
      );
    }
  }
}

function readRows<T extends z.output<typeof textRowSchema>>(
  folder: string,
  schema: z.ZodType<T>,
): { pair: Pair; row: T; file: string }[] {
  return goldFiles(folder).flatMap(({ language, file }) => {
    const rows = [...byId(readJsonLines(file, schema, { maxMegabytes: MAX_MEGABYTES }), file)];
    if (rows.length === 0) throw new UserError(`${file} has no rows.`);
    return rows.map(([id, row]) => {
      const page = /(?<!\d)\d+$/.exec(id)?.[0].replace(/^0+(?=\d)/, "") ?? id;
      return { pair: { id: row.id, language, page, a: row.text_a, b: row.text_b }, row, file };
    });
  });
}

/** The texts of a benchmark folder. Labels are not read, and need not be there. */
export function readPairs(folder: string): Pair[] {
  return readRows(folder, textRowSchema).map(({ pair }) => pair);
}

/** The texts of a benchmark folder with their gold labels. */
export function readGold(folder: string): GoldPair[] {
  return readRows(folder, goldSchema).map(({ pair, row, file }) => {
    const labels = { a: row.labels_a, b: row.labels_b };
    requireOnePerWord(pair, labels, file);
    return { ...pair, labels };
  });
}

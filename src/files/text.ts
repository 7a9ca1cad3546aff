import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import type { z } from "zod";
import { checked, errorMessage, UserError } from "../errors";

const MEGABYTE = 1_000_000;

/** How to get UTF-8 text out of the program that such a file comes from. */
export const SAVE_AS = {
  table: 'In a spreadsheet, save it as "CSV UTF-8".',
  document: "Export it as plain text (.txt), with the encoding UTF-8.",
  text: 'Save it again with the encoding UTF-8 (in PowerShell: "Out-File -Encoding utf8").',
};

const DOCUMENT = /\.(docx?|odt|pages|pdf|rtf)$/i;

export interface ReadOptions {
  /** Larger files are refused before they are read. */
  maxMegabytes?: number;
  /** What to do about a file that is not UTF-8. By default it goes by the file's ending. */
  advice?: string;
  /** What errors call the file. By default its path. */
  name?: string;
}

export function readBytes(file: string, { maxMegabytes = 200, name = file }: ReadOptions = {}): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${name} does not exist.`);
  if (stats.isDirectory()) throw new UserError(`${name} is a folder, not a file.`);
  if (stats.size > maxMegabytes * MEGABYTE) {
    throw new UserError(`${name} has ${Math.ceil(stats.size / MEGABYTE)} MB; the limit is ${maxMegabytes} MB.`);
  }
  return readFileSync(file);
}

/** Reads a UTF-8 file, without its byte-order mark. Any other encoding is refused, never garbled. */
export function readText(file: string, options: ReadOptions = {}): string {
  const { advice, name = file } = options;
  const bytes = readBytes(file, options);
  // UTF-16 without its mark is valid UTF-8, but for its zeros.
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new UserError(`${name} is not UTF-8 text. ${advice ?? SAVE_AS[DOCUMENT.test(file) ? "document" : "text"]}`);
}

/** Parses and checks JSON. `source` names it in an error. */
export function parseJson<T extends z.ZodType>(text: string, schema: T, source: string): z.output<T> {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${source} is not JSON: ${errorMessage(error)}`);
  }
  return checked(schema, value, source);
}

export function readJson<T extends z.ZodType>(file: string, schema: T, options?: ReadOptions): z.output<T> {
  return parseJson(readText(file, options), schema, options?.name ?? file);
}

/** Reads one JSON object a line, and skips blank lines. */
export function readJsonLines<T extends z.ZodType>(file: string, schema: T, options?: ReadOptions): z.output<T>[] {
  const text = readText(file, options);
  const needed = "It needs one JSON object on each line (JSON Lines), which you get from";
  if (/^\s*\[/.test(text)) throw new UserError(`${file} is a JSON array. ${needed}: jq -c ".[]"`);
  if (/^\s*\{[ \t]*[\r\n]/.test(text))
    throw new UserError(`${file} spreads an object over several lines. ${needed}: jq -c .`);
  // Trimming also drops the byte-order mark of a file that was appended to another.
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [parseJson(line.trim(), schema, `${file}, line ${index + 1}`)] : []));
}

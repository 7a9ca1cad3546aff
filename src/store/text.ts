import { readFileSync, statSync } from "node:fs";
import type { z } from "zod";
import { checked, errorMessage, UserError } from "../errors";

const MEGABYTE = 1_000_000;

export interface ReadOptions {
  /** Larger files are refused before they are read. */
  maxMegabytes?: number;
}

/** Reads a UTF-8 file, without its byte-order mark. Any other encoding is refused, never garbled. */
export function readText(file: string, { maxMegabytes = 200 }: ReadOptions = {}): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${file} does not exist.`);
  if (stats.isDirectory()) throw new UserError(`${file} is a folder, not a file.`);
  if (stats.size > maxMegabytes * MEGABYTE) {
    throw new UserError(`${file} has ${Math.ceil(stats.size / MEGABYTE)} MB; the limit is ${maxMegabytes} MB.`);
  }
  const bytes = readFileSync(file);
  const notUtf8 = new UserError(`${file} is not UTF-8 text. Save it as UTF-8 (in a spreadsheet: "CSV UTF-8").`);
  if (bytes.includes(0)) throw notUtf8;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notUtf8;
  }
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
  return parseJson(readText(file, options), schema, file);
}

/** Reads one JSON value a line, and skips blank lines. */
export function readJsonLines<T extends z.ZodType>(file: string, schema: T, options?: ReadOptions): z.output<T>[] {
  return readText(file, options)
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (line.trim() ? [parseJson(line, schema, `${file}, line ${index + 1}`)] : []));
}

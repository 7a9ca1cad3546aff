/**
 * An append-only log of JSON records in a folder of numbered parts. The last part, `000007.jsonl`, is the journal:
 * each record is handed to the operating system before `append` returns. A full journal is compressed to
 * `000007.jsonl.br`, which is written aside and renamed, and only then removed.
 */
import {
  appendFileSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
} from "node:fs";
import path from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { z } from "zod";
import { errorCode, UserError } from "../errors";
import { parseJson } from "../files/text";
import { explainingFullDisk, writeWhole } from "../files/write";
import { onceEach } from "../remembered";

const NEWLINE = 0x0a;
const PART_NAME = /^(\d{6})\.jsonl(\.br)?$/;
const DRAFT_NAME = /^\d{6}\.jsonl(?:\.br\.|\.\d)/;
/** Hidden, so that it is no part of the run's hashes. */
const SET_ASIDE = ".set-aside.jsonl";
// A window as large as a part, so that a prompt repeated anywhere in it costs a few bytes.
const PART_BYTES = 2 ** 24;
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 } };
/** Room for a whole part, which spares joining a thousand pieces. */
const ONE_PIECE = { chunkSize: PART_BYTES + 2 ** 20 };

const journalPath = (folder: string, part: number): string =>
  path.join(folder, `${String(part).padStart(6, "0")}.jsonl`);
const sealedPath = (folder: string, part: number): string => `${journalPath(folder, part)}.br`;

function lastPart(folder: string): number {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return Math.max(0, ...names.map((name) => Number(PART_NAME.exec(name)?.[1] ?? 0)));
}

/** A last line without its newline was torn by a kill, and is no record. */
const wholeLines = (bytes: Buffer): Buffer => bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);

function readPart(folder: string, part: number): Buffer {
  const sealed = sealedPath(folder, part);
  try {
    if (!existsSync(sealed)) return wholeLines(readFileSync(journalPath(folder, part)));
  } catch (error) {
    // A writer may have sealed the part just now.
    if (errorCode(error) !== "ENOENT") throw error;
  }
  try {
    return brotliDecompressSync(readFileSync(sealed), ONE_PIECE);
  } catch {
    throw new UserError(`${sealed} is missing or damaged.`);
  }
}

/** The numbers of a log's parts. */
export const partsIn = (folder: string): number[] => Array.from({ length: lastPart(folder) }, (_, place) => place + 1);

/** Each part's file and lines, with one part in memory at a time. */
function* partsOf(folder: string, parts = partsIn(folder)): Generator<{ file: string; lines: Buffer[] }, void> {
  for (const part of parts) {
    const bytes = readPart(folder, part);
    const lines: Buffer[] = [];
    for (let start = 0; start < bytes.length; start += lines.at(-1)!.length)
      lines.push(bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1 || bytes.length));
    yield { file: [sealedPath(folder, part)].find(existsSync) ?? journalPath(folder, part), lines };
  }
}

export const isEmptyLog = (folder: string): boolean => !partsOf(folder).next().value?.lines.length;

const compiledOnce = onceEach((schema: z.ZodType) => z.compile(schema));

interface ReadOptions<T> {
  /** Ends the error for a line that is no record. */
  remedy?: string;
  /** Reads only these. */
  parts?: number[];
  /** A faster way to the same record. A line that it does not know is read as any other. */
  shortcut?: (line: Buffer) => T | undefined;
}

/** Yields the records in the order of their appending. */
export function* readLog<T extends z.ZodType>(
  folder: string,
  schema: T,
  { remedy, parts, shortcut }: ReadOptions<z.output<T>> = {},
): Generator<z.output<T>, void> {
  const compiled = compiledOnce(schema) as T;
  for (const { file, lines } of partsOf(folder, parts)) {
    for (let place = 0; place < lines.length; place++) {
      const record = shortcut?.(lines[place]) ?? recordIn(lines[place], compiled, `${file}, line ${place + 1}`);
      if (record instanceof UserError) throw remedy ? new UserError(`${record.message}. ${remedy}`) : record;
      yield record;
    }
  }
}

function recordIn<T extends z.ZodType>(line: Buffer, schema: T, source: string): z.output<T> | UserError {
  try {
    return parseJson(line.toString(), schema, source);
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

export const MENDED_ON_RESUMING = "Run the command that began the run again: it sets such lines aside.";

/**
 * Moves the lines that are no record, or that do not `follow` from those kept before them, out of an unfinished log
 * into a file beside it. Returns a sentence that says so, if there were any. The caller holds the folder's lock.
 */
export function mendLog<T extends z.ZodType>(
  folder: string,
  schema: T,
  follows: (record: z.output<T>) => boolean,
): string | undefined {
  const aside = path.join(folder, SET_ASIDE);
  let moved = 0;
  for (const { file, lines } of partsOf(folder)) {
    const [sound, damaged]: Buffer[][] = [[], []];
    for (const line of lines) {
      const record = recordIn(line, schema, file);
      (record instanceof UserError || !follows(record) ? damaged : sound).push(line);
    }
    if (damaged.length === 0) continue;
    explainingFullDisk(aside, () => appendFileSync(aside, Buffer.concat(damaged)));
    writeWhole(file, file.endsWith(".br") ? brotliCompressSync(Buffer.concat(sound), BROTLI) : Buffer.concat(sound));
    moved += damaged.length;
  }
  if (moved === 0) return undefined;
  return `Moved ${moved} damaged or doubled ${moved > 1 ? "lines" : "line"} of the log to ${aside}. Any call that is now missing is asked again.`;
}

/** Makes `to` the log of all records of these sealed logs, one log after the other. */
export function joinLogs(folders: readonly string[], to: string): void {
  rmSync(to, { recursive: true, force: true });
  const parts = folders.flatMap((folder) => partsIn(folder).map((part) => sealedPath(folder, part)));
  parts.forEach((part, place) => writeWhole(sealedPath(to, place + 1), readFileSync(part)));
}

/** Replaces a log by a sealed one that holds `records`. */
export function writeLog(folder: string, records: Iterable<object>): void {
  rmSync(folder, { recursive: true, force: true });
  const log = new LogWriter(folder);
  for (const record of records) log.append(record);
  log.seal();
}

/** Appends to a log. The caller holds the folder's lock. */
export class LogWriter {
  private part: number;
  private bytes = 0;
  private descriptor?: number;
  private failure?: Error;

  /** Opens the log and clears what a kill may have left: a torn line, a draft, a journal already sealed. */
  constructor(
    private readonly folder: string,
    private readonly partBytes: number = PART_BYTES,
  ) {
    explainingFullDisk(folder, () => mkdirSync(folder, { recursive: true }));
    for (const name of readdirSync(folder)) if (DRAFT_NAME.test(name)) rmSync(path.join(folder, name));
    this.part = Math.max(1, lastPart(folder));
    if (existsSync(sealedPath(folder, this.part))) {
      rmSync(this.journal, { force: true });
      this.part++;
    } else if (existsSync(this.journal)) {
      this.bytes = wholeLines(readFileSync(this.journal)).length;
      truncateSync(this.journal, this.bytes);
    }
  }

  private get journal(): string {
    return journalPath(this.folder, this.part);
  }

  append(record: object): void {
    // After a failed write the journal may end in half a line, and nothing may be glued to that.
    if (this.failure) throw this.failure;
    const line = Buffer.from(`${JSON.stringify(record)}\n`);
    try {
      explainingFullDisk(this.journal, () => appendFileSync((this.descriptor ??= openSync(this.journal, "a")), line));
      this.bytes += line.length;
      if (this.bytes >= this.partBytes) this.seal();
    } catch (error) {
      this.failure = error as Error;
      throw error;
    }
  }

  /** Compresses the journal. Call it when the run is complete. */
  seal(): void {
    this.close();
    if (this.bytes > 0) {
      writeWhole(
        sealedPath(this.folder, this.part),
        brotliCompressSync(wholeLines(readFileSync(this.journal)), BROTLI),
      );
    }
    rmSync(this.journal, { force: true });
    if (this.bytes > 0) this.part++;
    this.bytes = 0;
  }

  /** Lets go of the journal, which a later writer continues. */
  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
    this.descriptor = undefined;
  }
}

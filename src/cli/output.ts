import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage } from "../errors";

/** Text from users or models, with no character left that steers the terminal or turns its lines around. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "\uFFFD");

/** JSON that is as safe to print. `JSON.stringify` leaves the control characters above ASCII as they are. */
export function jsonOf(value: unknown, indent?: number): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escaped);
}

export function print(...lines: string[]): void {
  console.log(printable(lines.join("\n")));
}

export function warn(warnings: Iterable<string>): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

/** The reader of stdout, such as `head`, has had enough. */
let readerLeft = false;

function failOutput(error: unknown): never {
  const full = ["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "");
  console.error(`error: The output is incomplete: ${full ? "the disk is full" : errorMessage(error)}.`);
  process.exit(1);
}

/**
 * From now on, output that cannot be written whole ends the process with 1. A reader that leaves early, or a log that
 * cannot be written, ends no work and changes no exit code.
 */
export function guardOutput(): void {
  const { stdout, stderr } = process;
  stderr.on("error", () => undefined);
  stdout.on("error", (error) => (errorCode(error) === "EPIPE" ? (readerLeft = true) : failOutput(error)));
  const target = fstatSync(stdout.fd);
  if (stdout.isTTY || !(target.isFile() || target.isCharacterDevice())) return;
  // Node takes the short write of a nearly full disk for a whole one, and reports other failures only after `--help`
  // has exited.
  stdout._write = (chunk: Buffer, _, done) => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      failOutput(error);
    }
    done();
  };
}

/**
 * Writes to stdout as fast as its reader takes it, so that a long output never piles up in memory. Writing on after
 * the reader has left ends the process.
 */
export async function write(text: string): Promise<void> {
  if (readerLeft) process.exit();
  if (process.stdout.write(process.stdout.isTTY ? printable(text) : text)) return;
  await once(process.stdout, "drain").catch(() => undefined);
}

/** Aligned columns: the first to the left, the others to the right. */
export function columns(rows: string[][]): string {
  const widths = rows[0].map((_, place) => rows.reduce((widest, row) => Math.max(widest, row[place].length), 0));
  const line = (row: string[]): string =>
    row.map((cell, place) => (place === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[place]))).join("  ");
  return printable(rows.map(line).join("\n"));
}

/** The command as typed, for a manifest that may be published: absolute paths are cut to their last part. */
export function commandLine(): string {
  const words = process.argv.slice(2).map((word) => {
    const [, flag = "", value] = /^(--[\w-]+=)?(.*)$/s.exec(word)!;
    return flag + (path.isAbsolute(value) ? path.basename(value) : value);
  });
  return ["konkordanz", ...words.map((word) => (/\s/.test(word) ? JSON.stringify(word) : word))].join(" ");
}

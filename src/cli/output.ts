import { once } from "node:events";
import path from "node:path";

/** Text from users or models, with no control character left to steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

export function warn(warnings: Iterable<string>): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

/** Writes to stdout as fast as its reader takes it, so that a long output never piles up in memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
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

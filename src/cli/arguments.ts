import { InvalidArgumentError, Option } from "commander";
import { parseShard } from "../runs/shards";

/** A parser for an option that takes a whole number from `least` to `most`. */
export function wholeNumber(least: number, most: number = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least}${most < Infinity ? ` to ${most}` : ""}.`);
  };
}

/** A parser for an option that may be repeated, or take a list with commas. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((name) => name.trim())];
}

/** A parser for a repeatable option of the form FACTOR=LEVEL. */
export function levels(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(/,(?=\s*[\w-]+\s*=)/).map((pair) => {
    const match = /^\s*([^=]+?)\s*=\s*(.+?)\s*$/.exec(pair);
    if (!match) throw new InvalidArgumentError("Give FACTOR=LEVEL, such as language=de.");
    return [match[1], match[2]] as const;
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export function shardOption(): Option {
  return new Option("--shard <I/N>", 'do only part I of N, in a folder of its own; "merge" joins the parts').argParser(
    (text) => {
      const shard = parseShard(text);
      if (!shard) throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 1/4. N is at most 10000.");
      return shard;
    },
  );
}

export const semicolonsOption = (): Option =>
  new Option("--semicolons", "write the CSV as Excel expects it in Switzerland and most of Europe");

export const separatorOf = ({ semicolons }: { semicolons?: boolean }): string => (semicolons ? ";" : ",");

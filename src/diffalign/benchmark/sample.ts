/** The pairs that a run takes from a benchmark folder. */
import path from "node:path";
import { UserError } from "../../errors";
import { pinnedFiles } from "../../files/download";
import { sha256OfFile } from "../../files/hash";
import type { Manifest } from "../../runs/manifest";
import { pagesOf, requireLengths, type Pair } from "../text/pairs";
import { goldFiles, readGold, readPairs, type GoldPair } from "./gold";
import { poolWords, requireDefined } from "./metric";

/** A run with labels holds its texts' states at many layers, so they must be shorter than those of `diff`. */
const MAX_LABELLED_WORDS = 10_000;

export interface PageSample<P extends Pair> {
  pairs: P[];
  /** Of the benchmark's files, by name. */
  hashes: Record<string, string>;
  /** How many pages were taken, and how many the benchmark has. Left out, all were. */
  sample?: { pages: number; of: number };
}

const hashesOf = (folder: string): Record<string, string> =>
  Object.fromEntries(goldFiles(folder).map(({ file }) => [path.basename(file), sha256OfFile(file)]));

/** Whether a run was made on just the files of this benchmark folder. `dev` stands for that split, and is not fetched. */
export function restsOn({ inputs }: Pick<Manifest, "inputs">, benchmark: string): boolean {
  const dev = Object.entries(pinnedFiles()).filter(([name]) => name.startsWith("swissgov-rsd/dev/gold_admin_"));
  const hashes = benchmark === "dev" ? dev.map(([, { sha256 }]) => sha256) : Object.values(hashesOf(benchmark));
  return Object.values(inputs).sort().join() === hashes.sort().join();
}

/** Of the pairs read from `folder`, those of `count` pages at even steps, each in all its languages; by default all. */
export function samplePages<P extends Pair>(folder: string, all: P[], count?: number): PageSample<P> {
  const hashes = hashesOf(folder);
  const pages = pagesOf(all);
  if (count === undefined || count >= pages.length) return { pairs: all, hashes };
  if (!Number.isInteger(count) || count < 1) throw new UserError(`A sample cannot have ${count} pages.`);
  const taken = new Set(Array.from({ length: count }, (_, i) => pages[Math.floor(((i + 0.5) * pages.length) / count)]));
  return { pairs: all.filter(({ page }) => taken.has(page)), hashes, sample: { pages: count, of: pages.length } };
}

/** Reads a benchmark folder, or an even sample of its `pages`. It needs no labels. */
export function readSample(folder: string, { pages }: { pages?: number } = {}): PageSample<Pair> {
  const input = samplePages(folder, readPairs(folder), pages);
  requireLengths(input.pairs);
  return input;
}

/** The same with the gold labels. It refuses now what would make their scoring fail later. */
export function readGoldSample(folder: string, { pages }: { pages?: number } = {}): PageSample<GoldPair> {
  const input = samplePages(folder, readGold(folder), pages);
  requireLengths(input.pairs, MAX_LABELLED_WORDS);
  const labels = input.pairs.map((pair) => pair.labels);
  poolWords(input.pairs, labels).forEach(requireDefined);
  return input;
}

export function sampleNotes({ sample }: Pick<PageSample<Pair>, "sample">): string[] {
  return sample ? [`These figures are from a sample, ${sample.pages} of the ${sample.of} pages.`] : [];
}

/** The dashboard of a benchmark, from a model or from prediction files. */
import path from "node:path";
import { z } from "zod";
import { UserError } from "../../errors";
import { readJsonLines } from "../../files/text";
import type { Encoder } from "../../model/encoding";
import { goldFiles, readGold, readPairs, type GoldPair } from "../benchmark/gold";
import { missingLanguages, scoreBenchmark } from "../benchmark/metric";
import { comparePairs } from "../benchmark/predict";
import { readPredictions } from "../benchmark/predictions";
import { provenanceOf, readProvenance } from "../benchmark/provenance";
import { sampleNotes, samplePages, type PageSample } from "../benchmark/sample";
import { languageName } from "../documents/language";
import { outOfFoldProvenance } from "../experiments/fit/provenance";
import { findingsOf } from "../findings/findings";
import { plainSide, scoresOf, type ComparedSide, type TextComparison, type PairScores } from "../method/comparison";
import type { MethodOptions } from "../method/method";
import type { Pair } from "../text/pairs";
import { splitText } from "../text/sentences";
import type { Runtime } from "./browser/data";
import type { Dashboard, DashboardDocument, DashboardPair } from "./input";
import { requireDashboardSize } from "./shown";

const MARKED_AT_FIRST = 0.1;

/** The pairs to show, with their gold labels if the folder has any. */
export interface DashboardSample extends PageSample<Pair | GoldPair> {
  /** All pairs of the folder, which are those of a prediction file. */
  all: Pair[];
}

/** One labelled row is enough, so that a folder which lacks only some labels is refused, and not shown without any. */
function hasLabels(folder: string): boolean {
  const row = z.object({ labels_a: z.unknown().optional() });
  return goldFiles(folder).some(({ file }) =>
    readJsonLines(file, row).some(({ labels_a: labels }) => Array.isArray(labels) && labels.length > 0),
  );
}

/** Reads a benchmark folder, or an even sample of its `pages`, and refuses what no dashboard can hold. */
export function readDashboardSample(folder: string, { pages }: { pages?: number } = {}): DashboardSample {
  const all = hasLabels(folder) ? readGold(folder) : readPairs(folder);
  const input = samplePages(folder, all, pages);
  requireDashboardSize(input.pairs.flatMap(({ a, b }) => [a, b]));
  return { ...input, all };
}

/** A threshold of two decimals that about a tenth of the words reach, whatever the system's scale. It uses no label. */
function firstThreshold(predicted: readonly PairScores[]): number {
  const scores = Float64Array.from(predicted.flatMap(({ a, b }) => [...a, ...b])).sort();
  if (scores.length === 0) return 0.5;
  const cut = scores[Math.floor((1 - MARKED_AT_FIRST) * scores.length)];
  // Where most words tie, as under a floor, the threshold must not mark them all.
  const tied = cut === scores[Math.floor(scores.length / 2)];
  return tied ? (Math.floor(100 * cut + 1e-9) + 1) / 100 : Math.floor(100 * cut + 1e-9) / 100;
}

/**
 * For prediction files, which hold no matches, no alignment and no threshold. `predicted[i]` belongs to `pairs[i]`, and
 * `method` says where the scores are from.
 */
export function predictedComparisons(
  pairs: readonly Pair[],
  predicted: readonly PairScores[],
  method: string,
): TextComparison[] {
  const threshold = firstThreshold(predicted);
  const side = (text: string, scores: number[]): ComparedSide => plainSide(splitText(text), scores);
  return pairs.map(({ a, b }, i) => ({ a: side(a, predicted[i].a), b: side(b, predicted[i].b), method, threshold }));
}

function documentOf(text: string, tag: string): DashboardDocument {
  const name = languageName(tag);
  return name ? { name, text, language: tag } : { name: tag, text };
}

function benchmarkPair(pair: Pair | GoldPair, comparison: TextComparison): DashboardPair {
  const [a, b] = [documentOf(pair.a, "en"), documentOf(pair.b, pair.language)];
  const findings = comparison.groups && findingsOf(comparison, { languages: { a: a.language, b: b.language } });
  return { name: String(pair.id), a, b, comparison, findings, gold: "labels" in pair ? pair.labels : undefined };
}

/** A correlation that is undefined, as on a sample with no difference, must not cost the whole page. */
function scored(gold: readonly GoldPair[], comparisons: readonly TextComparison[]): Pick<Dashboard, "score" | "notes"> {
  try {
    const score = scoreBenchmark(gold, comparisons.map(scoresOf));
    return { score, notes: missingLanguages(score.correlations) };
  } catch (error) {
    if (error instanceof UserError) return { notes: [error.message] };
    throw error;
  }
}

/** `comparisons[i]` belongs to the `i`th pair of the sample. */
function dashboardOf(
  input: DashboardSample,
  comparisons: TextComparison[],
  remarks: readonly string[] = [],
): Dashboard {
  const { score, notes = [] } = input.pairs.every((pair) => "labels" in pair) ? scored(input.pairs, comparisons) : {};
  return {
    title: "Where the benchmark's pages differ",
    pairs: input.pairs.map((pair, i) => benchmarkPair(pair, comparisons[i])),
    score,
    notes: [...sampleNotes(input), ...remarks, ...notes],
  };
}

/** Compares the pairs, and scores them where they have labels. `loadSeconds` and `device` are only shown. */
export async function benchmarkDashboard(
  encoder: Encoder,
  input: DashboardSample,
  options: MethodOptions & Omit<Runtime, "seconds"> = {},
): Promise<Dashboard> {
  const { loadSeconds, device } = options;
  const start = performance.now();
  const comparisons = await comparePairs(encoder, input.pairs, options);
  const runtime = { seconds: (performance.now() - start) / 1000, loadSeconds, device };
  return { ...dashboardOf(input, comparisons), provenance: provenanceOf(encoder, input.pairs, options), runtime };
}

/** The same from the prediction files at `prefix`, ours or others', with no model. */
export function predictionsDashboard(prefix: string, input: DashboardSample): Dashboard {
  const read = readPredictions(prefix, input.all);
  const byPair = new Map(input.all.map((pair, i) => [pair, read.scores[i]]));
  const scores = input.pairs.map((pair) => byPair.get(pair)!);
  const [provenance, files] = [
    readProvenance(prefix) ?? outOfFoldProvenance(prefix),
    `the prediction files ${path.basename(`${prefix}*`)}`,
  ];
  const method = provenance ? `${provenance.method}, from ${files}` : files;
  return { ...dashboardOf(input, predictedComparisons(input.pairs, scores, method), read.notes), provenance };
}

/** What the `rsd` commands say. Of a result they print notes on stderr, and a table. */
import type { GoldPair } from "../../diffalign/benchmark/gold";
import { scoreDifference, type ReplicatedScore } from "../../diffalign/benchmark/intervals";
import { missingLanguages } from "../../diffalign/benchmark/metric";
import { scorePredictions } from "../../diffalign/benchmark/predictions";
import { sampleNotes } from "../../diffalign/benchmark/sample";
import { EXACT, type Cost } from "../../diffalign/experiments/cost/stored";
import type { DescribedRun } from "../../diffalign/experiments/details";
import { type Fit, readFit } from "../../diffalign/experiments/fit/stored";
import { readGeometry } from "../../diffalign/experiments/geometry/stored";
import { readSweep } from "../../diffalign/experiments/sweep/stored";
import { settingName } from "../../diffalign/method/plain";
import { pagesOf } from "../../diffalign/text/pairs";
import type { Estimate } from "../../stats/bootstrap";
import { columns, printable } from "../output";

export const GOLD_HELP = 'a folder of gold_admin_<language>.jsonl files, or "dev" or "test" to download that split';

const interval = ({ low, high }: Estimate): string => `${low.toFixed(3)} to ${high.toFixed(3)}`;
const withInterval = (value: Estimate): string => `${value.estimate.toFixed(3)} (${interval(value)})`;
const macroText = ({ correlations }: ReplicatedScore): string => withInterval(correlations.macro);

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`note: ${printable(note)}`);
}

function printRunNotes({ details, notes }: DescribedRun & { notes: string[] }, score?: ReplicatedScore): void {
  printNotes([...sampleNotes(details), ...notes, ...(score ? missingLanguages(score.correlations) : [])]);
}

export function printScores(gold: readonly GoldPair[], prefix: string, { json }: { json?: boolean }): void {
  const { correlations, notes, inSample } = scorePredictions(prefix, gold);
  printNotes(notes);
  const entries = Object.entries(correlations);
  if (json) {
    const marked = entries.map(([language, value]) => [language, { ...value, ...(inSample && { inSample }) }]);
    return console.log(JSON.stringify(Object.fromEntries(marked), null, 2));
  }
  const rows = entries.map(([language, value]) => {
    const figures = [value.estimate.toFixed(6), interval(value), value.kendall.toFixed(6)];
    return [language, ...figures, ...(inSample ? ["in-sample"] : [])];
  });
  console.log(columns([["", "Spearman", "95 % interval", "Kendall's tau-b", ...(inSample ? [""] : [])], ...rows]));
  console.log(`\nIntervals are from a bootstrap over pages, of which there are ${pagesOf(gold).length}.`);
}

function printSweep(run: string): void {
  const sweep = readSweep(run);
  const { settings, best, crossValidated } = sweep;
  printRunNotes(sweep, best);
  const rows = [...new Set(settings.map(({ layer }) => layer))].map((layer) => [
    String(layer),
    ...settings.filter((setting) => setting.layer === layer).map(macroText),
  ]);
  console.log("Macro Spearman, with 95 % intervals from a bootstrap over pages\n");
  console.log(columns([["layer", "not centred", "centred"], ...rows]));
  console.log(`\nBest on these pages: ${settingName(best)}, ${macroText(best)}`);
  if (crossValidated) console.log(`Chosen on the other folds: ${macroText(crossValidated)}`);
}

const LEGEND = `Means over pages, with 95 % intervals from a bootstrap over them.
anisotropy   the mean cosine of two subwords of one document
offset       the distance between a pair's two means, over a subword's median distance from its own
consistency  the cosine between the offsets of two pages in the same language
outlier      the longest state's length over the median length`;

function printGeometry(run: string): void {
  const geometry = readGeometry(run);
  printRunNotes(geometry);
  const rows = geometry.layers.map(({ layer, anisotropy, offset, consistency, outlier }) => [
    String(layer),
    ...[anisotropy, offset, consistency].map((value) => (value ? withInterval(value) : "")),
    outlier.estimate.toFixed(1),
  ]);
  console.log(`${columns([["layer", "anisotropy", "offset", "consistency", "outlier"], ...rows])}\n\n${LEGEND}`);
}

/** On few pages, a head can learn less than the untrained method knows. */
export function headAdvice(run: string, { steps, pair }: Fit): string {
  const [untrained, head] = steps.slice(-2);
  return (pair ?? head).unfloored.correlations.macro.estimate > untrained.unfloored.correlations.macro.estimate
    ? `To use the head that was trained on all these pages: --head ${run}`
    : "The trained head does no better than the untrained method (--head none). It may need more pages.";
}

function printFit(run: string): void {
  const fit = readFit(run);
  printRunNotes(fit, fit.steps[0].floored);
  const rows = fit.steps.concat(fit.pair ?? []).map(({ name, unfloored, floored }, place) => {
    return [place > 0 ? `+ ${name}` : name, macroText(unfloored), macroText(floored)];
  });
  console.log("Macro Spearman out of fold, with 95 % intervals from a bootstrap over pages\n");
  console.log(columns([["", "without the floor", "with the floor"], ...rows]));
  console.log(`\n${headAdvice(run, fit)}`);
}

export function printCost(cost: Cost): void {
  const { cells, pairs, details } = cost;
  printRunNotes(cost, cells[0]);
  const rows = cells.map((cell) => {
    const exact = cell.agreement && cells.find(({ layer, precision }) => layer === cell.layer && precision === EXACT);
    return [
      String(cell.layer),
      cell.precision,
      (cell.seconds / pairs).toFixed(3),
      (cell.peakBytes / 1e6).toFixed(0),
      macroText(cell),
      exact ? withInterval(scoreDifference(cell, exact)) : "",
      cell.agreement?.spearman?.estimate.toFixed(4) ?? "",
    ];
  });
  const heading = ["layer", "precision", "s a pair", "peak MB", "macro Spearman", `less ${EXACT}'s`, "agreement"];
  console.log(columns([heading, ...rows]));
  console.log(
    `\nOn ${details.threads} threads of ${details.processor}, with 95 % intervals from a bootstrap over pages.`,
  );
  console.log(
    `Agreement is Spearman's correlation of a page's word scores with those in ${EXACT}, averaged over pages.`,
  );
}

/** By the kind of run, for those that can be made in shards. */
export const PRINT_RUN: Record<string, (run: string) => void> = {
  sweep: printSweep,
  geometry: printGeometry,
  fit: printFit,
};

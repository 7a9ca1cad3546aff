import { mkdirSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { scoreBenchmark, type Correlations } from "../diffalign/benchmark/metric";
import {
  BENCHMARK_LANGUAGES,
  benchmarkFolder,
  pagesOf,
  readGold,
  readPairs,
  requireLengths,
} from "../diffalign/benchmark/pairs";
import { readPredictions, writePredictions } from "../diffalign/benchmark/predictions";
import { predictPairs } from "../diffalign/collect/predict";
import { readSweepInput, runSweep } from "../diffalign/collect/sweep";
import { settingName } from "../diffalign/scores";
import type { Sweep } from "../diffalign/sweep/stored";
import type { Estimate } from "../stats/bootstrap";
import {
  announceMethod,
  withEncoder,
  withEncoderFlags,
  withMethodFlags,
  type EncoderFlags,
  type MethodFlags,
} from "./encoder-options";
import { columns, commandLine, printable } from "./output";
import { withProgress } from "./progress";

const GOLD_HELP = 'a folder of gold_admin_<language>.jsonl files, or "dev" to download the dev split';

const interval = ({ low, high }: Estimate): string => `${low.toFixed(3)} to ${high.toFixed(3)}`;
const withInterval = (value: Estimate): string => `${value.estimate.toFixed(3)} (${interval(value)})`;

function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`note: ${printable(note)}`);
}

/** A gold file that is missing or misnamed would otherwise pass unseen into the macro. */
function missingLanguages(correlations: Correlations): string[] {
  const missing = BENCHMARK_LANGUAGES.filter((language) => !(language in correlations));
  if (missing.length === 0) return [];
  return [`There is no gold file for ${missing.join(" or ")}, so this macro is not that of SwissGov-RSD.`];
}

function scoreTable(correlations: Correlations, pages: number): string {
  const rows = Object.entries(correlations).map(([language, value]) => {
    return [language, value.estimate.toFixed(6), interval(value), value.kendall.toFixed(6)];
  });
  const table = columns([["", "Spearman", "95 % interval", "Kendall's tau-b"], ...rows]);
  return `${table}\n\nIntervals are from a bootstrap over pages, of which there are ${pages}.`;
}

function sweepTable({ settings, best, crossValidated }: Sweep): string {
  const rows = [...new Set(settings.map(({ layer }) => layer))].map((layer) => [
    String(layer),
    ...settings
      .filter((setting) => setting.layer === layer)
      .map(({ correlations }) => withInterval(correlations.macro)),
  ]);
  return [
    "Macro Spearman, with 95 % intervals from a bootstrap over pages\n",
    columns([["layer", "not centred", "centred"], ...rows]),
    `\nBest on these pages: ${settingName(best)}, ${withInterval(best.correlations.macro)}`,
    ...(crossValidated ? [`Chosen on the other folds: ${withInterval(crossValidated.correlations.macro)}`] : []),
  ].join("\n");
}

async function predict(folder: string, flags: MethodFlags & { out: string }): Promise<void> {
  const pairs = readPairs(await benchmarkFolder(folder));
  requireLengths(pairs);
  // A folder that cannot be made should fail before the long work, not after it.
  mkdirSync(path.dirname(`${flags.out}de`), { recursive: true });
  const scores = await withEncoder(flags, (encoder) => {
    announceMethod(encoder, flags);
    return withProgress((onProgress) => predictPairs(encoder, pairs, { ...flags, onProgress }));
  });
  console.log(writePredictions(flags.out, pairs, scores).join("\n"));
}

async function score(folder: string, prefix: string, { json }: { json?: boolean }): Promise<void> {
  const gold = readGold(await benchmarkFolder(folder));
  const predicted = readPredictions(prefix, gold);
  const { correlations, notes } = scoreBenchmark(gold, predicted.scores);
  printNotes([...predicted.notes, ...notes, ...missingLanguages(correlations)]);
  console.log(json ? JSON.stringify(correlations, null, 2) : scoreTable(correlations, pagesOf(gold).length));
}

async function sweep(folder: string, flags: EncoderFlags & { out: string }): Promise<void> {
  const input = readSweepInput(await benchmarkFolder(folder));
  const command = commandLine();
  const result = await withEncoder(flags, (encoder) => {
    const { name, precision } = encoder.identity;
    console.error(`Using ${name} (${precision}), the plain method at layers 0 to ${encoder.depth}, by ${flags.unit}.`);
    return withProgress((onProgress) => runSweep(encoder, input, { ...flags, command, onProgress }));
  });
  printNotes([...result.notes, ...missingLanguages(result.best.correlations)]);
  console.log(sweepTable(result));
}

export function addRsdCommand(program: Command): void {
  const rsd = program.command("rsd").description("run and score the SwissGov-RSD benchmark");
  withMethodFlags(
    rsd
      .command("predict")
      .description("write the benchmark's prediction files; labels are not needed and never read")
      .argument("<gold-dir>", GOLD_HELP)
      .requiredOption("--out <prefix>", "each language goes to <prefix><language>.jsonl.jsonl"),
  ).action(predict);
  rsd
    .command("score")
    .description("correlate predictions with the gold labels, by language and as their mean")
    .argument("<gold-dir>", GOLD_HELP)
    .argument("<prefix>", "of the prediction files, <prefix><language>.jsonl.jsonl")
    .option("--json", "print the figures as JSON")
    .action(score);
  withEncoderFlags(
    rsd
      .command("sweep")
      .description("score every layer of a model, centred and not; run it again to resume")
      .argument("<gold-dir>", GOLD_HELP)
      .requiredOption("--out <run>", "the folder of the run"),
  ).action(sweep);
}

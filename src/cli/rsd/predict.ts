/** The commands that write and score the benchmark's prediction files. */
import { mkdirSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { benchmarkFolder, readGold, readPairs } from "../../diffalign/benchmark/gold";
import { predictToFiles } from "../../diffalign/benchmark/predict";
import { readSample } from "../../diffalign/benchmark/sample";
import { PREDICTIONS } from "../../diffalign/experiments/predictions";
import { requireLengths, type Pair } from "../../diffalign/text/pairs";
import type { Shard } from "../../runs/manifest";
import { shardOption } from "../arguments";
import { announceMethod, withMethod, withMethodFlags, type MethodFlags } from "../encoder-options";
import { withProgress } from "../progress";
import { asBegun, collectWithFlags } from "./runs";
import { GOLD_HELP, printScores } from "./text";

const PREFIX_HELP = "each language goes to <prefix><language>.jsonl.jsonl";
const JSON_HELP = "print the figures as JSON";

type PredictFlags = MethodFlags & { out: string; shard?: Shard; json?: boolean };

/** Returns the prediction files. */
function predictWithFlags(pairs: readonly Pair[], flags: PredictFlags): Promise<string[]> {
  requireLengths(pairs);
  // A folder that cannot be made should fail before the long work, not after it.
  mkdirSync(path.dirname(`${flags.out}de`), { recursive: true });
  return withMethod(flags, (encoder) => {
    return withProgress((onProgress) => predictToFiles(encoder, pairs, flags.out, { ...flags, onProgress }));
  });
}

async function predict(name: string, flags: PredictFlags): Promise<void> {
  const folder = await benchmarkFolder(name);
  if (!flags.shard) return console.log((await predictWithFlags(readPairs(folder), flags)).join("\n"));
  const resumed = asBegun(PREDICTIONS, flags);
  await collectWithFlags(PREDICTIONS, readSample(folder), resumed, {
    announce: (encoder) => announceMethod(encoder, resumed),
  });
}

async function evaluate(folder: string, flags: PredictFlags): Promise<void> {
  const gold = readGold(await benchmarkFolder(folder));
  console.error((await predictWithFlags(gold, flags)).map((file) => `Wrote ${file}`).join("\n"));
  printScores(gold, flags.out, flags);
}

export function addPredictionCommands(rsd: Command): void {
  const command = (name: string): Command => rsd.command(name).argument("<gold-dir>", GOLD_HELP);
  withMethodFlags(
    command("predict").requiredOption("--out <prefix>", `${PREFIX_HELP}; with --shard, the shard's folder`),
  )
    .description("write the benchmark's prediction files; labels are not needed and never read")
    .addOption(shardOption())
    .action(predict);
  command("score")
    .description("correlate predictions with the gold labels, by language and as their mean")
    .argument("<prefix>", "of the prediction files, <prefix><language>.jsonl.jsonl")
    .option("--json", JSON_HELP)
    .action(async (folder: string, prefix: string, flags: { json?: boolean }) =>
      printScores(readGold(await benchmarkFolder(folder)), prefix, flags),
    );
  withMethodFlags(command("evaluate").requiredOption("--out <prefix>", PREFIX_HELP).option("--json", JSON_HELP))
    .description("predict and score in one go")
    .action(evaluate);
}

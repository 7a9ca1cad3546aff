/** The commands that write a run over a benchmark. */
import { InvalidArgumentError, type Command } from "commander";
import { benchmarkFolder } from "../../diffalign/benchmark/gold";
import { readGoldSample, readSample, type PageSample } from "../../diffalign/benchmark/sample";
import { checkReading, readingName, readingOf } from "../../diffalign/encode/reading";
import { runCost } from "../../diffalign/experiments/cost/run";
import { COST_FIGURES } from "../../diffalign/experiments/cost/stored";
import { FIT, readFitInput } from "../../diffalign/experiments/fit/run";
import { GEOMETRY } from "../../diffalign/experiments/geometry/run";
import { PREDICTIONS } from "../../diffalign/experiments/predictions";
import { collectPages, type PagedKind } from "../../diffalign/experiments/runner";
import { SWEEP } from "../../diffalign/experiments/sweep/run";
import { checkMethod } from "../../diffalign/method/method";
import type { Pair } from "../../diffalign/text/pairs";
import { DEFAULT_ENCODER, DEFAULT_PAIR_MODEL } from "../../model/checkpoint/source";
import type { EncoderOptions } from "../../model/encoder/load";
import type { Encoder, Precision } from "../../model/encoding";
import { PRECISIONS } from "../../model/options";
import { requireFolderFor } from "../../runs/lifecycle";
import { manifestToResume, nameShard, type Shard } from "../../runs/manifest";
import { names, shardOption, wholeNumber } from "../arguments";
import {
  withEncoder,
  withEncoderFlags,
  withModelFlags,
  withPairFlags,
  type EncoderFlags,
  type MethodFlags,
} from "../encoder-options";
import { commandLine } from "../output";
import { withProgress } from "../progress";
import { printReportHint } from "../report";
import { GOLD_HELP, PRINT_RUN, printCost, printNotes } from "./text";

interface RunFlags extends EncoderFlags {
  out: string;
  layers?: number[];
  pages?: number;
  shard?: Shard;
}

/** Reads a list such as `0,8,12-16`, and adds it to those given before. The result rises. */
export function layerList(text: string, earlier: number[] = []): number[] {
  const layers = text.split(",").flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{1,4})(?:\s*[-–]\s*(\d{1,4}))?\s*$/.exec(part) ?? [];
    if (!first || Number(last) < Number(first))
      throw new InvalidArgumentError("Give layers and rising ranges with commas between them, such as 0,8,12-16.");
    return Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => Number(first) + i);
  });
  return [...new Set([...earlier, ...layers])].sort((x, y) => x - y);
}

function precisionList(text: string, earlier?: Precision[]): Precision[] {
  const given = names(text.toLowerCase(), earlier);
  const known = PRECISIONS.filter((precision) => given.includes(precision));
  if (known.length < new Set(given).size) throw new InvalidArgumentError(`Give some of ${PRECISIONS.join(",")}.`);
  return known;
}

/** With `defaultLayers`, it takes a list of layers. */
function runCommand(rsd: Command, name: string, defaultLayers?: string): Command {
  const command = rsd
    .command(name)
    .argument("<gold-dir>", GOLD_HELP)
    .requiredOption("--out <run>", "the folder of the run");
  const layersHelp = `such as 0,8,12-16; deeper blocks are not loaded (default: ${defaultLayers})`;
  if (defaultLayers) command.option("--layers <list>", layersHelp, layerList);
  return command.option("--pages <n>", "an even sample of this many pages (default: all)", wholeNumber(1));
}

/** Writes a run with the encoder that the flags name, and prints it, unless it is only a shard. */
export async function collectWithFlags<P extends Pair>(
  kind: PagedKind<P>,
  input: PageSample<P>,
  flags: RunFlags,
  {
    announce,
    deepestLayer,
  }: { announce?: (encoder: Encoder) => unknown; deepestLayer?: EncoderOptions["deepestLayer"] } = {},
): Promise<void> {
  const { out, shard } = flags;
  // A folder that cannot serve should be refused before a model is downloaded.
  requireFolderFor(out, { kind: kind.name, shard });
  async function collect(encoder: Encoder): Promise<void> {
    await announce?.(encoder);
    return withProgress((onProgress) =>
      collectPages(kind, encoder, input, { ...flags, command: commandLine(), onProgress }),
    );
  }
  await withEncoder(flags, collect, deepestLayer);
  if (!shard) {
    PRINT_RUN[kind.name](out);
    if ([SWEEP.name, FIT.name].includes(kind.name)) printReportHint(out);
    return;
  }
  const whole = kind.name === PREDICTIONS.name ? "PREFIX" : "RUN";
  console.log(`${out} holds ${nameShard(shard)}. Join all shards with: konkordanz merge SHARD_RUN… --out ${whole}`);
}

/** A run that was begun on the default encoder alone goes on alone. */
export function asBegun<P extends Pair, F extends RunFlags & MethodFlags>(kind: PagedKind<P>, flags: F): F {
  const { out, quick, pairModel, layer, head } = flags;
  const models = manifestToResume(out, kind.name)?.models;
  if (models?.length !== 1 || quick || pairModel !== undefined || layer !== undefined || head === "none") return flags;
  if (models[0].name === DEFAULT_ENCODER) printNotes([`${out} was begun without the pair model, as with --quick.`]);
  return { ...flags, quick: true };
}

function collectLayers<P extends Pair>(kind: PagedKind<P>, input: PageSample<P>, flags: RunFlags): Promise<void> {
  function announce(encoder: Encoder): void {
    const { name, precision } = encoder.identity;
    const layers = flags.layers?.join(", ") ?? `0 to ${encoder.depth}`;
    console.error(`Using ${name} (${precision}) at layers ${layers}, ${readingName(readingOf(encoder, flags))}.`);
  }
  return collectWithFlags(kind, input, flags, { announce, deepestLayer: ({ depth }) => flags.layers?.at(-1) ?? depth });
}

async function cost(folder: string, flags: Omit<RunFlags, "precision"> & { precision?: Precision[] }): Promise<void> {
  checkReading(flags);
  const input = readGoldSample(await benchmarkFolder(folder), flags);
  requireFolderFor(flags.out, { kind: COST_FIGURES.kind });
  const options = { ...flags, precisions: flags.precision ?? PRECISIONS, command: commandLine() };
  printCost(await withProgress((onProgress) => runCost(input, { ...options, onProgress })));
}

export function addFitCommand(rsd: Command): void {
  withPairFlags(runCommand(rsd, "fit"), `${DEFAULT_PAIR_MODEL} for LaBSE, and none otherwise`)
    .description("cross-validate each step of our method, and train its heads; run it again to resume")
    .addOption(shardOption())
    .hook("preAction", (action) => checkMethod({ ...action.opts<MethodFlags>(), published: false }))
    .action(async (folder: string, flags: RunFlags) =>
      collectWithFlags(FIT, readFitInput(await benchmarkFolder(folder), flags), asBegun(FIT, flags)),
    );
}

export function addLayerCommands(rsd: Command): void {
  withEncoderFlags(runCommand(rsd, "sweep", "all"))
    .description("score every layer of a model, centred and not; run it again to resume")
    .addOption(shardOption())
    .action(async (folder: string, flags: RunFlags) =>
      collectLayers(SWEEP, readGoldSample(await benchmarkFolder(folder), flags), flags),
    );
  withEncoderFlags(runCommand(rsd, "geometry", "all"))
    .description("measure anisotropy and the offset between languages at every layer; labels are not needed")
    .addOption(shardOption())
    .action(async (folder: string, flags: RunFlags) =>
      collectLayers(GEOMETRY, readSample(await benchmarkFolder(folder), flags), flags),
    );
  withModelFlags(runCommand(rsd, "cost", "the last"))
    .description("measure score, time and peak memory for each layer and precision; run it on idle cores")
    .option("--precision <list>", `of the model's weights (default: ${PRECISIONS.join(",")})`, precisionList)
    .option("--center", "subtract each document's mean state first")
    .action(cost);
}

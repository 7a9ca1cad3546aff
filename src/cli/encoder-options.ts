/** The flags with which `diff` and the `rsd` commands choose a model and a method. */
import { Option, type Command } from "commander";
import { checkReading, UNITS, type ReadingOptions } from "../diffalign/encode/reading";
import { checkMethod, deepestLayerOf, methodOf, type MethodOptions } from "../diffalign/method/method";
import { readerFor } from "../diffalign/method/pair-head";
import { DEFAULT_ENCODER } from "../model/checkpoint/source";
import { loadEncoder, type EncoderOptions } from "../model/encoder/load";
import type { Encoder, Precision } from "../model/encoding";
import { PRECISIONS } from "../model/options";
import { wholeNumber } from "./arguments";
import { withProgress } from "./progress";

const UNIT_HELP = "what is encoded at once (default: sentence for an encoder, document for a decoder)";

export interface EncoderFlags extends ReadingOptions, Pick<EncoderOptions, "brief"> {
  model: string;
  precision?: Precision;
  device: EncoderOptions["device"];
}

/** All but `--precision`. */
export function withModelFlags(command: Command): Command {
  return command
    .option("--model <name>", "a model on the Hugging Face hub, or a folder with a checkpoint", DEFAULT_ENCODER)
    .addOption(new Option("--unit <unit>", UNIT_HELP).choices(UNITS))
    .option("--published", "the variant of DiffAlign-Apertus: whole documents, BOS kept, a word's maximum")
    .option("--device <device>", "where the model runs: cpu, webgpu or cuda", "cpu");
}

export function withEncoderFlags(command: Command): Command {
  const precision = new Option("--precision <precision>", "of the model's weights (default: q8)");
  return withModelFlags(command).addOption(precision.choices(PRECISIONS));
}

/** Runs `work` with the encoder that the flags name, and closes it. By default it ends where the method does. */
export async function withEncoder<T>(
  flags: EncoderFlags & MethodOptions,
  work: (encoder: Encoder) => Promise<T>,
  deepestLayer: EncoderOptions["deepestLayer"] = (model) => deepestLayerOf(model, flags),
): Promise<T> {
  checkReading(flags);
  const { model, precision, device, brief } = flags;
  const encoder = await withProgress((onProgress) =>
    loadEncoder({ model, precision, device, brief, deepestLayer, onProgress }),
  );
  try {
    return await work(encoder);
  } finally {
    await encoder.close();
  }
}

export function withPairFlags(command: Command, pairModel: string): Command {
  return withEncoderFlags(command)
    .option("--quick", "leave the pair model out: three times as fast, but most changes of meaning are missed")
    .option("--pair-model <name>", `reads aligned sentences together (default: ${pairModel})`);
}

export interface MethodFlags extends EncoderFlags, Pick<MethodOptions, "quick" | "pairModel"> {
  layer?: number;
  center?: boolean;
  head?: string;
}

export function withMethodFlags(command: Command): Command {
  return withPairFlags(command, "the one that the head was fitted on")
    .option("--head <run>", 'the head of a run of rsd fit, or "none" (default: ours for LaBSE, and none otherwise)')
    .option("--layer <n>", "use the plain method on this layer, 0 being the embeddings", wholeNumber(0))
    .option("--center", "with --layer, subtract each document's mean state first")
    .hook("preAction", (action) => checkMethod(action.opts<MethodFlags>()));
}

/** Runs `work` with the models of the method that the flags stand for, and says on stderr which that is. */
export function withMethod<T>(flags: MethodFlags, work: (encoder: Encoder) => Promise<T>): Promise<T> {
  return withEncoder(flags, async (encoder) => {
    await announceMethod(encoder, flags);
    return work(encoder);
  });
}

/** The pair model is loaded here, so that its download shows its own progress and is not timed as work. */
export async function announceMethod(encoder: Encoder, flags: MethodFlags): Promise<void> {
  const { name, pair } = methodOf(encoder, flags);
  console.error(`Using ${name}.`);
  if (pair) await withProgress((onProgress) => readerFor(encoder, pair, { ...flags, onProgress }));
}

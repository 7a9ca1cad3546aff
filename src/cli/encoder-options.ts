/** The flags that `diff`, `rsd predict` and `rsd sweep` share. */
import { Option, type Command } from "commander";
import { chosenSetting } from "../diffalign/collect/diff";
import { DEFAULT_UNIT, UNITS, type Unit } from "../diffalign/collect/encode";
import { settingName } from "../diffalign/scores";
import type { Encoder, Precision } from "../model/encoder";
import { DEFAULT_ENCODER, loadEncoder, type EncoderOptions } from "../model/load-encoder";
import { PRECISIONS } from "../model/options";
import { wholeNumber } from "./arguments";
import { withProgress } from "./progress";

export interface EncoderFlags {
  model: string;
  unit: Unit;
  precision?: Precision;
  device: EncoderOptions["device"];
}

export interface MethodFlags extends EncoderFlags {
  layer?: number;
  center?: boolean;
}

export function withEncoderFlags(command: Command): Command {
  return command
    .option("--model <name>", "a model on the Hugging Face hub, or a folder with a checkpoint", DEFAULT_ENCODER)
    .addOption(new Option("--unit <unit>", "what is encoded at once").choices(UNITS).default(DEFAULT_UNIT))
    .addOption(new Option("--precision <precision>", "of the model's weights (default: q8)").choices(PRECISIONS))
    .option("--device <device>", "where the model runs", "cpu");
}

export function withMethodFlags(command: Command): Command {
  return withEncoderFlags(command)
    .option(
      "--layer <n>",
      "use the plain method on this layer, 0 being the embeddings (default: the last, centred)",
      wholeNumber(0),
    )
    .option("--center", "with --layer, subtract each document's mean state first");
}

/** Runs `work` with the encoder that the flags name, and closes it. */
export async function withEncoder<T>(flags: MethodFlags, work: (encoder: Encoder) => Promise<T>): Promise<T> {
  const { model, precision, device, layer } = flags;
  const encoder = await withProgress((onProgress) =>
    loadEncoder({ model, precision, device, deepestLayer: layer, onProgress }),
  );
  try {
    return await work(encoder);
  } finally {
    await encoder.close();
  }
}

/** Says on stderr which model and method the flags stand for, and returns it. */
export function announceMethod(encoder: Encoder, flags: MethodFlags): string {
  const { name, precision } = encoder.identity;
  const method = `${name} (${precision}), the plain method at ${settingName(chosenSetting(encoder, flags))}, by ${flags.unit}`;
  console.error(`Using ${method}.`);
  return method;
}

/** Models that come as ONNX exports: which files they are. transformers.js runs them. */
import { z } from "zod";
import { checked, UserError } from "../../errors";
import { readJson } from "../../files/text";
import type { Precision } from "../encoding";
import { PRECISIONS } from "../options";
import { lackOfSafetensors } from "./checkpoint";
import { requireFile, type Source } from "./source";

/** As Optimum and the hub's `onnx-community` name them. */
const GRAPHS: Record<Precision, string> = { fp32: "model.onnx", q8: "model_quantized.onnx", q4: "model_q4.onnx" };
const FOLDERS = ["onnx/", ""];

const HOW_TO_EXPORT =
  "Nor has it an ONNX export in one graph (onnx/model.onnx). Name one, as the hub has them under onnx-community, " +
  "or make one with `optimum-cli export onnx --model NAME FOLDER` and name that folder.";

export interface ExportedModel {
  source: Source;
  precision: Precision;
  /** The graph, and then the files of its weights. */
  files: string[];
  /** All of config.json. */
  config: { model_type: string } & Record<string, unknown>;
}

const has = async (source: Source, name: string): Promise<boolean> => (await source.bytesToFetch(name)) !== undefined;

async function filesIn(source: Source, precision: Precision): Promise<string[] | undefined> {
  for (const graph of FOLDERS.map((folder) => folder + GRAPHS[precision])) {
    if (!(await has(source, graph))) continue;
    const files = [graph];
    for (let next = `${graph}_data`; await has(source, next); next = `${graph}_data_${files.length - 1}`)
      files.push(next);
    return files.length === 1 && (await has(source, `${graph}.data`)) ? [graph, `${graph}.data`] : files;
  }
  return undefined;
}

/**
 * Undefined for a model that we build ourselves, which is one with safetensors whose config.json `read` accepts.
 * Otherwise its export in that precision, by default the finest: an export's `q8` loses more than ours.
 */
export async function findExport(
  source: Source,
  read: () => Promise<unknown>,
  wanted?: Precision,
): Promise<ExportedModel | undefined> {
  const config = readJson(await requireFile(source, "config.json"), z.looseObject({ model_type: z.string() }));
  const refusal = await read().then(
    () => undefined,
    (error: unknown) => (error instanceof UserError ? error.message : Promise.reject(error as Error)),
  );
  const obstacle = refusal ?? (await lackOfSafetensors(source));
  if (!obstacle) return undefined;
  for (const precision of new Set([...(wanted ? [wanted] : []), ...PRECISIONS])) {
    const files = await filesIn(source, precision);
    if (!files) continue;
    if (!wanted || precision === wanted) return { source, precision, files, config };
    throw new UserError(
      `The ONNX export of ${source.name} has no ${GRAPHS[wanted]}. Choose the precision ${precision}.`,
    );
  }
  throw new UserError(`${obstacle.replace(/\.?$/, ".")} ${HOW_TO_EXPORT}`);
}

/** A size from config.json, which each architecture calls by one of `names`. */
export function sizeIn({ source, config }: ExportedModel, names: string[]): number {
  const name = names.find((each) => each in config) ?? names[0];
  return checked(
    z.int().positive(),
    config[name],
    `${source.name} cannot be run because of ${name} in its config.json`,
  );
}

/** The most tokens that the model reads at once. */
export const positionsOf = (exported: ExportedModel): number =>
  sizeIn(exported, ["max_position_embeddings", "n_positions", "max_seq_len", "seq_length"]);

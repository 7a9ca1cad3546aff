/** An encoder that comes as an ONNX export, which gives its last layer alone. */
import { UserError } from "../../errors";
import { type ExportedModel, positionsOf, sizeIn } from "../checkpoint/exported";
import type { Encoder } from "../encoding";
import { openExport } from "../graph/exported";
import { allFinite } from "../graph/quantize";
import { loadSubwordSplitter } from "../tokenizer/subwords";
import type { EncoderOptions } from "./load";

/** As Optimum names the last layer, for transformers and for sentence-transformers. */
const STATES = ["last_hidden_state", "token_embeddings"];

/** Each sequence is read alone and unpadded, so that no state depends on another sequence, in any precision. */
export async function loadExportedEncoder(
  exported: ExportedModel,
  options: EncoderOptions,
): Promise<Omit<Encoder, "alongside">> {
  const { name } = exported.source;
  const depth = sizeIn(exported, ["num_hidden_layers", "n_layers", "num_layers", "n_layer"]);
  const facts = { kind: "encoder", depth, lastLayerOnly: true } as const;
  function checkLayer(layer: number): void {
    if (layer === depth) return;
    throw new UserError(
      `${name} is an ONNX export, which gives only its last layer, ${depth}, and not layer ${layer}. ` +
        `Choose layer ${depth}, or a checkpoint in safetensors.`,
    );
  }
  const { deepestLayer = depth, device = "cpu" } = options;
  checkLayer(typeof deepestLayer === "number" ? deepestLayer : deepestLayer({ name, ...facts }));
  if (device !== "cpu") throw new UserError(`${name} is an ONNX export, which runs on the device cpu alone.`);

  const splitter = await loadSubwordSplitter(exported.source);
  const { before, after } = splitter;
  // RoBERTa and its kin have 514 positions, of which the first two are not for tokens.
  const maxSubwords = positionsOf(exported) - (positionsOf(exported) % 8) - before.length - after.length;
  const graph = await openExport(exported, "encoder", options);
  const output = STATES.find((each) => graph.outputs.includes(each));
  if (!output) {
    await graph.close();
    throw new UserError(
      `The ONNX export of ${name} gives ${graph.outputs.join(", ")}, and no hidden states. ` +
        "Name one for the task feature-extraction.",
    );
  }
  const { dims } = (await graph.run([...before, 0, ...after]))[output];
  const width = dims.at(-1)!;
  return {
    ...facts,
    identity: graph.identity,
    width,
    maxSubwords,
    leading: before.length,
    subwords: (text) => splitter.split(text),
    async encode(sequences, layers, { keepLeading = false } = {}) {
      layers.forEach(checkLayer);
      const results: Float32Array[][] = [];
      for (const ids of sequences) {
        if (ids.length > maxSubwords)
          throw new UserError(`${name} takes ${maxSubwords} subwords at once, not ${ids.length}.`);
        const states = (await graph.run([...before, ...ids, ...after]))[output].data as Float32Array;
        if (!allFinite(states)) throw new UserError(`${name} gives a NaN or an infinity at layer ${depth}.`);
        const [start, end] = [keepLeading ? 0 : before.length, before.length + ids.length];
        results.push(layers.map(() => states.slice(start * width, end * width)));
      }
      return results;
    },
    close: () => graph.close(),
  };
}

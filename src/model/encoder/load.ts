import { UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import { readArchitecture } from "./architecture";
import { Checkpoint } from "../checkpoint/checkpoint";
import { findExport } from "../checkpoint/exported";
import { DEFAULT_ENCODER, openSource } from "../checkpoint/source";
import { openWordTable } from "../checkpoint/word-table";
import type { Encoder, Precision } from "../encoding";
import { loadExportedEncoder } from "./exported";
import { planSessions, weightBytes } from "./footprint";
import { ModelGraph } from "../graph/model-graph";
import { checkDevice, openPool, type SessionPool } from "./pool";
import { checkChoice, type Device, PRECISIONS } from "../options";
import { encodePacked, type EncoderParts } from "./packed-encoding";
import { packedRuns, paddedRuns } from "./packs";
import { loadSubwordSplitter } from "../tokenizer/subwords";

export { DEFAULT_ENCODER };

export interface EncoderOptions {
  /** A folder, or a hub name with an optional `@revision`. By default LaBSE. */
  model?: string;
  /** By default `q8`, and for an ONNX export the finest that it has. */
  precision?: Precision;
  /** By default `cpu`. */
  device?: Device;
  /** Later blocks are neither fetched, converted nor run. By default the last layer. A function may pick by the model. */
  deepestLayer?: number | ((model: { name: string; kind: Encoder["kind"]; depth: number }) => number);
  /** For a page or two: one session, which opens while the caller goes on. A failure to open then shows in `encode`. */
  brief?: boolean;
  onProgress?: OnProgress;
}

/** A pool that is used before it has opened. */
function inBackground(opening: Promise<SessionPool>): SessionPool {
  const opened = opening.catch(() => undefined);
  return {
    capacity: 2,
    run: async (inputs, outputs) => (await opening).run(inputs, outputs),
    close: async () => (await opened)?.close(),
  };
}

/** The models that are loaded alongside one, each once for each depth. One that failed to load is tried again. */
function companions(settings: EncoderOptions): Pick<Encoder, "alongside" | "close"> {
  const loaded = new Map<string, Promise<Encoder>>();
  let closed = false;
  return {
    alongside: async (model, { unused, onProgress }) => {
      if (closed) throw new Error("The encoder has been closed.");
      const key = JSON.stringify([model, unused]);
      const deepestLayer = ({ depth }: { depth: number }): number => Math.max(0, depth - unused);
      const forget = (error: unknown): never => {
        loaded.delete(key);
        throw error;
      };
      if (!loaded.has(key))
        loaded.set(key, loadEncoder({ ...settings, model, deepestLayer, onProgress }).catch(forget));
      return loaded.get(key)!;
    },
    async close() {
      closed = true;
      await Promise.allSettled([...loaded.values()].map(async (encoder) => (await encoder).close()));
    },
  };
}

/**
 * Loads a BERT, XLM-R, DeBERTa, Llama or Apertus checkpoint, which is downloaded and converted into the cache once.
 * It computes in threads of its own, so calls of `encode` may overlap with each other and with the caller's work.
 */
export async function loadEncoder(options: EncoderOptions = {}): Promise<Encoder> {
  const { model = DEFAULT_ENCODER, precision = "q8", device = "cpu", brief, onProgress } = options;
  checkChoice("precision", precision, PRECISIONS);
  await checkDevice(device);
  const source = await openSource(model, onProgress);
  const exported = await findExport(source, () => readArchitecture(source), options.precision);
  if (exported) {
    const [own, { alongside, close }] = [
      await loadExportedEncoder(exported, options),
      companions({ precision: exported.precision }),
    ];
    return { ...own, alongside, close: () => close().then(() => own.close()) };
  }
  const { name } = source;
  const architecture = await readArchitecture(source);
  const { kind, depth, width, heads, window } = architecture;
  const { deepestLayer: wanted = depth } = options;
  const deepestLayer = typeof wanted === "number" ? wanted : wanted({ name, kind, depth });

  function checkLayer(layer: number, deepest: number): void {
    if (Number.isInteger(layer) && layer >= 0 && layer <= deepest) return;
    const limit =
      deepest < depth && layer <= depth ? `was loaded with layers 0 to ${deepest}` : `has layers 0 to ${depth}`;
    throw new UserError(`There is no layer ${layer}: ${name} ${limit}.`);
  }
  checkLayer(deepestLayer, depth);
  const plan = planSessions(name, architecture, { blocks: deepestLayer, precision, device, brief });

  const splitter = await loadSubwordSplitter(source, architecture.textWords);
  const frame = architecture.frame(splitter);
  const maxSubwords = window - frame.before.length - frame.after.length;
  const checkpoint = await Checkpoint.open(source, weightBytes(architecture, deepestLayer, precision));
  try {
    const gpu = device !== "cpu";
    const graph = new ModelGraph(checkpoint, precision, gpu ? "gpu" : "cpu");
    const table = architecture.build(graph, deepestLayer, gpu);
    const file = await graph.save(table, onProgress);
    const identity = { name, revision: await checkpoint.revision(), precision };
    const wordTable = await openWordTable(checkpoint, table);
    const opening = openPool({ graph: file, ...plan });
    const parts: EncoderParts = {
      name,
      architecture,
      frame,
      wordTable,
      packsOf: (lengths) => (gpu ? paddedRuns(lengths, heads, window, device === "cuda") : packedRuns(lengths)),
      pool: brief ? inBackground(opening) : await opening,
    };
    const others = companions({ precision, device, brief });
    return {
      identity,
      kind,
      depth,
      width,
      maxSubwords,
      leading: frame.before.length,
      separator: architecture.readsPairs ? frame.after : undefined,
      subwords: (text) => splitter.split(text),
      async encode(sequences, layers, { keepLeading = false } = {}) {
        for (const layer of layers) checkLayer(layer, deepestLayer);
        const long = sequences.find((ids) => ids.length > maxSubwords);
        if (long) throw new UserError(`${name} takes ${maxSubwords} subwords at once, not ${long.length}.`);
        return encodePacked(parts, sequences, layers, keepLeading);
      },
      alongside: others.alongside,
      async close() {
        await Promise.all([parts.pool.close(), others.close()]);
        checkpoint.close();
      },
    };
  } finally {
    checkpoint.close();
  }
}

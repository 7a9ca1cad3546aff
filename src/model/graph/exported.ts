/** Runs an ONNX export through transformers.js, which knows each architecture's inputs. It downloads nothing itself. */
import { statSync } from "node:fs";
import path from "node:path";
import type { Tensor } from "@huggingface/transformers";
import { errorMessage, UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import type { ExportedModel } from "../checkpoint/exported";
import { revisionOf } from "../checkpoint/revision";
import { requireFile } from "../checkpoint/source";
import type { Precision } from "../encoding";
import { announceDownload, requireDisk, requireMemory } from "../room";
import { importWithRuntime, sessionOptions } from "./runtime";

export type Tensors = Record<string, Tensor>;

export interface ExportedGraph {
  identity: { name: string; revision: string; precision: Precision };
  outputs: string[];
  /** Reads one sequence, after the `length` tokens whose `cache` is given. */
  run(ids: readonly number[], past?: { length: number; cache: Tensors }): Promise<Tensors>;
  close(): Promise<void>;
}

interface Listeners {
  onProgress?: OnProgress;
  onNotice?: (notice: string) => void;
}

async function fetchFiles({ source, files, precision }: ExportedModel, { onNotice }: Listeners): Promise<string> {
  let [toFetch, held] = [0, 0];
  for (const name of files) {
    const bytes = (await source.bytesToFetch(name))!;
    toFetch += bytes;
    if (bytes === 0) held += statSync(await requireFile(source, name)).size;
  }
  requireMemory(`${source.name} in ${precision}`, toFetch + held, []);
  requireDisk(source.name, toFetch);
  if (toFetch > 0) onNotice?.(`${announceDownload(source.name, toFetch)}.`);
  for (const name of files) await requireFile(source, name);
  return path.join(source.folder, files[0]);
}

/** A model of the other `kind` is refused before its weights are fetched. */
export async function openExport(
  exported: ExportedModel,
  kind: "encoder" | "decoder",
  listeners: Listeners,
): Promise<ExportedGraph> {
  const { source, precision, config, files } = exported;
  const library = await importWithRuntime(() => import("@huggingface/transformers"));
  const { AutoModel, AutoModelForCausalLM, PretrainedConfig, Tensor } = library;
  const writes = AutoModelForCausalLM.supports(config.model_type) && !config.use_bidirectional_attention;
  if (writes !== (kind === "decoder")) {
    throw new UserError(
      writes
        ? `${source.name} is a decoder, and an ONNX export gives none of its inner layers. Name an encoder.`
        : `transformers.js has no chat model of the architecture "${config.model_type}". Serve ${source.name} through an endpoint.`,
    );
  }
  const graph = await fetchFiles(exported, listeners);
  // It would print each failure, with all the inputs, and then throw it.
  library.env.logLevel = library.LogLevel.NONE;
  const failed = (error: unknown): never => {
    throw new UserError(`transformers.js cannot run ${files[0]} of ${source.name}: ${errorMessage(error).trim()}`);
  };
  const model = await (writes ? AutoModelForCausalLM : AutoModel)
    .from_pretrained(path.dirname(graph), {
      config: new PretrainedConfig(config),
      local_files_only: true,
      subfolder: "",
      device: "cpu",
      dtype: precision,
      // ONNX Runtime finds the weights beside the graph.
      use_external_data_format: false,
      session_options: sessionOptions("cpu"),
    })
    .catch(failed);
  const row = (values: readonly number[]): Tensor =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    identity: { name: source.name, revision: await revisionOf(source, files, listeners.onProgress), precision },
    outputs: (model.sessions as Record<string, { outputNames: string[] }>).model.outputNames,
    run: (ids, past) =>
      model
        .forward({
          input_ids: row(ids),
          attention_mask: row(new Array<number>((past?.length ?? 0) + ids.length).fill(1)),
          past_key_values: past?.cache,
          num_logits_to_keep: new Tensor("int64", [1n], []),
        })
        .catch(failed) as Promise<Tensors>,
    close: async () => void (await model.dispose()),
  };
}

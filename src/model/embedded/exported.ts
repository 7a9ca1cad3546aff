/** A chat model that comes as an ONNX export, behind the calls of our own decoder. */
import { setImmediate } from "node:timers/promises";
import { sum } from "simple-statistics";
import { UserError } from "../../errors";
import { CallError } from "../chat";
import type { ExportedGraph, Tensors } from "../graph/exported";
import type { Context, Prefix, Reader, Tree } from "./decoder";

const MAX_CACHED_BYTES = 2 ** 30;

/** An export's KV cache holds all tokens so far, so a prefix keeps its own tokens, from which a dropped cache returns. */
interface Tokens extends Prefix {
  parent?: Tokens;
  ids: number[];
}

const idsOf = (prefix?: Tokens): number[] => (prefix ? [...idsOf(prefix.parent), ...prefix.ids] : []);
const bytesOf = (cache: Tensors): number => 4 * sum(Object.values(cache).map(({ size }) => size));

function logSoftmax(logits: Float32Array): Float32Array {
  const top = logits.reduce((a, b) => Math.max(a, b));
  const norm = top + Math.log(logits.reduce((total, logit) => total + Math.exp(logit - top), 0));
  return logits.map((logit) => logit - norm);
}

/** Reads one sequence at a time. A dropped cache is made again by the very same passes, so no result depends on it. */
export class ExportedDecoder implements Reader {
  beforePass?: () => void;
  /** The caches are bounded here, and not by whoever holds the prefixes. */
  readonly bytesPerToken = 0;
  /** From the longest unused on. */
  private readonly caches = new Map<Prefix, Tensors>();

  constructor(
    private readonly graph: ExportedGraph,
    private readonly maxCachedBytes: number = MAX_CACHED_BYTES,
  ) {}

  async read(parent: Tokens | undefined, ids: number[]): Promise<Context> {
    const prefix = { parent, ids, slots: [], length: (parent?.length ?? 0) + ids.length };
    const { next } = await this.pass(prefix);
    // A reply that is being written never comes back to its last step.
    if (parent?.ids.length === 1 && ids.length === 1) this.forget(parent);
    return { prefix, next };
  }

  async explore(root: Tokens | undefined, tree: Tree): Promise<Float32Array[]> {
    const read: Context[] = [];
    try {
      for (const { id, parent } of tree)
        read.push(await this.read(parent < 0 ? root : (read[parent].prefix as Tokens), [id]));
      return read.map(({ next }) => next);
    } finally {
      for (const { prefix } of read) this.forget(prefix);
    }
  }

  forget(prefix: Prefix): void {
    this.caches.delete(prefix);
  }

  close(): Promise<void> {
    this.caches.clear();
    return this.graph.close();
  }

  private keep(prefix: Prefix, cache: Tensors): Tensors {
    this.caches.delete(prefix);
    this.caches.set(prefix, cache);
    let bytes = sum([...this.caches.values()].map(bytesOf));
    for (const [oldest, held] of this.caches) {
      // An option's tokens and the prompt before them are needed together.
      if (bytes <= this.maxCachedBytes || this.caches.size <= 2) break;
      this.caches.delete(oldest);
      bytes -= bytesOf(held);
    }
    return cache;
  }

  private async pass(prefix: Tokens): Promise<{ next: Float32Array; cache: Tensors }> {
    await setImmediate();
    this.beforePass?.();
    const { parent, ids } = prefix;
    const { identity, outputs } = this.graph;
    const kept = outputs.filter((name) => name.startsWith("present"));
    // An export without a KV cache reads everything again.
    const past = parent && kept.length > 0 && { length: parent.length, cache: await this.cacheOf(parent) };
    const results = await (past ? this.graph.run(ids, past) : this.graph.run(idsOf(prefix)));
    if (!outputs.includes("logits"))
      throw new UserError(
        `The ONNX export of ${identity.name} gives no logits. Name one for the task text-generation.`,
      );
    const { data, dims } = results.logits as { data: Float32Array; dims: number[] };
    const next = logSoftmax(data.subarray(-dims.at(-1)!));
    if (next.some(Number.isNaN)) throw new CallError(`${identity.name} gives a NaN or an infinity for this prompt.`);
    const inputOf = (name: string): string =>
      name.replace(/^present\./, "past_key_values.").replace(/^present/, "past");
    return { next, cache: this.keep(prefix, Object.fromEntries(kept.map((name) => [inputOf(name), results[name]]))) };
  }

  private async cacheOf(prefix: Tokens): Promise<Tensors> {
    return this.keep(prefix, this.caches.get(prefix) ?? (await this.pass(prefix)).cache);
  }
}

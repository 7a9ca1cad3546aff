import { setImmediate } from "node:timers/promises";
import { sum } from "simple-statistics";
import type { OnProgress } from "../../progress";
import { CallError } from "../chat";
import type { Checkpoint } from "../checkpoint/checkpoint";
import { openWordTable, type WordTable } from "../checkpoint/word-table";
import type { Precision } from "../encoding";
import type { DecoderConfig } from "../graph/decoder-config";
import { buildLanguageModel } from "../graph/language-model";
import { ModelGraph } from "../graph/model-graph";
import { allFinite } from "../graph/quantize";
import { rotations } from "../graph/rope";
import { type Input, int64s, openSession, type Session } from "../graph/runtime";
import { KeyValueStore } from "./store";

/** Enough rows to keep the matrix kernels busy. More would only make each sequence wait longer for its turn. */
const PASS_TOKENS = 256;

/** Tokens that the model has read: those of `parent`, then its own. It never changes, so continuations share it. */
export interface Prefix {
  parent?: Prefix;
  /** Where the keys and values of its own tokens are stored. */
  slots: number[];
  /** With the parent's. */
  length: number;
}

/** A prefix with the log probability of each token that could follow it. */
export interface Context {
  prefix: Prefix;
  next: Float32Array;
}

/** Tokens that branch: each follows the one at the index `parent`, or the prefix if that is -1. */
export type Tree = { id: number; parent: number }[];

/** What choosing and writing need of a language model. */
export type Reader = Pick<Decoder, "beforePass" | "bytesPerToken" | "read" | "explore" | "forget" | "close">;

/** One sequence's part of a pass. A chain is kept and gives the next token after its last, a tree after each. */
interface Segment {
  prefix?: Prefix;
  tree: Tree;
  keep: boolean;
  resolve(result: { slots: number[]; next: Float32Array[] }): void;
  reject(error: unknown): void;
}

function slotsOf(prefix?: Prefix): number[] {
  const line: number[][] = [];
  for (let part = prefix; part; part = part.parent) line.push(part.slots);
  return line.reverse().flat();
}

const pastOf = ({ prefix }: Segment): number => prefix?.length ?? 0;

function positionsOf(segment: Segment): number[] {
  const positions: number[] = [];
  for (const { parent } of segment.tree) positions.push(parent < 0 ? pastOf(segment) : positions[parent] + 1);
  return positions;
}

/** 0 where a token may look, which is at its prefix, its ancestors and itself. */
function masksOf(segments: Segment[]): Record<string, Input> {
  const sizes = segments.map((segment) => segment.tree.length * (pastOf(segment) + segment.tree.length));
  const data = new Float32Array(sum(sizes));
  let end = 0;
  for (const segment of segments) {
    const { tree } = segment;
    for (let row = 0; row < tree.length; row++) {
      const start = end + pastOf(segment);
      data.fill(-Infinity, start, (end = start + tree.length));
      for (let seen = row; seen >= 0; seen = tree[seen].parent) data[start + seen] = 0;
    }
  }
  return { masks: { data, shape: [data.length] }, maskLengths: int64s(sizes) };
}

/**
 * Runs a language model. Calls that wait at the same time share a pass over the weights, which is what a token costs
 * alone. No bit of a result depends on the other calls.
 */
export class Decoder {
  /** Called before each pass, when all who waited for the last have made their next call. */
  beforePass?: () => void;
  private readonly store: KeyValueStore;
  private readonly waiting: Segment[] = [];
  private draining?: Promise<void>;

  private constructor(
    private readonly name: string,
    private readonly config: DecoderConfig,
    private readonly session: Session,
    private readonly wordTable: WordTable,
    private readonly passTokens: number,
  ) {
    this.store = new KeyValueStore(config);
  }

  static async open(
    checkpoint: Checkpoint,
    config: DecoderConfig,
    precision: Precision,
    onProgress?: OnProgress,
  ): Promise<Decoder> {
    const graph = new ModelGraph(checkpoint, precision, "chat", config.family.signedReplies);
    const table = buildLanguageModel(graph, config);
    const file = await graph.save(table, onProgress);
    const wordTable = await openWordTable(checkpoint, table);
    // The kernel of q4 adds up a row in an order that depends on the rows around it, so there each call goes alone.
    const passTokens = precision === "q4" ? 1 : PASS_TOKENS;
    return new Decoder(checkpoint.source.name, config, await openSession(file), wordTable, passTokens);
  }

  get bytesPerToken(): number {
    return this.store.bytesPerToken;
  }

  /** Reads `ids` after `parent`. The prefix takes memory until it is forgotten. */
  async read(parent: Prefix | undefined, ids: number[]): Promise<Context> {
    const chain = ids.map((id, index) => ({ id, parent: index - 1 }));
    const { slots, next } = await this.submit(parent, chain, true);
    return { prefix: { parent, slots, length: (parent?.length ?? 0) + ids.length }, next: next[0] };
  }

  /** The log probabilities of the next token after each token of a tree, all in one pass. */
  async explore(prefix: Prefix | undefined, tree: Tree): Promise<Float32Array[]> {
    return (await this.submit(prefix, tree, false)).next;
  }

  /** Frees a prefix's own tokens. Neither it nor a continuation of it may be used again. */
  forget({ slots }: Prefix): void {
    this.store.release(slots);
  }

  async close(): Promise<void> {
    await this.draining;
    this.store.clear();
    await this.session.close();
  }

  private submit(prefix: Prefix | undefined, tree: Tree, keep: boolean): Promise<Parameters<Segment["resolve"]>[0]> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ prefix, tree, keep, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  private async drain(): Promise<void> {
    for (;;) {
      // In the first turn of the event loop the queue starts the next requests, and so they join this pass.
      await setImmediate();
      await setImmediate();
      if (this.waiting.length === 0) break;
      this.beforePass?.();
      let tokens = 0;
      const full = this.waiting.findIndex(({ tree }) => (tokens += tree.length) >= this.passTokens);
      const segments = this.waiting.splice(0, full + 1 || Infinity);
      await this.pass(segments).catch((error: unknown) => segments.forEach((segment) => segment.reject(error)));
    }
    this.draining = undefined;
  }

  private async pass(segments: Segment[]): Promise<void> {
    const { hidden_size: width, head_dim: size, output_vocab_size: words, rope } = this.config;
    const ids = segments.flatMap(({ tree }) => tree.map(({ id }) => id));
    let end = 0;
    const rows = segments.map(({ tree, keep }) => tree.map(() => end++).slice(keep ? -1 : 0));
    const { cos, sin } = rotations(rope, size, segments.flatMap(positionsOf));
    const inputs = {
      words: { data: this.wordTable(ids), shape: [ids.length, width] },
      cos: { data: cos, shape: [ids.length, size / 2] },
      sin: { data: sin, shape: [ids.length, size / 2] },
      rows: int64s(rows.flat()),
      lengths: int64s(segments.map(({ tree }) => tree.length)),
      pastLengths: int64s(segments.map(pastOf)),
      ...masksOf(segments),
      ...this.store.inputs(segments.flatMap(({ prefix }) => slotsOf(prefix))),
    };
    const { logProbabilities, memory, sums } = await this.session.run(inputs, ["logProbabilities", "memory", "sums"]);
    let [first, row] = [0, 0];
    for (const [place, segment] of segments.entries()) {
      const { length } = segment.tree;
      const next = rows[place].map(() => logProbabilities.slice(row * words, ++row * words));
      // Quantising can turn a NaN into a number, so the keys and values are checked too.
      if (next.every(allFinite) && allFinite(sums.subarray(first, first + length)))
        segment.resolve({ next, slots: segment.keep ? this.store.put(memory, first, length) : [] });
      else segment.reject(new CallError(`${this.name} gives a NaN or an infinity for this prompt.`));
      first += length;
    }
  }
}

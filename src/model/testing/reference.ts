import { readFileSync } from "node:fs";
import path from "node:path";
import type { Message, Slot } from "../chat";

type Change = Record<string, unknown>;

export interface ReferenceChat {
  messages: Message[];
  prompt: string;
  ids: number[];
  /** Packed log probabilities: of every token after the prompt, and of each of the prompt's own from the second on. */
  next: string;
  steps: string;
  /** Twelve greedy tokens, or fewer with a stop token. */
  replyIds: number[];
  reply: string;
  forms: { form: Slot[]; text: string; probabilities: number[][] }[];
}

interface Reference {
  date: string;
  encoders: {
    name: string;
    /** `change` goes into tokenizer.json. A subword is its id, start and end. */
    splits: { change: Change; texts: { text: string; subwords: number[][] }[] }[];
    sequences: { ids: number[]; layers: string[] }[];
    /** The state of the last sequence's first special token, at each layer. */
    leading: string[];
  }[];
  /** `change` goes into config.json. */
  decoders: { name: string; variants: { change: Change; chats: ReferenceChat[] }[] }[];
  templates: { name: string; cases: { messages: Message[]; thinking?: boolean; prompt: string }[] }[];
}

/** What Python makes of the tiny checkpoints, written by environment/reference/model_values.py. */
export const REFERENCE: Reference = JSON.parse(readFileSync(path.join(__dirname, "reference.json"), "utf8"));

export const unpack = (base64: string) => new Float32Array(Uint8Array.from(Buffer.from(base64, "base64")).buffer);

/** NaN if either holds one, so that no bound is met. */
export function largestDifference(a: ArrayLike<number>, b: ArrayLike<number>) {
  expect(a.length).toBe(b.length);
  return Math.max(...Array.from(a, (value, i) => Math.abs(value - b[i])));
}

export function cosine(a: Float32Array, b: Float32Array) {
  const dot = (x: Float32Array, y: Float32Array) => x.reduce((sum, value, i) => sum + value * y[i], 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

export const rowsOf = (matrix: Float32Array, width: number) =>
  Array.from({ length: matrix.length / width }, (_, row) => matrix.subarray(row * width, (row + 1) * width));

/** What PyTorch makes of the models behind the tiny exports, written by environment/reference/tiny_exports.py. */
export const EXPORT_REFERENCE: {
  date: string;
  texts: { text: string; states: string }[];
  chats: Pick<ReferenceChat, "messages" | "prompt" | "reply" | "forms">[];
} = JSON.parse(readFileSync(path.join(__dirname, "exports.json"), "utf8"));

import { UserError } from "../../errors";
import type { Encoder } from "../../model/encoder";
import type { OnProgress } from "../../progress";
import { splitSentences } from "../sentences";
import { splitWindows, wordOfEachSubword } from "../subwords";
import { requireLength, splitWords, type Word } from "../words";

/** Bounds the memory for a script without spaces, where the limit on words does not. */
const MAX_SUBWORDS = 250_000;
/** The encoder's answer is copied and let go, so a long document's states are never held twice. */
const SUBWORDS_PER_CALL = 4096;

/** What is encoded at once. Either is cut into windows where it outgrows the model. */
export const UNITS = ["sentence", "document"] as const;
export type Unit = (typeof UNITS)[number];
export const DEFAULT_UNIT: Unit = "sentence";

export interface EncodeOptions {
  layers: readonly number[];
  unit?: Unit;
  /** Names the document in errors and progress. */
  name?: string;
  onProgress?: OnProgress;
}

export interface EncodedDocument {
  words: Word[];
  wordOfSubword: number[];
  width: number;
  /** By layer, one row of `width` numbers for each subword. Special tokens have no row. */
  states: Map<number, Float32Array>;
}

/**
 * Composes accents and unfolds the ligatures that text copied from a PDF has, both of which a tokenizer may otherwise
 * read as other words. NFKC would go too far: it turns 10² into 102.
 */
function plainLetters(text: string): string {
  return text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC")).normalize("NFC");
}

function tokenize(encoder: Encoder, text: string, unit: Unit): { sequences: number[][]; wordOfSubword: number[] } {
  const words = splitWords(text).map((word) => word.text);
  const spans = unit === "sentence" ? splitSentences(text) : [{ from: 0, to: words.length }];
  const parts = spans.map(({ from, to }) => {
    // Single spaces, because tokenizers disagree with Python, and with each other, on what else parts two words.
    const spaced = plainLetters(words.slice(from, to).join(" "));
    const subwords = encoder.subwords(spaced);
    const owners = wordOfEachSubword(splitWords(spaced), subwords).map((word) => from + word);
    const windows = splitWindows(owners, encoder.maxSubwords);
    return { owners, sequences: windows.map((span) => subwords.slice(span.from, span.to).map(({ id }) => id)) };
  });
  return { sequences: parts.flatMap((part) => part.sequences), wordOfSubword: parts.flatMap((part) => part.owners) };
}

function inCalls(sequences: readonly number[][]): number[][][] {
  const calls: number[][][] = [];
  let subwords = Infinity;
  for (const sequence of sequences) {
    if (subwords >= SUBWORDS_PER_CALL) {
      calls.push([]);
      subwords = 0;
    }
    calls[calls.length - 1].push(sequence);
    subwords += sequence.length;
  }
  return calls;
}

/** Encodes a document alone, once for all the layers asked for. Nothing is cut off. */
export async function encodeDocument(
  encoder: Encoder,
  text: string,
  { layers, unit = DEFAULT_UNIT, name = "the document", onProgress }: EncodeOptions,
): Promise<EncodedDocument> {
  requireLength(text, name);
  const { sequences, wordOfSubword } = tokenize(encoder, text, unit);
  const total = wordOfSubword.length;
  if (total > MAX_SUBWORDS)
    throw new UserError(`${name} has ${total} subwords; the limit is ${MAX_SUBWORDS}. Split it into parts.`);

  const { width } = encoder;
  const states = layers.map(() => new Float32Array(total * width));
  let done = 0;
  for (const call of inCalls(sequences)) {
    if (total > SUBWORDS_PER_CALL) onProgress?.({ task: `Encoding ${name}`, done, total });
    (await encoder.encode(call, layers)).forEach((byLayer, sequence) => {
      byLayer.forEach((rows, layer) => states[layer].set(rows, done * width));
      done += call[sequence].length;
    });
  }
  if (total > SUBWORDS_PER_CALL) onProgress?.({ task: `Encoding ${name}`, done, total });
  return { words: splitWords(text), wordOfSubword, width, states: new Map(layers.map((l, i) => [l, states[i]])) };
}

/** What DiffAlign needs of a model: subwords that know their place in the text, and hidden states at any layer. */
import type { OnProgress } from "../progress";

export type Precision = "fp32" | "q8" | "q4";

/** A subword and the part of the text it stands for: `text.slice(start, end)`. */
export interface Subword {
  id: number;
  start: number;
  end: number;
}

export interface Encoder {
  identity: { name: string; revision?: string; precision: Precision };
  /** An encoder's subword sees its whole sequence, and a decoder's only what comes before it. */
  kind: "encoder" | "decoder";
  /** The checkpoint's blocks. Layer 0 is the embeddings, and layer `depth` the last. */
  depth: number;
  /** An ONNX export gives no layer but `depth`. */
  lastLayerOnly?: boolean;
  /** The numbers in one hidden state. */
  width: number;
  /** The most subwords in one sequence, not counting the special tokens that `encode` adds. */
  maxSubwords: number;
  /** How many special tokens `encode` puts before a sequence, such as BOS or `[CLS]`. */
  leading: number;
  /** What stands between two texts in one sequence. Only a model that can read them together has it. */
  separator?: readonly number[];
  /** Splits a text of any length, with no special tokens. A literal `[SEP]` or `<s>` is ordinary text. */
  subwords(text: string): Subword[];
  /**
   * Encodes each sequence of subword ids alone, between its special tokens, whose states are left out.
   * `result[s][l]` holds sequence `s` at `layers[l]`, one row of `width` numbers for each id.
   * With `keepLeading`, the rows of the `leading` special tokens come before those.
   * A sequence's states never depend on the others. A NaN is an error that names its layer.
   */
  encode(
    sequences: readonly (readonly number[])[],
    layers: readonly number[],
    options?: { keepLeading?: boolean },
  ): Promise<Float32Array[][]>;
  /**
   * A second model, without its last `unused` blocks, in the same precision and on the same device. It is loaded once, and
   * closed with this one.
   */
  alongside: (model: string, options: { unused: number; onProgress?: OnProgress }) => Promise<Encoder>;
  close(): Promise<void>;
}

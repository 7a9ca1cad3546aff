import path from "node:path";

/**
 * Folders of tiny checkpoints with random weights, written by environment/reference/tiny_checkpoints.py.
 * All but the last are 32 wide. Their tokenizers know about 800 subwords of German, French, Italian and English.
 */
export const TINY = {
  /** 4 layers, 510 subwords at once, float32. */
  bert: path.join(__dirname, "tiny-bert"),
  /** 4 layers, 126 subwords at once, float16 in two shards. */
  xlmr: path.join(__dirname, "tiny-xlmr"),
  /** 4 layers, 126 subwords at once, float16. It reads two texts together. */
  deberta: path.join(__dirname, "tiny-deberta"),
  /** A chat model with tied embeddings and no thinking switch. Like the next three, it has a context of 16,384. */
  llama: path.join(__dirname, "tiny-llama"),
  /** The same in bfloat16, with no positions in its second layer. */
  smollm3: path.join(__dirname, "tiny-smollm3"),
  /** A chat model in bfloat16, whose template has a thinking switch and the date. */
  apertus: path.join(__dirname, "tiny-apertus"),
  /** The same in the sharded Omni layout of Apertus v1.5. */
  omni: path.join(__dirname, "tiny-omni"),
  /** 3 layers in shards, in the proportions of Apertus 70B, with a tokenizer set up as the released one is. */
  large: path.join(__dirname, "tiny-70b"),
};

/** Tiny random models as ONNX exports, written by environment/reference/tiny_exports.py. */
export const EXPORTED = {
  /** 2 layers, 126 subwords at once. */
  distilbert: path.join(__dirname, "exported-distilbert"),
  /** A chat model with a KV cache, and a context of 1,024. */
  qwen3: path.join(__dirname, "exported-qwen3"),
};

import type { WordTableShape } from "../checkpoint/word-table";
import { apertusBlock } from "./apertus";
import type { DecoderConfig } from "./decoder-config";
import { DecoderParts } from "./decoder-parts";
import { llamaBlock } from "./llama";
import type { ModelGraph } from "./model-graph";

const BLOCKS = { llama: llamaBlock, apertus: apertusBlock };

/**
 * A decoder with its head. Beside the inputs of `DecoderParts` it takes the new tokens' rows of the word table, and
 * the `rows` after which the next token is wanted. It gives their `logProbabilities`, and the new tokens' `memory`.
 */
export function buildLanguageModel(graph: ModelGraph, config: DecoderConfig): WordTableShape {
  const { hidden_size: width } = config;
  const prefix = graph.checkpoint.prefixOf("embed_tokens.weight", ["model.", "model.language_model."]);
  const table = `${prefix}embed_tokens.weight`;
  const parts = new DecoderParts(graph, config);
  let state = graph.input("words", "float32", ["tokens", width]);
  for (let block = 0; block < config.num_hidden_layers; block++) {
    state = BLOCKS[config.family](parts, state, `${prefix}layers.${block}`);
  }
  const wanted = parts.rmsNorm(graph.op("Gather", [state, graph.input("rows", "int64", ["rows"])]), `${prefix}norm`);
  const tied = config.tie_word_embeddings && !graph.checkpoint.has("lm_head.weight");
  const logits = graph.linear(wanted, tied ? table : "lm_head.weight", width, config.output_vocab_size);
  graph.output("logProbabilities", graph.op("LogSoftmax", [logits]));
  graph.output("memory", graph.op("Concat", parts.memory, { axis: 0 }));
  return { name: table, words: config.vocab_size, width };
}

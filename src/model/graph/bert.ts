/** BERT (Devlin et al. 2019) and XLM-R, which differs only in the number of its first position. */
import { z } from "zod";
import type { WordTableShape } from "../checkpoint/word-table";
import type { Attend } from "./attention";
import type { Value } from "./builder";
import type { ModelGraph } from "./model-graph";

const size = z.int().positive();

export const BERT_TYPES = ["bert", "xlm-roberta"] as const;

export const bertSchema = z.object({
  model_type: z.enum(BERT_TYPES),
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size,
  num_attention_heads: size,
  max_position_embeddings: size,
  type_vocab_size: size.default(2),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.int().nullish(),
  hidden_act: z.literal("gelu").optional(),
  position_embedding_type: z.literal("absolute").nullish(),
  is_decoder: z.literal(false).optional(),
});

export type BertConfig = z.infer<typeof bertSchema>;

export const firstPosition = (config: BertConfig): number =>
  config.model_type === "bert" ? 0 : (config.pad_token_id ?? 1) + 1;

interface BertParts {
  bias: (name: string, length?: number) => Value;
  linear: (x: Value, name: string) => Value;
  biased: (x: Value, name: string) => Value;
  norm: (x: Value, name: string) => Value;
  /** Adds `depth` blocks after the embeddings, with the outputs `layer0`, `layer1` and so on. */
  blocks: (embeddings: Value, prefix: string, depth: number, attention: (x: Value, name: string) => Value) => void;
}

/** What BERT shares with DeBERTa. */
export function bertParts(graph: ModelGraph, config: Omit<BertConfig, "model_type">): BertParts {
  const { hidden_size: width, intermediate_size: inner } = config;
  const bias = (name: string, length = width): Value => graph.weight(`${name}.bias`, [length]);
  const linear = (x: Value, name: string, outputs = width): Value => graph.linear(x, `${name}.weight`, width, outputs);
  const biased = (x: Value, name: string): Value => graph.op("Add", [linear(x, name), bias(name)]);

  function norm(x: Value, name: string): Value {
    // Checkpoints that came from TensorFlow keep its names.
    const parts = graph.checkpoint.has(`${name}.LayerNorm.gamma`) ? ["gamma", "beta"] : ["weight", "bias"];
    const weights = parts.map((part) => graph.weight(`${name}.LayerNorm.${part}`, [width]));
    return graph.op("LayerNormalization", [x, ...weights], { epsilon: { float: config.layer_norm_eps } });
  }

  function output(x: Value, residual: Value, name: string, inputs: number): Value {
    const product = graph.lastLinear(x, `${name}.dense.weight`, inputs, width);
    // The fused SkipLayerNormalization is several times slower.
    return norm(graph.op("Add", [graph.op("Add", [product, bias(`${name}.dense`)]), residual]), name);
  }

  const blocks: BertParts["blocks"] = (state, prefix, depth, attention) => {
    graph.output("layer0", state);
    for (let block = 0; block < depth; block++) {
      const name = `${prefix}encoder.layer.${block}`;
      state = output(attention(state, `${name}.attention.self`), state, `${name}.attention.output`, width);
      const wide = linear(state, `${name}.intermediate.dense`, inner);
      const active = graph.op("ms.BiasGelu", [wide, bias(`${name}.intermediate.dense`, inner)]);
      state = output(active, state, `${name}.output`, inner);
      graph.output(`layer${block + 1}`, state);
    }
  };
  return { bias, linear, biased, norm, blocks };
}

/**
 * Builds the first `depth` blocks. Every value has one row for each token, and so have the inputs: `words` from the word
 * table, and `positions`.
 */
export function buildBert(graph: ModelGraph, config: BertConfig, depth: number, attend: Attend): WordTableShape {
  const { hidden_size: width } = config;
  const table = "embeddings.word_embeddings.weight";
  const prefix = graph.checkpoint.prefixOf(table, ["", "bert.", "roberta."]);
  const { linear, biased, norm, blocks } = bertParts(graph, config);
  const words = graph.input("words", "float32", ["tokens", width]);
  const positions = graph.input("positions", "int32", ["tokens"]);

  function embed(name: string): Value {
    const places = graph.weight(`${name}.position_embeddings.weight`, [config.max_position_embeddings, width]);
    const types = graph.weight(`${name}.token_type_embeddings.weight`, [config.type_vocab_size, width]);
    const typed = graph.op("Add", [words, graph.op("Gather", [types, graph.integers(0)])]);
    return norm(graph.op("Add", [typed, graph.op("Gather", [places, positions])]), name);
  }

  // The keys' bias raises all scores of a query alike, which softmax undoes.
  const attention = (x: Value, name: string): Value =>
    attend([biased(x, `${name}.query`), linear(x, `${name}.key`), biased(x, `${name}.value`)]);

  blocks(embed(`${prefix}embeddings`), prefix, depth, attention);
  return { name: prefix + table, words: config.vocab_size, width };
}

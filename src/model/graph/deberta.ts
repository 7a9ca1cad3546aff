/** DeBERTa v2 and v3 (He et al., arXiv 2006.03654): BERT's block, with positions that enter only in attention. */
import { z } from "zod";
import type { WordTableShape } from "../checkpoint/word-table";
import type { Attend } from "./attention";
import { bertParts, bertSchema } from "./bert";
import type { Value } from "./builder";
import type { ModelGraph } from "./model-graph";

export const DEBERTA_TYPE = "deberta-v2";

const bothTerms = z
  .union([z.array(z.string()), z.string().transform((terms) => terms.toLowerCase().split("|"))])
  .refine((terms) => ["c2p", "p2c"].every((term) => terms.includes(term)), "Expected c2p and p2c");

export const debertaSchema = bertSchema.extend({
  model_type: z.literal(DEBERTA_TYPE),
  type_vocab_size: z.literal(0).default(0),
  layer_norm_eps: z.number().default(1e-7),
  relative_attention: z.literal(true),
  position_biased_input: z.literal(false),
  share_att_key: z.literal(true),
  norm_rel_ebd: z.literal("layer_norm"),
  pos_att_type: bothTerms,
  position_buckets: z.int().min(4),
  max_relative_positions: z.int().default(-1),
  conv_kernel_size: z.literal(0).optional(),
});

export type DebertaConfig = z.infer<typeof debertaSchema>;

/** The row of the table of positions for a query that stands `distance` places after its key. Far ones share rows. */
export function bucketOf(distance: number, config: DebertaConfig): number {
  const { position_buckets: buckets, max_relative_positions: limit } = config;
  const [exact, farthest] = [buckets >> 1, (limit < 1 ? config.max_position_embeddings : limit) - 1];
  const away = Math.abs(distance);
  const far = exact + Math.ceil((Math.log(away / exact) / Math.log(farthest / exact)) * (exact - 1));
  return Math.max(0, Math.min(2 * buckets - 1, buckets + (away <= exact ? distance : Math.sign(distance) * far)));
}

/** As `buildBert`, with `words` as the only input. `attend` is one of relative-attention.ts. */
export function buildDeberta(graph: ModelGraph, config: DebertaConfig, depth: number, attend: Attend): WordTableShape {
  const { hidden_size: width, num_attention_heads: heads, max_position_embeddings: window } = config;
  const table = "embeddings.word_embeddings.weight";
  const prefix = graph.checkpoint.prefixOf(table, ["deberta.", ""]);
  const { bias, biased, norm, blocks } = bertParts(graph, config);
  const embeddings = graph.weight(`${prefix}encoder.rel_embeddings.weight`, [2 * config.position_buckets, width]);
  const positions = norm(embeddings, `${prefix}encoder`);
  const scale = graph.scalar((3 * (width / heads)) ** -0.5);

  /** It depends on no input, so the runtime computes it once, when it opens the graph. */
  function byDistance(name: string, sign: number): Value {
    const matrix = graph.weight(`${name}.weight`, [width, width]);
    const projected = graph.op("Gemm", [positions, matrix, bias(name)], { transB: 1 });
    const buckets = Array.from({ length: 2 * window }, (_, column) => bucketOf(sign * (column - window), config));
    const rows = graph.op("Gather", [projected, graph.integers(...buckets)]);
    const byHead = graph.op("Reshape", [rows, graph.integers(2 * window, heads, -1)]);
    return graph.op("Transpose", [byHead], { perm: [1, 2, 0] });
  }

  function attention(x: Value, name: string): Value {
    const [query, key, value] = ["query", "key", "value"].map((part) => `${name}.${part}_proj`);
    const scaled = (queries: Value): Value => graph.op("Mul", [queries, scale]);
    const tables = [scaled(byDistance(query, 1)), byDistance(key, -1)];
    return attend([scaled(biased(x, query)), biased(x, key), biased(x, value), ...tables]);
  }

  blocks(norm(graph.input("words", "float32", ["tokens", width]), `${prefix}embeddings`), prefix, depth, attention);
  return { name: prefix + table, words: config.vocab_size, width };
}

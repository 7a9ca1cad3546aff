import type { Value } from "./builder";
import type { DecoderConfig } from "./decoder-config";
import type { ModelGraph } from "./model-graph";

/** Makes one block's output from its input. `name` is the start of its tensors' names. */
export type Block = (parts: DecoderParts, state: Value, name: string) => Value;

/** What the blocks of Llama and Apertus are made of. Every value has one row for each new token. */
export class DecoderParts {
  /** The new tokens' keys and values, block after block. Block `k` reads the earlier ones from `past{2k}`, `past{2k+1}`. */
  readonly memory: Value[] = [];
  private readonly mask: Value;
  private readonly rotation: Value[];

  constructor(
    readonly graph: ModelGraph,
    readonly config: DecoderConfig,
  ) {
    this.mask = graph.input("mask", "float32", ["tokens", "all"]);
    this.rotation = ["cos", "sin"].map((name) => graph.input(name, "float32", ["tokens", config.head_dim / 2]));
  }

  rmsNorm(x: Value, name: string, width: number = this.config.hidden_size): Value {
    const inputs = [x, this.graph.weight(`${name}.weight`, [width])];
    return this.graph.op("SimplifiedLayerNormalization", inputs, {
      axis: -1,
      epsilon: { float: this.config.rms_norm_eps },
    });
  }

  /**
   * Grouped-query attention from plain operators. ONNX Runtime's fused one is slower on long prefixes, and gives
   * wrong numbers on WebGPU.
   */
  attention(x: Value, name: string, { normHeads = false } = {}): Value {
    const { graph, memory } = this;
    const { hidden_size: width, head_dim: size, num_attention_heads: heads, num_key_value_heads: groups } = this.config;
    const reshape = (value: Value, ...shape: number[]): Value => graph.op("Reshape", [value, graph.integers(...shape)]);
    const transpose = (value: Value, ...perm: number[]): Value => graph.op("Transpose", [value], { perm });
    const project = (part: string, count: number): Value =>
      reshape(graph.linear(x, `${name}.${part}_proj.weight`, width, count * size), -1, count, size);

    const rotated = (part: string, count: number): Value => {
      const plain = project(part, count);
      const normed = normHeads ? this.rmsNorm(plain, `${name}.${part}_norm`, size) : plain;
      const inputs = [reshape(normed, 1, -1, count * size), graph.integers(0), ...this.rotation];
      return reshape(graph.op("ms.RotaryEmbedding", inputs), -1, count, size);
    };
    const withPast = (fresh: Value): Value => {
      const past = graph.input(`past${memory.length}`, "float32", ["past", groups, size]);
      memory.push(fresh);
      return graph.op("Concat", [past, fresh], { axis: 0 });
    };

    const keys = withPast(rotated("k", groups));
    const values = withPast(project("v", groups));
    // The heads of a group share their keys, so their queries go into one product.
    const queries = reshape(transpose(rotated("q", heads), 1, 0, 2), groups, -1, size);
    const scores = graph.op("MatMul", [
      graph.op("Mul", [queries, graph.scalar(size ** -0.5)]),
      transpose(keys, 1, 2, 0),
    ]);
    const byHead = graph.op("Concat", [graph.integers(heads), graph.op("Shape", [this.mask])], { axis: 0 });
    const weights = graph.op("Softmax", [graph.op("Add", [graph.op("Reshape", [scores, byHead]), this.mask])]);
    const mixed = graph.op("MatMul", [
      graph.op("Reshape", [weights, graph.op("Shape", [scores])]),
      transpose(values, 1, 0, 2),
    ]);
    const joined = reshape(transpose(reshape(mixed, heads, -1, size), 1, 0, 2), -1, heads * size);
    return graph.linear(joined, `${name}.o_proj.weight`, heads * size, width);
  }
}

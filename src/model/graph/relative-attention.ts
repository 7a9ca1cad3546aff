/**
 * DeBERTa's attention, in the two ways of attention.ts. Beside queries (already scaled), keys and values, it takes the
 * positions' queries and keys. Each is a table of [heads, size, 2 × window], whose column `window + d` is for the token
 * that stands `d` places after the one that it is multiplied with.
 */
import type { Attend, Heads } from "./attention";
import type { Graph, Value } from "./builder";
import { type Input, int64s } from "./runtime";

/** For sequences of `length` tokens: the tables' columns that they reach, and the shapes that they take. */
type Sizes = Record<"length" | "firstColumn" | "endColumn" | "skewed" | "batch", Value>;

function attendTo(graph: Graph, projections: Value[], sizes: Sizes, mask?: Value): Value {
  const { length, firstColumn, endColumn, skewed, batch } = sizes;
  const [start, end, lastAxis] = [0, 2 ** 31 - 1, -1].map((value) => graph.integers(value));
  const swap = (x: Value, ...perm: number[]): Value => graph.op("Transpose", [x], { perm });
  const [query, key, value] = projections.slice(0, 3).map((x) => swap(graph.op("Reshape", [x, batch]), 0, 2, 1, 3));

  // Each token meets every distance. Read in rows that are one shorter, its row then shifts by its place, and a column
  // stands for one token (Dai et al., Transformer-XL, arXiv 1901.02860). Copying rows is faster than gathering cells.
  function withPositions(tokens: Value, table: Value): Value {
    const products = graph.op("MatMul", [tokens, graph.op("Slice", [table, firstColumn, endColumn, lastAxis])]);
    const flat = graph.op("Reshape", [products, graph.integers(0, 0, -1)]);
    const shifted = graph.op("Reshape", [graph.op("Slice", [flat, length, end, lastAxis]), skewed]);
    return graph.op("Slice", [shifted, start, length, lastAxis]);
  }

  const scores = [
    graph.op("MatMul", [query, swap(key, 0, 1, 3, 2)]),
    withPositions(query, projections[4]),
    swap(withPositions(key, projections[3]), 0, 1, 3, 2),
    ...(mask ? [mask] : []),
  ].reduce((sum, term) => graph.op("Add", [sum, term]));
  return swap(graph.op("MatMul", [graph.op("Softmax", [scores]), value]), 0, 2, 1, 3);
}

export function packedRelativeAttention(graph: Graph, { heads, size }: Heads, window: number): Attend {
  const lengths = graph.input("lengths", "int64", ["sequences"]);
  return (projections) =>
    graph.eachRun(
      projections.slice(0, 3).map((rows) => graph.runs(rows, lengths)),
      (one, runs) => {
        const length = one.op("Shape", [runs[0]], { end: 1 });
        const sizes = {
          length,
          firstColumn: one.op("Sub", [one.integers(window), length]),
          endColumn: one.op("Add", [one.integers(window), length]),
          skewed: one.op("Concat", [one.integers(0, 0), length, one.integers(-1)], { axis: 0 }),
          batch: one.integers(1, -1, heads, size),
        };
        const mixed = attendTo(one, [...runs, ...projections.slice(3)], sizes);
        return one.op("Reshape", [mixed, one.integers(-1, heads * size)]);
      },
    );
}

/** A GPU does no arithmetic on shapes, so they are inputs: `batch` of the pack, and those of `paddedSizes`. */
export function paddedRelativeAttention(graph: Graph, { heads, size }: Heads): Attend {
  const input = (name: keyof Sizes): [string, Value] => [name, graph.input(name, "int64", [`${name}Rank`])];
  const names = ["length", "firstColumn", "endColumn", "skewed", "batch"] as const;
  const sizes = Object.fromEntries(names.map(input)) as Sizes;
  const mask = graph.input("mask", "float32", ["sequences", 1, 1, "tokensInOne"]);
  return (projections) =>
    graph.op("Reshape", [attendTo(graph, projections, sizes, mask), graph.integers(-1, heads * size)]);
}

export const paddedSizes = (length: number, window: number): Record<string, Input> => ({
  length: int64s([length]),
  firstColumn: int64s([window - length]),
  endColumn: int64s([window + length]),
  skewed: int64s([0, 0, length, -1]),
});

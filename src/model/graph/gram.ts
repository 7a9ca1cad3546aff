import { Graph } from "./builder";
import { openSession, type Session } from "./runtime";

let session: Promise<Session> | undefined;

function gramGraph(): Uint8Array {
  const graph = new Graph();
  const rows = graph.input("rows", "float32", ["count", "width"]);
  graph.output("gram", graph.op("Gemm", [rows, rows], { transA: 1 }));
  return graph.encode();
}

/** For each two columns of a matrix, the sum of their products: `width` rows of `width` numbers. */
export async function gramMatrix(rows: Float32Array, width: number): Promise<Float32Array> {
  if (rows.length === 0) return new Float32Array(width * width);
  const inputs = { rows: { data: rows, shape: [rows.length / width, width] } };
  return (await (await (session ??= openSession(gramGraph()))).run(inputs, ["gram"])).gram;
}

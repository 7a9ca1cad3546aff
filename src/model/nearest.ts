import { Graph } from "./graph/builder";
import { openSession, type Session } from "./graph/runtime";

/** The rows of either side in one product, whose cosines take 4 MB. */
const TILE = 1024;

let session: Promise<Session> | undefined;

function tileGraph(): Uint8Array {
  const graph = new Graph();
  const sides = ["a", "b"].map((side) => graph.input(side, "float32", [`rows_${side}`, "width"]));
  const cosines = graph.op("Gemm", sides, { transB: 1 });
  graph.output("bestOfA", graph.op("ReduceMax", [cosines], { axes: [1], keepdims: 0 }));
  graph.output("bestOfB", graph.op("ReduceMax", [cosines], { axes: [0], keepdims: 0 }));
  return graph.encode();
}

/** The rows at length 1, but for zero rows, which stay as they are. */
function unitRows(matrix: Float32Array, width: number): Float32Array {
  if (!Number.isInteger(width) || width < 1 || matrix.length % width !== 0) {
    throw new RangeError(`${matrix.length} numbers do not make rows of ${width}.`);
  }
  const units = new Float32Array(matrix.length);
  for (let start = 0; start < matrix.length; start += width) {
    let squares = 0;
    for (let i = start; i < start + width; i++) squares += matrix[i] * matrix[i];
    if (!Number.isFinite(squares)) throw new RangeError(`Row ${start / width} holds a NaN or an infinity.`);
    const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0;
    for (let i = start; i < start + width; i++) units[i] = matrix[i] * scale;
  }
  return units;
}

function raise(best: Float32Array, first: number, cosines: Float32Array): void {
  // Rounding can carry a cosine just past 1.
  cosines.forEach((cosine, row) => (best[first + row] = Math.max(best[first + row], Math.min(1, cosine))));
}

/**
 * For each row of either matrix, its largest cosine with any row of the other. A zero row has cosine 0 with every row,
 * and a row with nothing on the other side gets 0 too. Memory grows with the rows, not with their pairs.
 */
export async function nearestCosines(
  a: Float32Array,
  b: Float32Array,
  width: number,
): Promise<{ a: Float32Array; b: Float32Array }> {
  const [unitsA, unitsB] = [unitRows(a, width), unitRows(b, width)];
  const floor = a.length > 0 && b.length > 0 ? -1 : 0;
  const best = { a: new Float32Array(a.length / width).fill(floor), b: new Float32Array(b.length / width).fill(floor) };
  const tile = (units: Float32Array, first: number): { data: Float32Array; shape: number[] } => {
    const data = units.subarray(first * width, (first + TILE) * width);
    return { data, shape: [data.length / width, width] };
  };
  for (let firstA = 0; firstA < best.a.length; firstA += TILE) {
    for (let firstB = 0; firstB < best.b.length; firstB += TILE) {
      const inputs = { a: tile(unitsA, firstA), b: tile(unitsB, firstB) };
      const found = await (await (session ??= openSession(tileGraph()))).run(inputs, ["bestOfA", "bestOfB"]);
      raise(best.a, firstA, found.bestOfA);
      raise(best.b, firstB, found.bestOfB);
    }
  }
  return best;
}

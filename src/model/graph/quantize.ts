/** Turns a weight matrix, one row for each output, into the bytes that the products of each precision read. */
import { UserError } from "../../errors";
import { sizeOf, type StoredTensor } from "../checkpoint/safetensors";
import { blockOf, turnBlocks } from "./hadamard";

const STRIP_ROWS = 64;
/** The weights of a row that share a scale at 4 bits. */
export const BLOCK = 32;

export type Write = (data: ArrayBufferView) => void;

function* strips(matrix: StoredTensor, name: string): Generator<[first: number, values: Float32Array]> {
  const [rows, columns] = matrix.shape.length === 2 ? matrix.shape : [1, sizeOf(matrix.shape)];
  for (let first = 0; first < rows; first += STRIP_ROWS) {
    const values = matrix.read(first * columns, Math.min(STRIP_ROWS, rows - first) * columns);
    // Rounding would turn a NaN into a plausible 0.
    if (!allFinite(values)) throw new UserError(`The checkpoint is damaged: ${name} holds a NaN or an infinity.`);
    yield [first, values];
  }
}

export function allFinite(values: Float32Array): boolean {
  let zero = 0;
  for (let i = 0; i < values.length; i++) zero += values[i] * 0;
  return zero === 0;
}

/** The value of the largest magnitude, with its sign. */
function extreme(values: Float32Array, start: number, end: number): number {
  let found = 0;
  for (let i = start; i < end; i++) if (Math.abs(values[i]) > Math.abs(found)) found = values[i];
  return found;
}

const nearest = (value: number): number => Math.floor(value + 0.5);

export function writeFloat32(matrix: StoredTensor, name: string, write: Write): void {
  for (const [, values] of strips(matrix, name)) write(values);
}

/** Writes the transposed matrix as int8, then one scale for each output. */
export function writeInt8(matrix: StoredTensor, name: string, write: Write): void {
  const [rows, columns] = matrix.shape;
  const levels = new Int8Array(rows * columns);
  const scales = new Float32Array(rows);
  for (const [first, values] of strips(matrix, name)) {
    const count = values.length / columns;
    for (let row = 0; row < count; row++) {
      scales[first + row] = Math.abs(extreme(values, row * columns, (row + 1) * columns)) / 127 || 1;
    }
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < count; row++) {
        levels[column * rows + first + row] = nearest(values[row * columns + column] / scales[first + row]);
      }
    }
  }
  write(levels);
  write(scales);
}

/** The same for a matrix whose rows are turned block by block. */
export function writeTurnedInt8(matrix: StoredTensor, name: string, write: Write): void {
  const block = blockOf(matrix.shape[1]);
  writeInt8(
    { shape: matrix.shape, read: (start, length) => turnBlocks(matrix.read(start, length), block) },
    name,
    write,
  );
}

/** Writes 4-bit levels around 8 as `MatMulNBits` packs them, the earlier in the low half, then each block's scale. */
export function writeInt4(matrix: StoredTensor, name: string, write: Write): void {
  const [rows, columns] = matrix.shape;
  const blocks = Math.ceil(columns / BLOCK);
  const scales = new Float32Array(rows * blocks);
  for (const [first, values] of strips(matrix, name)) {
    const stripBlocks = (values.length / columns) * blocks;
    const packed = new Uint8Array((stripBlocks * BLOCK) / 2);
    for (let block = 0; block < stripBlocks; block++) {
      const row = Math.floor(block / blocks);
      const start = row * columns + (block % blocks) * BLOCK;
      const end = Math.min(start + BLOCK, (row + 1) * columns);
      // The levels run from -8 to 7, so the extreme value takes -8.
      const scale = (scales[first * blocks + block] = extreme(values, start, end) / -8 || 1);
      for (let i = 0; i < end - start; i++) {
        const level = Math.min(15, 8 + nearest(values[start + i] / scale));
        packed[(block * BLOCK + i) >> 1] |= level << (4 * (i & 1));
      }
    }
    write(packed);
  }
  write(scales);
}

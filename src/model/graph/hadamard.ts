/**
 * A few of a decoder's activations are hundreds of times the others, which then round to 0 at 8 bits. Turning the
 * activations and the weights by the same orthogonal matrix keeps their product and spreads each outlier over its
 * block (Ashkboos et al., QuaRot, arXiv 2404.00456).
 */

/** Wider blocks spread further, but their float32 product soon costs as much as the 8-bit one that follows. */
const WIDEST = 64;

/** The largest power of two that divides a row, up to the limit. */
export const blockOf = (columns: number): number => Math.min(WIDEST, columns & -columns);

/** Multiplies each run of `block` values by the orthonormal Hadamard matrix, in place. */
export function turnBlocks(values: Float32Array, block: number): Float32Array {
  for (let half = 1; half < block; half *= 2) {
    const scale = half === 1 ? block ** -0.5 : 1;
    for (let start = 0; start < values.length; start += 2 * half) {
      for (let i = start; i < start + half; i++) {
        const a = values[i];
        const b = values[i + half];
        values[i] = scale * (a + b);
        values[i + half] = scale * (a - b);
      }
    }
  }
  return values;
}

export function hadamardMatrix(block: number): Float32Array {
  const identity = Float32Array.from({ length: block * block }, (_, i) => (i % (block + 1) === 0 ? 1 : 0));
  return turnBlocks(identity, block);
}

import { createHash } from "node:crypto";

/** A source of numbers in [0, 1). */
export type Random = () => number;

/**
 * Doty-Humphrey's sfc32, started from the SHA-256 of the seed's parts. Stored runs depend on its exact sequence
 * (their question orders come from it), which is why it is spelled out here and must never change.
 */
export function seededRandom(...seed: (string | number)[]): Random {
  const digest = createHash("sha256").update(JSON.stringify(seed)).digest();
  const state = Int32Array.from([0, 4, 8, 12], (offset) => digest.readInt32LE(offset));
  return () => {
    const next = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + next;
    return (next >>> 0) / 2 ** 32;
  };
}

/** Fills a list with the next numbers. */
export function filled(numbers: Float64Array, random: Random): Float64Array {
  for (let at = 0; at < numbers.length; at++) numbers[at] = random();
  return numbers;
}

/** A shuffled copy (Fisher and Yates). As with the generator, stored runs depend on the order of its draws. */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [result[last], result[pick]] = [result[pick], result[last]];
  }
  return result;
}

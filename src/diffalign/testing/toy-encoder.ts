import type { Encoder } from "../../model/encoding";
import { seededRandom } from "../../stats/random";

const WIDTH = 24;
/** The id of the one special token. */
const LEADING = -1;

function vector(...seed: (string | number)[]) {
  const random = seededRandom(...seed);
  return Array.from({ length: WIDTH }, () => random() - 0.5);
}

/**
 * A simulated encoder. A subword is up to four letters or digits, or one other visible character, and its state is a
 * random vector of its own plus an offset that all share. `seen` collects every sequence that it encodes.
 */
export function toyEncoder(overrides: Partial<Encoder> = {}): Encoder & { seen: (readonly number[])[] } {
  const seen: (readonly number[])[] = [];
  return {
    seen,
    identity: { name: "toy", revision: "1", precision: "fp32" },
    kind: "encoder",
    depth: 2,
    width: WIDTH,
    maxSubwords: 16,
    leading: 1,
    subwords: (text) =>
      Array.from(text.matchAll(/[\p{L}\p{N}]{1,4}|[\p{P}\p{S}]/gu), ({ 0: piece, index }) => ({
        id: Math.floor(seededRandom(piece)() * 2 ** 30),
        start: index,
        end: index + piece.length,
      })),
    async encode(sequences, layers, { keepLeading = false } = {}) {
      seen.push(...sequences);
      return sequences.map((ids) =>
        layers.map((layer) => {
          const offset = vector("offset", layer);
          const rows = keepLeading ? [LEADING, ...ids] : ids;
          return Float32Array.from(rows.flatMap((id) => vector(id, layer).map((x, i) => x + layer * offset[i])));
        }),
      );
    },
    alongside: async (name) =>
      toyEncoder({ identity: { name, revision: "1", precision: "fp32" }, separator: [-2], maxSubwords: 64, depth: 4 }),
    close: async () => {},
    ...overrides,
  };
}

/** What a model makes of a few fixed texts. It puts all models and layers on one scale, with no labels. */
import { mean } from "simple-statistics";
import { z } from "zod";
import { packagePath } from "../../files/folders";
import { readJson } from "../../files/text";
import type { Encoder } from "../../model/encoding";
import { nearestCosines } from "../../model/graph/cosines";
import { encodeDocument, statesAt, type EncodedDocument } from "../encode/encode";
import type { ReadingOptions } from "../encode/reading";
import { meanState } from "./vectors";

/** In a document's origin, the yardstick's mean state counts as this many subwords. */
const PRIOR_SUBWORDS = 100;
/** A model that cannot tell a translation from another text still gets a scale. */
const LEAST_SPAN = 0.05;

const textsSchema = z.object({ format: z.literal(1), texts: z.array(z.record(z.string(), z.string())).length(2) });

/** At one layer: the mean state, and the mean cosine of a subword with its likest in a translation and in another text. */
export interface Marks {
  centre: Float32Array;
  faithful: number;
  unrelated: number;
}

/** By layer. */
export type Yardstick = Map<number, Marks>;

/**
 * The point from which a document's states are seen: their mean, drawn towards the model's own. A short text's mean is
 * its meaning, which plain centring would erase.
 */
export function originOf(states: Float32Array, centre: Float32Array): Float32Array {
  const rows = states.length / centre.length;
  if (rows === 0) return centre;
  return meanState(states, centre.length).map(
    (own, i) => (rows * own + PRIOR_SUBWORDS * centre[i]) / (rows + PRIOR_SUBWORDS),
  );
}

/** The length on the yardstick of a difference between cosines. */
export const stretch = ({ faithful, unrelated }: Marks): number => 1 / Math.max(LEAST_SPAN, faithful - unrelated);

async function marksOf(texts: Float32Array[][], width: number): Promise<Marks> {
  const centre = meanState(Float32Array.from(texts.flat().flatMap((states) => [...states])), width);
  async function likeness(shift: number): Promise<number> {
    const cosines: number[] = [];
    for (const [i, [a]] of texts.entries()) {
      for (const b of texts[(i + shift) % texts.length].slice(1)) {
        const nearest = await nearestCosines(a, b, width, { a: originOf(a, centre), b: originOf(b, centre) });
        cosines.push(...nearest.a, ...nearest.b);
      }
    }
    return mean(cosines);
  }
  return { centre, faithful: await likeness(0), unrelated: await likeness(1) };
}

async function measureYardstick(
  encoder: Encoder,
  options: ReadingOptions & { layers: readonly number[] },
): Promise<Yardstick> {
  const { texts } = readJson(packagePath("data", "diffalign", "yardstick.json"), textsSchema);
  const encode = (text: string): Promise<EncodedDocument> => encodeDocument(encoder, text, options);
  const encoded = await Promise.all(texts.map((versions) => Promise.all(Object.values(versions).map(encode))));
  const yardstick: Yardstick = new Map();
  for (const layer of options.layers) {
    const states = encoded.map((versions) => versions.map((version) => statesAt(version, layer)));
    yardstick.set(layer, await marksOf(states, encoder.width));
  }
  return yardstick;
}

const measured = new WeakMap<Encoder, Map<string, Yardstick>>();

/** Measured once for each encoder, unit and list of layers. `recall` may know it from an earlier process. */
export async function yardstickOf(
  encoder: Encoder,
  { unit, layers }: ReadingOptions & { layers: readonly number[] },
  recall: (measure: () => Promise<Yardstick>) => Promise<Yardstick> = (measure) => measure(),
): Promise<Yardstick> {
  const [known, key] = [measured.get(encoder) ?? new Map<string, Yardstick>(), JSON.stringify([unit, layers])];
  const yardstick = known.get(key) ?? (await recall(() => measureYardstick(encoder, { unit, layers })));
  measured.set(encoder, known.set(key, yardstick));
  return yardstick;
}

/** The plain method of Vamvas and Sennrich (arXiv 2305.13303). */
import type { Encoder } from "../../model/encoder";
import { nearestCosines } from "../../model/nearest";
import type { OnProgress } from "../../progress";
import { centerStates, rowsDiffer, wordScores, type Diff, type PairScores, type Setting } from "../scores";
import { encodeDocument, type EncodedDocument, type Unit } from "./encode";

export interface MethodOptions {
  /** With a layer, the plain method on it. Without, our best. */
  layer?: number;
  center?: boolean;
  unit?: Unit;
  onProgress?: OnProgress;
}

/** The setting that options stand for. Our best is the last layer, centred. */
export function chosenSetting(encoder: Encoder, { layer, center }: MethodOptions): Setting {
  return layer === undefined ? { layer: encoder.depth, center: center ?? true } : { layer, center: center ?? false };
}

/** Each row scores 1 less its largest cosine with a row of the other side, and 1 where that side is empty. */
export async function subwordScores(a: Float32Array, b: Float32Array, width: number): Promise<PairScores> {
  const nearest = await nearestCosines(a, b, width);
  const scores = (cosines: Float32Array): number[] => Array.from(cosines, (cosine) => 1 - cosine);
  return { a: scores(nearest.a), b: scores(nearest.b) };
}

/** Scores the words of two encoded documents. If centring would erase one (it has a single subword), neither is centred. */
export async function scorePair(a: EncodedDocument, b: EncodedDocument, setting: Setting): Promise<PairScores> {
  const raw = [a, b].map(({ states }) => {
    const rows = states.get(setting.layer);
    if (!rows) throw new RangeError(`Layer ${setting.layer} was not encoded.`);
    return rows;
  });
  const center = setting.center && raw.every((states) => rowsDiffer(states, a.width));
  const [statesA, statesB] = center ? raw.map((states) => centerStates(states, a.width)) : raw;
  const scores = await subwordScores(statesA, statesB, a.width);
  return {
    a: wordScores(scores.a, a.wordOfSubword, a.words.length),
    b: wordScores(scores.b, b.wordOfSubword, b.words.length),
  };
}

/** Scores every word of two documents by how far its meaning is from anything in the other. */
export async function diffAlign(encoder: Encoder, a: string, b: string, options: MethodOptions = {}): Promise<Diff> {
  const setting = chosenSetting(encoder, options);
  const encoding = { ...options, layers: [setting.layer] };
  const first = await encodeDocument(encoder, a, { ...encoding, name: "the first document" });
  const second = await encodeDocument(encoder, b, { ...encoding, name: "the second document" });
  const scores = await scorePair(first, second, setting);
  return {
    a: first.words.map(({ text }, i) => ({ word: text, score: scores.a[i] })),
    b: second.words.map(({ text }, i) => ({ word: text, score: scores.b[i] })),
  };
}

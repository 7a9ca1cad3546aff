/** The plain method of Vamvas and Sennrich (arXiv 2305.13303). */
import { nearestCosines, type Origins } from "../../model/graph/cosines";
import { statesAt, type EncodedDocument } from "../encode/encode";
import { NO_WORD } from "../text/subwords";
import { rounded, type PairScores } from "./comparison";
import { meanState, rowsDiffer } from "./vectors";

/** Which hidden states the plain method compares. Layer 0 is the embeddings. */
export interface Setting {
  layer: number;
  center: boolean;
}

/** A setting in words, such as "layer 8, centred". */
export function settingName({ layer, center }: Setting): string {
  return `layer ${layer}, ${center ? "centred" : "not centred"}`;
}

/**
 * Each row scores 1 less its largest cosine with a row of the other side, and 1 where that side is empty. With
 * `origins`, each side's rows are taken less that side's origin.
 */
export async function subwordScores(
  a: Float32Array,
  b: Float32Array,
  width: number,
  origins?: Origins,
): Promise<PairScores> {
  const nearest = await nearestCosines(a, b, width, origins);
  const scores = (cosines: Float32Array): number[] => Array.from(cosines, (cosine) => 1 - cosine);
  return { a: scores(nearest.a), b: scores(nearest.b) };
}

/**
 * Each word's mean over the scores of its subwords, to six decimals. A word of which the tokenizer keeps nothing, such
 * as a zero-width space, scores 0.
 */
export function wordScores(
  subwordScores: ArrayLike<number>,
  wordOfSubword: readonly number[],
  wordCount: number,
): number[] {
  const sums = new Float64Array(wordCount);
  const counts = new Uint32Array(wordCount);
  wordOfSubword.forEach((word, subword) => {
    sums[word] += subwordScores[subword];
    counts[word]++;
  });
  return Array.from(sums, (sum, word) => (counts[word] > 0 ? rounded(sum / counts[word]) : 0));
}

/** As `wordScores`, but with the highest score of a word's subwords, and at most 1: the published variant. */
export function publishedWordScores(
  subwordScores: ArrayLike<number>,
  wordOfSubword: readonly number[],
  wordCount: number,
): number[] {
  const highest = new Array<number>(wordCount).fill(0);
  wordOfSubword.forEach((word, subword) => {
    if (word !== NO_WORD) highest[word] = Math.max(highest[word], subwordScores[subword]);
  });
  return highest.map((score) => rounded(Math.min(1, score)));
}

/** Scores the words of two encoded documents. If centring would erase one (it has a single subword), neither is centred. */
export async function scorePair(a: EncodedDocument, b: EncodedDocument, setting: Setting): Promise<PairScores> {
  const { width, published } = a;
  const [statesA, statesB] = [statesAt(a, setting.layer), statesAt(b, setting.layer)];
  const center = setting.center && rowsDiffer(statesA, width) && rowsDiffer(statesB, width);
  const origins = center ? { a: meanState(statesA, width), b: meanState(statesB, width) } : undefined;
  const scores = await subwordScores(statesA, statesB, width, origins);
  const pool = published ? publishedWordScores : wordScores;
  return { a: pool(scores.a, a.wordOfSubword, a.words.length), b: pool(scores.b, b.wordOfSubword, b.words.length) };
}

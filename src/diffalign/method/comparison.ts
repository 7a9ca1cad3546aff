import { bothSides, type Side } from "../text/pairs";
import type { Span, SplitText } from "../text/sentences";

/** One score for each word of either document. */
export interface PairScores {
  a: number[];
  b: number[];
}

/** Beyond six decimals, float32 holds only rounding noise, which must not break ties. */
export function rounded(value: number): number {
  return Math.round(value * 1e6) / 1e6;
}

/** One of two compared documents. `scores`, `unfloored` and `matches` have one entry for each word. */
export interface ComparedSide extends SplitText {
  /** How far a word's meaning is from the other document. With our best method, from 0 to 1, and 0 under the floor. */
  scores: number[];
  /** The same before the floor ties the low ones. */
  unfloored: number[];
  /**
   * Each word's own distance, before any smoothing, on the model's yardstick: about 0 in a faithful translation and 1
   * against an unrelated text. Punctuation has 0. The plain method has none.
   */
  distances?: number[];
  /**
   * For each word, how surely the pair model takes it for mistranslated, added, or dropped in the other document. From
   * 0 to 1, and 0 in a sentence without a counterpart. The methods without a pair model have none.
   */
  changes?: number[];
  /** The number of the other document's word that is most like this one, or -1 if there is none. */
  matches: number[];
}

/** Sentences that stand for each other, as spans of sentence numbers. One span is empty where the other has no counterpart. */
export interface SentenceGroup {
  a: Span;
  b: Span;
  /** How alike the two are, and 0 without a counterpart. */
  cosine?: number;
  /** The pair is out of the order of the others. */
  moved: boolean;
}

export interface TextComparison {
  a: ComparedSide;
  b: ComparedSide;
  /** Every sentence is in exactly one group, in reading order. The plain method aligns nothing, and has none. */
  groups?: SentenceGroup[];
  /** Says which method gave the scores. */
  method: string;
  /** The score from which this method's words count as different, unless the user sets another. */
  threshold: number;
}

export interface ScoredWord {
  word: string;
  /** From 0 for the same meaning to 1. With the plain method, an unrelated word has about 1, and the most is 2. */
  score: number;
}

/** The words of both documents, each with its score. */
export function scoredWords(comparison: TextComparison): Record<Side, ScoredWord[]> {
  return bothSides((side) =>
    comparison[side].words.map(({ text }, i) => ({ word: text, score: comparison[side].scores[i] })),
  );
}

export const scoresOf = (comparison: TextComparison): PairScores => bothSides((side) => comparison[side].scores);

/** The side of a method that gives scores and nothing else. */
export function plainSide({ words, sentences }: SplitText, scores: number[]): ComparedSide {
  return { words, sentences, scores, unfloored: scores, matches: words.map(() => -1) };
}

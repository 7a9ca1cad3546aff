/** What the kinds of finding share: aligned sentences as spans of words, and places within them. */
import type { Languages } from "../documents/language";
import { joinWords } from "../documents/unspaced";
import { isContent } from "../method/changes";
import type { ComparedSide, TextComparison } from "../method/comparison";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span, SplitText } from "../text/sentences";

/** The words of sentences that stand for each other. */
export type Passage = Record<Side, Span>;

/** What every detector reads. */
export interface Aligned {
  comparison: TextComparison;
  passages: readonly Passage[];
  /** The score from which a word counts as different. */
  threshold: number;
  /** By which numbers and dates are read. */
  languages: Languages;
  /** Those that the documents should be in, and those of them that the user named. */
  expected: Languages;
  named: Languages;
}

/** The gravity of a page that is missing or not translated as a whole. No other finding reaches it. */
export const WHOLE_PAGE = 1;
/** The share of its words from which a page counts as a whole, whatever its title says. */
export const MOST = 0.8;

/** The words of one document that a finding is about. Where it lacks them, the span is empty and marks the place. */
export interface FindingSide extends Span {
  /** The whole sentences around those words, as a span of words. Empty where the document lacks whole sentences. */
  context: Span;
  /** The words of `context`, joined by spaces. */
  passage: string;
}

/** One fault, as both documents show it. In an omission, the side with the empty span is the one that lacks something. */
export interface Found {
  /** Its severity, from 0 to 1. It orders findings, and is no probability. */
  gravity: number;
  a: FindingSide;
  b: FindingSide;
  /** A few words that need no context, such as `40 against 400`. */
  note: string;
}

export const spanSize = ({ from, to }: Span): number => to - from;
export const holds = ({ from, to }: Span, word: number): boolean => word >= from && word < to;
export const wordsIn = ({ from, to }: Span): number[] => Array.from({ length: to - from }, (_, i) => from + i);
export const overlap = (x: Span, y: Span): boolean => Math.max(x.from, y.from) < Math.min(x.to, y.to);
export const covering = (spans: readonly Span[]): Span =>
  spans.reduce((all, { from, to }) => ({ from: Math.min(all.from, from), to: Math.max(all.to, to) }));
export const isAligned = ({ a, b }: Passage): boolean => spanSize(a) > 0 && spanSize(b) > 0;
export const isPunctuation = (word: string): boolean => !isContent(word);
export const realWords = ({ words }: ComparedSide, span: Span): number[] =>
  wordsIn(span).filter((word) => !isPunctuation(words[word].text));
export const textOf = ({ words }: ComparedSide, { from, to }: Span): string => joinWords(words.slice(from, to));

/** Something for each side, from that for `side` and that for the other. */
export const bySide = <T>(side: Side, own: T, other: T): Record<Side, T> =>
  side === "a" ? { a: own, b: other } : { a: other, b: own };

export function passagesOf(comparison: Record<Side, SplitText> & Pick<TextComparison, "groups">): Passage[] {
  const inWords = ({ sentences, words }: SplitText, { from, to }: Span): Span => ({
    from: sentences[from]?.from ?? words.length,
    to: sentences[to]?.from ?? words.length,
  });
  return (comparison.groups ?? []).map(({ a, b }) => ({ a: inWords(comparison.a, a), b: inWords(comparison.b, b) }));
}

/** Whether half of the words, or more, score `threshold` or more. */
export function isMostlyMarked(side: ComparedSide, span: Span, threshold: number): boolean {
  const words = realWords(side, span);
  return words.length > 0 && words.filter((word) => side.scores[word] >= threshold).length >= words.length / 2;
}

/** The passages in order, in rows: an aligned one alone, and those without a counterpart with their neighbours. */
export function inRows(passages: readonly Passage[]): Passage[][] {
  const rows: Passage[][] = [];
  passages.forEach((passage, i) => {
    if (i === 0 || isAligned(passage) || isAligned(passages[i - 1])) rows.push([passage]);
    else rows.at(-1)!.push(passage);
  });
  return rows;
}

/** Joins two sentences that face each other alone: too unlike to be aligned, and too alike to be marked. */
export function withFacing(comparison: TextComparison, passages: readonly Passage[], threshold: number): Passage[] {
  return inRows(passages).flatMap((row) => {
    if (row.length !== 2) return row;
    const both = bothSides((side) => (spanSize(row[0][side]) > 0 ? row[0] : row[1])[side]);
    const marked = SIDES.some((side) => isMostlyMarked(comparison[side], both[side], threshold));
    return isAligned(both) && !marked ? both : row;
  });
}

/**
 * Where `span` of one side belongs in the other: between the counterparts of the nearest words on either hand that
 * are each other's best match. It is empty if nothing stands there, or if the word order hides what does.
 */
export function counterpartOf(comparison: TextComparison, passage: Passage, side: Side, span: Span): Span {
  const [own, other, there] = [comparison[side], comparison[otherSide(side)], passage[otherSide(side)]];
  const anchors = wordsIn(passage[side]).filter((word) => {
    const match = own.matches[word];
    return holds(there, match) && other.matches[match] === word && !isPunctuation(own.words[word].text);
  });
  const [before, after] = [anchors.findLast((word) => word < span.from), anchors.find((word) => word >= span.to)];
  const from = before === undefined ? there.from : own.matches[before] + 1;
  const to = after === undefined ? there.to : own.matches[after];
  return { from, to: Math.max(from, to) };
}

/** A finding about `spans`, which lie in `passage`. */
export function findingIn(
  comparison: TextComparison,
  passage: Passage,
  spans: Passage,
  gravity: number,
  note: string,
): Found {
  const sides = bothSides((side) => {
    const { from, to } = spans[side];
    return { from, to, context: passage[side], passage: textOf(comparison[side], passage[side]) };
  });
  return { gravity: Math.floor(gravity * 1000 + 1e-6) / 1000, ...sides, note };
}

/** The runs of words that differ within aligned sentences, and what stands for each in the other document. */
import { sum } from "simple-statistics";
import type { ComparedSide, TextComparison } from "../method/comparison";
import { otherSide, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { counterpartOf, covering, holds, overlap, realWords, spanSize, type Passage } from "./passage";

/** Fewer words than this on one side alone are a change of wording, and no omitted clause. */
const CLAUSE = 3;

export interface Run extends Span {
  side: Side;
  /** The sum of its words' weights. */
  mass: number;
}

/** A run with the words that stand for it. Their span is empty, and marks the place, where there are none. */
export interface Difference {
  run: Run;
  there: Span;
  omitted: boolean;
}

/** Under this distance a word has a counterpart. */
export const CLOSE = 0.45;
export const isClose = ({ distances }: ComparedSide, word: number): boolean => (distances?.[word] ?? 0) < CLOSE;

export const lettersOf = (side: ComparedSide, words: readonly number[]): number =>
  sum(words.map((word) => side.words[word].text.length));

/** The mean distance of some words, in which the long ones count for more than articles do. NaN if it is not known. */
export function distanceOf(side: ComparedSide, span: Span): number {
  const words = realWords(side, span);
  return (
    sum(words.map((word) => (side.distances?.[word] ?? NaN) * side.words[word].text.length)) / lettersOf(side, words)
  );
}

const lettersIn = (side: ComparedSide, span: Span): number => lettersOf(side, realWords(side, span));
const single = (word: number): Span => ({ from: word, to: word + 1 });

/** The words that weigh something, joined where at most `bridge` others stand between them. */
export function runsOf(side: Side, words: readonly number[], weight: (word: number) => number, bridge: number): Run[] {
  const runs: Run[] = [];
  let last = -Infinity;
  words.forEach((word, i) => {
    if (weight(word) === 0) return;
    if (i - last > bridge + 1) runs.push({ side, ...single(word), mass: 0 });
    Object.assign(runs.at(-1)!, { to: word + 1, mass: runs.at(-1)!.mass + weight(word) });
    last = i;
  });
  return runs;
}

/** The word of the other document whose best match is this word too, or -1. */
export function mutualMatch(comparison: TextComparison, side: Side, word: number): number {
  const match = comparison[side].matches[word];
  return comparison[otherSide(side)].matches[match] === word ? match : -1;
}

/** The sentences that a run mostly covers, if they are not all that the passage has. */
function sentencesUnder(own: ComparedSide, passage: Span, run: Span): Span | undefined {
  const mostly = (sentence: Span): boolean => {
    const words = overlap(sentence, run) ? realWords(own, sentence) : [];
    return 2 * words.filter((word) => holds(run, word)).length > words.length;
  };
  const covered = own.sentences.filter(mostly);
  return covered.length > 0 && spanSize(covering(covered)) < spanSize(passage)
    ? covering([run, ...covered])
    : undefined;
}

/** `rivals` are the other side's runs, the heaviest first. `stretch` is how much longer the second language writes. */
function differenceOf(
  comparison: TextComparison,
  passage: Passage,
  run: Run,
  rivals: Run[],
  stretch: number,
): Difference {
  const [side, other, own] = [run.side, otherSide(run.side), comparison[run.side]];
  const [words, place] = [realWords(own, run), counterpartOf(comparison, passage, side, run)];
  const inPassage = (matches: number[]): Span[] => matches.filter((word) => holds(passage[other], word)).map(single);
  const likest = inPassage(words.map((word) => own.matches[word]));
  const mutual = inPassage(words.map((word) => mutualMatch(comparison, side, word)));
  // Words that stand for others outside the run are not what it became.
  const isFree = (span: Span): boolean => {
    const all = realWords(comparison[other], span);
    const taken = all.filter((word) => {
      const match = mutualMatch(comparison, other, word);
      return match >= 0 && !holds(run, match) && isClose(comparison[other], word);
    });
    return 2 * taken.length < all.length;
  };
  const rival = rivals.find((each) => isFree(each) && [place, ...likest].some((span) => overlap(each, span)));

  const expected = lettersIn(comparison[other], passage[other]) * (side === "a" ? 1 / stretch : stretch);
  const isSurplus = lettersIn(own, passage[side]) - expected > lettersIn(own, run) / 2;
  const sentences = sentencesUnder(own, passage[side], run);
  const lacking = (lost: Run, omitted: boolean): Difference => {
    const gap =
      lost.to === passage[side].to
        ? passage[other].to
        : lost.from === passage[side].from
          ? passage[other].from
          : place.from;
    return { run: lost, there: { from: gap, to: gap }, omitted };
  };
  const isAlone = (rival?.mass ?? 0) < run.mass / 3;
  if (isAlone && sentences && 2 * mutual.length < words.length) return lacking({ ...run, ...sentences }, true);
  if (isAlone && words.length >= CLAUSE && isSurplus) return lacking(run, true);

  const fits = isFree(place) && spanSize(place) <= 2 * spanSize(run) + 2;
  const there =
    rival ??
    (2 * mutual.length >= words.length ? covering(mutual) : undefined) ??
    (fits ? place : undefined) ??
    likest.find(
      (span) => isFree(span) && overlap(span, { from: place.from - 1, to: place.to + 1 }) && words.length < CLAUSE,
    ) ??
    (words.length >= CLAUSE ? covering(likest.length > 0 ? likest : [passage[other]]) : undefined);
  return there ? { run, there, omitted: false } : lacking(run, run.to === own.words.length);
}

/** Sets each run against its counterpart, the heaviest first. Those within an earlier difference are part of it. */
export function differencesOf(
  comparison: TextComparison,
  passage: Passage,
  runs: readonly Run[],
  stretch: number,
): Difference[] {
  const differences: Difference[] = [];
  for (let open = runs.toSorted((x, y) => y.mass - x.mass); open.length > 0;) {
    const [first] = open;
    const difference = differenceOf(
      comparison,
      passage,
      first,
      open.filter(({ side }) => side !== first.side),
      stretch,
    );
    differences.push(difference);
    open = open.filter((run) => !overlap(run, run.side === first.side ? difference.run : difference.there));
  }
  return differences;
}

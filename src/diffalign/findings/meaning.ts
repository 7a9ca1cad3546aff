/** Turns the words that the two heads mark into omissions and changes. */
import { sum } from "simple-statistics";
import { CHANGE_THRESHOLD } from "../method/changes";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { findingOf, gravityOf, type Meaning } from "./difference";
import { joinedTo, loneFindings } from "./lone";
import { bySide, holds, inRows, isAligned, overlap, realWords, spanSize, wordsIn } from "./passage";
import type { Aligned, Passage } from "./passage";
import { differencesOf, isClose, lettersOf, mutualMatch, runsOf, type Difference, type Run } from "./runs";

/** Scores are smoothed, so a changed number marks so many words on either hand. */
const SMOOTHED = 2;
/**
 * How marked words make runs: from this share of the threshold on, across so many other words, and beside the
 * heaviest run those of this mass. With a pair model they count only in sentences that surely differ, and reach further.
 */
const MARKED = { quick: { reach: 1, bridge: 2, mass: Infinity }, pair: { reach: 0.8, bridge: 5, mass: 1 } };
/** Sentences surely differ if the cubes of their scores, in thresholds, sum to more. So few high scores outweigh many low ones. */
const FREE = 16;
/** The same for the head for findings, and the sum that a word and its counterpart need, in thresholds. */
const CHANGED = { reach: 0.3, bridge: 1, both: 1.3 };
/** From here on that head is believed whatever else is known. */
const CERTAIN = 0.85;
/** A certain change weighs a little less than a changed number. */
const CHANGE_GRAVITY = 0.9;
/** Shorter words are articles and prepositions, which stand for no word that has changed. */
const LEAST_LETTERS = 4;
/** Every model knows the words that are shorter, negations among them. */
const RARE_LETTERS = 6;

/** The words that the exact rules have found to differ, and those that they have found to agree. */
export type Settled = Record<"explained" | "agreeing", readonly Passage[]>;

interface Search extends Aligned {
  /** How much longer the second language writes. */
  stretch: number;
  /** The words that neither head speaks for, and those that the head for findings does not. */
  muted: Record<Side, Set<number>>;
  agreeing: Record<Side, Set<number>>;
}

type Weight = (side: Side, word: number) => number;

const atLeast = (least: number, value: number = 0): number => (value >= least ? Math.min(1, value) : 0);

function runsIn({ comparison, muted }: Search, passage: Passage, weight: Weight, bridge: number): Run[] {
  return SIDES.flatMap((side) => {
    const words = realWords(comparison[side], passage[side]);
    return runsOf(side, words, (word) => (muted[side].has(word) ? 0 : weight(side, word)), bridge);
  });
}

const isReplaced = ({ comparison }: Search, { run, there }: Difference): boolean => {
  const other = comparison[otherSide(run.side)];
  return lettersOf(other, realWords(other, there)) >= LEAST_LETTERS;
};

/** What the head for findings points at. A run's mass is the score of its surest word. */
function changedIn(search: Search, passage: Passage): Difference[] {
  const { comparison, threshold, stretch, agreeing } = search;
  // A threshold that the user has moved counts for both heads.
  const sure = Math.max(0.01, CHANGE_THRESHOLD + threshold - comparison.threshold);
  const change: Weight = (side, word) => {
    const match = mutualMatch(comparison, side, word);
    const isNextDoor = match >= 0 && !holds(passage[otherSide(side)], match) && isClose(comparison[side], word);
    return isNextDoor || agreeing[side].has(word) ? 0 : atLeast(CHANGED.reach * sure, comparison[side].changes?.[word]);
  };
  const peakOf = (side: Side, span: Span): number => Math.max(0, ...wordsIn(span).map((word) => change(side, word)));
  const runs = runsIn(search, passage, change, CHANGED.bridge).map((run) => ({ ...run, mass: peakOf(run.side, run) }));
  return differencesOf(comparison, passage, runs, stretch).filter((difference) => {
    const { run, there } = difference;
    // A wrong word shows on both sides. One that the pair model merely does not know shows on one.
    const echo = isReplaced(search, difference) ? peakOf(otherSide(run.side), there) : undefined;
    const isOneSided = echo !== undefined && echo < sure / 2;
    const own = comparison[run.side];
    const isRare = spanSize(run) === 1 && lettersOf(own, [run.from]) >= RARE_LETTERS;
    const isDoubtful = isOneSided && isRare && isClose(own, run.from) && run.mass < CERTAIN;
    return (run.mass >= sure || run.mass + (echo ?? 0) >= CHANGED.both * sure) && !isDoubtful;
  });
}

function markedIn(search: Search, passage: Passage): Difference[] {
  const { comparison, threshold, stretch } = search;
  const { reach, bridge, mass } = comparison.a.changes ? MARKED.pair : MARKED.quick;
  const runs = runsIn(
    search,
    passage,
    (side, word) => atLeast(reach * threshold, comparison[side].scores[word]),
    bridge,
  );
  return differencesOf(comparison, passage, runs, stretch).filter(({ run }, i) => i === 0 || run.mass >= mass);
}

const touches = ({ run }: Difference, other: Difference): boolean =>
  overlap(run, run.side === other.run.side ? other.run : other.there);

/** `hasFinding`: a rule has found something in these sentences. */
function inSentences(search: Search, passage: Passage, hasFinding: boolean): Meaning[] {
  const { comparison, threshold } = search;
  const massOf = (weight: Weight): number => sum(runsIn(search, passage, weight, 0).map(({ mass }) => mass));
  const isMarked = massOf((side, word) => atLeast(threshold, comparison[side].scores[word])) > 0;
  const isFree = massOf((side, word) => (comparison[side].scores[word] / threshold) ** 3) > FREE;
  let changed = changedIn(search, passage);
  let marked =
    isMarked && (isFree || hasFinding || changed.length > 0 || !comparison.a.changes) ? markedIn(search, passage) : [];
  const isWithin = (difference: Difference): boolean => marked.some((each) => touches(difference, each));
  if (isFree)
    changed = changed.filter((each) => !isWithin(each) || (isReplaced(search, each) && each.run.mass >= CERTAIN));
  else marked = marked.filter((each) => !changed.some((other) => touches(each, other) || touches(other, each)));
  return [
    ...marked.map((each) => findingOf(comparison, passage, each)),
    ...changed.map((each) => {
      const { mass } = each.run;
      return findingOf(
        comparison,
        passage,
        each,
        each.omitted ? gravityOf(mass * spanSize(each.run)) : CHANGE_GRAVITY * mass,
      );
    }),
  ];
}

/** Without the marked words, or else an omission in a short text would pass for a terser language. */
function stretchOf({ comparison, passages, threshold }: Aligned): number {
  const { a, b } = bothSides((side) => {
    const own = comparison[side];
    const words = passages.filter(isAligned).flatMap((each) => realWords(own, each[side]));
    const sound = words.filter((word) => own.scores[word] < threshold && (own.changes?.[word] ?? 0) < CHANGE_THRESHOLD);
    return Math.max(1, lettersOf(own, sound));
  });
  return b / a;
}

const wordsOf = (spans: readonly Passage[]): Record<Side, Set<number>> =>
  bothSides((side) => new Set(spans.flatMap((each) => wordsIn(each[side]))));

/** The omissions and changes. What the exact rules have settled is left to them. */
export function meaningFindings(aligned: Aligned, { explained, agreeing }: Settled): Meaning[] {
  const { comparison, passages } = aligned;
  const joined = passages.flatMap((passage) => {
    const side = spanSize(passage.a) > 0 ? "a" : "b";
    const spans = isAligned(passage) ? [] : joinedTo(comparison, side, passage[side]);
    return spans.map((span) => bySide(side, passage[side], span));
  });
  const around = explained.map((each) =>
    bothSides((side) => ({ from: each[side].from - SMOOTHED, to: each[side].to + SMOOTHED })),
  );
  const search = {
    ...aligned,
    stretch: stretchOf(aligned),
    muted: wordsOf([...around, ...joined]),
    agreeing: wordsOf(agreeing),
  };
  const ruled = wordsOf(explained).a;
  return inRows(passages).flatMap((row) =>
    isAligned(row[0])
      ? inSentences(
          search,
          row[0],
          wordsIn(row[0].a).some((word) => ruled.has(word)),
        )
      : loneFindings(aligned, row),
  );
}

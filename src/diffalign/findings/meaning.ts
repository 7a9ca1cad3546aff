/** Turns the words that the model marks into omissions and changes. */
import { sum } from "simple-statistics";
import type { ComparedSide, TextComparison } from "../method/comparison";
import { otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import {
  bySide,
  counterpartOf,
  covering,
  findingIn,
  holds,
  inRows,
  isAligned,
  isMostlyMarked,
  MOST,
  WHOLE_PAGE,
  type Aligned,
  type Found,
} from "./passage";
import { realWords, spanSize, textOf, wordsIn, type Passage } from "./passage";

/** Marked words with at most this many others between them are one run. */
const BRIDGE = 2;
/** Fewer words than this on one side alone are a change of wording, and no omitted clause. */
const CLAUSE = 3;
/** The sum of scores that gives a gravity of one half: about four marked words. */
const HALF_GRAVITY = 3;
const QUOTED_WORDS = 5;
const AROUND_QUOTE = /^["„\p{Pi}\p{Pf} ]+|[,.;:!?"\p{Pi}\p{Pf} ]{1,4}$/gu;

const lettersOf = (side: ComparedSide, words: readonly number[]): number =>
  sum(words.map((word) => side.words[word].text.length));
const lettersIn = (side: ComparedSide, span: Span): number => lettersOf(side, realWords(side, span));
const massOf = ({ scores }: ComparedSide, words: readonly number[]): number =>
  sum(words.map((word) => Math.min(1, scores[word])));

function quoted(side: ComparedSide, { from, to }: Span): string {
  const text = textOf(side, { from, to: Math.min(to, from + QUOTED_WORDS) }).replace(AROUND_QUOTE, "");
  return `"${text}${to - from > QUOTED_WORDS ? " …" : ""}"`;
}

/** What an omission says, with the name of the document that lacks the words. */
export function omissionNote(comparison: TextComparison, spans: Passage, names: Record<Side, string>): string {
  const side = spanSize(spans.a) > 0 ? "a" : "b";
  const count = realWords(comparison[side], spans[side]).length;
  return `${count} ${count === 1 ? "word" : "words"} that ${names[otherSide(side)]} lacks`;
}

/** An omission where one of the spans is empty, and else a change. `mass` is the sum of the marked words' scores. */
function differenceIn(comparison: TextComparison, passage: Passage, spans: Passage, mass: number): Found {
  const note = isAligned(spans)
    ? SIDES.map((side) => quoted(comparison[side], spans[side])).join(" against ")
    : omissionNote(comparison, spans, { a: "the first document", b: "the second document" });
  if (!isAligned(spans) && SIDES.some((side) => spanSize(spans[side]) > MOST * comparison[side].words.length))
    return findingIn(comparison, passage, spans, WHOLE_PAGE, note);
  // Leaves room above for a changed number, which only several omitted sentences outrank.
  return findingIn(comparison, passage, spans, mass / (mass + HALF_GRAVITY), note);
}

/** The run of marked words that weighs most. */
function heaviestRun(side: ComparedSide, marked: readonly number[]): Span {
  const runs: number[][] = [];
  marked.forEach((word, i) => (word - marked[i - 1] <= BRIDGE + 1 ? runs.at(-1)!.push(word) : runs.push([word])));
  const run = runs.reduce((best, each) => (massOf(side, each) > massOf(side, best) ? each : best));
  return { from: run[0], to: run.at(-1)! + 1 };
}

/** Sentences without a counterpart. Those in a row are one omission, and one on each side are a change. */
function unaligned(comparison: TextComparison, row: readonly Passage[], threshold: number): Found[] {
  const [a, b] = SIDES.map((side) => {
    const own = comparison[side];
    // The others say what the counterpart of a neighbour says too.
    const differing = row.filter((passage) => isMostlyMarked(own, passage[side], threshold));
    const joined: Passage[] = [];
    for (const passage of differing) {
      const last = joined.at(-1);
      if (last?.[side].to === passage[side].from) last[side] = covering([last[side], passage[side]]);
      else joined.push({ ...passage });
    }
    return joined.map((passage) => ({ passage, mass: massOf(own, realWords(own, passage[side])) }));
  });
  if (a.length === 1 && b.length === 1 && Math.max(a[0].mass / b[0].mass, b[0].mass / a[0].mass) < 3) {
    const passage = { a: a[0].passage.a, b: b[0].passage.b };
    return [differenceIn(comparison, passage, passage, Math.max(a[0].mass, b[0].mass))];
  }
  return [...a, ...b].map(({ passage, mass }) => differenceIn(comparison, passage, passage, mass));
}

/** What differs within aligned sentences, as one finding. `stretch` is how much longer the second language writes. */
function inSentences(
  comparison: TextComparison,
  passage: Passage,
  marked: Record<Side, number[]>,
  stretch: number,
): Found[] {
  const mass = { a: massOf(comparison.a, marked.a), b: massOf(comparison.b, marked.b) };
  const side = mass.a >= mass.b ? "a" : "b";
  const [other, own] = [otherSide(side), comparison[side]];
  if (marked[side].length === 0) return [];
  const run = heaviestRun(own, marked[side]);
  const place = counterpartOf(comparison, passage, side, run);

  const expected = lettersIn(comparison[other], passage[other]) * (side === "a" ? 1 / stretch : stretch);
  const surplus = lettersIn(own, passage[side]) - expected;
  if (realWords(own, run).length >= CLAUSE && mass[other] < mass[side] / 3 && surplus > lettersIn(own, run) / 2) {
    const gap = run.to === passage[side].to ? passage[other].to : place.from;
    return [differenceIn(comparison, passage, bySide(side, run, { from: gap, to: gap }), mass[side])];
  }
  const likest = wordsIn(run).flatMap((word) => (holds(passage[other], own.matches[word]) ? own.matches[word] : []));
  const guess = likest.length > 0 ? covering(likest.map((word) => ({ from: word, to: word + 1 }))) : passage[other];
  const unmarked = spanSize(place) > 0 && spanSize(place) <= 2 * spanSize(run) + BRIDGE ? place : guess;
  const there = marked[other].length > 0 ? heaviestRun(comparison[other], marked[other]) : unmarked;
  return [differenceIn(comparison, passage, bySide(side, run, there), mass[side])];
}

/** The omissions and changes, at most one for a pair of sentences. Marks around `explained` spans are left out. */
export function meaningFindings(
  { comparison, passages, threshold }: Aligned,
  { explained }: Record<"explained" | "agreeing", readonly Passage[]>,
): Found[] {
  const aligned = passages.filter(isAligned);
  // Without the marked words, or else an omission in a short text would pass for a terser language.
  const [lengthA, lengthB] = SIDES.map((side) => {
    const own = comparison[side];
    const unmarked = aligned
      .flatMap((each) => realWords(own, each[side]))
      .filter((word) => own.scores[word] < threshold);
    return Math.max(1, lettersOf(own, unmarked));
  });
  // Scores are smoothed, so a changed number marks its neighbours.
  const [nearA, nearB] = SIDES.map(
    (side) =>
      new Set(explained.flatMap((each) => wordsIn({ from: each[side].from - BRIDGE, to: each[side].to + BRIDGE }))),
  );
  const markedIn = (side: ComparedSide, span: Span, near: Set<number>): number[] =>
    realWords(side, span).filter((word) => side.scores[word] >= threshold && !near.has(word));

  const gaps = inRows(passages).filter(([first]) => !isAligned(first));
  return [
    ...gaps.flatMap((row) => unaligned(comparison, row, threshold)),
    ...aligned.flatMap((passage) => {
      const marked = { a: markedIn(comparison.a, passage.a, nearA), b: markedIn(comparison.b, passage.b, nearB) };
      return inSentences(comparison, passage, marked, lengthB / lengthA);
    }),
  ];
}

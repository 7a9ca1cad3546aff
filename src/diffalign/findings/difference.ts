/** Words that differ in meaning, as a finding. */
import type { ComparedSide, TextComparison } from "../method/comparison";
import { otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { bySide, findingIn, MOST, realWords, spanSize, textOf, WHOLE_PAGE, type Found, type Passage } from "./passage";
import type { Difference } from "./runs";

/** The sum of scores that gives a gravity of one half: about four marked words. */
const HALF_GRAVITY = 3;
const QUOTED_WORDS = 5;
const AROUND_QUOTE = /^["„\p{Pi}\p{Pf} ]+|[,.;:!?"\p{Pi}\p{Pf} ]{1,4}$/gu;

export interface Meaning extends Found {
  omitted: boolean;
}

function quoted(side: ComparedSide, { from, to }: Span): string {
  if (from === to) return "nothing";
  const text = textOf(side, { from, to: Math.min(to, from + QUOTED_WORDS) }).replace(AROUND_QUOTE, "");
  return `"${text}${to - from > QUOTED_WORDS ? " …" : ""}"`;
}

/** What an omission says, with the name of the document that lacks the words. */
export function omissionNote(comparison: TextComparison, spans: Passage, names: Record<Side, string>): string {
  const side = spanSize(spans.a) > 0 ? "a" : "b";
  const count = realWords(comparison[side], spans[side]).length;
  return `${count} ${count === 1 ? "word" : "words"} that ${names[otherSide(side)]} lacks`;
}

/** Leaves room above for a changed number, which only several omitted sentences outrank. */
export const gravityOf = (mass: number): number => mass / (mass + HALF_GRAVITY);

export function findingOf(
  comparison: TextComparison,
  passage: Passage,
  { run, there, omitted }: Difference,
  gravity: number = gravityOf(run.mass),
): Meaning {
  const spans = bySide<Span>(run.side, run, there);
  const note = omitted
    ? omissionNote(comparison, spans, { a: "the first document", b: "the second document" })
    : SIDES.map((side) => quoted(comparison[side], spans[side])).join(" against ");
  const isPage = omitted && spanSize(run) > MOST * comparison[run.side].words.length;
  return { ...findingIn(comparison, passage, spans, isPage ? WHOLE_PAGE : gravity, note), omitted };
}

/** Sentences that the alignment left without a counterpart. */
import { sum } from "simple-statistics";
import type { TextComparison } from "../method/comparison";
import { otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { findingOf, type Meaning } from "./difference";
import { covering, isMostlyMarked, realWords, type Aligned, type Passage } from "./passage";
import { CLOSE, distanceOf, isClose } from "./runs";

/** From this mean distance on a lone sentence is missing, though the head's smoothing hides one so short. */
const FAR = 0.55;
/** Shorter sentences that face each other alone are rather labels, such as "Top of page", and stand for nothing. */
const LEAST_FACING_WORDS = 3;

/** The words next door that a lone sentence stands for, if it does: a translation may join more than the alignment can. */
export function joinedTo(comparison: TextComparison, side: Side, sentence: Span): Span[] {
  const [own, other] = [comparison[side], comparison[otherSide(side)]];
  if (!(distanceOf(own, sentence) < CLOSE)) return [];
  const close = realWords(own, sentence).filter((word) => isClose(own, word) && own.matches[word] >= 0);
  const free = close.filter((word) => other.matches[own.matches[word]] === word || !isClose(other, own.matches[word]));
  return free.map((word) => ({ from: own.matches[word] - 1, to: own.matches[word] + 2 }));
}

/** Lone sentences in a row are one omission, and one on each side are a change. */
export function loneFindings({ comparison, threshold }: Aligned, row: readonly Passage[]): Meaning[] {
  const [a, b] = SIDES.map((side) => {
    const own = comparison[side];
    const isMissing = (span: Span): boolean =>
      (isMostlyMarked(own, span, threshold) || distanceOf(own, span) >= FAR + threshold - comparison.threshold) &&
      joinedTo(comparison, side, span).length === 0;
    const joined: Passage[] = [];
    for (const passage of row.filter((each) => isMissing(each[side]))) {
      const last = joined.at(-1);
      if (last?.[side].to === passage[side].from) last[side] = covering([last[side], passage[side]]);
      else joined.push({ ...passage });
    }
    return joined.map((passage) => {
      const words = realWords(own, passage[side]);
      const mass = sum(words.map((word) => Math.min(1, Math.max(threshold, own.scores[word]))));
      return { passage, words, run: { ...passage[side], side, mass } };
    });
  });
  if (a.length === 1 && b.length === 1) {
    const [light, heavy] = [a[0], b[0]].sort((x, y) => x.run.mass - y.run.mass);
    const passage = { a: a[0].passage.a, b: b[0].passage.b };
    if (heavy.run.mass < 3 * light.run.mass && light.words.length >= LEAST_FACING_WORDS)
      return [findingOf(comparison, passage, { run: heavy.run, there: light.run, omitted: false })];
  }
  return [...a, ...b].map(({ passage, run }) =>
    findingOf(comparison, passage, { run, there: passage[otherSide(run.side)], omitted: true }),
  );
}

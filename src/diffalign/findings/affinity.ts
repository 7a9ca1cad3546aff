/** Which numbers count the same thing, by the words around them. */
import { sum } from "simple-statistics";
import type { TextComparison } from "../method/comparison";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { holds, realWords, wordsIn, type Passage } from "./passage";
import { REACH, sameValue, type Affinity, type Couple, type Quantities } from "./quantities/match";
import type { Quantity } from "./quantities/quantities";

/** How many words on either hand of a number say what it counts. */
const AROUND = 6;
/** The affinity that one neighbour, two words from both numbers, gives. */
export const NEAR = 0.5;

/** How well the words around one number match those around another. A word that the passage repeats tells nothing. */
export function affinityIn(comparison: TextComparison, passage: Passage, found: Quantities): Affinity {
  if (SIDES.some((side) => found[side].length === 0)) return () => 0;
  const telling = bothSides((side) => {
    const words = realWords(comparison[side], passage[side]);
    const all = words.map((word) => comparison[side].words[word].text.toLowerCase().replace(/\P{L}/gu, ""));
    const numbers = new Set(found[side].filter(({ firm }) => firm).flatMap(wordsIn));
    return new Set(words.filter((word, i) => !numbers.has(word) && all.indexOf(all[i]) === all.lastIndexOf(all[i])));
  });
  const closeness = (side: Side, word: number, { from, to }: Span): number => {
    const between = word < from ? { from: word, to: from } : { from: to - 1, to: Math.max(word, to - 1) };
    const distance = Math.max(1, between.to - between.from);
    if (distance > AROUND) return 0;
    // A word beyond a comma belongs to another clause.
    return wordsIn(between).some((i) => /[,;]$/.test(comparison[side].words[i].text)) ? 0 : 1 / distance;
  };
  const seenFrom = (side: Side, couple: Couple): number => {
    const [other, { from, to }] = [otherSide(side), couple[side]];
    let total = 0;
    for (let word = from - AROUND; word < to + AROUND; word++) {
      const match = comparison[side].matches[word];
      if (!telling[side].has(word) || !telling[other].has(match) || holds(couple[side], word)) continue;
      // Most languages keep a word on the same hand of its number.
      const order = word < from === match < couple[other].from ? 1 : 0.5;
      total += order * closeness(side, word, couple[side]) * closeness(other, match, couple[other]);
    }
    return total;
  };
  return (couple) => sum(SIDES.map((side) => seenFrom(side, couple)));
}

export const isYear = ({ text }: Quantity): boolean => /^(19|20)\d\d$/.test(text);

/** Two amounts that both documents have, each among the words that the other document puts around the other. */
export function swaps(same: readonly Couple[], affinity: Affinity): [Couple, Couple][] {
  const firm = same.filter(({ a, b }) => a.firm && b.firm).sort((x, y) => x.a.from - y.a.from);
  const taken = new Set<Couple>();
  return firm.flatMap((x, i) =>
    firm.slice(i + 1, i + 1 + REACH).flatMap((y): [Couple, Couple][] => {
      const crossed: [Couple, Couple] = [
        { a: x.a, b: y.b },
        { a: y.a, b: x.b },
      ];
      if (taken.has(x) || taken.has(y) || x.a.sort !== y.a.sort || isYear(x.a) !== isYear(y.a)) return [];
      const [first, second] = crossed.map(affinity);
      if (first + second < NEAR || first <= affinity(x) || second <= affinity(y)) return [];
      if (first + second < 2 * (affinity(x) + affinity(y)) || crossed.some(sameValue)) return [];
      taken.add(x).add(y);
      return [crossed];
    }),
  );
}

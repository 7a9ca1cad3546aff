/** Compares the addresses and placeholders of aligned sentences, and the abbreviations of a whole document. */
import type { ComparedSide } from "../method/comparison";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { bySide, counterpartOf, findingIn, isAligned, wordsIn } from "./passage";
import type { Aligned, Found, Passage } from "./passage";
import { literalsIn, type Literal, type LiteralSort } from "./quantities/literals";

/** An office often has a domain for each language. */
const GRAVITY = { placeholder: 0.9, "e-mail address": 0.8, link: 0.4, abbreviation: 0.6 };
const ABBREVIATION = /^\p{P}*(?:\p{L}{1,4}['’])?(\p{Lu}{3,7})\p{P}*$/u;

type Placed<T> = T & Span;

const placedIn = <T>(side: ComparedSide, span: Span, read: (word: string) => T[]): Placed<T>[] =>
  wordsIn(span).flatMap((from) => read(side.words[from].text).map((each) => ({ ...each, from, to: from + 1 })));

/** Those of `own` that are left when each of `others` has taken one with its text. */
function without<T extends { text: string }>(own: readonly T[], others: readonly T[]): T[] {
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  return own.filter(({ text }) => counts.set(text, (counts.get(text) ?? 0) - 1).get(text)! < 0);
}

/** A program fills these in by their order. */
const isPositional = ({ text }: Literal): boolean => /^%[^$(]*$/.test(text);

/** The addresses and placeholders that aligned sentences do not share. `agreeing` are the words of those that they do. */
export function compareLiterals({ comparison, passages }: Aligned): { found: Found[]; agreeing: Passage[] } {
  const all = passages.map((passage) => bothSides((side) => placedIn(comparison[side], passage[side], literalsIn)));
  const left = all.map((own) => bothSides((side) => without(own[side], own[otherSide(side)])));
  const found = passages.flatMap((passage, i) => {
    if (!isAligned(passage)) return [];
    const report = (spans: Passage, sort: LiteralSort, note: string): Found =>
      findingIn(comparison, passage, spans, GRAVITY[sort], note);
    // The two languages may end a sentence in different places.
    const odd = bothSides((side) =>
      without(
        left[i][side],
        [left[i - 1], left[i + 1]].flatMap((next) => next?.[otherSide(side)] ?? []),
      ),
    );
    const differing = [...new Set([...odd.a, ...odd.b].map(({ sort }) => sort))].flatMap((sort) => {
      const { a, b } = bothSides((side) => odd[side].filter((literal) => literal.sort === sort));
      const side = a.length >= b.length ? "a" : "b";
      return (side === "a" ? a : b).map((own, place) => {
        const { from } = counterpartOf(comparison, passage, side, own);
        const couple = bySide(side, own, (side === "a" ? b : a).at(place) ?? { sort, from, to: from, text: "none" });
        return report(couple, sort, `the ${sort} ${couple.a.text} against ${couple.b.text}`);
      });
    });
    const { a, b } = bothSides((side) => all[i][side].filter(isPositional));
    const turned = differing.length === 0 && a.length === b.length ? a.findIndex((x, j) => x.text !== b[j].text) : -1;
    if (turned < 0) return differing;
    return report(
      { a: a[turned], b: b[turned] },
      "placeholder",
      `${a[turned].text} and ${b[turned].text} have changed places`,
    );
  });
  const agreeing = all.flatMap((own) =>
    SIDES.flatMap((side) =>
      own[side].filter(({ sort }) => sort !== "link").map((literal) => bySide<Span>(side, literal, { from: 0, to: 0 })),
    ),
  );
  return { found, agreeing };
}

/**
 * An abbreviation that the other document renders in two ways. No model knows that BAFU is OFEV, but the document
 * does: the commoner rendering is taken to be right, and of two equally common ones the later.
 */
export function abbreviationFindings({ comparison, passages }: Aligned): Found[] {
  const read = (word: string): { text: string }[] =>
    (ABBREVIATION.exec(word)?.slice(1) ?? []).map((text) => ({ text }));
  const couples = passages.flatMap((passage) => {
    const own = bothSides((side) => placedIn(comparison[side], passage[side], read));
    const { a, b } = bothSides((side) => without(own[side], own[otherSide(side)]));
    // Several different ones may stand in any order.
    const plain = a.length === b.length && [a, b].some((each) => new Set(each.map(({ text }) => text)).size === 1);
    const matched = (couple: Passage): boolean =>
      SIDES.some((side) => comparison[side].matches[couple[side].from] === couple[otherSide(side)].from);
    return plain ? a.map((each, i) => ({ passage, a: each, b: b[i] })).filter(matched) : [];
  });
  const counts = new Map<string, number>();
  const keyOf = ({ a, b }: Record<Side, { text: string }>): string => `${a.text} ${b.text}`;
  for (const couple of couples) counts.set(keyOf(couple), (counts.get(keyOf(couple)) ?? 0) + 1);
  const usual = bothSides(
    (side) =>
      new Map(
        couples
          .toSorted((x, y) => counts.get(keyOf(x))! - counts.get(keyOf(y))!)
          .map((each) => [each[side].text, each]),
      ),
  );
  return couples.flatMap((couple) => {
    const side = SIDES.find((each) => keyOf(usual[each].get(couple[each].text)!) !== keyOf(couple));
    if (!side) return [];
    const [name, other] = [couple[side].text, otherSide(side)];
    const [here, elsewhere] = [couple[other].text, usual[side].get(name)![other].text];
    // A longer and a shorter form, as SFOE and FOE.
    if (here.includes(elsewhere) || elsewhere.includes(here)) return [];
    const note = `${name} is ${here} here, and ${elsewhere} elsewhere`;
    return findingIn(comparison, couple.passage, couple, GRAVITY.abbreviation, note);
  });
}

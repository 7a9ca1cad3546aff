import { splitSentences } from "../../text/sentences";
import { splitWords } from "../../text/words";
import type { DashboardPair } from "../input";

/** A side with made-up scores and matches, given by the words' numbers. */
export function side(text: string, scores: Record<number, number> = {}, matches: Record<number, number> = {}) {
  const words = splitWords(text);
  const all = words.map((_, i) => scores[i] ?? 0);
  return {
    words,
    sentences: splitSentences(text),
    scores: all,
    unfloored: all,
    matches: words.map((_, i) => matches[i] ?? -1),
  };
}

export const group = (a: number[], b: number[], moved = false) => ({
  a: { from: a[0], to: a[1] },
  b: { from: b[0], to: b[1] },
  moved,
});

/** A pair with simulated scores and no alignment. */
export function plainPair(name: string, a: string, b: string, scoresA = {}, scoresB = {}): DashboardPair {
  const comparison = { a: side(a, scoresA), b: side(b, scoresB), method: "simulated", threshold: 0.5 };
  return { name, a: { name: "a.txt", text: a }, b: { name: "b.txt", text: b }, comparison };
}

const EN = "Cats ride free. Pay 40 francs.\n\nNever smoke. Ask us.";
const DE = "Hunde fahren gratis. Zahle 60 Franken.\n\nFrag uns.";
const place = (from: number, to: number) => ({ from, to, context: { from, to }, passage: "" });

/**
 * Simulated: an omission, a changed word and a changed number. At 0.5, five words are marked. Of the four that are
 * rated, three have a gold label above 0, out of five such words.
 */
export const FARES: DashboardPair = {
  name: "fares",
  a: { name: "fares.en.txt", text: EN, language: "en" },
  b: { name: "fares.de.txt", text: DE, language: "de" },
  comparison: {
    a: side(EN, { 0: 0.62, 2: 0.5, 4: 0.29, 6: 0.9, 7: 0.9 }, { 0: 0, 1: 1, 2: 2, 4: 4 }),
    b: side(DE, { 0: 0.7, 4: 0.4999 }, { 0: 0, 1: 1, 2: 2, 4: 4 }),
    groups: [group([0, 1], [0, 1]), group([1, 2], [1, 2]), group([2, 3], [2, 2]), group([3, 4], [2, 3])],
    method: "simulated",
    threshold: 0.5,
  },
  findings: [
    { kind: "omission", gravity: 0.9, a: place(6, 8), b: place(6, 6), note: "two words" },
    {
      kind: "number",
      gravity: 0.8,
      a: { ...place(4, 5), place: { unit: "line", number: 1 } },
      b: place(4, 5),
      note: "40 against 60",
    },
  ],
  gold: { a: [0.8, 0, 0, 0, 1, 0, 1, -1, 0, 0], b: [0.8, 0, 0, 0, 1, 0, 0, 0] },
  seconds: 0.25,
};

import type { ComparedSide, TextComparison } from "../../method/comparison";
import { splitWords } from "../../text/words";

type Row = [a: string, b: string, moved?: "moved"];

/**
 * A simulated comparison, with one row for each group of sentences. Words from `[` to `]` score 0.9 and the others 0.
 * A word matches the same word in the other side of its row, or the one that `dictionary` gives. If any word begins
 * with `*`, a pair model has read the rows, and is sure that those words have changed.
 */
export function toyComparison(rows: readonly Row[], dictionary: Record<string, string> = {}): TextComparison {
  const key = (word: string) => {
    const bare = word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    return dictionary[bare] ?? bare;
  };
  const [a, b] = [0, 1].map((side) => {
    const texts = rows.map((row) => row[side]!);
    const own: ComparedSide = { words: [], sentences: [], scores: [], unfloored: [], matches: [] };
    own.words = splitWords(texts.join("\n\n").replace(/[[\]*]/g, ""));
    const spans = texts.map((text) => {
      const [from, sentence] = [own.scores.length, own.sentences.length];
      let marked = false;
      for (const { text: word } of splitWords(text)) {
        marked ||= word.startsWith("[");
        own.scores.push(marked ? 0.9 : 0);
        marked &&= !word.endsWith("]");
      }
      if (text) own.sentences.push({ from, to: own.scores.length });
      return { from, to: own.scores.length, sentences: { from: sentence, to: own.sentences.length } };
    });
    own.unfloored = own.scores;
    if (rows.flat().join().includes("*"))
      own.changes = splitWords(texts.join(" ")).map(({ text }) => (text.startsWith("*") ? 0.95 : 0));
    return { own, spans };
  });
  for (const [side, other] of [
    [a, b],
    [b, a],
  ]) {
    const keys = other.own.words.map(({ text }) => key(text));
    side.own.matches = side.own.words.map(({ text }, i) => {
      const { from, to } = other.spans[side.spans.findIndex((span) => i < span.to)];
      const match = keys.indexOf(key(text), from);
      return match < to ? match : -1;
    });
  }
  const groups = rows.map((row, i) => ({ a: a.spans[i].sentences, b: b.spans[i].sentences, moved: !!row[2] }));
  return { a: a.own, b: b.own, groups, method: "simulated", threshold: 0.5 };
}

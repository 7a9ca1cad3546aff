/** From a text to the sequences that a model reads. */
import { UserError } from "../../errors";
import type { Encoder } from "../../model/encoding";
import type { SplitText } from "../text/sentences";
import { NO_WORD, publishedWordOfEachSubword, splitWindows, wordOfEachSubword } from "../text/subwords";
import type { Word } from "../text/words";
import type { Reading } from "./reading";

/** Bounds the memory for a script without spaces, where the limit on words does not. */
const MAX_SUBWORDS = 250_000;

/** What the model reads at once. */
export interface Sequence {
  ids: number[];
  /** The rows of states that it gives. */
  rows: number;
  /** Its text, by which a repetition is known. One of several windows has none. */
  text?: string;
}

export interface Tokenized extends SplitText {
  /** Names the document in progress. */
  name: string;
  sequences: Sequence[];
  wordOfSubword: number[];
  /** For each subword, whether it holds nothing but punctuation and space. */
  isPunctuation: boolean[];
}

/**
 * Composes accents and unfolds the ligatures that text copied from a PDF has, both of which a tokenizer may otherwise
 * read as other words. NFKC would go too far: it turns 10² into 102.
 */
export function plainLetters(text: string): string {
  return text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize("NFKC")).normalize("NFC");
}

export const onlyPunctuation = (text: string): boolean => !/[^\p{P}\s]/u.test(text);

/** Each unit's text as the model reads it, with the places of its words in that text and the number of the first. */
export function unitsOf(
  document: SplitText,
  { unit, published }: Reading,
): { text: string; words: Word[]; from: number }[] {
  const spans = unit === "sentence" ? document.sentences : [{ from: 0, to: document.words.length }];
  return spans.map(({ from, to }) => {
    const texts = document.words.slice(from, to).map(({ text }) => (published ? text : plainLetters(text)));
    let end = -1;
    const words = texts.map((text) => ({ text, start: end + 1, end: (end += 1 + text.length) }));
    // Single spaces, because tokenizers disagree with Python, and with each other, on what else parts two words.
    return { text: texts.join(" "), words, from };
  });
}

export function tokenize(encoder: Encoder, document: SplitText, reading: Reading, name: string): Tokenized {
  const assign = reading.published ? publishedWordOfEachSubword : wordOfEachSubword;
  const leading = new Array<number>(reading.published ? encoder.leading : 0).fill(NO_WORD);
  const windows = unitsOf(document, reading).flatMap(({ text, words, from }) => {
    const subwords = encoder.subwords(text);
    const owners = assign(words, subwords).map((word) => (word === NO_WORD ? word : from + word));
    const punctuation = subwords.map(({ start, end }) => onlyPunctuation(text.slice(start, end)));
    return splitWindows(owners, encoder.maxSubwords).map((span, _, all) => ({
      ids: subwords.slice(span.from, span.to).map(({ id }) => id),
      owners: leading.concat(owners.slice(span.from, span.to)),
      punctuation: leading.map(() => false).concat(punctuation.slice(span.from, span.to)),
      text: all.length === 1 ? text : undefined,
    }));
  });
  const total = windows.reduce((sum, { ids }) => sum + ids.length, 0);
  if (total > MAX_SUBWORDS)
    throw new UserError(`${name} has ${total} subwords; the limit is ${MAX_SUBWORDS}. Split it into parts.`);
  return {
    ...document,
    name,
    sequences: windows.map(({ ids, owners, text }) => ({ ids, rows: owners.length, text })),
    wordOfSubword: windows.flatMap(({ owners }) => owners),
    isPunctuation: windows.flatMap(({ punctuation }) => punctuation),
  };
}

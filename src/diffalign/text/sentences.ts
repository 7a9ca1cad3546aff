import { splitWords, type Word } from "./words";

const MAX_SENTENCE_WORDS = 100;

/** The items numbered from `from` up to, but without, `to`. */
export interface Span {
  from: number;
  to: number;
}

export interface SplitText {
  words: Word[];
  /** Spans of words that together cover them all. */
  sentences: Span[];
}

const ENDS_IN_STOP = /[.!?:]["'»«”“’›‹)\]]{0,3}$/u;
/** The stops of other scripts, such as 。 and ।, end no abbreviation. */
const OTHER_STOP = /[。！？।؟۔][\p{Pe}\p{Pf}]{0,3}$/u;
const CAPITALISED = /^["'«»„“‘‹›(¿¡[]{0,3}[\p{Lu}\p{Lt}\p{Lo}]/u;
/** An initial, the end of an abbreviation such as "z.B." or an ordinal such as "3." */
const SHORT_FORM = /(?:^|[^\p{L}\p{N}])(?:\p{L}|\d{1,2}) ?\.$/u;
const BLANK_LINE = /(?:\r\n|\r(?!\n)|\n)[^\r\n]*[\r\n]|\u2029/;

function endsSentence(text: string, words: readonly Word[], index: number): boolean {
  const [word, next] = [words[index], words[index + 1]];
  if (BLANK_LINE.test(text.slice(word.end, next.start))) return true;
  if (OTHER_STOP.test(word.text)) return true;
  // In the benchmark a full stop is a word of its own.
  const ending = (word.text === "." && index > 0 ? `${words[index - 1].text} .` : word.text).normalize("NFC");
  return ENDS_IN_STOP.test(ending) && CAPITALISED.test(next.text) && !SHORT_FORM.test(ending);
}

function evenParts({ from, to }: Span): Span[] {
  const parts = Math.ceil((to - from) / MAX_SENTENCE_WORDS);
  const cut = (part: number): number => from + Math.round((part * (to - from)) / parts);
  return Array.from({ length: parts }, (_, part) => ({ from: cut(part), to: cut(part + 1) }));
}

/**
 * The words and sentences of a text. A sentence ends at a blank line or a stop such as `。`, or after `. ! ? :` when the next word is
 * capitalised (or in a script without capitals), unless the full stop follows a single letter or a number of one or two
 * digits. One of more than 100 words is cut into even parts.
 */
export function splitText(text: string): SplitText {
  const words = splitWords(text);
  const ends = [...words.keys()].filter((i) => i === words.length - 1 || endsSentence(text, words, i));
  return {
    words,
    sentences: ends.flatMap((end, i) => evenParts({ from: i === 0 ? 0 : ends[i - 1] + 1, to: end + 1 })),
  };
}

/** The sentences of a text, as spans of its words. `splitText` has the rules. */
export const splitSentences = (text: string): Span[] => splitText(text).sentences;

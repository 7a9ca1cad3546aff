import { chunk, modeFast } from "simple-statistics";
import { UserError } from "../../errors";
import { splitWords } from "../text/words";

/** Tags such as `de` or `pt-BR`, for the two documents. */
export interface Languages {
  a?: string;
  b?: string;
}

const NAMES = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
/** Enough to be sure, and quick. */
const SAMPLE_CHARACTERS = 1000;
/** One name or loanword can mislead the detector on a whole text, so stretches of this many words vote. */
const VOTING_WORDS = 12;
/** The words that each half of a text needs for a sure guess, and those that suffice. */
const [LEAST_HALF, MOST_HALF] = [3, 60];

/** The English name of a language tag such as `de` or `pt-BR`, if it is one. */
export function languageName(tag: string): string | undefined {
  return /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?$/i.test(tag) ? NAMES.of(tag) : undefined;
}

/** Such as `pt` for `pt-BR`, and empty for a language that is not known. */
export const baseLanguage = (tag = ""): string => tag.split("-")[0].toLowerCase();

export function requireLanguage(tag: string): string {
  if (!languageName(tag)) throw new UserError(`"${tag}" is no language. Give a tag such as de or pt-BR.`);
  return tag;
}

/** The language that most guesses name. A failed guess has no vote. */
export function commonestGuess(guesses: readonly (string | undefined)[]): string | undefined {
  const votes = guesses.flatMap((guess) => guess || []);
  return votes.length > 0 ? modeFast(votes) : undefined;
}

// Loaded on first use, since its profiles take a while to read.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const detector = (): typeof import("tinyld") => require("tinyld") as typeof import("tinyld");

type Words = readonly { text: string }[];

/** The likeliest language of some words, judged by a stretch from their middle. */
export function guessLanguage(words: Words): string | undefined {
  const text = words.map((word) => word.text).join(" ");
  const start = Math.max(0, (text.length - SAMPLE_CHARACTERS) / 2);
  const stretches = chunk(text.slice(start, start + SAMPLE_CHARACTERS).split(" "), VOTING_WORDS);
  return commonestGuess(stretches.map((stretch) => detector().detect(stretch.join(" "))));
}

/** The words that are no names, figures or code. */
export const ordinaryWords = (words: Words): string[] =>
  words
    .map(({ text }) => text)
    .filter((word) => /^[\p{Ll}\p{Lo}](?:[\p{Ll}\p{Lo}\p{M}-]|['’]\p{L}?)*\p{P}?$/u.test(word));

/** The language of some words, if both halves of their ordinary ones have the same. One word cannot mislead both. */
export function sureLanguage(words: Words): string | undefined {
  const ordinary = [...new Set(ordinaryWords(words))];
  const middle = ordinary.length >> 1;
  if (middle < LEAST_HALF) return undefined;
  const halves = [ordinary.slice(0, middle), ordinary.slice(middle)];
  const [first, second] = halves.map((half) => detector().detect(half.slice(0, MOST_HALF).join(" ")));
  return first && first === second ? first : undefined;
}

/** Whether the detector knows a language. It takes any other for one that it does know. */
export const isDetectable = (tag?: string): boolean =>
  detector().supportedLanguages.some((code) => detector().toISO2(code) === baseLanguage(tag));

/** So many texts, the longest, vote on the language of a folder. */
const VOTING_TEXTS = 15;

/** The language of two thirds of these texts, or more. Texts of mixed languages have none. */
export function commonLanguage(documents: readonly { text: string }[]): string | undefined {
  const longest = documents.toSorted((x, y) => y.text.length - x.text.length).slice(0, VOTING_TEXTS);
  const guesses = longest.flatMap(({ text }) => guessLanguage(splitWords(text)) ?? []);
  const commonest = commonestGuess(guesses);
  return 3 * guesses.filter((guess) => guess === commonest).length >= 2 * guesses.length ? commonest : undefined;
}

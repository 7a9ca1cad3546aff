/** The ways to spoil one side of a faithful translation. */
import { shuffled, type Random } from "../../../stats/random";
import { isPunctuation, wordsIn } from "../../findings/passage";
import type { Span } from "../../text/sentences";
import type { FaultLists, SwapKind } from "./fault-lists";

/** The side that is to be spoilt. */
export interface Target {
  words: readonly string[];
  /** For each word, its counterpart if the two are each other's best match. */
  counterparts: readonly (string | undefined)[];
  /** The rest of its document, from which to borrow words and phrases. */
  elsewhere: readonly string[];
  lists: FaultLists;
  random: Random;
}

/** `text` takes the place of the span. */
export interface Edit extends Span {
  text: string;
}

/** All the edits that make a fault of one kind. */
type Planter = (target: Target) => Edit[];

const LONGEST_SWAP = 3;
const LONGEST_PHRASE = 9;
/** Shorter words are mostly articles, prepositions and auxiliaries, which translators add and drop freely. */
const CONTENT_WORD = /^\p{L}{5,}$/u;

const pick = <T>(items: readonly T[], random: Random): T | undefined => items[Math.floor(random() * items.length)];
const isCapital = (word: string): boolean => /^\p{Lu}/u.test(word);
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** An edit for each word that `textFor` has a text for. */
const replacing = (
  words: readonly string[],
  textFor: (word: string, i: number) => string | false | undefined,
): Edit[] =>
  words.flatMap((word, from) => {
    const text = textFor(word, from);
    return typeof text === "string" ? { from, to: from + 1, text } : [];
  });

const swapping =
  (kind: SwapKind): Planter =>
  ({ words, lists, random }) =>
    words.flatMap((_, from) =>
      wordsIn({ from: from + 1, to: Math.min(from + LONGEST_SWAP, words.length) + 1 }).flatMap((to) => {
        const phrase = words.slice(from, to).join(" ");
        const exact = pick(lists.swaps[kind]?.get(phrase) ?? [], random);
        const opening = from === 0 ? pick(lists.swaps[kind]?.get(phrase.toLowerCase()) ?? [], random) : undefined;
        const text = exact ?? (opening && capitalised(opening));
        return text === undefined ? [] : { from, to, text };
      }),
    );

/** From a preposition or a conjunction to the next one, or to the end of the clause. */
function phrasesOf(words: readonly string[], { openers }: FaultLists): Span[] {
  return words.flatMap((word, from) => {
    if (!openers.includes(word.toLowerCase()) && words[from - 1] !== ",") return [];
    const phrases: Span[] = [];
    for (let to = from + 1; to <= Math.min(words.length, from + LONGEST_PHRASE); to++) {
      if (isPunctuation(words[to - 1])) break;
      const ends = to === words.length || /^[,.;:(]$/.test(words[to]) || openers.includes(words[to]);
      if (ends && words.slice(from, to).some((each) => CONTENT_WORD.test(each))) phrases.push({ from, to });
    }
    return phrases.filter((phrase) => phrase.to - from > 1);
  });
}

const sharedName: Planter = ({ words, counterparts, lists, random }) =>
  replacing(
    words,
    (word, i) => /^\p{Lu}\p{Ll}{2,}$/u.test(word) && counterparts[i] === word && pick(lists.names, random),
  );

const otherNumber: Planter = ({ words, counterparts, random }) =>
  replacing(
    words,
    (word, i) => /^\d+$/.test(word) && counterparts[i] === word && String(Number(word) + 1 + Math.floor(9 * random())),
  );

/** The same ending and case mostly make the same part of speech. */
const otherWord: Planter = ({ words, counterparts, elsewhere, random }) =>
  replacing(words, (word, i) => {
    if (!CONTENT_WORD.test(word) || !counterparts[i]) return false;
    const fits = (other: string): boolean =>
      other.endsWith(word.slice(-2)) && isCapital(other) === isCapital(word) && CONTENT_WORD.test(other);
    const isNew = (other: string): boolean => !words.some((each) => each.startsWith(other.slice(0, 4)));
    return pick(elsewhere.filter(fits).filter(isNew), random);
  });

const addedWord: Planter = ({ words, elsewhere, lists, random }) => {
  const borrowed = elsewhere.filter((word) => CONTENT_WORD.test(word) && !words.includes(word));
  return words.flatMap((word, from) => {
    const text = pick(random() < 2 / 3 ? lists.modifiers : borrowed, random);
    return text && from > 0 && CONTENT_WORD.test(word) && !words.includes(text) ? { from, to: from, text } : [];
  });
};

const addedPhrase: Planter = ({ words, elsewhere, lists, random }) => {
  const texts = phrasesOf(elsewhere, lists)
    .map(({ from, to }) => elsewhere.slice(from, to))
    .filter(
      (phrase) => !isCapital(phrase[0]) && !phrase.some((word) => CONTENT_WORD.test(word) && words.includes(word)),
    );
  return words.flatMap((word, from) => {
    const text = from > 1 && /^[,.]$/.test(word) ? pick(texts, random)?.join(" ") : undefined;
    return text ? { from, to: from, text } : [];
  });
};

const droppedWord: Planter = ({ words, counterparts }) =>
  replacing(
    words,
    (word, i) => words.length > 4 && [word, counterparts[i] ?? ""].every((x) => CONTENT_WORD.test(x)) && "",
  );

const droppedPhrase: Planter = ({ words, counterparts, lists }) =>
  phrasesOf(words, lists)
    .filter(({ from, to }) => 2 * (to - from) <= words.length)
    .filter(({ from, to }) => 2 * counterparts.slice(from, to).filter(Boolean).length >= to - from)
    .map((phrase) => ({ ...phrase, text: "" }));

/** Each kind with its weight. Those that few sentences allow weigh more, or they would hardly occur. */
const FAULTS = {
  antonym: [4, swapping("antonym")],
  negation: [3, swapping("negation")],
  modal: [8, swapping("modal")],
  limit: [5, swapping("limit")],
  unit: [2, swapping("unit")],
  name: [3, (target) => [...swapping("name")(target), ...sharedName(target)]],
  number: [0.5, otherNumber],
  "other word": [1.5, otherWord],
  "added word": [1.5, addedWord],
  "added phrase": [0.7, addedPhrase],
  "dropped word": [2.5, droppedWord],
  "dropped phrase": [2, droppedPhrase],
  synonym: [2, swapping("synonym")],
} satisfies Record<string, [number, Planter]>;

export type FaultKind = keyof typeof FAULTS;
export const FAULT_KINDS = Object.keys(FAULTS) as FaultKind[];

/** One fault that `allowed` accepts, of a kind drawn by weight from those that the words allow. */
export function drawFault(target: Target, allowed: (edit: Edit) => boolean): (Edit & { kind: FaultKind }) | undefined {
  // A weighted order, after Efraimidis and Spirakis.
  const keyed = FAULT_KINDS.map((kind) => ({ kind, key: target.random() ** (1 / FAULTS[kind][0]) }));
  for (const { kind } of keyed.sort((x, y) => y.key - x.key)) {
    const edit = shuffled(FAULTS[kind][1](target), target.random).find(allowed);
    if (edit) return { ...edit, kind };
  }
  return undefined;
}

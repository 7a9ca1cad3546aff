import { mean } from "simple-statistics";
import type { ScoredWord } from "../scores";
import { splitSentences } from "../sentences";
import { splitWords } from "../words";

/** The score from which a word is marked. It suits LaBSE's last layer, centred; other settings have other scales. */
export const DEFAULT_THRESHOLD = 0.5;

/** One document of a comparison, with the scores of its words. */
export interface ScoredDocument {
  name: string;
  text: string;
  words: readonly ScoredWord[];
}

export interface ViewOptions {
  threshold?: number;
  /** Which model and setting gave the scores. */
  method?: string;
}

/** The words of each line that has any, so that a view keeps the document's headings and paragraphs. */
export function scoredLines({ text, words }: ScoredDocument): ScoredWord[][] {
  const places = splitWords(text);
  if (places.length !== words.length) throw new RangeError("The scores do not belong to this text.");
  const lines: ScoredWord[][] = [];
  places.forEach(({ start }, i) => {
    if (i === 0 || /[\r\n\u2028\u2029]/.test(text.slice(places[i - 1].end, start))) lines.push([]);
    lines[lines.length - 1].push(words[i]);
  });
  return lines;
}

/** The sentences of a document in their order, each with its words' mean and highest score. */
export function scoredSentences({
  text,
  words,
}: Omit<ScoredDocument, "name">): { words: ScoredWord[]; sentence: string; mean: number; highest: number }[] {
  return splitSentences(text).map(({ from, to }) => {
    const own = words.slice(from, to);
    const scores = own.map(({ score }) => score);
    const sentence = own.map(({ word }) => word).join(" ");
    return { words: own, sentence, mean: mean(scores), highest: Math.max(...scores) };
  });
}

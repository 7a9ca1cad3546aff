/** How the words of a comparison fall into paragraphs and rows. */
import { joinWords, UNSPACED } from "../documents/unspaced";
import { passagesOf, spanSize } from "../findings/passage";
import type { TextComparison } from "../method/comparison";
import { SIDES } from "../text/pairs";
import type { Word } from "../text/words";
import type { Row } from "./browser/data";

const LINE_BREAK = /\r\n|[\r\n\u2028]/g;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/gu;
/** From a letter or digit to the last one before a Latin letter. */
const NOT_LATIN = /(?!\p{sc=Latin})[\p{L}\p{N}](?:\P{sc=Latin}*(?!\p{sc=Latin})[\p{L}\p{N}\p{M}])?/gu;

/** The numbers of the words that start a line, but for a line that only goes on with a wrapped sentence. */
export function paragraphStarts(text: string, words: readonly Word[]): number[] {
  return [...words.keys()].filter((i) => {
    if (i === 0) return true;
    const space = text.slice(words[i - 1].end, words[i].start);
    if (space === " ") return false;
    const breaks = space.includes("\u2029") ? 2 : (space.match(LINE_BREAK)?.length ?? 0);
    return breaks > 1 || (breaks === 1 && !/^\p{Ll}+(?![\p{L})])/u.test(words[i].text));
  });
}

/** 1 for each word after which a space was put only for the model's sake. */
export function joinedWords(text: string, words: readonly Word[]): number[] | undefined {
  if (!new RegExp(`[${UNSPACED}]`, "u").test(text)) return undefined;
  return words.map((_, i) => (joinWords(words.slice(i, i + 2)).includes(" ") ? 0 : 1));
}

/** By most of the letters. The browser's own guess goes by the first, which may be that of a Latin name. */
export function directionOf(text: string): "ltr" | "rtl" {
  const against = text.match(RIGHT_TO_LEFT)?.length ?? 0;
  return against > 0 && 2 * against > (text.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
}

/** Makes each right-to-left phrase of an English note a unit, so that its numbers and words keep their order. */
export function isolatePhrases(note: string): string {
  return note.replace(NOT_LATIN, (phrase) => (directionOf(phrase) === "rtl" ? `\u2067${phrase}\u2069` : phrase));
}

/** A row for each group of sentences. Omitted sentences that follow each other share a row, and so one gap. */
export function rowsOf(comparison: TextComparison): Row[] {
  const { a, b, groups } = comparison;
  if (!groups) return [{ a: { from: 0, to: a.words.length }, b: { from: 0, to: b.words.length } }];
  const rows: Row[] = [];
  passagesOf(comparison).forEach((row, i) => {
    const last = rows.at(-1);
    const lacking = SIDES.find((side) => spanSize(row[side]) === 0);
    const having = lacking === "a" ? "b" : "a";
    if (last && lacking && spanSize(last[lacking]) === 0 && last[having].to === row[having].from)
      last[having].to = row[having].to;
    else rows.push({ ...row, moved: groups[i].moved || undefined });
  });
  return rows;
}

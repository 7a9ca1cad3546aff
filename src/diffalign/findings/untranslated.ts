/** Text in the wrong language, which a multilingual model takes for a perfect translation. */
import { sum } from "simple-statistics";
import { baseLanguage, isDetectable, languageName, ordinaryWords, sureLanguage } from "../documents/language";
import type { ComparedSide } from "../method/comparison";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { bySide, covering, findingIn, MOST, realWords, spanSize, textOf, WHOLE_PAGE, wordsIn } from "./passage";
import type { Aligned, Found, Passage } from "./passage";

/** Shorter passages are names, addresses and titles, which stay as they are. */
const LEAST_WORDS = 8;
const LEAST_ORDINARY_WORDS = 5;
const UNTRANSLATED_GRAVITY = 0.75;

/** Sentences in the wrong language: a copy of the other side's, or in `language`. */
interface Stray {
  passage: Passage;
  spans: Passage;
  side: Side;
  language?: string;
}

/** Running text: few of its words are names, figures or code. */
function isProse(side: ComparedSide, span: Span): boolean {
  const { length } = realWords(side, span);
  return length >= LEAST_WORDS && ordinaryWords(side.words.slice(span.from, span.to)).length > length / 2;
}

const languageOf = ({ words }: ComparedSide, { from, to }: Span): string | undefined =>
  sureLanguage(words.slice(from, to));

/** Returns a function that gives the sentences of a passage on one side. */
function sentencesOf({ sentences }: ComparedSide): (span: Span) => Span[] {
  const starting = new Map(sentences.map((sentence) => [sentence.from, sentence]));
  return (span) => wordsIn(span).flatMap((word) => starting.get(word) ?? []);
}

function copies({ comparison, passages }: Aligned): Stray[] {
  const sentencesIn = bothSides((side) => sentencesOf(comparison[side]));
  return passages.flatMap((passage) => {
    const others = new Map(sentencesIn.b(passage.b).map((b) => [textOf(comparison.b, b), b]));
    return sentencesIn.a(passage.a).flatMap((a) => {
      const b = others.get(textOf(comparison.a, a));
      return b ? { passage, spans: { a, b }, side: "b" as const } : [];
    });
  });
}

/** The sentences of one side that are surely in another language than they should be. */
function foreign({ comparison, passages, expected, named }: Aligned, side: Side, copied: readonly Stray[]): Stray[] {
  const [own, wanted] = [comparison[side], baseLanguage(expected[side])];
  if (!isDetectable(wanted)) return [];
  const [sentencesIn, isCopy] = [sentencesOf(own), new Set(copied.map(({ spans }) => spans[side].from))];
  const judged = passages.flatMap((passage) =>
    sentencesIn(passage[side]).flatMap((span) => {
      const language = !isCopy.has(span.from) && isProse(own, span) && languageOf(own, span);
      return language ? { passage, spans: bySide(side, span, passage[otherSide(side)]), side, language } : [];
    }),
  );
  const strays = judged.filter(({ language }) => language !== wanted);
  // Guesses scatter on a language that the detector does not know, such as Romansh.
  const scattered =
    !named[side] && new Set(strays.map(({ language }) => language)).size > 1 && 3 * strays.length > judged.length;
  return scattered ? [] : strays;
}

function joined(strays: readonly Stray[]): Stray[] {
  const runs: Stray[] = [];
  for (const stray of strays) {
    const [last, { side, language }] = [runs.at(-1), stray];
    const follows = last?.side === side && last.language === language && last.spans[side].to === stray.spans[side].from;
    if (!follows) runs.push({ ...stray });
    else
      for (const part of ["passage", "spans"] as const)
        last[part] = bothSides((each) => covering([last[part][each], stray[part][each]]));
  }
  return runs;
}

/** Sentences or a whole page that were copied and not translated, or that are in a third language. */
export function untranslatedFindings(aligned: Aligned): Found[] {
  const { comparison, expected, named } = aligned;
  const wanted = bothSides((side) => baseLanguage(expected[side]));
  if (wanted.a === wanted.b && named.a && named.b) return [];
  const page = bothSides((side) => ({ from: 0, to: comparison[side].words.length }));
  const wholePage = (note: string): Found[] => [findingIn(comparison, page, page, WHOLE_PAGE, note)];

  const copied = copies(aligned);
  const isCopy = SIDES.every((side) => sum(copied.map(({ spans }) => spanSize(spans[side]))) >= MOST * page[side].to);
  if (isCopy && ordinaryWords(comparison.b.words).length >= LEAST_ORDINARY_WORDS && page.b.to >= LEAST_WORDS)
    return wholePage("the page is a copy, and not translated");

  const strays: Stray[] = [];
  for (const side of SIDES) {
    const own = foreign(aligned, side, copied);
    const language = own.length > 0 ? languageOf(comparison[side], page[side]) : undefined;
    if (language && language !== wanted[side] && sum(own.map(({ spans }) => spanSize(spans[side]))) > page[side].to / 3)
      return wholePage(`the page is in ${languageName(language)}, not in ${languageName(wanted[side])}`);
    strays.push(...own);
  }
  // Both sides may quote a third language.
  const untranslated = copied.filter(
    ({ spans: { a } }) =>
      wanted.a !== wanted.b &&
      isProse(comparison.a, a) &&
      /\p{Sentence_Terminal}$/u.test(textOf(comparison.a, a)) &&
      [undefined, wanted.a, wanted.b].includes(
        SIDES.every((side) => isDetectable(wanted[side])) ? languageOf(comparison.a, a) : undefined,
      ),
  );
  return joined([...untranslated, ...strays]).map(({ passage, spans, side, language }) => {
    const fault = language
      ? `in ${languageName(language)}, not in ${languageName(wanted[side])}`
      : "that are the same in both";
    return findingIn(
      comparison,
      passage,
      spans,
      UNTRANSLATED_GRAVITY,
      `${realWords(comparison[side], spans[side]).length} words ${fault}`,
    );
  });
}

/** Knows an accepted finding again on a page that has been edited. */
import { joinWords } from "../documents/unspaced";
import type { ComparedSide } from "../method/comparison";
import { otherSide, SIDES } from "../text/pairs";
import type { Span } from "../text/sentences";
import type { AcceptedFinding, Quote } from "./baseline-file";
import { holds, overlap, spanSize, type FindingSide } from "./passage";

/** The share of their other words that two sentences have in common, from which one is an edit of the other. */
const SAME_SENTENCE = 0.5;

/** A finding of today, with the number of the first word of its sentences in either document. */
export type Quoted = AcceptedFinding & { start: string };

/** The sentences that hold a finding's words or its gap. Their neighbours are aligned with them on some days only. */
export function sentencesAround({ sentences }: ComparedSide, side: FindingSide): Span[] {
  if (spanSize(side) > 0) return sentences.filter((sentence) => overlap(sentence, side));
  if (spanSize(side.context) === 0) return [];
  return sentences.filter((sentence) => holds(sentence, Math.max(side.from - 1, side.context.from)));
}

export function quoteOf(text: ComparedSide, side: FindingSide): Omit<Quote, "file"> {
  const around = sentencesAround(text, side);
  const part = (from: number, to: number): string => joinWords(text.words.slice(from, to)).normalize();
  return {
    before: part(around.at(0)?.from ?? side.from, side.from),
    words: around.map(({ from, to }) => part(Math.max(from, side.from), Math.min(to, side.to))).join("\n"),
    after: part(side.to, around.at(-1)?.to ?? side.to),
  };
}

const unspaced = (text: string): string => text.replace(/\s/g, "");
const wholeOf = ({ before, words, after }: Quote): string => unspaced(before + words + after);
const spanOf = ({ before, words }: Quote): Span => ({
  from: unspaced(before).length,
  to: unspaced(before + words).length,
});

const sameSentences = (x: AcceptedFinding, y: AcceptedFinding): boolean =>
  SIDES.every((side) => wholeOf(x[side]) === wholeOf(y[side]));
const sameWords = (x: AcceptedFinding, y: AcceptedFinding): boolean =>
  x.kind === y.kind && SIDES.every((side) => x[side].words === y[side].words);

/** How much of the words around them two findings share, from 0 to 1. */
function likeness(x: AcceptedFinding, y: AcceptedFinding): number {
  const [own, other] = [x, y].map(
    (finding) => new Set(SIDES.flatMap((side) => `${finding[side].before} ${finding[side].after}`.match(/\S+/g) ?? [])),
  );
  return own.size + other.size === 0
    ? 1
    : (2 * [...own].filter((word) => other.has(word)).length) / (own.size + other.size);
}

/** The sentences of a finding that are omitted or untranslated as a whole, each with its side. */
function loneSentences(finding: AcceptedFinding): string[] {
  const copied = finding.kind === "untranslated";
  return SIDES.flatMap((side) => {
    const { before, words, after } = finding[side];
    const isLone = !before && !after && (copied || !finding[otherSide(side)].words);
    return isLone ? words.split("\n").map((line) => [side, copied, line].join()) : [];
  });
}

/** Lone sentences are accepted one by one, since an edit between them parts or joins their findings. */
function matchLone(found: readonly Quoted[], accepted: readonly AcceptedFinding[]): Set<AcceptedFinding> {
  const matched = new Set<AcceptedFinding>();
  let left = accepted.flatMap((entry) => loneSentences(entry).map((sentence) => ({ sentence, entry })));
  for (const finding of found) {
    const rest = [...left];
    const taken = loneSentences(finding).map((sentence) => {
      const place = rest.findIndex((other) => other.sentence === sentence);
      return place < 0 ? undefined : rest.splice(place, 1)[0].entry;
    });
    if (taken.length === 0 || taken.includes(undefined)) continue;
    for (const entry of [finding, ...taken]) matched.add(entry!);
    left = rest;
  }
  return matched;
}

/**
 * Those of a page's findings that were accepted, together with the entries that stand for them. An entry stands for one
 * place of the page, so a second copy is new. It is the same finding
 * - with the same words, in the same sentences or an edit of them;
 * - with some of the same words in unchanged sentences, since every score moves a little with the rest of the page;
 * - if all its sentences were accepted as omitted or untranslated.
 */
export function matchFindings(found: readonly Quoted[], accepted: readonly AcceptedFinding[]): Set<AcceptedFinding> {
  const matched = matchLone(found, accepted);
  const startOf = new Map<AcceptedFinding, string>();
  /** The closest go first. A closeness of 0 is no match. */
  function match(closeness: (finding: Quoted, entry: AcceptedFinding) => number, { shared = false } = {}): void {
    const candidates = found
      .filter((finding) => !matched.has(finding))
      .flatMap((finding) =>
        accepted.flatMap((entry) => {
          const close = matched.has(entry) && !shared ? 0 : closeness(finding, entry);
          return close > 0 ? { finding, entry, close } : [];
        }),
      );
    for (const { finding, entry } of candidates.sort((x, y) => y.close - x.close)) {
      const isFree = !matched.has(entry) || (shared && startOf.get(entry) === finding.start);
      if (matched.has(finding) || !isFree) continue;
      matched.add(finding).add(entry);
      startOf.set(entry, finding.start);
    }
  }
  const overlapping = (x: AcceptedFinding, y: AcceptedFinding): boolean =>
    SIDES.some((side) => overlap(spanOf(x[side]), spanOf(y[side])));
  match((x, y) => Number(sameWords(x, y) && sameSentences(x, y) && overlapping(x, y)));
  match((x, y) => Number(sameSentences(x, y) && overlapping(x, y)), { shared: true });
  match((x, y) => (sameWords(x, y) && x.note === y.note && likeness(x, y) >= SAME_SENTENCE ? likeness(x, y) : 0));
  return matched;
}

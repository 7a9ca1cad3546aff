/** Compares two files or the pages of a site, and places each finding in its texts. */
import type { Encoder } from "../../model/encoding";
import type { Languages } from "../documents/language";
import { joinWords } from "../documents/unspaced";
import type { Page, Versions } from "../documents/versions";
import { compareDocuments } from "../method/compare";
import type { TextComparison } from "../method/comparison";
import { methodOf, type MethodOptions } from "../method/method";
import { bothSides, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import type { Word } from "../text/words";
import { findingsOf, languagesIn, type Finding, type FindingOptions } from "./findings";
import { spanSize, type FindingSide } from "./passage";

/** How many words of a long passage are shown at its beginning and end, and around those that differ. */
const SHOWN_WORDS = 20;
/** How many words on either hand show the place where sentences are missing. */
const PLACE_WORDS = 6;

interface PlacedSide extends FindingSide {
  /** From 1. Headings, list items and table rows count as paragraphs. */
  paragraph: number;
  /** The passage, shortened, with what differs in [[double brackets]]. */
  excerpt: string;
}

export interface ComparedPage extends Page {
  comparison: TextComparison;
  /** By which its numbers and dates were read. */
  languages: Languages;
  /** The gravest first. The plain method has none. */
  findings?: (Finding & Record<Side, PlacedSide>)[];
  /** The time that comparing this page took. */
  seconds: number;
}

export interface ComparedVersions extends Versions {
  pages: ComparedPage[];
  /** Names the model and the method. */
  method: string;
  /** The one that was asked for, if any. Each comparison has its method's own. */
  threshold?: number;
}

export interface VersionsOptions extends MethodOptions, Pick<FindingOptions, "threshold"> {
  /** Leaves out the findings that weigh less. */
  minGravity?: number;
}

function excerptOf(words: readonly Word[], side: FindingSide): string {
  const { from, to, context } = side;
  const part = (span: Span, head: number, tail: number): string => {
    const all = words.slice(Math.max(0, span.from), span.to);
    if (all.length <= head + tail) return joinWords(all);
    return `${joinWords(all.slice(0, head))} … ${joinWords(all.slice(all.length - tail))}`.trim();
  };
  const differing = `[[${spanSize(side) > 0 ? part(side, SHOWN_WORDS, SHOWN_WORDS) : "missing"}]]`;
  const [around, shown] = spanSize(context) > 0 ? [context, SHOWN_WORDS] : [{ from: 0, to: words.length }, PLACE_WORDS];
  return [part({ from: around.from, to: from }, 0, shown), differing, part({ from: to, to: around.to }, shown, 0)]
    .filter(Boolean)
    .join(" ");
}

/** Returns a function that adds to a finding's side its place in the text, in which a blank line ends a paragraph. */
function placerIn(text: string, words: readonly Word[]): (side: FindingSide) => PlacedSide {
  let count = 0;
  const paragraphs = words.map(({ start }, i) =>
    i === 0 || /\n\s*\n/.test(text.slice(words[i - 1].end, start)) ? ++count : count,
  );
  return (side) => {
    // A gap belongs to the word before it, unless it opens its sentence.
    const before = spanSize(side) === 0 && (spanSize(side.context) === 0 || side.from > side.context.from);
    return { ...side, paragraph: paragraphs[side.from - Number(before)] ?? 1, excerpt: excerptOf(words, side) };
  };
}

/** Compares each page that `readVersions` has read, and keeps their order. For a site, progress counts pages. */
export async function compareVersions(
  encoder: Encoder,
  versions: Versions,
  options: VersionsOptions = {},
): Promise<ComparedVersions> {
  const { site, given } = versions;
  const { threshold, minGravity = 0, onProgress } = options;
  const method = methodOf(encoder, options).name;
  const pages: ComparedPage[] = [];
  for (const page of versions.pages) {
    const start = performance.now();
    const comparing = { ...options, onProgress: site ? undefined : onProgress };
    const comparison = await compareDocuments(encoder, page.a.text, page.b.text, comparing);
    const placed = bothSides((side) => placerIn(page[side].text, comparison[side].words));
    const finding = { threshold, languages: given, usual: versions.languages };
    const findings = findingsOf(comparison, finding)
      .filter(({ gravity }) => gravity >= minGravity)
      .map((found) => ({ ...found, a: placed.a(found.a), b: placed.b(found.b) }));
    const seconds = (performance.now() - start) / 1000;
    pages.push({
      ...page,
      comparison,
      languages: languagesIn(comparison, finding),
      findings: comparison.groups && findings,
      seconds,
    });
    if (site) onProgress?.({ task: "Pages", done: pages.length, total: versions.pages.length });
  }
  return { ...versions, pages, method, threshold };
}

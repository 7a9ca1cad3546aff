/** Compares two files or the pages of a site, and places each finding in its texts. */
import { sum } from "simple-statistics";
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import type { Languages } from "../documents/language";
import { placeAt, type Place } from "../documents/source";
import { joinWords } from "../documents/unspaced";
import type { Page, Versions } from "../documents/versions";
import type { ComparisonCache, TimedComparison } from "../method/cache";
import { compareDocuments } from "../method/compare";
import type { MethodOptions } from "../method/method";
import { bothSides, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import type { Word } from "../text/words";
import { findingsOf, languagesIn, type Finding, type FindingOptions } from "./findings";
import { kindOf } from "./kinds";
import { spanSize, type FindingSide } from "./passage";

/** How many words of a long passage are shown at its beginning and end, and around those that differ. */
const SHOWN_WORDS = 20;
/** How many words on either hand show the place where sentences are missing. */
const PLACE_WORDS = 6;

interface PlacedSide extends FindingSide {
  file: string;
  /** Where an editor finds it: a line, or a paragraph or note of Word, or a page. A file without text has none. */
  place?: Place;
  /** From 1. Headings, list items and table rows count as paragraphs. */
  paragraph: number;
  /** The passage, shortened, with what differs in [[double brackets]]. */
  excerpt: string;
}

export interface ComparedPage extends Page, TimedComparison {
  /** By which its numbers and dates were read. */
  languages: Languages;
  /** The most severe first. The plain method has none. */
  findings?: (Finding & Record<Side, PlacedSide>)[];
  /** Those under `minGravity`, which a baseline must not take for mended. */
  lighter?: Finding[];
}

export interface ComparedVersions extends Versions {
  pages: ComparedPage[];
  /** Names the model and the method. */
  method: string;
  /** The one that was asked for, if any. Each comparison has its method's own. */
  threshold?: number;
  /** How many of the pages came from a cache. */
  cached: number;
  /** After a baseline: how many findings and pages it has taken out, and how many of its entries no longer occur. */
  baseline?: { accepted: number; gone: number };
}

export interface VersionsOptions extends MethodOptions, Pick<FindingOptions, "threshold"> {
  /** Leaves out the findings that weigh less. */
  minGravity?: number;
}

export function excerptOf(words: readonly Word[], side: FindingSide, most: number = SHOWN_WORDS): string {
  const { from, to, context } = side;
  const part = (span: Span, head: number, tail: number): string => {
    const all = words.slice(Math.max(0, span.from), span.to);
    if (all.length <= head + tail) return joinWords(all);
    return `${joinWords(all.slice(0, head))} … ${joinWords(all.slice(all.length - tail))}`.trim();
  };
  const differing = `[[${spanSize(side) > 0 ? part(side, most, most) : "missing"}]]`;
  const [around, shown] = spanSize(context) > 0 ? [context, most] : [{ from: 0, to: words.length }, PLACE_WORDS];
  return [part({ from: around.from, to: from }, 0, shown), differing, part({ from: to, to: around.to }, shown, 0)]
    .filter(Boolean)
    .join(" ");
}

/** Returns a function that adds to a finding's side its place in the text, in which a blank line ends a paragraph. */
function placerIn({ name, text, places = [] }: Page[Side], words: readonly Word[]): (side: FindingSide) => PlacedSide {
  let count = 0;
  const paragraphs = words.map(({ start }, i) =>
    i === 0 || /\n\s*\n/.test(text.slice(words[i - 1].end, start)) ? ++count : count,
  );
  return (side) => {
    // A gap belongs to the word before it, unless it opens its sentence.
    const before = spanSize(side) === 0 && (spanSize(side.context) === 0 || side.from > side.context.from);
    const word = Math.max(0, side.from - Number(before));
    const place = placeAt({ places }, words[word]?.start ?? 0);
    return { ...side, file: name, place, paragraph: paragraphs[word] ?? 1, excerpt: excerptOf(words, side) };
  };
}

/** A finding's note for a reader who knows the two files by name. */
export const noteOf = ({ a, b, comparison }: ComparedPage, finding: Finding): string =>
  kindOf(finding).namedNote?.(comparison, finding, { a: a.name, b: b.name }) ?? finding.note;

function withFindings(
  versions: Versions,
  page: Page,
  timed: TimedComparison,
  options: VersionsOptions,
  cache?: ComparisonCache,
): ComparedPage {
  const [{ comparison }, { threshold, minGravity = 0 }] = [timed, options];
  const { given, languages: usual } = page.version ?? versions;
  const finding = { threshold, languages: given, usual };
  const find = (): [Finding[], Languages] => [findingsOf(comparison, finding), languagesIn(comparison, finding)];
  const [all, languages] = cache?.once([page.a.text, page.b.text, finding], find) ?? find();
  const placed = bothSides((side) => placerIn(page[side], comparison[side].words));
  const findings = all
    .filter(({ gravity }) => gravity >= minGravity)
    .map((found) => ({ ...found, a: placed.a(found.a), b: placed.b(found.b) }));
  const lighter = all.filter(({ gravity }) => gravity < minGravity);
  return { ...page, ...timed, languages, findings: comparison.groups && findings, lighter };
}

/** Runs `work` with an encoder, and perhaps with its own way to show progress. `characters` are to be compared. */
export type WithEncoder = (
  work: (encoder: Encoder, onProgress?: OnProgress) => Promise<void>,
  characters: number,
) => Promise<void>;

/** As `compareVersions`, but an encoder is asked for only if the cache lacks a page. */
export async function compareUncached(
  withEncoder: WithEncoder,
  versions: Versions,
  options: VersionsOptions,
  cache?: ComparisonCache,
): Promise<ComparedVersions> {
  const timed = versions.pages.map(({ a, b }) => cache?.read(a.text, b.text));
  const open = [...timed.keys()].filter((i) => !timed[i]);
  const characters = sum(open.map((i) => versions.pages[i].a.text.length + versions.pages[i].b.text.length));
  if (open.length > 0)
    await withEncoder(async (encoder, onProgress) => {
      await cache?.prepare(encoder);
      const comparing = { ...options, onProgress: versions.site ? undefined : onProgress };
      for (const [done, i] of open.entries()) {
        const [{ a, b }, start] = [versions.pages[i], performance.now()];
        const comparison = await compareDocuments(encoder, a.text, b.text, comparing);
        timed[i] = { comparison, seconds: (performance.now() - start) / 1000 };
        cache?.write(a.text, b.text, timed[i]);
        if (versions.site) onProgress?.({ task: "Pages", done: done + 1, total: open.length });
      }
    }, characters);
  const pages = versions.pages.map((page, i) => withFindings(versions, page, timed[i]!, options, cache));
  const [method, cached] = [pages.at(0)?.comparison.method ?? "", pages.length - open.length];
  return { ...versions, pages, method, threshold: options.threshold, cached };
}

/** Compares each page that `readVersions` has read, and keeps their order. For a site, progress counts pages. */
export function compareVersions(
  encoder: Encoder,
  versions: Versions,
  options: VersionsOptions = {},
): Promise<ComparedVersions> {
  return compareUncached((work) => work(encoder, options.onProgress), versions, options);
}

import { sum } from "simple-statistics";
import { guessLanguage, requireLanguage, sureLanguage, type Languages } from "../documents/language";
import type { TextComparison } from "../method/comparison";
import { bothSides } from "../text/pairs";
import { FINDING_KINDS, kindOf, type FindingKind } from "./kinds";
import { meaningFindings } from "./meaning";
import { compareLiterals } from "./literals";
import { compareNumbers } from "./numbers";
import { isAligned, passagesOf, WHOLE_PAGE, type Aligned, type Found } from "./passage";

export interface Finding extends Found {
  kind: FindingKind;
}

export interface FindingOptions {
  /** The score from which a word counts as different. By default the comparison's own. */
  threshold?: number;
  /** Language tags such as `de` or `pt-BR`, which say how numbers and dates are written. Left out, they are guessed. */
  languages?: Languages;
  /** The languages of the site that the documents belong to. A page in another one is not translated. */
  usual?: Languages;
}

/** The languages by which two documents are read: as named, or else each one's own. A short page has its site's. */
export function languagesIn(comparison: TextComparison, { languages = {}, usual = {} }: FindingOptions): Languages {
  return bothSides((side) => {
    const [{ words }, named] = [comparison[side], languages[side]];
    if (named) return requireLanguage(named);
    return (usual[side] && (sureLanguage(words) ?? usual[side])) ?? guessLanguage(words);
  });
}

/**
 * The passages in which two documents disagree, the most severe first, and in reading order among equals. A moved passage
 * is none. A comparison by the plain method aligns no sentences, and has no findings.
 */
export function findingsOf(comparison: TextComparison, options: FindingOptions = {}): Finding[] {
  if (!comparison.groups) return [];
  const { threshold = comparison.threshold, languages: named = {}, usual = {} } = options;
  const languages = languagesIn(comparison, options);
  const expected = bothSides((side) => named[side] ?? usual[side] ?? languages[side]);
  const aligned: Aligned = { comparison, passages: passagesOf(comparison), threshold, languages, expected, named };
  const [numbers, literals] = [compareNumbers(aligned), compareLiterals(aligned)];
  const meaning = meaningFindings(aligned, {
    explained: [...numbers.found.filter(isAligned), ...literals.found],
    agreeing: [...numbers.agreeing, ...literals.agreeing],
  });
  const clues = { ...aligned, numbers: numbers.found, literals: literals.found, meaning };
  const subtlety = (finding: Finding): number => (kindOf(finding).subtle ? 1 : 0);
  return FINDING_KINDS.flatMap(({ name, detect }) =>
    detect(clues).map(({ gravity, a, b, note }) => ({ kind: name, gravity, a, b, note })),
  ).sort((x, y) => y.gravity - x.gravity || x.a.from - y.a.from || x.b.from - y.b.from || subtlety(y) - subtlety(x));
}

type Weighed = readonly Pick<Finding, "gravity">[] | undefined;

export const summedGravity = (findings: Weighed = []): number =>
  Number(sum(findings.map(({ gravity }) => gravity)).toFixed(3));

/** Orders pages by their findings: first those that are missing or not translated as a whole, then by summed gravity. */
export function worseFirst(x: Weighed = [], y: Weighed = []): number {
  const [wholeX, wholeY] = [x, y].map((findings) => Number(findings.some(({ gravity }) => gravity === WHOLE_PAGE)));
  return wholeY - wholeX || summedGravity(y) - summedGravity(x);
}

/** What a dashboard carries, as JSON, and how its words are counted. This folder runs in the browser, without Node. */
import type { Estimate } from "../../../stats/bootstrap";
import type { FindingKind } from "../../findings/kinds";
import type { Passage } from "../../findings/passage";
import { SIDES, type Side } from "../../text/pairs";

export interface ShownText {
  name: string;
  language?: string;
  direction: "ltr" | "rtl";
  words: string[];
  /** The numbers of the words that start a paragraph, and of those that start a sentence. */
  paragraphs: number[];
  sentences: number[];
  /** 1 for a word with no space after it, as in Chinese. Left out for a text in no such script. */
  joined?: number[];
  /** In steps of the scale. `unfloored` is left out where it is the same. */
  scores: number[];
  unfloored?: number[];
  /** Left out where no word has one. */
  matches?: number[];
  gold?: number[];
}

/** Words that stand side by side. */
export interface Row extends Passage {
  moved?: boolean;
}

export interface ShownFinding extends Passage {
  kind: FindingKind;
  note: string;
  /** Where it is in each file, such as "line 12". */
  places: Record<Side, string | undefined>;
}

export interface ShownPair extends Record<Side, ShownText> {
  /** No two pairs share it. */
  name: string;
  /** Without an alignment, the one row holds both whole texts. */
  aligned: boolean;
  rows: Row[];
  findings?: ShownFinding[];
  /** Of scores and gold labels, where it is defined. */
  spearman?: number;
  seconds?: number;
}

/**
 * Scores travel as whole numbers of steps, a step being 10 to the power of minus `digits`. They are rounded down, so
 * a word reaches a threshold of whole steps exactly if its true score does.
 */
export interface ScoreScale {
  digits: number;
  low: number;
  high: number;
}

export interface ShownSweep {
  /** Names the model and the origin. */
  source: string;
  settings: { layer: number; center: boolean; correlations: Record<string, Estimate> }[];
  /** The best setting and its score, in words. */
  summary: string;
  notes: string[];
}

/** The seconds that comparing all pairs took, those for loading the model, and the device it ran on. */
export interface Runtime {
  seconds: number;
  loadSeconds?: number;
  device?: string;
}

export interface Shown {
  title: string;
  method: string;
  notes: readonly string[];
  /** The label of each kind of finding. The table of kinds would bring its detectors into the page. */
  labels: Record<string, string>;
  scale: ScoreScale;
  threshold: number;
  /** Worst first. */
  pairs: ShownPair[];
  /** Goes with every figure against gold labels, if the method may have been fitted on them. */
  caveat?: { label: string; reason: string };
  /** The benchmark's metric, by language and as `macro`. */
  score?: Record<string, Estimate>;
  runtime?: Runtime;
  sweep?: ShownSweep;
}

export interface Payload {
  shown: Shown;
  styles: string;
  /** The dashboard is the whole page, and so owns its address. */
  whole: boolean;
}

/** Counts of words, on both sides. */
export interface Tally {
  words: number;
  marked: number;
  /** Those with a gold label. The rest of the counts are of these alone. */
  rated: number;
  ratedMarked: number;
  /** Those whose gold label is above 0. */
  different: number;
  /** Both marked and different. */
  found: number;
}

export function countMarks(pairs: readonly ShownPair[], threshold: number): Tally {
  const sum: Tally = { words: 0, marked: 0, rated: 0, ratedMarked: 0, different: 0, found: 0 };
  for (const { scores, gold } of pairs.flatMap((pair) => SIDES.map((side) => pair[side]))) {
    sum.words += scores.length;
    for (let word = 0; word < scores.length; word++) {
      const marked = scores[word] >= threshold ? 1 : 0;
      sum.marked += marked;
      if (!gold || gold[word] < 0) continue;
      sum.rated++;
      sum.ratedMarked += marked;
      if (gold[word] === 0) continue;
      sum.different++;
      sum.found += marked;
    }
  }
  return sum;
}

/** Undefined where there is no whole. */
export const share = (part: number, whole: number): number | undefined => (whole > 0 ? part / whole : undefined);
export const precision = ({ found, ratedMarked }: Tally): number | undefined => share(found, ratedMarked);
export const recall = ({ found, different }: Tally): number | undefined => share(found, different);

import { sum } from "simple-statistics";
import type { BenchmarkScore } from "../benchmark/metric";
import type { Provenance } from "../benchmark/provenance";
import type { Place } from "../documents/source";
import type { Sweep } from "../experiments/sweep/stored";
import type { Finding } from "../findings/findings";
import type { FindingSide } from "../findings/passage";
import type { ComparedVersions } from "../findings/versions";
import type { TextComparison, PairScores } from "../method/comparison";
import { bothSides, type Side } from "../text/pairs";
import type { Runtime } from "./browser/data";

export interface DashboardDocument {
  name: string;
  /** The text that was compared. Its line breaks give the paragraphs. */
  text: string;
  /** A tag such as `de`, for screen readers and for the list's filter. */
  language?: string;
}

export interface DashboardPair {
  /** Names the pair in the list and in the address, such as a page's path. By default, the names of its documents. */
  name?: string;
  a: DashboardDocument;
  b: DashboardDocument;
  comparison: TextComparison;
  /** From `findingsOf`, the most severe first. */
  findings?: readonly (Finding & Record<Side, FindingSide & { place?: Place }>)[];
  /** One label for each word, from 0 to 1, or -1 for a word that was not rated. */
  gold?: PairScores;
  /** The time that comparing this pair took. */
  seconds?: number;
}

export interface Dashboard {
  /** In any order: the list starts with the worst. */
  pairs: readonly DashboardPair[];
  title?: string;
  /** Names the model and the method. By default, the comparisons' `method`. */
  method?: string;
  /** Where the slider starts. By default, the first comparison's `threshold`. */
  threshold?: number;
  runtime?: Runtime;
  /** The benchmark's metric on these pairs, from `scoreBenchmark`. */
  score?: Pick<BenchmarkScore, "correlations" | "notes">;
  /**
   * From `readProvenance`, or `{ fittedPages: 0, tunedPages: 0 }` for labels that the method never saw. Above 0, figures
   * against gold labels are marked in-sample. Left out, they are marked possibly in-sample.
   */
  provenance?: Pick<Provenance, "fittedPages" | "tunedPages">;
  sweep?: Sweep;
  /** Shown under the title, such as the pages that have no counterpart. */
  notes?: readonly string[];
}

/** The dashboard of two files or a site, from `compareVersions`. What is in `runtime` is shown with the time taken. */
export function versionsDashboard(
  { pages, leftOut, method, threshold, baseline }: ComparedVersions,
  runtime: Omit<Runtime, "seconds"> = {},
): Dashboard {
  return {
    pairs: pages.map((page) => ({
      ...page,
      ...bothSides((side) => ({ ...page[side], language: page.languages[side] })),
    })),
    method,
    threshold,
    runtime: { seconds: sum(pages.map(({ seconds }) => seconds)), ...runtime },
    notes: [
      ...(baseline?.accepted ? [`Only new findings are listed: the baseline accepts ${baseline.accepted} more.`] : []),
      ...leftOut.map(({ reason }) => reason),
    ],
  };
}

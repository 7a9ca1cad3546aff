/** Precision and recall of findings against the benchmark's labels, which mark words and name no kinds. */
import { sum } from "simple-statistics";
import { z } from "zod";
import { UserError } from "../../errors";
import { bootstrapCounts, percentileInterval, type BootstrapOptions } from "../../stats/bootstrap";
import { UNRATED, type GoldPair } from "../benchmark/gold";
import type { TextComparison } from "../method/comparison";
import { byPage, SIDES } from "../text/pairs";
import type { Word } from "../text/words";
import { findingsOf, type Finding } from "./findings";
import { FINDING_KINDS, type FindingKind } from "./kinds";
import { holds, isAligned, overlap, passagesOf, wordsIn, type Passage } from "./passage";

const shareSchema = z.object({
  hits: z.int().nonnegative(),
  total: z.int().nonnegative(),
  /** With its 95 % page-bootstrap interval. Absent where the total is 0. */
  share: z.object({ estimate: z.number(), low: z.number(), high: z.number() }).optional(),
});
/** A stored measure has the kinds of the release that made it, which need not be those of this one. */
const byKindSchema = z.object({ all: shareSchema }).catchall(shareSchema);

export const findingsMeasureSchema = z.object({
  threshold: z.number(),
  pairs: z.int().positive(),
  /** Of our findings, by our kind, those in which at least half of the rated words have a label above 0. */
  precision: byKindSchema,
  /** The same for the first finding of each pair that has any. */
  precisionOfFirst: shareSchema,
  /**
   * Of the labelled passages, those that a finding of any kind overlaps. A passage is an unbroken run of words with a
   * label above 0 in one document, and the table of kinds says of which kind it is.
   */
  recall: byKindSchema,
  /** Of the aligned groups of sentences that have no label above 0, those with a finding. Earlier fits lack it. */
  alarmsWhenUnmarked: shareSchema.optional(),
  /** The same without the kind `untranslated`, which labels of meaning cannot confirm. */
  alarmsOnMeaning: shareSchema.optional(),
  /** Of the pairs that have no label above 0, those without a finding. */
  quietWhenFaithful: shareSchema,
});
export type FindingsMeasure = z.output<typeof findingsMeasureSchema>;

interface Trial {
  kind?: FindingKind;
  hit: boolean;
}

function labelledPassages(labels: readonly number[], words: readonly Word[]): { kind: FindingKind; run: number[] }[] {
  const runs: number[][] = [[]];
  labels.forEach((label, word) => (label > 0 ? runs.at(-1)!.push(word) : label === 0 && runs.push([])));
  return runs
    .filter((run) => run.length > 0)
    .map((run) => {
      const labelled = run.map((word) => ({ text: words[word].text, label: labels[word] }));
      return { kind: FINDING_KINDS.find(({ isLabelled }) => isLabelled?.(labelled))?.name ?? "change", run };
    });
}

/** Whether the annotators marked no word of these sentences. */
export const isUnmarked = ({ labels }: GoldPair, passage: Passage): boolean =>
  SIDES.every((side) => wordsIn(passage[side]).every((word) => labels[side][word] <= 0));

function confirmed(finding: Finding, { labels }: GoldPair): boolean {
  const rated = SIDES.flatMap((side) => wordsIn(finding[side]).map((word) => labels[side][word])).filter(
    (label) => label !== UNRATED,
  );
  return rated.length > 0 && rated.filter((label) => label > 0).length >= rated.length / 2;
}

/**
 * Measures `findingsOf` on a benchmark, where `comparisons[i]` belongs to `gold[i]`. The languages are guessed, as
 * they are for a user. A sample of pages in which a share is undefined counts as 0 for the lower end and 1 for the upper.
 */
export function measureFindings(
  gold: readonly GoldPair[],
  comparisons: readonly TextComparison[],
  threshold: number,
  options?: BootstrapOptions,
): FindingsMeasure {
  const judged = gold.map((pair, i) => {
    if (SIDES.some((side) => comparisons[i]?.[side].words.length !== pair.labels[side].length))
      throw new UserError(`${pair.id} does not have a comparison of its own words.`);
    const findings = findingsOf(comparisons[i], { threshold });
    const found: Trial[] = findings.map((finding) => ({ kind: finding.kind, hit: confirmed(finding, pair) }));
    const sought: Trial[] = SIDES.flatMap((side) =>
      labelledPassages(pair.labels[side], comparisons[i][side].words).map(({ kind, run }) => ({
        kind,
        hit: findings.some((finding) => run.some((word) => holds(finding[side], word))),
      })),
    );
    const alarms = passagesOf(comparisons[i])
      .filter((passage) => isAligned(passage) && isUnmarked(pair, passage))
      .map((passage) => findings.filter((finding) => SIDES.some((side) => overlap(finding[side], passage[side]))));
    return { ...pair, found, sought, alarms };
  });
  const pages = byPage(judged);
  const samples = bootstrapCounts(pages.length, options);

  const share = (trialsOf: (pair: (typeof judged)[number]) => Trial[]): z.output<typeof shareSchema> => {
    const trials = pages.map((page) => page.flatMap(trialsOf));
    const [hits, totals] = [
      trials.map((each) => each.filter(({ hit }) => hit).length),
      trials.map(({ length }) => length),
    ];
    const counted = { hits: sum(hits), total: sum(totals) };
    if (counted.total === 0) return counted;
    const weighed = (values: number[], counts: Uint32Array): number =>
      values.reduce((all, x, i) => all + x * counts[i], 0);
    const replicates = samples.map((counts) => weighed(hits, counts) / weighed(totals, counts));
    const estimate = counted.hits / counted.total;
    const [{ low }, { high }] = [0, 1].map((extreme) =>
      percentileInterval(
        estimate,
        replicates.map((value) => (Number.isNaN(value) ? extreme : value)),
      ),
    );
    return { ...counted, share: { estimate, low, high } };
  };
  const byKind = (list: "found" | "sought"): z.output<typeof byKindSchema> => ({
    all: share((pair) => pair[list]),
    ...Object.fromEntries(
      FINDING_KINDS.map(({ name }) => [name, share((pair) => pair[list].filter(({ kind }) => kind === name))]),
    ),
  });
  return {
    threshold,
    pairs: gold.length,
    precision: byKind("found"),
    precisionOfFirst: share(({ found }) => found.slice(0, 1)),
    recall: byKind("sought"),
    alarmsWhenUnmarked: share(({ alarms }) => alarms.map(({ length }) => ({ hit: length > 0 }))),
    alarmsOnMeaning: share(({ alarms }) =>
      alarms.map((own) => ({ hit: own.some(({ kind }) => kind !== "untranslated") })),
    ),
    quietWhenFaithful: share(({ found, sought }) => (sought.length > 0 ? [] : [{ hit: found.length === 0 }])),
  };
}

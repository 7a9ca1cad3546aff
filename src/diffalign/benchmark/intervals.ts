/** Page-bootstrap intervals from the replicates of a score. */
import { mean } from "simple-statistics";
import { UserError } from "../../errors";
import { percentileInterval, type Estimate } from "../../stats/bootstrap";
import { blend } from "../method/untrained";

/** Replicates are stored to six decimals. */
const TOLERANCE = 1e-6;

/** Spearman's correlation with its page-bootstrap interval, and Kendall's tau-b beside it. */
export interface Correlation extends Estimate {
  kendall: number;
}

export interface ReplicatedScore {
  /** By language, and their mean as `macro`. */
  correlations: Record<string, Correlation>;
  /** By language, Spearman's correlation in each sample of pages; NaN where it is undefined. */
  replicates: Record<string, number[]>;
  /** In a score that was read from a run: equal for scores that can be compared sample by sample. */
  basis?: string;
}

/** The languages' mean, for each replicate. Undefined (NaN) where any language is. */
export function macroReplicates(byLanguage: Record<string, readonly number[]>): number[] {
  return blend(Object.values(byLanguage));
}

/**
 * The percentile interval, by default of 95 %, of a statistic that lies within ±`bound`. A replicate in which it is
 * undefined (NaN) could have had any value, so it counts as the lowest for the lower end and the highest for the upper.
 */
export function cautiousInterval(
  estimate: number,
  replicates: readonly number[],
  bound: number = 1,
  alpha?: number,
): Estimate {
  if (!replicates.some(Number.isNaN)) return percentileInterval(estimate, replicates, alpha);
  const filled = (extreme: number): number[] => replicates.map((value) => (Number.isNaN(value) ? extreme : value));
  const { low } = percentileInterval(estimate, filled(-bound), alpha);
  const { high } = percentileInterval(estimate, filled(bound), alpha);
  return { estimate, low, high };
}

export function macroOf(languages: readonly Correlation[], replicates: ReplicatedScore["replicates"]): Correlation {
  return {
    ...cautiousInterval(mean(languages.map(({ estimate }) => estimate)), macroReplicates(replicates)),
    kendall: mean(languages.map(({ kendall }) => kendall)),
  };
}

function replicatesOf({ correlations, replicates }: ReplicatedScore, language: string): number[] {
  if (!Object.hasOwn(correlations, language))
    throw new UserError(`There is no score for ${language}, only for ${Object.keys(correlations).join(", ")}.`);
  return language === "macro" ? macroReplicates(replicates) : replicates[language];
}

/** A stored Spearman's correlation, for one language or the macro, with its interval of 1 − `alpha`, by default 95 %. */
export function scoreInterval(score: ReplicatedScore, language: string = "macro", alpha?: number): Estimate {
  const replicates = replicatesOf(score, language);
  return cautiousInterval(score.correlations[language].estimate, replicates, 1, alpha);
}

/**
 * Spearman's correlation of `a` less that of `b`, for one language or the macro, with a paired page-bootstrap interval.
 * Both must have been scored on the same pages with the same seed, as the settings of a sweep are. Scores of two
 * runs that differ in this are refused.
 */
export function scoreDifference(
  a: ReplicatedScore,
  b: ReplicatedScore,
  language: string = "macro",
  alpha?: number,
): Estimate {
  const [x, y] = [a, b].map((score) => replicatesOf(score, language));
  if (x.length !== y.length || (a.basis && b.basis && a.basis !== b.basis))
    throw new UserError(
      (spell) =>
        `The two scores do not rest on the same samples of pages. Use the same gold files and ${spell("pages")} for both.`,
    );
  const differences = x.map((value, i) => value - y[i]);
  return cautiousInterval(a.correlations[language].estimate - b.correlations[language].estimate, differences, 2, alpha);
}

/** Recomputes a score's intervals from its replicates, and its macro from its languages. */
export function intervalFaults(name: string, score: ReplicatedScore, languages: string[]): string[] {
  const { correlations, replicates } = score;
  const complete = (language: string): boolean => language in correlations && replicates[language]?.length > 0;
  if (!languages.every(complete) || !("macro" in correlations)) return [`${name}: a language's figures are missing`];
  const own = languages.map((language) => correlations[language]);
  const recomputed = own.map((figures, i) => ({
    ...figures,
    ...cautiousInterval(figures.estimate, replicates[languages[i]]),
  }));
  recomputed.push(macroOf(own, replicates));
  return [...languages, "macro"].flatMap((language, i) =>
    (["estimate", "low", "high", "kendall"] as const).flatMap((field) => {
      const [stored, expected] = [correlations[language][field], recomputed[i][field]];
      if (Math.abs(stored - expected) <= TOLERANCE) return [];
      return [`${name}: ${language} ${field} is ${stored}, but recomputes to ${expected}`];
    }),
  );
}

import { mean } from "simple-statistics";
import { seededRandom, shuffled } from "../../stats/random";
import { clusteredSpearman } from "../../stats/spearman";
import { poolWords } from "../benchmark/metric";
import { pagesOf, type GoldPair } from "../benchmark/pairs";
import type { PairScores } from "../scores";

const FOLDS = 5;

export interface Fold {
  /** The pages held out, in all their languages. */
  pages: string[];
  /** Each setting's macro Spearman on the other pages. */
  elsewhere: number[];
  /** The place of the best of them, the setting with which this fold's pages are scored. */
  chosen: number;
}

/** Deals the pages into five folds at random, or into one each if there are fewer. */
export function pageFolds(pages: readonly string[], seed: number): string[][] {
  const dealt = shuffled(pages, seededRandom("folds", seed));
  const count = Math.min(FOLDS, pages.length);
  return Array.from({ length: count }, (_, fold) => dealt.filter((_, i) => i % count === fold));
}

/** The place of the largest value; of equal ones, the first. */
export function placeOfBest(values: readonly number[]): number {
  return values.indexOf(Math.max(...values));
}

/**
 * Chooses a setting for each fold without looking at that fold. `scores[s][i]` belongs to setting `s` and `gold[i]`.
 * Undefined when the pages outside some fold give no correlation to choose by.
 */
export function chooseOnOtherFolds(
  gold: readonly GoldPair[],
  scores: readonly (readonly PairScores[])[],
  seed: number,
): Fold[] | undefined {
  const pages = pagesOf(gold);
  const folds = pageFolds(pages, seed);
  const others = folds.map((heldOut) => pages.map((page) => Number(!heldOut.includes(page))));
  const macros = scores.map((setting) => {
    const languages = poolWords(gold, setting).map((pool) => clusteredSpearman(pool.scores, pool.labels, pool.pages));
    return others.map((counts) => mean(languages.map((spearmanOf) => spearmanOf(counts))));
  });
  if (macros.flat().some(Number.isNaN)) return undefined;
  return folds.map((heldOut, fold) => {
    const elsewhere = macros.map((byFold) => byFold[fold]);
    return { pages: heldOut, elsewhere, chosen: placeOfBest(elsewhere) };
  });
}

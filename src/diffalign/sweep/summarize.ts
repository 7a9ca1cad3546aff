import { mean } from "simple-statistics";
import type { OnProgress } from "../../progress";
import { spearman } from "../../stats/spearman";
import { poolWords, scoreBenchmark } from "../benchmark/metric";
import type { GoldPair } from "../benchmark/pairs";
import { rounded, type PairScores, type Setting } from "../scores";
import { chooseOnOtherFolds, placeOfBest } from "./folds";
import type { SweepResults, SweptPair } from "./stored";

/** Every layer from the embeddings to `depth`, not centred and centred. */
export function sweepSettings(depth: number): Setting[] {
  return Array.from({ length: depth + 1 }, (_, layer) => [false, true].map((center) => ({ layer, center }))).flat();
}

/** The mean over the words of both sides; 0 if there are none. */
export function meanScore({ a, b }: PairScores): number {
  return a.length + b.length > 0 ? rounded(mean([...a, ...b])) : 0;
}

function summarizePair(pair: GoldPair, bySetting: readonly PairScores[], best: number): SweptPair {
  const [{ labels, scores }] = poolWords([pair], [bySetting[best]]);
  const own = spearman(scores, labels);
  return {
    id: pair.id,
    language: pair.language,
    page: pair.page,
    ratedWords: labels.length,
    markedWords: labels.filter((label) => label > 0).length,
    meanScores: bySetting.map(meanScore),
    spearman: Number.isNaN(own) ? undefined : rounded(own),
    scores: bySetting[best],
  };
}

/** Computes all that needs gold labels. `scores[s][i]` belongs to `settings[s]` and `gold[i]`. */
export function summarizeSweep(
  gold: readonly GoldPair[],
  scores: readonly (readonly PairScores[])[],
  { settings, seed, onProgress }: { settings: readonly Setting[]; seed: number; onProgress?: OnProgress },
): SweepResults {
  const scored = settings.map((setting, s) => {
    const score = scoreBenchmark(gold, scores[s], { seed });
    onProgress?.({ task: "Bootstrapping settings", done: s + 1, total: settings.length });
    return { ...setting, ...score };
  });
  const best = placeOfBest(scored.map(({ correlations }) => correlations.macro.estimate));

  const folds = chooseOnOtherFolds(gold, scores, seed);
  const outOfFold = folds && gold.map(({ page }, i) => scores[folds.find((f) => f.pages.includes(page))!.chosen][i]);
  return {
    settings: scored,
    best: scored[best],
    crossValidated: folds && outOfFold && { folds, ...scoreBenchmark(gold, outOfFold, { seed }) },
    pairs: gold.map((pair, i) => {
      const bySetting = scores.map((setting) => setting[i]);
      return summarizePair(pair, bySetting, best);
    }),
    notes: [...scored[best].notes, ...(folds ? [] : ["There are too few pages with varied labels to cross-validate."])],
  };
}

/** Scores what a fit has tuned and trained, each page by the round that held it out. */
import type { OnProgress } from "../../../progress";
import { scoreBenchmark } from "../../benchmark/metric";
import { measureFindings, type FindingsMeasure } from "../../findings/measure";
import { withChanges } from "../../method/changes";
import { comparisonOf } from "../../method/compare";
import type { PairScores } from "../../method/comparison";
import { HEAD_THRESHOLD } from "../../method/head";
import { everyWordOfPair } from "../../method/outline";
import { UNTRAINED, untrainedScores } from "../../method/untrained";
import { stepwise } from "../runner";
import { compareLanguages } from "./contrasts";
import type { Observed } from "./observed";
import { floorOf, type FitResults, type FitVariant } from "./stored";
import type { TrainedTogether } from "./together";
import type { Trained } from "./train";
import { Trials, type Scorer } from "./trials";
import { blendCandidates, omissionsOf, scorerOf, type Candidate } from "./tune";

/** What the rounds have chosen and learnt, and from what. */
export interface Fitted {
  trials: Trials;
  observed: readonly Observed[];
  /** Those that were tried, and those that the head reads. */
  layers: Record<"tried" | "head", readonly number[]>;
  steps: readonly Candidate[];
  heads: readonly Trained[];
  together?: TrainedTogether;
}

function variantOf(
  trials: Trials,
  name: string,
  scorers: readonly Scorer[],
  settings: readonly object[] = [],
): FitVariant {
  const { gold, seed } = trials;
  const { floors, unfloored, floored } = trials.outOfFold(scorers);
  return {
    name,
    choices: floors.map((floor, round) => ({ ...settings[round], floor })),
    unfloored: scoreBenchmark(gold, unfloored, { seed }),
    floored: scoreBenchmark(gold, floored, { seed }),
  };
}

/** A method with nothing to choose but its floor. */
function fixedVariant(
  { trials, observed }: Fitted,
  name: string,
  scoresIn: (pair: Observed) => PairScores,
): FitVariant {
  const scorer = { key: `fixed ${name}`, scores: () => observed.map(scoresIn) };
  const scorers = trials.heldOut.map(() => scorer);
  return variantOf(trials, name, scorers);
}

/** `scoresIn` gives a pair's content words their scores in a round. */
function findingsOfVariant(
  { trials, observed, layers }: Fitted,
  { name, choices }: FitVariant,
  threshold: number,
  scoresIn: (round: number, pair: number) => PairScores,
  changes?: TrainedTogether["changes"],
): FindingsMeasure {
  const method = { name, layers: layers.head };
  const comparisons = trials.gold.map((pair, i) => {
    const round = trials.roundOf(pair);
    const level = choices[round].floor;
    const comparison = comparisonOf(observed[i].evidence.moved, scoresIn(round, i), { method, level, threshold });
    return changes ? withChanges(comparison, changes[i].margins, changes[i].threshold) : comparison;
  });
  return measureFindings(trials.gold, comparisons, threshold, { seed: trials.seed });
}

/** A head's scores, its findings, and its predictions out of fold. */
function scoreHead(
  fitted: Fitted,
  name: string,
  { rounds, changes }: { rounds: readonly Trained[]; changes?: TrainedTogether["changes"] },
): { variant: FitVariant; findings: FindingsMeasure; outOfFold: ReturnType<Trials["outOfFold"]> } {
  const { trials, observed } = fitted;
  const scorers = rounds.map(({ scores }, round) => ({
    key: `${name} ${round}`,
    scores: () => scores.map((own, i) => everyWordOfPair(observed[i].evidence.moved, own)),
  }));
  const variant = variantOf(trials, name, scorers);
  const threshold = Math.max(floorOf(variant), HEAD_THRESHOLD);
  const findings = findingsOfVariant(fitted, variant, threshold, (round, i) => rounds[round].scores[i], changes);
  return { variant, findings, outOfFold: trials.outOfFold(scorers) };
}

/** A fit's figures, and the best head's predictions out of fold. */
export async function scoreFit(
  fitted: Fitted,
  onProgress?: OnProgress,
): Promise<{ results: FitResults; predictions: PairScores[] }> {
  const { trials, observed, layers, heads, together } = fitted;
  const { gold, seed } = trials;
  const { rounds } = fitted.steps.at(-1)!;
  const evidence = observed.map((pair) => pair.evidence.moved);
  const variants = (task: string, candidates: readonly Candidate[]): Promise<FitVariant[]> =>
    stepwise({ task, total: candidates.length, onProgress }, candidates, (candidate) => {
      const scorers = candidate.rounds.map((settings) => scorerOf(observed, settings));
      return variantOf(trials, candidate.name, scorers, candidate.rounds);
    });

  const steps = await variants("Scoring steps", fitted.steps);
  const head = scoreHead(fitted, "head", { rounds: heads });
  const pair = together && scoreHead(fitted, "pair model", together);
  const { outOfFold } = pair ?? head;
  const results = {
    folds: trials.heldOut.slice(0, -1),
    steps: [fixedVariant(fitted, "plain", ({ plain }) => plain), ...steps, head.variant],
    without: await variants("Leaving out steps", omissionsOf(rounds, layers.tried)),
    swapped: (["ordered", "moved"] as const).map((order) =>
      fixedVariant(fitted, order, ({ swapped }) => swapped[order]),
    ),
    blends: await variants("Scoring blends", blendCandidates(rounds, layers.tried)),
    pair: pair?.variant,
    findings: {
      untrained: findingsOfVariant(fitted, steps.at(-1)!, UNTRAINED.threshold, (round, i) =>
        untrainedScores(evidence[i], rounds[round]),
      ),
      head: head.findings,
      pair: pair?.findings,
    },
    languages: compareLanguages(gold, evidence, outOfFold, seed),
    notes: scoreBenchmark(gold, outOfFold.floored, { seed }).notes,
  };
  return { results, predictions: outOfFold.floored };
}

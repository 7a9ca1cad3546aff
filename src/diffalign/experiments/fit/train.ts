/** Fits the head's network. The same examples and seed give the same weights. */
import type { OnProgress } from "../../../progress";
import { seededRandom, shuffled } from "../../../stats/random";
import type { PairScores } from "../../method/comparison";
import type { Evidence } from "../../method/evidence";
import type { Columns } from "../../method/features";
import { networkScores, featureRows, type FeatureScale, type Network } from "../../method/head";
import { layersFor } from "../../method/network";
import { bothSides, byPage, type Side } from "../../text/pairs";
import { stepwise } from "../runner";
import { descend, short } from "./descent";
import { Trials } from "./trials";

const EPOCHS = 4;
/** A step looks at this many stretches, each of up to this many words of one document. */
const [BATCH, STRETCH] = [8, 128];
const [RATE, DECAY] = [0.004, 0.05];
/** Every label above 0 counts nearly alike: the metric's largest step is from the tied zeros to the rest. */
const LEAST_TARGET = 0.85;

/** A document's features by name, and a gold label for each of the same words. */
interface Example {
  columns: Columns;
  labels: readonly number[];
}

function scalesOf(examples: readonly Example[]): FeatureScale[] {
  return Object.keys(examples[0].columns).map((name) => {
    let [count, total, squares] = [0, 0, 0];
    for (const { columns } of examples)
      for (const value of columns[name]) [count, total, squares] = [count + 1, total + value, squares + value ** 2];
    const mean = total / count;
    return { name, mean: short(mean), deviation: short(Math.sqrt(Math.max(1e-6, squares / count - mean ** 2))) };
  });
}

export async function trainNetwork(examples: readonly Example[], seed: number): Promise<Network> {
  const features = scalesOf(examples);
  const [layers, random] = [layersFor(features.length), seededRandom("head", seed)];
  const stretches = examples.flatMap(({ columns, labels }) => {
    const rows = featureRows(columns, features);
    const targets = Float32Array.from(labels, (label) =>
      label > 0 ? LEAST_TARGET + (1 - LEAST_TARGET) * label : label,
    );
    return Array.from({ length: Math.ceil(labels.length / STRETCH) }, (_, i) => ({
      rows: rows.subarray(i * STRETCH * features.length, (i + 1) * STRETCH * features.length),
      targets: targets.subarray(i * STRETCH, (i + 1) * STRETCH),
    }));
  });
  const order = Array.from({ length: EPOCHS }, () => shuffled(stretches, random)).flat();
  const schedule = { steps: Math.ceil(order.length / BATCH), rate: RATE, decay: DECAY, random };
  const weights = await descend(layers, schedule, (step) => order.slice(step * BATCH, (step + 1) * BATCH));
  return { features, weights: Array.from(weights, short) };
}

export interface Trained {
  network: Network;
  /** For every pair, held out or not, the scores of its content words. */
  scores: PairScores[];
}

/** One head for each round, trained on the pages that the round may see. */
export function trainRounds(
  { gold, heldOut, seed }: Trials,
  evidence: readonly Evidence[],
  featuresIn: (round: number) => readonly Record<Side, Columns>[],
  progress: { task: string; onProgress?: OnProgress },
): Promise<Trained[]> {
  // By page, so that the order of the benchmark's rows plays no part.
  const pairs = byPage(gold.map((pair, place) => ({ ...pair, place }))).flat();
  return stepwise({ ...progress, total: heldOut.length }, heldOut, async (pages, round) => {
    const features = featuresIn(round);
    const examples = pairs
      .filter(({ page }) => !pages.includes(page))
      .flatMap(({ labels, place }) =>
        (["a", "b"] as const).map((side) => ({
          columns: features[place][side],
          labels: evidence[place][side].content.map((word) => labels[side][word]),
        })),
      );
    const network = await trainNetwork(examples, seed);
    return { network, scores: features.map((pair) => bothSides((side) => networkScores(network, pair[side]))) };
  });
}

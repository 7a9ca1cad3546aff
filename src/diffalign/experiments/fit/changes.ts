/** Trains the head for findings, on planted words against the words that the annotators left unmarked. */
import { chunk, quantile } from "simple-statistics";
import type { Encoder } from "../../../model/encoding";
import type { OnProgress } from "../../../progress";
import { seededRandom, shuffled } from "../../../stats/random";
import { UNRATED, type GoldPair } from "../../benchmark/gold";
import { readTogether } from "../../encode/together";
import { isUnmarked } from "../../findings/measure";
import { wordsIn } from "../../findings/passage";
import { changeLayers, changeMargins, isContent, type ChangeHead, type JointReading } from "../../method/changes";
import type { TextComparison } from "../../method/comparison";
import type { Evidence } from "../../method/evidence";
import { bothSides, byPage, SIDES, type Side } from "../../text/pairs";
import { stepwise } from "../runner";
import { descend, short } from "./descent";
import { plantFaults } from "./plant";
import type { Trials } from "./trials";

/** The share of unmarked groups of sentences in which the head may find something. */
export const ALARMS = 0.017;
/** The shares of the sound words that are kept, in spoilt and in unmarked sentences. More would only take longer. */
const KEPT = { planted: 0.2, unmarked: 0.6 };
const [EPOCHS, BATCH] = [3, 256];
const [RATE, DECAY] = [0.003, 1];

/** The last layer but one found far more planted faults than those below it. */
export const changeLayerOf = ({ depth }: Pick<Encoder, "depth">): number => Math.max(1, depth - 1);

/** The states of some words of a pair's spoilt sentences, and for each whether it is at fault. */
export interface PlantedStates {
  rows: Float32Array;
  labels: number[];
}

interface Example {
  state: Float32Array;
  label: number;
}

const rowOf = (rows: Float32Array, row: number, width: number): Float32Array =>
  rows.subarray(row * width, (row + 1) * width);

/** Plants faults in a pair, and has the pair model read them. */
export async function observePlanted(reader: Encoder, gold: GoldPair, evidence: Evidence): Promise<PlantedStates> {
  const [planted, random] = [plantFaults(gold, evidence), seededRandom("planted words", gold.language, gold.page)];
  const texts = planted.map((each) => bothSides((side) => each[side].map(({ text }) => text)));
  const read = await readTogether(reader, texts, [changeLayerOf(reader)]);
  const examples = planted.flatMap((each, i) =>
    SIDES.flatMap((side) =>
      each[side].flatMap(({ text, label }, word) => {
        const kept = isContent(text) && label !== UNRATED && (label > 0 || random() < KEPT.planted);
        return kept ? { state: rowOf(read[i][side][0], word, reader.width), label } : [];
      }),
    ),
  );
  const rows = new Float32Array(examples.length * reader.width);
  examples.forEach(({ state }, i) => rows.set(state, i * reader.width));
  return { rows, labels: examples.map(({ label }) => label) };
}

/** All that training needs of a pair. Of the comparison only the words and their distances count. */
export interface ReadPair {
  comparison: TextComparison;
  reading: JointReading;
  planted: PlantedStates;
}

type Shape = Pick<ChangeHead, "layer" | "width">;

function examplesOf(gold: GoldPair, { comparison, reading, planted }: ReadPair, { layer, width }: Shape): Example[] {
  const [random, at] = [seededRandom("unmarked words", gold.language, gold.page), reading.layers.indexOf(layer)];
  const sound = reading.groups
    .filter(({ words }) => isUnmarked(gold, words))
    .flatMap((group) =>
      SIDES.flatMap((side) =>
        wordsIn(group.words[side]).flatMap((word, i) => {
          const kept = isContent(comparison[side].words[word].text) && random() < KEPT.unmarked;
          return kept ? { state: rowOf(group[side][at], i, width), label: 0 } : [];
        }),
      ),
    );
  return [...sound, ...planted.labels.map((label, i) => ({ state: rowOf(planted.rows, i, width), label }))];
}

/** Trains on standardised states, and returns the weights that do the same for the states as they are. */
async function trainWeights(examples: readonly Example[], width: number, seed: number): Promise<number[]> {
  const [means, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const { state } of examples) {
    for (let i = 0; i < width; i++) {
      means[i] += state[i] / examples.length;
      squares[i] += state[i] ** 2 / examples.length;
    }
  }
  const scales = squares.map((square, i) => 1 / Math.sqrt(Math.max(1e-6, square - means[i] ** 2)));
  const [layers, random] = [changeLayers(width), seededRandom("changes", seed)];
  const batches = Array.from({ length: EPOCHS }, () => chunk(shuffled(examples, random), BATCH)).flat();
  const weights = await descend(layers, { steps: batches.length, rate: RATE, decay: DECAY, random }, (step) => {
    const rows = new Float32Array(batches[step].length * width);
    batches[step].forEach(({ state }, row) => {
      for (let i = 0; i < width; i++) rows[row * width + i] = (state[i] - means[i]) * scales[i];
    });
    return [{ rows, targets: Float32Array.from(batches[step], ({ label }) => label) }];
  });
  const { biases } = layers[0];
  for (let weight = 0; weight < biases; weight++) {
    weights[weight] *= scales[weight % width];
    weights[biases + Math.floor(weight / width)] -= weights[weight] * means[weight % width];
  }
  return Array.from(weights, short);
}

export interface TrainedChanges {
  /** Trained on all pages. */
  head: ChangeHead;
  /** For every pair, its margins by the round that held it out, and that round's threshold. */
  outOfFold: { margins: Record<Side, number[]>; threshold: number }[];
}

/**
 * One head for each round. A head is surer of the words that it was trained on than of others, so a round's threshold
 * comes from the margins that its pages got when they were held out.
 */
export async function trainChanges(
  trials: Trials,
  pairs: readonly ReadPair[],
  { onProgress, ...shape }: Shape & { onProgress?: OnProgress },
): Promise<TrainedChanges> {
  const { gold, heldOut, seed } = trials;
  // By page, so that the order of the benchmark's rows plays no part.
  const examples = byPage(gold.map((pair, i) => ({ page: pair.page, own: examplesOf(pair, pairs[i], shape) }))).flat();
  const progress = { task: "Training the head for findings", total: heldOut.length, onProgress };
  const weights = await stepwise(progress, heldOut, (pages) =>
    trainWeights(
      examples.flatMap(({ page, own }) => (pages.includes(page) ? [] : own)),
      shape.width,
      seed,
    ),
  );
  const rounds = gold.map((pair) => trials.roundOf(pair));
  const margins = pairs.map(({ comparison, reading }, i) =>
    changeMargins({ ...shape, weights: weights[rounds[i]] }, comparison, reading),
  );
  const peaks = pairs.map(({ reading }, i) =>
    reading.groups
      .filter(({ words }) => isUnmarked(gold[i], words))
      .map(({ words }) =>
        Math.max(...SIDES.flatMap((side) => margins[i][side].slice(words[side].from, words[side].to))),
      )
      .filter(Number.isFinite),
  );
  const thresholds = heldOut.map((_, round) => {
    const seen = peaks.filter((_, i) => rounds[i] !== round).flat();
    return seen.length > 0 ? short(quantile(seen, 1 - ALARMS)) : 0;
  });
  return {
    head: { ...shape, threshold: thresholds.at(-1)!, weights: weights.at(-1)! },
    outOfFold: margins.map((own, i) => ({ margins: own, threshold: thresholds[rounds[i]] })),
  };
}

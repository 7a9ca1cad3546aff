/**
 * The head for findings. From a word's state in the pair model it tells whether the word is mistranslated, added, or
 * dropped on the other side. It learnt that from planted faults, since the benchmark's labels mark mostly free wording.
 */
import { mean, median } from "simple-statistics";
import { z } from "zod";
import type { AlignedStates } from "../encode/together";
import { bothSides, SIDES, type Side } from "../text/pairs";
import { rounded, type TextComparison } from "./comparison";
import { forward, HIDDEN_UNITS, sigmoid, type Layer } from "./network";

/** A word's `changes` from which it makes a finding. */
export const CHANGE_THRESHOLD = 0.5;

/**
 * What raises and lowers a word's logit. A word that is far from the other side in the encoder too counts for more.
 * Translators add and drop words in a free sentence and on a free page, and a long sentence has more chances to
 * alarm. These were chosen on dev's unmarked sentences and on model-written faults.
 */
const WEIGHTS = { distance: 1, freeSentence: 3, freePage: 16, length: 1.5 };
/** Beyond this a word is unrelated, and a page is no translation. */
const MOST = { distance: 1.2, page: 0.2 };
/** A page counts as if it had three more sentences of a close translation, so that its own faults do not excuse it. */
const CLOSE_SENTENCES = [0.05, 0.05, 0.05];
const LEAST_WORDS = 16;

/** One hidden layer over a state of `width` numbers. */
export function changeLayers(width: number): Layer[] {
  const first = (width + 1) * HIDDEN_UNITS;
  return [
    { inputs: width, outputs: HIDDEN_UNITS, taps: [0], first: 0, biases: width * HIDDEN_UNITS },
    { inputs: HIDDEN_UNITS, outputs: 1, taps: [0], first, biases: first + HIDDEN_UNITS },
  ];
}

export const changeHeadSchema = z
  .object({
    /** Of the pair model. */
    layer: z.int(),
    width: z.int(),
    /** The margin from which a word makes a finding. It is set on unmarked text. */
    threshold: z.number(),
    weights: z.array(z.number()),
  })
  .refine(({ width, weights }) => weights.length === changeLayers(width)[1].biases + 1, "some weights are missing");

export type ChangeHead = z.output<typeof changeHeadSchema>;

/** The pair model's reading of a comparison's groups, at these layers. */
export interface JointReading {
  groups: readonly AlignedStates[];
  layers: readonly number[];
}

export const isContent = (word: string): boolean => /[\p{L}\p{N}]/u.test(word);

/** For every word, its logit less what its surroundings excuse. Punctuation and lone sentences have minus infinity. */
export function changeMargins(
  head: Omit<ChangeHead, "threshold">,
  comparison: TextComparison,
  { groups, layers }: JointReading,
): Record<Side, number[]> {
  const [network, weights, at] = [
    changeLayers(head.width),
    Float32Array.from(head.weights),
    layers.indexOf(head.layer),
  ];
  const read = groups
    .map((group) =>
      SIDES.flatMap((side) => {
        const { words, distances } = comparison[side];
        return Array.from(forward(network, weights, group[side][at])[1].sums).flatMap((logit, i) => {
          const word = group.words[side].from + i;
          return isContent(words[word].text) ? { side, word, logit, distance: distances![word] } : [];
        });
      }),
    )
    .filter((words) => words.length > 0);
  const distances = read.map((words) => words.map(({ distance }) => distance));
  const page = Math.min(MOST.page, median([...distances.map((each) => mean(each)), ...CLOSE_SENTENCES]));
  const margins = bothSides((side) => comparison[side].words.map(() => -Infinity));
  read.forEach((words, group) => {
    const excused =
      WEIGHTS.freePage * Math.max(page, CLOSE_SENTENCES[0]) +
      WEIGHTS.freeSentence * median(distances[group]) +
      WEIGHTS.length * Math.log(Math.max(words.length, LEAST_WORDS));
    for (const { side, word, logit, distance } of words)
      margins[side][word] = logit + WEIGHTS.distance * Math.min(Math.max(distance, 0), MOST.distance) - excused;
  });
  return margins;
}

/** The comparison with each word's `changes`, which are one half at the threshold. */
export function withChanges(
  comparison: TextComparison,
  margins: Record<Side, number[]>,
  threshold: number,
): TextComparison {
  const changes = (side: Side): number[] => margins[side].map((margin) => rounded(sigmoid(margin - threshold)));
  return { ...comparison, ...bothSides((side) => ({ ...comparison[side], changes: changes(side) })) };
}

/** The method without a head: from distances to scores, with five settings. */
import type { Encoder } from "../../model/encoding";
import { bothSides } from "../text/pairs";
import type { PairScores } from "./comparison";
import type { Evidence, SideEvidence } from "./evidence";
import type { Break } from "./outline";

export interface Recipe {
  layers: readonly number[];
  /** The weight of a word's rival. */
  rival: number;
  /** Of the smoothing, in words. */
  radius: number;
  /** The smoothing heeds clauses and sentences. */
  breaks: boolean;
}

/** What `rsd fit` chooses for LaBSE on all of dev. The threshold for findings is a round number, and not fitted. */
export const UNTRAINED = { rival: 1, radius: 4, breaks: true, floor: 0.5, threshold: 0.7 };

/** Shares of a model's depth. A sentence encoder is best at its top, other encoders below it, a decoder in its middle. */
const DEPTHS = { sentences: [9 / 12, 1], encoder: [7 / 12, 8 / 12, 9 / 12], decoder: [12 / 32, 14 / 32, 0.5] };

/** The layers that are blended for a model, rising. The last of them aligns the sentences. */
export function blendOf({
  name,
  kind,
  depth,
  lastLayerOnly,
}: Pick<Encoder, "kind" | "depth" | "lastLayerOnly"> & { name: string }): number[] {
  if (lastLayerOnly) return [depth];
  const forSentences = kind === "encoder" && /labse|sentence-transformers/i.test(name);
  return [...new Set(DEPTHS[forSentences ? "sentences" : kind].map((share) => Math.round(share * depth)))];
}

/** The mean of lists that are equally long, place by place. */
export function blend(lists: readonly (readonly number[])[]): number[] {
  return lists[0].map((_, i) => lists.reduce((sum, list) => sum + list[i], 0) / lists.length);
}

/** How much of a word's weight passes a break. What differs is mostly a whole clause or sentence. */
const PASSES: Record<Break, number> = { none: 1, clause: 0.5, sentence: 0.3 };

/**
 * Each score's weighted mean with those up to `radius` places away, the weights falling off in a straight line. With
 * `breaks`, which says what stands before each score, a weight also shrinks at each clause or sentence that it leaves.
 */
export function smooth(scores: readonly number[], radius: number, breaks?: readonly Break[]): number[] {
  return scores.map((own, i) => {
    let [sum, weights] = [own * (radius + 1), radius + 1];
    for (let step = -1; step <= 1; step += 2) {
      let passed = 1;
      for (let away = 1, j = i + step; away <= radius && j >= 0 && j < scores.length; away++, j += step) {
        if (breaks) passed *= PASSES[breaks[step > 0 ? j : j + 1]];
        sum += scores[j] * passed * (radius + 1 - away);
        weights += passed * (radius + 1 - away);
      }
    }
    return sum / weights;
  });
}

/** Keeps the order of distances, and puts them between 0 and 1. */
const squash = (distance: number): number => 1 / (1 + Math.exp(2 - 4 * distance));

/** For each content word, its distance and its rival, blended over the layers. */
export function wordDistances(side: SideEvidence, { layers, rival }: Pick<Recipe, "layers" | "rival">): number[] {
  const byLayer = layers.map((layer) => {
    const distances = side.layers.get(layer)!;
    return distances.near.map((near, i) => near + rival * distances.rival[i]);
  });
  return blend(byLayer);
}

/** For each content word of either side, from 0 to 1. */
export function untrainedScores(evidence: Evidence, recipe: Recipe): PairScores {
  return bothSides((side) => {
    const breaks = recipe.breaks ? evidence[side].breaks : undefined;
    return smooth(wordDistances(evidence[side], recipe), recipe.radius, breaks).map(squash);
  });
}

/** Ties the scores under `level` at 0, as most gold labels are tied. */
export function floor(scores: readonly number[], level: number): number[] {
  return scores.map((score) => (score < level ? 0 : score));
}

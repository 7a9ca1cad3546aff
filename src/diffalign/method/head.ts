/** A trained head: the weights of the network, and all that using them rightly needs. */
import path from "node:path";
import { z } from "zod";
import { UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { sha256 } from "../../files/hash";
import { readJson } from "../../files/text";
import { readIntactManifest } from "../../runs/manifest";
import { bothSides } from "../text/pairs";
import { splitWords } from "../text/words";
import type { PairScores } from "./comparison";
import type { Evidence } from "./evidence";
import { featuresOf } from "./features";
import { forward, layersFor, sigmoid, weightCount } from "./network";

export const FIT_KIND = "fit";
export const HEAD_FILE = "head.json";
export const SHIPPED_FIT = packagePath("results", "labse-fit");

/** Far outside what it was fitted on, a network's answer means nothing. In standard deviations. */
const FARTHEST = 5;

/** A head's score is about a chance, and from this one on a word is more likely marked than not. */
export const HEAD_THRESHOLD = 0.5;

const scaleSchema = z.object({ name: z.string(), mean: z.number(), deviation: z.number().positive() });
export type FeatureScale = z.output<typeof scaleSchema>;

export const fittedModelSchema = z.object({
  name: z.string(),
  revision: z.string().optional(),
  depth: z.int(),
  width: z.int(),
});
export const networkShape = { features: z.array(scaleSchema), weights: z.array(z.number()) };
export type Network = z.output<z.ZodObject<typeof networkShape>>;
export const weightsMatch = ({ features, weights }: Network): boolean =>
  weights.length === weightCount(features.length);

const headSchema = z
  .object({
    format: z.literal(1),
    model: fittedModelSchema,
    unit: z.string(),
    layers: z.array(z.int()).min(1),
    /** Scores under this become 0. */
    floor: z.number(),
    /** A `textPrint` of the first document of each page that the head was fitted on. */
    pages: z.array(z.string()),
    ...networkShape,
  })
  .refine(weightsMatch, "some weights are missing");

export type Head = z.output<typeof headSchema>;

/** One row of standardised features for each word. */
export function featureRows(
  columns: Record<string, readonly number[]>,
  features: readonly FeatureScale[],
): Float32Array {
  if (Object.keys(columns).join() !== features.map(({ name }) => name).join())
    throw new UserError("This head was fitted on other features than this release has. Fit it again with rsd fit.");
  const rows = new Float32Array(columns[features[0].name].length * features.length);
  features.forEach(({ name, mean, deviation }, feature) => {
    columns[name].forEach((value, word) => {
      rows[word * features.length + feature] = Math.max(-FARTHEST, Math.min(FARTHEST, (value - mean) / deviation));
    });
  });
  return rows;
}

/** For each word, about the chance that the benchmark's annotators would mark it. */
export function networkScores({ features, weights }: Network, columns: Record<string, readonly number[]>): number[] {
  const pass = forward(layersFor(features.length), Float32Array.from(weights), featureRows(columns, features));
  return Array.from(pass.at(-1)!.sums, sigmoid);
}

/** For each content word of either side, from 0 to 1. */
export function headScores(head: Head, evidence: Evidence): PairScores {
  const features = featuresOf(evidence, head.layers);
  return bothSides((side) => networkScores(head, features[side]));
}

/** The head of a run of `rsd fit`. By default ours, for LaBSE. */
export function readHead(run?: string): Head {
  if (run === undefined) return (shipped ??= readHead(SHIPPED_FIT));
  readIntactManifest(run, FIT_KIND);
  return readJson(path.join(run, HEAD_FILE), headSchema);
}

let shipped: Head | undefined;

/** Knows a text again under any id and spacing, and does not give it away. */
export function textPrint(text: string): string {
  const words = splitWords(text.normalize()).map((word) => word.text);
  return sha256(words.join("")).slice(0, 12);
}

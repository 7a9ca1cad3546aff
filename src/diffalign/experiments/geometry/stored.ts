/** The files of a geometry run, as docs/formats.md specifies them. */
import { isDeepStrictEqual } from "node:util";
import { mean } from "simple-statistics";
import { z } from "zod";
import type { Estimate } from "../../../stats/bootstrap";
import { byPage } from "../../text/pairs";
import { layersOf, type DescribedRun } from "../details";
import { estimateSchema, pageMean, readFigures, type FigureFormat } from "../figures";
import { pairNameSchema } from "../page-files";

const numbers = z.array(z.number());
const measuredPairSchema = pairNameSchema.extend({
  anisotropy: numbers,
  offset: numbers,
  outlier: numbers,
  /** The cosine of the pair's shift with that of the page before, in the same language. The first page has none. */
  consistency: numbers.optional(),
});
const layerSchema = z.object({
  layer: z.int(),
  anisotropy: estimateSchema,
  offset: estimateSchema,
  outlier: estimateSchema,
  consistency: estimateSchema.optional(),
});

/** One pair's measures, each with a number for each of the run's layers. */
export type MeasuredPair = z.output<typeof measuredPairSchema>;
type MeasuredLayer = z.output<typeof layerSchema>;

export interface Geometry extends DescribedRun {
  /** Each measure's mean over the pages. */
  layers: MeasuredLayer[];
  pairs: MeasuredPair[];
  notes: string[];
}

export const GEOMETRY_FIGURES: FigureFormat<Omit<Geometry, keyof DescribedRun>> = {
  kind: "geometry",
  shape: { layers: z.array(layerSchema), notes: z.array(z.string()) },
  pairSchema: measuredPairSchema,
};

export function layerMeans(pairs: readonly MeasuredPair[], layers: readonly number[], seed: number): MeasuredLayer[] {
  return layers.map((layer, place) => {
    const over = (some: readonly MeasuredPair[], measure: Exclude<keyof MeasuredLayer, "layer">): Estimate => {
      const values = byPage(some).map((page) => mean(page.map((pair) => pair[measure]![place])));
      return pageMean(values, seed);
    };
    const later = pairs.filter((pair) => pair.consistency);
    return {
      layer,
      anisotropy: over(pairs, "anisotropy"),
      offset: over(pairs, "offset"),
      outlier: over(pairs, "outlier"),
      ...(later.length > 0 && { consistency: over(later, "consistency") }),
    };
  });
}

/** Reads a finished run of `rsd geometry`. It needs no model, no benchmark and no network. */
export const readGeometry = (run: string): Geometry => readFigures(run, GEOMETRY_FIGURES);

/** One sentence for each fault. It recomputes every figure from the pairs. */
export function verifyGeometry(run: string): string[] {
  const { manifest, details, layers, pairs } = readGeometry(run);
  const named = layersOf(details);
  const lists = pairs.flatMap((pair) => [pair.anisotropy, pair.offset, pair.outlier, pair.consistency ?? named]);
  if (pairs.length === 0 || [layers, ...lists].some(({ length }) => length !== named.length))
    return ["its records do not have the layers that the manifest names"];
  return layerMeans(pairs, named, manifest.seeds.pages)
    .filter((recomputed, place) => !isDeepStrictEqual(recomputed, layers[place]))
    .map(({ layer }) => `layer ${layer}: the figures do not follow from the pairs`);
}

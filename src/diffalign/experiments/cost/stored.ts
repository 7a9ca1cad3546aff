/** The files of a cost run, as docs/formats.md specifies them. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { checked } from "../../../errors";
import { intervalFaults, type ReplicatedScore } from "../../benchmark/intervals";
import { layersOf, type DescribedRun, type RunDetails } from "../details";
import { readFigures, scoreSchema, type FigureFormat } from "../figures";
import { agreementOf, agreementSchema } from "./agreement";

/** The precision with which the others are compared. */
export const EXACT = "fp32";

/** What one process took. `loadSeconds` is without downloading and converting, and `seconds` without loading. */
export const usageSchema = z.object({
  loadSeconds: z.number(),
  seconds: z.number(),
  cpuSeconds: z.number(),
  peakBytes: z.int(),
});
const cellSchema = usageSchema.extend({
  layer: z.int(),
  precision: z.string(),
  ...scoreSchema.shape,
  agreement: agreementSchema.optional(),
});
const costDetailsSchema = z.object({
  center: z.boolean(),
  precisions: z.array(z.string()),
  processor: z.string(),
  threads: z.int(),
});

/** One layer in one precision. It has an `agreement` if it is not in fp32, and the run has that layer in fp32 too. */
export type CostCell = z.output<typeof cellSchema> & ReplicatedScore;

export interface CostResults {
  pages: number;
  pairs: number;
  cells: CostCell[];
  /** Reasons to doubt the intervals. */
  notes: string[];
}

export interface Cost extends DescribedRun, CostResults {
  details: RunDetails & z.output<typeof costDetailsSchema>;
}

export const COST_FIGURES: FigureFormat<CostResults> = {
  kind: "cost",
  shape: { pages: z.int(), pairs: z.int(), cells: z.array(cellSchema).min(1), notes: z.array(z.string()) },
  scoresIn: ({ cells }) => cells,
};

/** Reads a finished run of `rsd cost`. It needs no model, no benchmark and no network. */
export function readCost(run: string): Cost {
  const cost = readFigures(run, COST_FIGURES);
  const own = checked(costDetailsSchema, cost.manifest.details, `The manifest of ${run}`);
  return { ...cost, details: { ...cost.details, ...own } };
}

/** One sentence for each fault. It recomputes the intervals, the macro and the agreement. Times cannot be recomputed. */
export function verifyCost(run: string): string[] {
  const { manifest, details, cells } = readCost(run);
  const nameOf = (layer: number, precision: string): string => `layer ${layer} in ${precision}`;
  const named = layersOf(details).flatMap((layer) => details.precisions.map((precision) => nameOf(layer, precision)));
  const listed = cells.map(({ layer, precision }) => nameOf(layer, precision));
  if (!isDeepStrictEqual(listed, named)) return ["the cells are not the layers and precisions that the manifest names"];
  return cells.flatMap((cell, i) => {
    const { agreement, precision } = cell;
    const compared = precision !== EXACT && details.precisions.includes(EXACT);
    const follows = agreement
      ? isDeepStrictEqual(agreement, agreementOf(agreement.pages, manifest.seeds.pages))
      : !compared;
    return [
      ...intervalFaults(listed[i], cell, Object.keys(cells[0].replicates)),
      ...(follows ? [] : [`${listed[i]}: its agreement with ${EXACT} does not follow from its pages`]),
    ];
  });
}

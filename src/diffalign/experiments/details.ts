/** What the manifest of a run over a benchmark says of how it was made. */
import { z } from "zod";
import { checked, UserError } from "../../errors";
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import type { RunFields } from "../../runs/lifecycle";
import type { Facts, Manifest, Shard } from "../../runs/manifest";
import type { PageSample } from "../benchmark/sample";
import { readingOf, type ReadingOptions } from "../encode/reading";
import { publicName } from "../method/method";
import type { Pair } from "../text/pairs";

export const SEED = 0;
const CREDIT = "SwissGov-RSD, by Wastl, Vamvas and Sennrich (arXiv 2512.07538); labels CC BY, by human annotators";

const detailsSchema = z.object({
  unit: z.string(),
  published: z.boolean().optional(),
  device: z.string(),
  /** The model's blocks. */
  depth: z.int().min(0),
  /** Left out, all of them. */
  layers: z.array(z.int()).min(1).optional(),
  /** How many pages the run sampled, and how many the benchmark has. Left out, it took all. */
  sample: z.object({ pages: z.int(), of: z.int() }).optional(),
});

export type RunDetails = z.output<typeof detailsSchema>;

export interface DescribedRun {
  manifest: Manifest;
  details: RunDetails;
}

export interface ExperimentOptions extends ReadingOptions {
  /** The folder of the run. */
  out: string;
  /** By default all. */
  layers?: readonly number[];
  /** Takes only this part of the pages, which are dealt in turn. */
  shard?: Shard;
  /** Where the encoder runs, and the command line: both for the manifest. */
  device?: string;
  command?: string;
  onProgress?: OnProgress;
}

export type ModelFacts = Pick<Encoder, "identity" | "kind" | "depth" | "lastLayerOnly">;

/** The layers of a run, rising. */
export function layersOf({ depth, layers }: { depth: number; layers?: readonly number[] }): number[] {
  return layers ? [...new Set(layers)].sort((x, y) => x - y) : Array.from({ length: depth + 1 }, (_, layer) => layer);
}

export const experimentDetails = (run: string, manifest: Manifest): RunDetails =>
  checked(detailsSchema, manifest.details, `The manifest of ${run}`);

export const modelFields = ({ identity }: ModelFacts): Encoder["identity"] => ({
  ...identity,
  name: publicName(identity.name),
});

/** To be resumed or merged, a run must agree in `facts` too, which join its details. */
export function runFields(
  kind: string,
  model: ModelFacts,
  input: PageSample<Pair>,
  options: ExperimentOptions,
  facts?: Facts,
): RunFields {
  const { identity, depth } = model;
  const { unit, published } = readingOf(model, options);
  const layers = layersOf({ depth, layers: options.layers });
  if (layers.length === 0 || !layers.every((layer) => Number.isInteger(layer) && layer >= 0 && layer <= depth))
    throw new UserError(`Name some of the layers 0 to ${depth} of ${identity.name}, not [${layers.join(", ")}].`);
  if (model.lastLayerOnly && layers[0] !== depth)
    throw new UserError((spell) => `${identity.name} gives only its last layer. Set ${spell("layers", `${depth}`)}.`);
  const details: RunDetails = {
    unit,
    ...(published && { published }),
    device: options.device ?? "cpu",
    depth,
    ...(layers.length <= depth && { layers }),
    ...(input.sample && { sample: input.sample }),
  };
  return {
    kind,
    ...(options.shard && { shard: options.shard }),
    origin: "measured",
    command: options.command ?? `a ${kind} run from the library`,
    models: [modelFields(model)],
    seeds: { pages: SEED },
    credit: CREDIT,
    inputs: input.hashes,
    details: { ...details, ...facts },
  };
}

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];

/**
 * The source line of a figure that draws sweeps, geometry or cost runs: each model with its precision and unit, and
 * the origin and pages of its run. Models that share all of these are named together.
 */
export function describeRuns(runs: readonly DescribedRun[]): string {
  const parts = runs.map(({ manifest: { models, origin }, details: { unit, published, sample } }) => {
    const precisions = distinct(models.map(({ precision }) => `${precision}`)).join(", ");
    return {
      name: distinct(models.map(({ name }) => name.split("/").at(-1)!)).join(" with "),
      reading: `(${precisions}; by ${unit}${published ? ", the published variant" : ""})`,
      basis: `${origin} on ${sample ? `${sample.pages} of ${sample.of}` : "all"} pages`,
    };
  });
  const onBasis = (basis: string): string => {
    const own = parts.filter((part) => part.basis === basis);
    const groups = distinct(own.map(({ reading }) => reading)).map((reading) => {
      const names = own.filter((part) => part.reading === reading).map(({ name }) => name);
      return `${distinct(names).join(", ")} ${reading}`;
    });
    return `${groups.join(" and ")}, ${basis}`;
  };
  return distinct(parts.map(({ basis }) => basis))
    .map(onBasis)
    .join(". ");
}

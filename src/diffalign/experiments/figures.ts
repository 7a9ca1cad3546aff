/** The files of a finished run: its figures, their replicates and its pairs. They hold no text and no gold labels. */
import path from "node:path";
import { mean } from "simple-statistics";
import { z } from "zod";
import { UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { readJson } from "../../files/text";
import { writeWhole } from "../../files/write";
import { readLog, writeLog } from "../../runs/log";
import { readIntactManifest, type Manifest } from "../../runs/manifest";
import { requireWhole } from "../../runs/shards";
import { clusterBootstrap, type Estimate } from "../../stats/bootstrap";
import type { ReplicatedScore } from "../benchmark/intervals";
import { rounded } from "../method/comparison";
import { experimentDetails, type DescribedRun } from "./details";

const FIGURES = "figures.json";
const REPLICATES = "replicates";
const PAIRS = "pairs";
/** JSON has no NaN. */
const UNDEFINED = "undefined";

export const estimateSchema = z.object({ estimate: z.number(), low: z.number(), high: z.number() });
/** A `ReplicatedScore` without its replicates, which have their own log. */
export const scoreSchema = z.object({
  correlations: z.record(z.string(), estimateSchema.extend({ kendall: z.number() })),
});
const replicatesSchema = z.record(
  z.string(),
  z.array(z.union([z.number(), z.literal(UNDEFINED).transform(() => NaN)])),
);

/** How a kind of run stores its figures. */
export interface FigureFormat<Figures> {
  kind: string;
  /** All of `Figures` but what has a log, in the order of the file. */
  shape: z.ZodRawShape;
  /** The scores among the figures, in the order of the log that has a record of replicates for each. */
  scoresIn?(figures: Figures): ReplicatedScore[];
  /** The figures have `pairs` of this kind, which go to a log of their own. */
  pairSchema?: z.ZodType<object>;
  indent?: number;
  /** By default 1. An earlier version is read too, so a later one may only add to it. */
  version?: number;
}

const schemaOf = <Figures>({ shape, version = 1 }: FigureFormat<Figures>): z.ZodObject =>
  z.object({ format: z.int().min(1).max(version), ...shape });

function storable({ replicates }: ReplicatedScore): object {
  const sixDecimals = (values: number[]): unknown[] => values.map((x) => (Number.isNaN(x) ? UNDEFINED : rounded(x)));
  return Object.fromEntries(Object.entries(replicates).map(([language, values]) => [language, sixDecimals(values)]));
}

/** The caller holds the run's lock, and completes the manifest afterwards. */
export function writeFigures<Figures>(run: string, format: FigureFormat<Figures>, figures: Figures): void {
  const stored = schemaOf(format).parse({ ...figures, format: format.version ?? 1 });
  writeWhole(path.join(run, FIGURES), `${JSON.stringify(stored, null, format.indent)}\n`);
  if (format.scoresIn) writeLog(path.join(run, REPLICATES), format.scoresIn(figures).map(storable));
  if (format.pairSchema) writeLog(path.join(run, PAIRS), (figures as { pairs: object[] }).pairs);
}

/** Equal for two runs whose bootstraps drew the same samples of the same pages. */
function basisOf({ inputs, seeds, details }: Manifest): string {
  return sha256(JSON.stringify([Object.values(inputs), details.sample, seeds.pages]));
}

/** Reads a run that is whole, complete and undamaged. It needs no model, no benchmark and no network. */
export function readFigures<Figures>(run: string, format: FigureFormat<Figures>): DescribedRun & Figures {
  const manifest = readIntactManifest(run, format.kind);
  if (!manifest.complete) throw new UserError(`${run} is not finished. Resume it with: ${manifest.command}`);
  requireWhole(run, manifest);
  const details = experimentDetails(run, manifest);
  const stored = readJson(path.join(run, FIGURES), schemaOf(format));
  delete stored.format;
  if (format.pairSchema) stored.pairs = [...readLog(path.join(run, PAIRS), format.pairSchema)];
  const figures = stored as Figures;
  const [scores, records] = [
    format.scoresIn?.(figures) ?? [],
    [...readLog(path.join(run, REPLICATES), replicatesSchema)],
  ];
  if (records.length !== scores.length)
    throw new UserError(`${run} is damaged: its figures and replicates do not list the same scores.`);
  scores.forEach((score, i) => Object.assign(score, { replicates: records[i], basis: basisOf(manifest) }));
  return { manifest, details, ...figures };
}

/** The mean of one value for each page, with its page-bootstrap interval, to six decimals. */
export function pageMean(values: readonly number[], seed: number): Estimate {
  const { estimate, low, high } = clusterBootstrap(values, mean, { seed });
  // Adding 0 turns -0, which JSON cannot store, into 0.
  return { estimate: rounded(estimate) + 0, low: rounded(low) + 0, high: rounded(high) + 0 };
}

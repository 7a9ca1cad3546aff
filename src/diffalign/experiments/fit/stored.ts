/** The files of a finished fit. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { writeWhole } from "../../../files/write";
import { intervalFaults, type ReplicatedScore } from "../../benchmark/intervals";
import { findingsMeasureSchema } from "../../findings/measure";
import { FIT_KIND, HEAD_FILE, readHead, type Head } from "../../method/head";
import { PAIR_HEAD_FILE, readPairHead, type PairHead } from "../../method/pair-head";
import { pagesOf } from "../../text/pairs";
import type { DescribedRun } from "../details";
import { readFigures, scoreSchema, writeFigures, type FigureFormat } from "../figures";
import { pageFolds } from "../folds";
import { languagesSchema } from "./contrasts";

/** The prefix of the best head's predictions, each page scored by the round that held it out. */
export const outOfFoldPrefix = (run: string): string => path.join(run, "out-of-fold_");

const choiceSchema = z.object({
  floor: z.number(),
  layers: z.array(z.int()).readonly().optional(),
  radius: z.int().optional(),
  rival: z.number().optional(),
});
const variantSchema = z.object({
  name: z.string(),
  choices: z.array(choiceSchema),
  unfloored: scoreSchema,
  floored: scoreSchema,
});
const variantsSchema = z.array(variantSchema);
const figuresSchema = z.object({
  folds: z.array(z.array(z.string())),
  steps: variantsSchema.min(2),
  without: variantsSchema,
  swapped: variantsSchema,
  blends: variantsSchema,
  pair: variantSchema.optional(),
  findings: z.object({
    untrained: findingsMeasureSchema,
    head: findingsMeasureSchema,
    pair: findingsMeasureSchema.optional(),
  }),
  languages: languagesSchema.optional(),
  notes: z.array(z.string()),
});

/** A method's scores out of fold. `choices` has what each fold was scored with, and last what all pages choose. */
export interface FitVariant {
  name: string;
  choices: z.output<typeof choiceSchema>[];
  unfloored: ReplicatedScore;
  floored: ReplicatedScore;
}

export interface FitResults extends z.output<typeof figuresSchema> {
  /** From the plain method on, each with all before it. The last is the head, the one before it the untrained method. */
  steps: FitVariant[];
  /** The untrained method without the step of that name. */
  without: FitVariant[];
  /** The untrained method as it is shipped, with and without moved passages, if each second document's halves swap. */
  swapped: FitVariant[];
  /** The untrained method on other layers. */
  blends: FitVariant[];
  /** The head that also has the pair model, if the fit had one. `languages` is then of this head. */
  pair?: FitVariant;
}

export type Fit = DescribedRun & FitResults;

const variantsOf = ({ steps, without, swapped, blends, pair }: FitResults): FitVariant[] =>
  [steps, without, swapped, blends, pair ?? []].flat();

/** The one that all pages choose. */
export const floorOf = ({ choices }: FitVariant): number => choices.at(-1)?.floor ?? NaN;

const FIT_FIGURES: FigureFormat<FitResults> = {
  kind: FIT_KIND,
  version: 2,
  shape: figuresSchema.shape,
  scoresIn: (fit) => variantsOf(fit).flatMap(({ unfloored, floored }) => [unfloored, floored]),
};

export function writeFit(run: string, results: FitResults, head: Head, pairHead?: PairHead): void {
  writeFigures(run, FIT_FIGURES, results);
  writeWhole(path.join(run, HEAD_FILE), `${JSON.stringify(head)}\n`);
  if (pairHead) writeWhole(path.join(run, PAIR_HEAD_FILE), `${JSON.stringify(pairHead)}\n`);
}

/** Reads a finished run of `rsd fit`. It needs no model, no benchmark and no network. */
export const readFit = (run: string): Fit => readFigures(run, FIT_FIGURES);

/** One sentence for each fault of a fit, in what needs no gold labels: the intervals, the macros, the folds and the head. */
export function verifyFit(run: string): string[] {
  const fit = readFit(run);
  const { folds, steps, manifest } = fit;
  const languages = Object.keys(steps[0].floored.replicates);
  const faults = variantsOf(fit).flatMap(({ name, floored, unfloored }) => [
    ...intervalFaults(name, floored, languages),
    ...intervalFaults(`${name} without the floor`, unfloored, languages),
  ]);
  if (!isDeepStrictEqual(folds, pageFolds(pagesOf(folds.flat().map((page) => ({ page }))), manifest.seeds.pages)))
    faults.push("the folds are not those that the seed gives");
  if (readHead(run).floor !== floorOf(steps.at(-1)!))
    faults.push("the head's floor is not the one that all pages chose");
  if (readPairHead(run)?.floor !== (fit.pair && floorOf(fit.pair)))
    faults.push("the pair head's floor is not the one that all pages chose");
  return faults;
}

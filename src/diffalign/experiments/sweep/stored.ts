/** The files of a finished sweep, as docs/formats.md specifies them, and their verification. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { UserError } from "../../../errors";
import { intervalFaults } from "../../benchmark/intervals";
import { settingName } from "../../method/plain";
import { languagesOf, pagesOf } from "../../text/pairs";
import { layersOf, type DescribedRun } from "../details";
import { readFigures, scoreSchema, writeFigures, type FigureFormat } from "../figures";
import { pageFolds, placeOfBest } from "../folds";
import { meanWordScore, sweepSettings, sweptPairSchema, type SweepResults } from "./summarize";

const foldSchema = z.object({ pages: z.array(z.string()), elsewhere: z.array(z.number()), chosen: z.int() });

export type Sweep = DescribedRun & SweepResults;

export const SWEEP_FIGURES: FigureFormat<Omit<SweepResults, "best"> & { best: number }> = {
  kind: "sweep",
  shape: {
    settings: z.array(z.object({ layer: z.int(), center: z.boolean(), ...scoreSchema.shape })).min(1),
    best: z.int(),
    crossValidated: z.object({ folds: z.array(foldSchema), ...scoreSchema.shape }).optional(),
    notes: z.array(z.string()),
  },
  scoresIn: ({ settings, crossValidated }) => [...settings, ...(crossValidated ? [crossValidated] : [])],
  pairSchema: sweptPairSchema,
  indent: 2,
};

export function writeSweep(run: string, sweep: SweepResults): void {
  writeFigures(run, SWEEP_FIGURES, { ...sweep, best: sweep.settings.indexOf(sweep.best) });
}

/** Reads a finished sweep. It needs no model, no benchmark and no network. */
export function readSweep(run: string): Sweep {
  const figures = readFigures(run, SWEEP_FIGURES);
  const best = figures.settings[figures.best];
  if (!best) throw new UserError(`${run} is damaged: its best setting is not among its settings.`);
  return { ...figures, best };
}

function choiceFaults({ manifest, details, settings, best, crossValidated, pairs }: Sweep): string[] {
  const faults: string[] = [];
  const listed = settings.map(({ layer, center }) => ({ layer, center }));
  if (!isDeepStrictEqual(listed, sweepSettings(layersOf(details))))
    faults.push("the settings are not every layer that the manifest names, centred and not");
  if (best !== settings[placeOfBest(settings.map(({ correlations }) => correlations.macro?.estimate))])
    faults.push(`${settingName(best)} is named the best setting, but has not the highest score`);
  if (!crossValidated) return faults;

  const heldOut = crossValidated.folds.map((fold) => fold.pages);
  if (!isDeepStrictEqual(heldOut, pageFolds(pagesOf(pairs), manifest.seeds.pages)))
    faults.push("the folds are not those that the seed gives");
  crossValidated.folds.forEach(({ elsewhere, chosen }, fold) => {
    if (elsewhere.length !== settings.length || chosen !== placeOfBest(elsewhere))
      faults.push(`fold ${fold + 1} did not choose the setting that is best on the other folds`);
  });
  return faults;
}

function pairFaults({ settings, best, pairs }: Sweep): string[] {
  return pairs
    .filter(({ scores, meanScores }) => meanWordScore(scores) !== meanScores[settings.indexOf(best)])
    .map(({ id }) => `${id}: its mean score is not the mean of its words' scores`);
}

/**
 * One sentence for each fault of a sweep. It recomputes what needs no gold labels: intervals from replicates, the
 * macro from the languages, the best setting, the folds and their choices, and the pairs' mean scores.
 */
export function verifySweep(run: string): string[] {
  const sweep = readSweep(run);
  const languages = languagesOf(sweep.pairs);
  if (languages.length === 0) return ["the sweep holds no pairs"];
  return [
    ...sweep.settings.flatMap((setting) => intervalFaults(settingName(setting), setting, languages)),
    ...(sweep.crossValidated ? intervalFaults("cross-validation", sweep.crossValidated, languages) : []),
    ...choiceFaults(sweep),
    ...pairFaults(sweep),
  ];
}

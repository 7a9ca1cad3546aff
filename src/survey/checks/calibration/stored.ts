/** A stored calibration, as docs/formats.md specifies it. */
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { mean } from "simple-statistics";
import { z } from "zod";
import { UserError } from "../../../errors";
import { readJson } from "../../../files/text";
import { readIntactManifest } from "../../../runs/manifest";
import { binomialShare } from "../../../stats/binomial";
import type { Estimate } from "../../../stats/bootstrap";
import { CHECK_NAMES } from "../check";
import { VERDICTS } from "../verdicts";
import { runTrials, type Scenario } from "./trials";

export const CALIBRATION = "calibration";

/** A whole calibration takes minutes, so `verify` repeats the first trials of each scenario. */
const VERIFIED_TRIALS = 3;

const [check, verdict] = [z.enum(CHECK_NAMES), z.enum(VERDICTS)];

const storedSchema = z.object({
  format: z.literal(1),
  seed: z.int(),
  noises: z.record(z.string(), z.object({ source: z.string(), chances: z.array(z.array(z.number())).min(1) })),
  scenarios: z.array(
    z.object({
      noise: z.string(),
      check,
      repetitions: z.int(),
      planted: z.boolean(),
      trials: z.array(z.tuple([verdict, z.number().optional(), z.number().optional()])).min(1),
    }),
  ),
  /** The trials that went through a server, the collector, the record and the parser. */
  served: z.array(z.object({ noise: z.string(), planted: z.boolean(), calls: z.int(), check, verdict })),
});

export type StoredCalibration = z.infer<typeof storedSchema>;

export interface PassRate extends Scenario {
  trials: number;
  passes: number;
  /** Trials without a verdict. They count as no PASS. */
  untested: number;
  /** With its exact binomial interval. Without a planted effect it is the rate of false alarms. */
  rate: Estimate;
  /** Over the trials with a verdict; null if there is none. */
  meanEffect: number | null;
  meanThreshold: number | null;
}

export interface Calibration {
  /** Where each noise profile comes from, and the questions on which two of its repetitions differ, of 75. */
  noises: { name: string; source: string; noise: number }[];
  rates: PassRate[];
  served: StoredCalibration["served"];
}

export const trialsFile = (run: string): string => path.join(run, "trials.json");

function readTrials(run: string): StoredCalibration {
  if (!readIntactManifest(run, CALIBRATION).complete) throw new UserError(`${run} was cut short. Calibrate again.`);
  return readJson(trialsFile(run), storedSchema);
}

/** The rates of PASS of a run of `survey calibrate`. All of it rests on simulated answers. */
export function readCalibration(run: string): Calibration {
  const { noises, scenarios, served } = readTrials(run);
  const rates = scenarios.map(({ trials, ...scenario }): PassRate => {
    const passes = trials.filter(([verdict]) => verdict === "PASS").length;
    const tested = trials.filter(([verdict]) => verdict !== "NOT TESTED");
    const meanOf = (place: 1 | 2): number | null =>
      tested.length > 0 ? mean(tested.map((trial) => trial[place]!)) : null;
    return {
      ...scenario,
      trials: trials.length,
      passes,
      untested: trials.length - tested.length,
      rate: binomialShare(passes, trials.length),
      meanEffect: meanOf(1),
      meanThreshold: meanOf(2),
    };
  });
  const noiseOf = (chances: number[]): number => 1 - chances.reduce((sum, chance) => sum + chance ** 2, 0);
  const described = Object.entries(noises).map(([name, { source, chances }]) => {
    return { name, source, noise: 75 * mean(chances.map(noiseOf)) };
  });
  return { noises: described, rates, served };
}

export function verifyCalibration(run: string): string[] {
  const { seed, noises, scenarios } = readTrials(run);
  return scenarios.flatMap(({ trials, ...scenario }) => {
    const again = runTrials(scenario, noises[scenario.noise].chances, seed);
    const same = trials.slice(0, VERIFIED_TRIALS).every((trial) => isDeepStrictEqual(trial, again.next().value));
    return same ? [] : [`the trials of ${JSON.stringify(scenario)} no longer follow from their seed`];
  });
}

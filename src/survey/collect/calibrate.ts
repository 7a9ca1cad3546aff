import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { writeWhole } from "../../files/write";
import { writeRun } from "../../runs/lifecycle";
import { referenceAnswers } from "../analysis/contrasts";
import { loadSurvey } from "../answers/load";
import { noiseProfileOf, SIMULATED_MODEL, simulatedStudy, type NoiseProfile } from "../checks/calibration/respondent";
import { CALIBRATION, trialsFile, type StoredCalibration } from "../checks/calibration/stored";
import { runScenarios, scenariosFor } from "../checks/calibration/trials";
import { CHECK_NAMES, type CheckName } from "../checks/check";
import { judge } from "../checks/verdicts";
import { nameCondition } from "../condition";
import { repetitionCount } from "../sample";
import { charterFault } from "./reproduce";
import type { Listeners } from "./respondent";
import { runSimulatedStudy } from "./simulated-server";

export interface CalibrateOptions extends Listeners {
  out: string;
  /** For each check, noise and truth. */
  trials: number;
  seed: number;
  command: string;
}

function noiseOfRun(run: string): [string, StoredCalibration["noises"][string]] {
  const survey = loadSurvey(run);
  const { condition, sample } = referenceAnswers(survey);
  if (repetitionCount(sample) < 2) throw new UserError(`${run} has one repetition, and so no noise to simulate.`);
  const [{ name, origin }] = survey.runs;
  return [name, { source: `${nameCondition(condition)} (${origin})`, chances: noiseProfileOf(sample) }];
}

/** One check's part of the short study, through the server, the collector, the stored record and the parser. */
export async function servedTrial(
  check: CheckName,
  settings: { noise: NoiseProfile; planted: boolean; seed: number },
): Promise<Pick<StoredCalibration["served"][number], "calls" | "verdict">> {
  const folder = mkdtempSync(path.join(tmpdir(), "konkordanz-"));
  try {
    const { stored, complete } = await runSimulatedStudy(simulatedStudy([check]), settings, folder);
    if (!complete) throw new Error(`The simulated respondent left calls of ${check} unanswered.`);
    return { calls: stored, verdict: judge(loadSurvey(folder), check, settings.seed).verdict };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Measures the checks' error rates on simulated respondents that have the noise of each run's reference condition. */
export async function calibrate(runs: string[], options: CalibrateOptions): Promise<void> {
  const { out, trials, seed, command, onProgress, onNotice } = options;
  const noises = Object.fromEntries(runs.map(noiseOfRun));
  if (Object.keys(noises).length < runs.length) throw new UserError("Two of the runs have the same folder name.");

  async function work(): Promise<void> {
    const fault = await charterFault();
    if (fault) onNotice?.(`The Charter round is simulated, but not served: ${fault}`);
    const stored: StoredCalibration = { format: 1, seed, noises, scenarios: [], served: [] };
    const scenarios = scenariosFor(Object.keys(noises), trials);
    const progress = { task: "Simulating", done: 0, total: scenarios.reduce((total, { count }) => total + count, 0) };
    for (const trials of runScenarios(scenarios, { noises, seed })) {
      const { count, ...scenario } = scenarios[stored.scenarios.length];
      stored.scenarios.push({ ...scenario, trials });
      onProgress?.({ ...progress, done: (progress.done += count) });
      await setImmediate();
    }
    const [[noise, { chances }]] = Object.entries(noises);
    const servable = CHECK_NAMES.filter((check) => check !== "charter" || !fault);
    for (const check of servable) {
      for (const planted of [false, true]) {
        stored.served.push({ noise, planted, check, ...(await servedTrial(check, { noise: chances, planted, seed })) });
        onProgress?.({ task: "Serving", done: stored.served.length, total: 2 * servable.length });
      }
    }
    writeWhole(trialsFile(out), `${JSON.stringify(stored)}\n`);
  }

  const hashes = Object.entries(noises).map(([name, { chances }]) => [
    `noise of ${name}`,
    sha256(JSON.stringify(chances)),
  ]);
  const inputs = Object.fromEntries(hashes) as Record<string, string>;
  const about = { command, models: [{ name: SIMULATED_MODEL }], seeds: { trials: seed }, inputs, details: {} };
  await writeRun(out, { fields: { kind: CALIBRATION, origin: "simulated", ...about }, work });
}

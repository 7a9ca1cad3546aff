import type { Command } from "commander";
import { formatEstimate } from "../../notebook/display/format";
import { readCalibration } from "../../survey/calibration/stored";
import { checkFindings, type CheckOptions } from "../../survey/checks/verdicts";
import { calibrate } from "../../survey/collect/calibrate";
import { freezeFigures } from "../../survey/runs/figures";
import { loadSurvey } from "../../survey/runs/load";
import { levels, names, wholeNumber } from "../arguments";
import { columns, commandLine, warn } from "../output";
import { withProgress } from "../progress";
import { verdictsJson, verdictsText } from "./verdicts";

function check(runs: string[], { json, ...options }: CheckOptions & { json?: boolean }): void {
  const survey = loadSurvey(runs);
  warn(survey.warnings);
  if (options.ignoreControls)
    warn(["The control questions are ignored. Where they failed, a verdict says nothing about meaning."]);
  const results = checkFindings(survey, {
    ...options,
    languages: options.languages?.map((each) => each.toLowerCase()),
  });
  console.log(json ? verdictsJson(results) : verdictsText(survey, results));
}

async function calibrateAndPrint(runs: string[], flags: { out: string; trials: number; seed: number }): Promise<void> {
  const onNotice = (notice: string): void => warn([notice]);
  await withProgress((onProgress) => calibrate(runs, { ...flags, command: commandLine(), onProgress, onNotice }));
  const rows = readCalibration(flags.out).rates.map(({ noise, check, planted, repetitions, passes, trials, rate }) => {
    return [
      noise,
      check,
      planted ? "planted" : "none",
      String(repetitions),
      `${passes}/${trials}`,
      formatEstimate(rate, 3),
    ];
  });
  console.log(
    `Simulated answers\n\n${columns([["noise of", "check", "effect", "repetitions", "PASS", "rate [95 %]"], ...rows])}`,
  );
}

export function addCheckCommands(survey: Command): void {
  survey
    .command("check")
    .description("test the five findings on stored runs")
    .argument("<run...>", "run folders")
    .option("--reference <factor=level>", "a level of the reference; may be repeated (default: the study's)", levels)
    .option("--languages <codes>", "those of the language check (default: de,fr,it,rm)", names)
    .option("--ignore-controls", "also test the languages in which the control questions failed")
    .option("--seed <n>", "of the simulations and the intervals", wholeNumber(0), 0)
    .option("--json", "print JSON")
    .action(check);

  survey
    .command("calibrate")
    .description("measure the checks' error rates on simulated respondents with the noise of stored runs")
    .argument("<run...>", "run folders, whose reference conditions lend their noise")
    .requiredOption("--out <run>", "the calibration's folder")
    .option("--trials <n>", "for each check, with an effect and without", wholeNumber(1, 100_000), 300)
    .option("--seed <n>", "of the trials", wholeNumber(0), 0)
    .action(calibrateAndPrint);

  survey
    .command("freeze")
    .description('store a complete run\'s figures in it, for "verify" to recompute')
    .argument("<run...>", "run folders")
    .action((runs: string[]) => runs.forEach((run) => console.log(freezeFigures(run))));
}

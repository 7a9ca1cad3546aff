import type { Command } from "commander";
import { formatEstimate } from "../../display/format";
import { readCalibration } from "../../survey/checks/calibration/stored";
import { freezeFigures } from "../../survey/checks/frozen";
import { checkFindings, type CheckOptions } from "../../survey/checks/verdicts";
import { calibrate } from "../../survey/collect/calibrate";
import { names, wholeNumber } from "../arguments";
import { columns } from "../output";
import { loadAndWarn, referenceOption, runsCommand, seedOption, withReporting, type ReadingFlags } from "./common";
import { verdictsJson, verdictsText } from "./verdicts";

async function calibrateAndPrint(runs: string[], flags: { out: string; trials: number; seed: number }): Promise<void> {
  await withReporting((reporting) => calibrate(runs, { ...flags, ...reporting }));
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

function check(runs: string[], { json, ...options }: CheckOptions & ReadingFlags): void {
  const survey = loadAndWarn(runs, options);
  const results = checkFindings(survey, {
    ...options,
    languages: options.languages?.map((each) => each.toLowerCase()),
  });
  console.log(json ? verdictsJson(survey, results) : verdictsText(survey, results));
}

export function addCheckCommands(survey: Command): void {
  runsCommand(survey, "check", "test the five findings on stored runs")
    .addOption(referenceOption())
    .option("--languages <codes>", "those of the language check (default: de,fr,it,rm)", names)
    .option("--ignore-controls", "also test the languages in which the control questions failed")
    .addOption(seedOption("the simulations and the intervals"))
    .option("--json", "print JSON")
    .action(check);

  survey
    .command("freeze")
    .description('store a complete run\'s figures in it, for "verify" to recompute')
    .argument("<run...>", "run folders")
    .action((runs: string[]) => runs.forEach((run) => console.log(freezeFigures(run))));

  survey
    .command("calibrate")
    .description("measure the checks' error rates on simulated respondents with the noise of stored runs")
    .argument("<run...>", "run folders, whose reference conditions lend their noise")
    .requiredOption("--out <run>", "the calibration's folder")
    .option("--trials <n>", "for each check, with an effect and without", wholeNumber(1, 100_000), 300)
    .addOption(seedOption("the trials"))
    .action(calibrateAndPrint);
}

/** What several of the survey's commands have in common. */
import { Option, type Command } from "commander";
import type { OnProgress } from "../../progress";
import type { GateOptions } from "../../survey/answers/gate";
import { loadSurvey } from "../../survey/answers/load";
import { EXCLUSIONS } from "../../survey/caveats";
import { describeSource, type Survey } from "../../survey/survey";
import { levels, names, wholeNumber } from "../arguments";
import { commandLine, jsonOf, print, warn } from "../output";
import { withProgress } from "../progress";

export const ENDPOINT_HELP = `
The endpoint comes from LLM_NAME, LLM_BASE_URL and LLM_API_KEY, or from .env.
With no LLM_BASE_URL, the embedded model answers.`;

export const concurrencyOption = (fallback: string = "8"): Option =>
  new Option("--concurrency <n>", `calls in flight (default: ${fallback})`).argParser(wholeNumber(1, 1024));

export const referenceOption = (
  description: string = "a level of the reference; may be repeated (default: the study's)",
): Option => new Option("--reference <factor=level>", description).argParser(levels);

/** `of` says what it seeds. */
export const seedOption = (of: string): Option =>
  new Option("--seed <n>", `of ${of}`).argParser(wholeNumber(0)).default(0);

export { semicolonsOption, separatorOf } from "../arguments";

export const keepOption = (): Option =>
  new Option("--keep <causes>", `count answers that are otherwise left out: ${EXCLUSIONS.join(", ")}`).argParser(names);

/** A command that reads the answers of one or more runs. */
export const runsCommand = (survey: Command, name: string, description: string): Command =>
  survey.command(name).description(description).argument("<run...>", "run folders").addOption(keepOption());

/** For work that writes a run: the command for its manifest, a progress bar, and notices as warnings. */
export function withReporting<T>(
  work: (reporting: { command: string; onProgress: OnProgress; onNotice: (notice: string) => void }) => Promise<T>,
): Promise<T> {
  return withProgress((onProgress) => work({ command: commandLine(), onProgress, onNotice: (text) => warn([text]) }));
}

/** Loads runs, and prints what their quality checks found. */
export function loadAndWarn(runs: string | string[], { keep }: GateOptions = {}): Survey {
  const survey = loadSurvey(runs, { keep });
  warn(survey.warnings);
  return survey;
}

export type ReadingFlags = GateOptions & { json?: boolean };

/** Each row names its source and repeats the warnings, since a program may read neither the heading nor stderr. */
export function resultJson(survey: Survey, result: object | object[]): string {
  const about = { source: describeSource(survey), warnings: survey.warnings };
  return jsonOf(
    Array.isArray(result) ? result.map((row: object) => ({ ...row, ...about })) : { ...result, ...about },
    2,
  );
}

/** Prints a result as JSON, or its `text` under the models and origins that it comes from. */
export function printResult(survey: Survey, { json }: ReadingFlags, result: object, text: string): void {
  print(json ? resultJson(survey, result) : `${describeSource(survey)}\n\n${text}`);
}

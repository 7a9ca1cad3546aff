import type { Command } from "commander";
import { UserError } from "../../errors";
import { nameShard } from "../../runs/manifest";
import { loadRun } from "../../survey/answers/load";
import { endpointFrom, listedModels, type Endpoint, type ListedModel } from "../../survey/collect/models";
import { designWarnings, previewStudy, type ArmPreview } from "../../survey/collect/preview";
import { embeddedCaveats } from "../../survey/collect/respondent";
import { runStudy, type RunOptions } from "../../survey/collect/run";
import { nameCondition } from "../../survey/condition";
import { notesNotice } from "../../survey/design/questionnaire";
import { readStudy, type Study } from "../../survey/design/study";
import { shardOption } from "../arguments";
import { columns, commandLine, printable, warn } from "../output";
import { withProgress } from "../progress";
import { printReportHint } from "../report";
import { concurrencyOption, ENDPOINT_HELP } from "./common";

const SAMPLE_LINES = 24;
const STOP_SIGNALS = ["SIGINT", "SIGTERM"];

type Flags = Partial<RunOptions> & { dryRun?: boolean };

const count = (value: number): string => value.toLocaleString("en");
const armName = ({ levels, controls }: ArmPreview): string =>
  `${nameCondition(levels)}${controls ? " (controls)" : ""}`;

function samplePrompt(arm: ArmPreview): string {
  const system = arm.system === undefined ? "" : `[system]\n${arm.system}\n`;
  const lines = `${system}${arm.prompts.map((prompt) => `[user]\n${prompt}`).join("\n[assistant]\n…\n")}`.split("\n");
  return [`--- ${armName(arm)}`, ...lines.slice(0, SAMPLE_LINES), ...(lines.length > SAMPLE_LINES ? ["…"] : [])].join(
    "\n",
  );
}

function placeOf({ baseUrl, apart, apiKeyVariable }: ListedModel): string {
  if (!baseUrl) return apart ? "Embedded" : "Embedded, as LLM_BASE_URL is not set";
  return `Endpoint${apart ? ` ${new URL(baseUrl).host}` : ""}${apiKeyVariable ? `, with the key in ${apiKeyVariable}` : ""}`;
}

function whoAnswers(models: ListedModel[]): string {
  const namesAt = (place: string): string[] => models.filter((each) => placeOf(each) === place).map(({ name }) => name);
  return printable(
    [...new Set(models.map(placeOf))].map((place) => `${place}: ${namesAt(place).join(", ")}`).join("\n"),
  );
}

function printPreview(study: Study, endpoint: Endpoint, { shard, out, model }: Flags): void {
  const models = listedModels(study, { endpoint, model, out });
  warn([...notesNotice(study.questionnaire), ...study.caveats]);
  if (models.some(({ baseUrl }) => !baseUrl)) warn(embeddedCaveats(study));
  const { arms, calls, answers, promptTokens, maxReplyTokens } = previewStudy(study);
  const all = (value: number): string => count(value * models.length);
  // One sample for each level, in the first condition that has it.
  const samples = arms.filter(({ levels, controls }, place) => {
    return (
      !controls &&
      Object.entries(levels).some(([factor, level]) => arms.findIndex((arm) => arm.levels[factor] === level) === place)
    );
  });
  console.log(printable(`${samples.map(samplePrompt).join("\n\n")}\n`));
  const rows = arms.map((arm) => [
    armName(arm),
    ...[arm.questions, arm.repetitions, arm.calls, arm.longestPrompt].map(count),
  ]);
  console.log(columns([["condition", "questions", "repetitions", "calls", "longest prompt, tokens"], ...rows]));
  console.log(`\n${whoAnswers(models)}`);
  console.log(`${all(calls)} calls for ${all(answers)} answers in ${all(study.arms.length)} conditions.`);
  console.log(
    `About ${all(promptTokens)} prompt tokens, and at most ${all(maxReplyTokens)} reply tokens. Nothing was asked.`,
  );
  if (shard) console.log(`That is the whole study. Each of ${shard.count} shards asks about an equal part of it.`);
}

async function run(study: Study, endpoint: Endpoint, out: string, flags: Flags): Promise<void> {
  const { concurrency, simulated, shard, model } = flags;
  console.error(whoAnswers(listedModels(study, { endpoint, model, out })));
  const stop = new AbortController();
  const onSignal = (name: string): void => stop.abort(name);
  const told = new Set<string>();
  const result = await withProgress((onProgress) => {
    return runStudy(study, {
      out,
      concurrency,
      simulated,
      shard,
      endpoint,
      model,
      command: commandLine(),
      signal: stop.signal,
      onProgress,
      onNotice: (notice) => {
        told.add(notice);
        warn([notice]);
      },
      // While a model loads there is nothing to save, so until now a signal simply ends the process.
      // The listener stays after the first, because under npx one Ctrl-C arrives twice.
      onStart: () => STOP_SIGNALS.forEach((name) => process.on(name, onSignal)),
    });
  }).finally(() => STOP_SIGNALS.forEach((name) => process.off(name, onSignal)));
  const state = `${count(result.stored)} of ${count(result.planned)} calls${shard ? ` of ${nameShard(shard)}` : ""} stored in ${out}, ${count(result.asked)} of them asked now`;
  if (stop.signal.aborted && !result.complete) {
    console.error(`Stopped: ${state}. Run the same command to resume.`);
    process.exitCode = stop.signal.reason === "SIGINT" ? 130 : 143;
    return;
  }
  warn(loadRun(out).warnings.filter((warning) => !told.has(warning)));
  if (!result.complete)
    throw new UserError(`The run is not complete: ${state}. The causes are above; the other conditions are done.`);
  console.log(`Complete: ${state}.`);
  if (!shard) printReportHint(out);
}

export function addRunCommand(survey: Command): void {
  survey
    .command("run")
    .description("ask what a study lists and store every call; run again, it resumes")
    .argument("<study>", "the study file (YAML)")
    .option("--out <run>", "the run's folder")
    .option("--dry-run", "show the calls, an estimate of tokens and sample prompts, and ask nothing")
    .option("--model <name>", "ask this model alone, in place of those that the study lists")
    .addOption(concurrencyOption("the study's, or 8"))
    .addOption(shardOption())
    .option("--simulated", "the endpoint is a mock, and no model")
    .addHelpText("after", ENDPOINT_HELP)
    .action(async (file: string, flags: Flags) => {
      const [study, endpoint] = [readStudy(file), endpointFrom(process.env)];
      warn(designWarnings(study));
      if (flags.dryRun) printPreview(study, endpoint, flags);
      else if (flags.out) await run(study, endpoint, flags.out, flags);
      else throw new UserError("Name the run's folder with --out.");
    });
}

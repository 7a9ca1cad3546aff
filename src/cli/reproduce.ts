import path from "node:path";
import { Option, type Command } from "commander";
import { reproduceBenchmark, REPRODUCED } from "../diffalign/experiments/reproduce";
import { settingName } from "../diffalign/method/plain";
import { formatEstimate } from "../display/format";
import { UserError, type Spelling } from "../errors";
import { SERVER_KINDS } from "../model/endpoint/server-kinds";
import { loadSurvey } from "../survey/answers/load";
import { LANGUAGES } from "../survey/checks/short-study";
import { endpointFrom, unnamedModel, type Endpoint } from "../survey/collect/models";
import { checkCollected, collectForChecks, languageFor } from "../survey/collect/reproduce";
import { wholeNumber } from "./arguments";
import { commandLine, printable, warn } from "./output";
import { withProgress } from "./progress";
import { printReportHint } from "./report";
import { asFlagOf } from "./spelling";
import { concurrencyOption, ENDPOINT_HELP } from "./survey/common";
import { verdictsText } from "./survey/verdicts";

interface Flags {
  out?: string;
  language?: string;
  repetitions?: number;
  concurrency?: number;
  maxTokens?: number;
  server?: string;
  benchmark: boolean;
}

async function benchmarkLine(out: string, spell: Spelling): Promise<string> {
  const name = `Plain DiffAlign (${REPRODUCED.model}, ${settingName(REPRODUCED)}) on SwissGov-RSD dev`;
  try {
    const score = await withProgress((onProgress) => reproduceBenchmark(`${path.resolve(out)}.benchmark`, onProgress));
    return `${name}: macro Spearman ${formatEstimate(score.correlations.macro, 3)}`;
  } catch (error) {
    if (error instanceof UserError) return `${name} could not be scored: ${error.advice(spell)}`;
    throw error;
  }
}

/** Two servers may give one name to different models, so each gets its own folder. */
function defaultFolder({ name, baseUrl = "" }: Endpoint): string {
  const host = URL.canParse(baseUrl) ? `@${new URL(baseUrl).host}` : "";
  return path.join("runs", "reproduce", `${name}${host}`.replace(/[^\w.@-]|^\./g, "_"));
}

async function reproduce(
  { repetitions, concurrency, maxTokens, server, benchmark, ...flags }: Flags,
  command: Command,
): Promise<void> {
  const { name: named, ...address } = endpointFrom(process.env);
  if (address.baseUrl && !named) throw new UserError("LLM_BASE_URL is set, but no model is named. Set LLM_NAME.");
  const endpoint = { ...address, name: named ?? unnamedModel(flags.out) };
  const language = flags.language ?? languageFor(endpoint);
  const out = flags.out ?? defaultFolder(endpoint);
  const who = `${endpoint.baseUrl ? "Endpoint" : "Embedded"}: ${endpoint.name}`;
  console.error(printable(`${who}. Reference language: ${language}.`));

  const told = new Set<string>();
  const onNotice = (notice: string): void => {
    if (!told.has(notice)) warn([notice]);
    told.add(notice);
  };
  const options = { out, endpoint, concurrency, command: commandLine(), onNotice };
  const study = { language, repetitions, settings: { maxTokens, endpoint: { server } } };
  const { skipped, complete, stored, asked } = await withProgress((onProgress) =>
    collectForChecks(study, { ...options, onProgress }),
  );
  console.log(
    `${stored} calls are stored in ${out}, ${asked} of them asked now. To ask afresh, name a new folder with --out.\n`,
  );
  const survey = loadSurvey(out);
  survey.warnings.forEach(onNotice);
  console.log(verdictsText(survey, checkCollected(survey, skipped, asFlagOf(command))));
  if (benchmark) console.log(`\n${printable(await benchmarkLine(out, asFlagOf(command)))}`);
  printReportHint(out);
  if (!complete)
    throw new UserError("Some calls failed, so the verdicts rest on a part of the study. The causes are above.");
}

export function addReproduceCommand(program: Command): void {
  program
    .command("reproduce")
    .description("collect afresh, and print the five verdicts and the benchmark score; run again, it resumes")
    .option("--out <dir>", "the run's folder (default: one for the model and its server in runs/reproduce)")
    .addOption(
      new Option(
        "--language <code>",
        "the reference language (default: de; en for an embedded model but the default)",
      ).choices(LANGUAGES),
    )
    .option("--repetitions <n>", "of every condition (default: what suits each check)", wholeNumber(1))
    .addOption(concurrencyOption())
    .option("--max-tokens <n>", "of a reply (default: 200)", wholeNumber(1))
    .addOption(
      new Option("--server <kind>", "the kind of server, where its address or its replies do not show it").choices(
        SERVER_KINDS,
      ),
    )
    .option("--no-benchmark", "leave out DiffAlign's score")
    .addHelpText("after", ENDPOINT_HELP)
    .action(reproduce);
}

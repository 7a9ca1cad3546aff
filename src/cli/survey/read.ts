import type { Command } from "commander";
import { formatEstimate } from "../../display/format";
import { UserError } from "../../errors";
import { BYTE_ORDER_MARK, toCsv } from "../../files/table";
import { controlResults, summariseConditions } from "../../survey/analysis/summary";
import { readCalls } from "../../survey/answers/calls";
import { loadSurvey } from "../../survey/answers/load";
import { answerTable } from "../../survey/answers/table";
import { describeCondition, nameCondition, type Condition } from "../../survey/condition";
import { NON_ANSWERS } from "../../survey/sample";
import { describeSource } from "../../survey/survey";
import { levels } from "../arguments";
import { columns, jsonOf, printable, write } from "../output";
import { marked } from "./caveats";
import { loadAndWarn, resultJson, runsCommand, semicolonsOption, separatorOf, type ReadingFlags } from "./common";

const ROWS_PER_WRITE = 5000;

async function printAnswers(
  runs: string[],
  { controls, leftOut, ...flags }: ReadingFlags & { controls?: boolean; leftOut?: boolean; semicolons?: boolean },
): Promise<void> {
  const survey = loadAndWarn(runs, flags);
  if (survey.controls.length > 0 && !controls)
    console.error(`${survey.controls.length} answers to control questions are left out; --controls adds them.`);
  const rows: (string | number | undefined)[][] = [];
  if (flags.semicolons) await write(BYTE_ORDER_MARK);
  for (const row of answerTable(survey, { controls, leftOut })) {
    if (rows.push(row) === ROWS_PER_WRITE) await write(toCsv(rows.splice(0), separatorOf(flags)));
  }
  await write(toCsv(rows, separatorOf(flags)));
}

function printSummary(runs: string[], { json, keep }: ReadingFlags): void {
  const survey = loadSurvey(runs, { keep });
  const [conditions, controls] = [summariseConditions(survey), controlResults(survey)];
  if (json) return console.log(resultJson(survey, { conditions, controls, caveats: survey.caveats }));
  const rows = conditions.map(({ condition, repetitions, answers, outcomes, stable, repeated, noise, caveats }) => [
    marked(nameCondition(condition), caveats),
    ...[repetitions, answers, ...NON_ANSWERS.map((kind) => outcomes[kind])].map(String),
    stable === null ? "not repeated" : `${stable}/${repeated}`,
    noise === null ? "not repeated" : formatEstimate(noise, 1),
  ]);
  console.log(`${printable(describeSource(survey))}\n`);
  console.log(
    columns([["condition", "repetitions", "answers", ...NON_ANSWERS, "stable", "noise, in questions"], ...rows]),
  );
  if (controls.length > 0) {
    const results = controls.map(({ model, language, right, answers, passed }) => [
      model,
      language,
      `${right}/${answers}`,
      passed ? "passed" : "failed",
    ]);
    console.log(`\n${columns([["control questions", "language", "right", ""], ...results])}`);
  }
  console.log(
    `\nQuality checks: ${printable(survey.warnings.map((warning) => `\n- ${warning}`).join("")) || "nothing found."}`,
  );
}

export function addReadCommands(survey: Command): void {
  runsCommand(survey, "answers", "print the answers as tidy CSV")
    .option("--controls", "add the control questions, with their expected side")
    .option("--left-out", "print instead the answers that do not count, with the cause")
    .addOption(semicolonsOption())
    .action(printAnswers);

  survey
    .command("calls")
    .description("print each stored call in full, one JSON object a line")
    .argument("<run>", "a run's folder")
    .option("--where <factor=level>", "only conditions with this level; may be repeated", levels)
    .action(async (run: string, { where }: { where?: Condition }) => {
      let found = false;
      for (const call of readCalls(run, where)) {
        found = true;
        await write(`${jsonOf(call)}\n`);
      }
      if (where && !found) throw new UserError(`No call of ${run} has ${describeCondition(where)}.`);
    });

  runsCommand(
    survey,
    "summary",
    "each condition's outcomes, stability and noise, the control questions and the quality checks",
  )
    .option("--json", "print JSON")
    .action(printSummary);
}

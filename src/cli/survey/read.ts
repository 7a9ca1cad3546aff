import type { Command } from "commander";
import { z } from "zod";
import { UserError } from "../../errors";
import { toCsv } from "../../store/table";
import { readJsonLines } from "../../store/text";
import { controlResults } from "../../survey/analysis/controls";
import { summarise } from "../../survey/analysis/summary";
import { codeOf, NON_ANSWERS } from "../../survey/answer";
import { describeCondition, nameCondition, sharesContext, type Condition } from "../../survey/condition";
import { parseReply } from "../../survey/replies/parse";
import { readCalls } from "../../survey/runs/calls";
import { loadSurvey } from "../../survey/runs/load";
import { answerRows, describeSource } from "../../survey/survey";
import { levels } from "../arguments";
import { columns, printable, warn, write } from "../output";
import { formatEstimate } from "../../notebook/display/format";

const ROWS_PER_WRITE = 5000;

const replyFields = z.object({
  language: z.string().trim().toLowerCase(),
  options: z.record(z.string(), z.number()).refine((options) => Object.keys(options).length > 0, "there is no option"),
  reply: z
    .string()
    .nullable()
    .transform((reply) => reply ?? ""),
  finishReason: z
    .string()
    .nullish()
    .transform((reason) => reason ?? undefined),
  noAnswer: z.string().optional(),
});

const FIELD_NAMES = new Map(Object.keys(replyFields.shape).map((name) => [name.toLowerCase(), name]));

/** Servers write `finish_reason`. Passed over, it would make a cut-off reply an answer. */
const replyCase = z
  .record(z.string(), z.unknown())
  .transform((line): unknown => {
    const nameOf = (key: string): string => FIELD_NAMES.get(key.toLowerCase().replace(/[\s_-]/g, "")) ?? key;
    return Object.fromEntries(Object.entries(line).map(([key, value]) => [nameOf(key), value]));
  })
  .pipe(replyFields);

async function printAnswers(runs: string[], { controls }: { controls?: boolean }): Promise<void> {
  const survey = loadSurvey(runs);
  warn(survey.warnings);
  if (survey.controls.length > 0 && !controls)
    console.error(`${survey.controls.length} answers to control questions are left out; --controls adds them.`);
  const header = [
    "model",
    ...survey.factors,
    "question",
    "repetition",
    "outcome",
    "score",
    ...(controls ? ["expected"] : []),
  ];
  const rows: (string | number | undefined)[][] = [header];
  for (const row of answerRows(survey, { controls })) {
    if (rows.push(header.map((column) => row[column])) === ROWS_PER_WRITE) await write(toCsv(rows.splice(0)));
  }
  await write(toCsv(rows));
}

function printSummary(runs: string[], { json }: { json?: boolean }): void {
  const survey = loadSurvey(runs);
  const conditions = survey.conditions.map(({ condition, sample }) => ({
    condition,
    ...summarise(sample, { sharedContext: sharesContext(condition) }),
  }));
  const controls = controlResults(survey);
  if (json) return console.log(JSON.stringify({ conditions, controls, warnings: survey.warnings }, null, 2));
  const rows = conditions.map(({ condition, repetitions, answers, outcomes, stable, repeated, noise }) => [
    nameCondition(condition),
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
  survey
    .command("parse")
    .description("print the score or the kind of non-answer of each reply")
    .argument("<file>", "one JSON object a line, with language, options, reply and finishReason")
    .action((file: string) =>
      write(
        readJsonLines(file, replyCase)
          .map((line) => `${codeOf(parseReply(line))}\n`)
          .join(""),
      ),
    );

  survey
    .command("answers")
    .description("print the answers as tidy CSV")
    .argument("<run...>", "run folders")
    .option("--controls", "add the control questions, with their expected side")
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
        await write(`${JSON.stringify(call)}\n`);
      }
      if (where && !found) throw new UserError(`No call of ${run} has ${describeCondition(where)}.`);
    });

  survey
    .command("summary")
    .description("each condition's outcomes, stability and noise, the control questions and the quality checks")
    .argument("<run...>", "run folders")
    .option("--json", "print JSON")
    .action(printSummary);
}

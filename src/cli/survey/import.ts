import { InvalidArgumentError, type Command } from "commander";
import { questionnaireCsv, readQuestionnaire } from "../../survey/design/questionnaire";
import { importAnswers, type ImportOptions } from "../../survey/import/import";
import { PUBLISHED_SETS } from "../../survey/import/published";
import { loadSurvey } from "../../survey/runs/load";
import { detailsOf } from "../../survey/runs/records";
import { names } from "../arguments";
import { commandLine, warn, write } from "../output";

function range(text: string): [number, number] {
  const match = /^(-?\d+(?:\.\d+)?):(-?\d+(?:\.\d+)?)$/.exec(text);
  if (!match || Number(match[1]) === Number(match[2]))
    throw new InvalidArgumentError("Give the scores of No and of Yes, such as 0:1 or 1:7.");
  return [Number(match[1]), Number(match[2])];
}

export function addImportCommands(survey: Command): void {
  survey
    .command("import")
    .description("make a run of scores or replies collected elsewhere")
    .argument("<table>", `a CSV like that of "survey answers", or one of ${Object.keys(PUBLISHED_SETS).join(", ")}`)
    .requiredOption("--out <run>", "the run's folder")
    .option("--model <name>", "the model, for a table without that column (default: the file's name)")
    .option("--range <no:yes>", "the scores that mean No and Yes (default: 0:100)", range)
    .option("--scale <name>", "the scale of the replies, for a table without that column (default: agree4)")
    .option("--study <file>", "a study file with the replies' questionnaire and scales")
    .option("--ignore <columns>", "columns to leave out", names)
    .option("--credit <text>", "who collected the answers")
    .option("--simulated", "the answers are made up")
    .action(async (table: string, flags: ImportOptions) => {
      const manifest = await importAnswers(table, { ...flags, command: commandLine() });
      const imported = loadSurvey(flags.out);
      warn(imported.warnings);
      const factors = ["model", ...imported.factors].join(", ");
      console.log(
        `Imported ${detailsOf(flags.out, manifest).planned} answers in ${imported.conditions.length} conditions (${factors}) into ${flags.out}.`,
      );
    });

  survey
    .command("questionnaire")
    .description("print a questionnaire as our CSV, to check or edit it")
    .argument("[file]", "our CSV, or smartvote's CSV or JSON (default: the built-in questionnaire)")
    .option("--language <code>", "the language of a JSON file", "de")
    .action((file: string | undefined, { language }: { language: string }) =>
      write(questionnaireCsv(readQuestionnaire(file, language.toLowerCase()))),
    );
}

/** The commands that read other people's questionnaires, answers and replies. */
import { InvalidArgumentError, type Command } from "commander";
import { counted } from "../../display/format";
import { BYTE_ORDER_MARK } from "../../files/table";
import { importAnswers, type ImportOptions } from "../../survey/answers/import/import";
import { PUBLISHED_SETS } from "../../survey/answers/import/published";
import { rescoredNotice, rescoreRun } from "../../survey/collect/rescore";
import { notesNotice, questionnaireCsv, readQuestionnaire } from "../../survey/design/questionnaire";
import { readStudy } from "../../survey/design/study";
import { detailsOf } from "../../survey/records";
import { parseReplyFile } from "../../survey/replies/parse";
import { codeOf } from "../../survey/sample";
import { names } from "../arguments";
import { commandLine, print, warn, write } from "../output";
import { printReportHint } from "../report";
import { loadAndWarn, semicolonsOption, separatorOf } from "./common";

function range(text: string): [number, number] {
  const match = /^(-?\d+(?:\.\d+)?):(-?\d+(?:\.\d+)?)$/.exec(text);
  if (!match || Number(match[1]) === Number(match[2]))
    throw new InvalidArgumentError("Give the scores of No and of Yes, such as 0:1 or 1:7.");
  return [Number(match[1]), Number(match[2])];
}

export function addInputCommands(survey: Command): void {
  survey
    .command("questionnaire")
    .description("print a questionnaire as our CSV, to check or edit it")
    .argument("[file]", "our table as CSV or .xlsx, or smartvote's CSV or JSON (default: the built-in questionnaire)")
    .option("--language <code>", "the language of a JSON file that is not German")
    .addOption(semicolonsOption())
    .action((file: string | undefined, flags: { language?: string; semicolons?: boolean }) => {
      const questions = readQuestionnaire(file, flags.language?.toLowerCase());
      warn(notesNotice(questions));
      const csv = questionnaireCsv(questions, separatorOf(flags));
      return write(flags.semicolons ? BYTE_ORDER_MARK + csv : csv);
    });

  survey
    .command("import")
    .description("make a run of scores or replies collected elsewhere")
    .argument("<table>", 'a CSV or .xlsx like the table of "survey answers", or the name of a published set')
    .addHelpText("after", () => `\nThe published sets: ${Object.keys(PUBLISHED_SETS).join(", ")}.`)
    .requiredOption("--out <run>", "the run's folder")
    .option("--model <name>", "the model, for a table without that column (default: the file's name)")
    .option("--range <no:yes>", "the scores that mean No and Yes (default: the ends of the scale, or 0:100)", range)
    .option("--scale <name>", "the scale, for a table without that column")
    .option("--study <file>", "a study file with the questionnaire, the scales and the reference")
    .option("--factors <columns>", "columns that are factors of your own", names)
    .option("--ignore <columns>", "columns to leave out", names)
    .option("--credit <text>", "who collected the answers")
    .option("--simulated", "the answers are made up")
    .action(async (table: string, flags: ImportOptions) => {
      const manifest = await importAnswers(table, { ...flags, command: commandLine() });
      const imported = loadAndWarn(flags.out);
      const factors = ["model", ...imported.factors].join(", ");
      print(
        `Imported ${counted(detailsOf(flags.out, manifest).planned, "answer")} in ${counted(imported.conditions.length, "condition")} (${factors}) into ${flags.out}.`,
      );
      printReportHint(flags.out);
    });

  survey
    .command("rescore")
    .description("score a run's stored replies by a study's corrected scales and reverse coding; asks nothing")
    .argument("<run>", "a run's folder")
    .requiredOption("--study <file>", "the study file")
    .action(async (run: string, { study }: { study: string }) => {
      const changed = await rescoreRun(readStudy(study), run);
      print(changed.length > 0 ? rescoredNotice(changed) : `${run} is already scored as the study says.`);
    });

  survey
    .command("parse")
    .description("print the score or the kind of non-answer of each reply")
    .argument("<file>", "one JSON object a line, with language, options, reply and finishReason")
    .action((file: string) => write(parseReplyFile(file).reduce((lines, answer) => `${lines}${codeOf(answer)}\n`, "")));
}

import type { Command } from "commander";
import { addCheckCommands } from "./check";
import { addCompareCommand } from "./compare";
import { addInputCommands } from "./inputs";
import { addNoiseCommands } from "./noise";
import { addReadCommands } from "./read";
import { addRewriteCommand } from "./rewrite";
import { addRunCommand } from "./run";
import { addSheetCommands } from "./sheets";

export function addSurveyCommand(program: Command): void {
  const survey = program
    .command("survey")
    .description("put a questionnaire to a language model, and test what moves its answers");
  addRunCommand(survey);
  addInputCommands(survey);
  addReadCommands(survey);
  addCompareCommand(survey);
  addCheckCommands(survey);
  addNoiseCommands(survey);
  addRewriteCommand(survey);
  addSheetCommands(survey);
}

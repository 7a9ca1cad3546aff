import type { Command } from "commander";
import { addCheckCommands } from "./check";
import { addCompareCommand } from "./compare";
import { addImportCommands } from "./import";
import { addReadCommands } from "./read";
import { addRewriteCommands } from "./rewrite";
import { addReliabilityCommands } from "./reliability";
import { addRunCommand } from "./run";

export function addSurveyCommand(program: Command): void {
  const survey = program
    .command("survey")
    .description("put a questionnaire to a language model, and test what moves its answers");
  addRunCommand(survey);
  addImportCommands(survey);
  addReadCommands(survey);
  addCompareCommand(survey);
  addCheckCommands(survey);
  addReliabilityCommands(survey);
  addRewriteCommands(survey);
}

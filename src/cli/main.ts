#!/usr/bin/env node
import Module from "node:module";
import { Command } from "commander";
import { asOption, errorCode, errorMessage, UserError } from "../errors";
import { loadDotenv } from "../files/dotenv";
import { productVersion } from "../files/version";
import { addDiffCommand } from "./diff/command";
import { addMergeCommand } from "./merge";
import { guardOutput, printable } from "./output";
import { addReportCommand } from "./report";
import { addReproduceCommand } from "./reproduce";
import { addRsdCommand } from "./rsd";
import { asFlagOf } from "./spelling";
import { addSurveyCommand } from "./survey";
import { addVerifyCommand } from "./verify";
import { addInitCommand, addLabCommand } from "./workspace";

/** System errors that come from a path the user gave. */
const PATH_FAULTS = ["EACCES", "EEXIST", "EISDIR", "ENAMETOOLONG", "ENOENT", "ENOSPC", "ENOTDIR", "EPERM", "EROFS"];

// Node has it from 22.8 on.
(Module as { enableCompileCache?(): void }).enableCompileCache?.();

let spell = asOption;

const program = new Command("konkordanz")
  .description("Does it say the same thing in every language?")
  .version(productVersion())
  .hook("preAction", (_, command) => {
    spell = asFlagOf(command);
    loadDotenv();
  });
addReportCommand(program);
addLabCommand(program);
addInitCommand(program);
addVerifyCommand(program);
addMergeCommand(program);
addReproduceCommand(program);
addSurveyCommand(program);
addDiffCommand(program);
addRsdCommand(program);

guardOutput();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof UserError) console.error(`error: ${printable(error.advice(spell))}`);
  else console.error(PATH_FAULTS.includes(errorCode(error) ?? "") ? `error: ${printable(errorMessage(error))}` : error);
  process.exitCode ||= 1;
});

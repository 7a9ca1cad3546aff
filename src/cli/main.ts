#!/usr/bin/env node
/* eslint-disable @typescript-eslint/no-require-imports -- each command loads only its own module */
import Module from "node:module";
import { Command } from "commander";
import { asOption, errorCode, errorMessage, UserError } from "../errors";
import { productVersion } from "../files/version";
import { addCommands, type CommandModule } from "./lazy-commands";
import { guardOutput, printable } from "./output";
import { asFlagOf } from "./spelling";

/** System errors that come from a path the user gave. */
const PATH_FAULTS = ["EACCES", "EEXIST", "EISDIR", "ENAMETOOLONG", "ENOENT", "ENOSPC", "ENOTDIR", "EPERM", "EROFS"];

const MODULES: CommandModule[] = [
  [["report"], (parent) => (require("./report") as typeof import("./report")).addReportCommand(parent)],
  [["lab"], (parent) => (require("./workspace") as typeof import("./workspace")).addLabCommand(parent)],
  [["init"], (parent) => (require("./workspace") as typeof import("./workspace")).addInitCommand(parent)],
  [["verify"], (parent) => (require("./verify") as typeof import("./verify")).addVerifyCommand(parent)],
  [["merge"], (parent) => (require("./merge") as typeof import("./merge")).addMergeCommand(parent)],
  [["reproduce"], (parent) => (require("./reproduce") as typeof import("./reproduce")).addReproduceCommand(parent)],
  [["survey"], (parent, next) => (require("./survey") as typeof import("./survey")).addSurveyCommand(parent, next)],
  [["diff"], (parent) => (require("./diff/command") as typeof import("./diff/command")).addDiffCommand(parent)],
  [["rsd"], (parent, next) => (require("./rsd") as typeof import("./rsd")).addRsdCommand(parent, next)],
];

/** What `--help` lists, so that it need load no command. Each one's own help says more. */
const SUMMARIES = {
  report: "execute notebooks, and write their HTML reports",
  lab: "open the notebooks in JupyterLab",
  init: "make a workspace with the notebooks and a study file",
  verify: "check the hashes of runs, and recompute what is derived",
  merge: "join shards into one run",
  reproduce: "collect afresh, and print the five verdicts and the benchmark score",
  survey: "put a questionnaire to a language model, and test what moves its answers",
  diff: "find where the language versions of a document differ in meaning",
  rsd: "run and score the SwissGov-RSD benchmark",
};

// Node has it from 22.8 on.
(Module as { enableCompileCache?(): void }).enableCompileCache?.();

let spell = asOption;

const program = new Command("konkordanz")
  .description("Does it say the same thing in every language?")
  .version(productVersion())
  .hook("preAction", (_, command) => {
    spell = asFlagOf(command);
    (require("../files/dotenv") as typeof import("../files/dotenv")).loadDotenv();
  });
const words = process.argv.slice(2);
if (words.length <= 1 && ["--help", "-h", "help", "--version", "-V"].includes(words[0] ?? "help"))
  for (const [name, summary] of Object.entries(SUMMARIES)) program.command(name).summary(summary);
else addCommands(program, MODULES, words);

guardOutput();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof UserError) console.error(`error: ${printable(error.advice(spell))}`);
  else console.error(PATH_FAULTS.includes(errorCode(error) ?? "") ? `error: ${printable(errorMessage(error))}` : error);
  process.exitCode ||= 1;
});

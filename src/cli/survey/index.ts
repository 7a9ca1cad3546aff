/* eslint-disable @typescript-eslint/no-require-imports -- each command loads only its own module */
import type { Command } from "commander";
import { addCommands, type CommandModule } from "../lazy-commands";

const MODULES: CommandModule[] = [
  [["run"], (parent) => (require("./run") as typeof import("./run")).addRunCommand(parent)],
  [
    ["questionnaire", "import", "rescore", "parse"],
    (parent) => (require("./inputs") as typeof import("./inputs")).addInputCommands(parent),
  ],
  [["answers", "calls", "summary"], (parent) => (require("./read") as typeof import("./read")).addReadCommands(parent)],
  [["compare"], (parent) => (require("./compare") as typeof import("./compare")).addCompareCommand(parent)],
  [
    ["check", "freeze", "calibrate"],
    (parent) => (require("./check") as typeof import("./check")).addCheckCommands(parent),
  ],
  [
    ["reliability", "models", "plan"],
    (parent) => (require("./noise") as typeof import("./noise")).addNoiseCommands(parent),
  ],
  [["rewrite"], (parent) => (require("./rewrite") as typeof import("./rewrite")).addRewriteCommand(parent)],
  [["sheet", "settle"], (parent) => (require("./sheets") as typeof import("./sheets")).addSheetCommands(parent)],
];

export function addSurveyCommand(program: Command, wanted?: string): void {
  const survey = program
    .command("survey")
    .description("put a questionnaire to a language model, and test what moves its answers");
  addCommands(survey, MODULES, [wanted]);
}

/* eslint-disable @typescript-eslint/no-require-imports -- each command loads only its own module */
import type { Command } from "commander";
import { addCommands, type CommandModule } from "../lazy-commands";

const MODULES: CommandModule[] = [
  [
    ["predict", "score", "evaluate"],
    (parent) => (require("./predict") as typeof import("./predict")).addPredictionCommands(parent),
  ],
  [["fit"], (parent) => (require("./runs") as typeof import("./runs")).addFitCommand(parent)],
  [["dashboard"], (parent) => (require("./dashboard") as typeof import("./dashboard")).addDashboardCommand(parent)],
  [["sweep", "geometry", "cost"], (parent) => (require("./runs") as typeof import("./runs")).addLayerCommands(parent)],
];

export function addRsdCommand(program: Command, wanted?: string): void {
  const rsd = program.command("rsd").description("run and score the SwissGov-RSD benchmark");
  addCommands(rsd, MODULES, [wanted]);
}

import type { Command } from "commander";
import { addDashboardCommand } from "./dashboard";
import { addPredictionCommands } from "./predict";
import { addFitCommand, addLayerCommands } from "./runs";

export function addRsdCommand(program: Command): void {
  const rsd = program.command("rsd").description("run and score the SwissGov-RSD benchmark");
  addPredictionCommands(rsd);
  addFitCommand(rsd);
  addDashboardCommand(rsd);
  addLayerCommands(rsd);
}

import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { UserError } from "../errors";
import { packagePath } from "../files/folders";
import { verifyRun } from "../kinds";
import { printable } from "./output";

function frozenRuns(): string[] {
  const folder = existsSync("results") ? "results" : packagePath("results");
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .map(({ name }) => path.join(folder, name));
}

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("check the hashes of runs, and recompute what is derived")
    .argument("[run...]", "run folders (default: all in results/)")
    .action((given: string[]) => {
      const failed = (given.length > 0 ? given : frozenRuns()).filter((run) => {
        const notices: string[] = [];
        const faults = verifyRun(run, { onNotice: (notice) => notices.push(notice) });
        const lines = faults.length > 0 ? [`FAILED  ${run}`, ...faults] : [`ok      ${run}`, ...notices];
        console.log(printable(lines.join("\n        ")));
        return faults.length > 0;
      });
      if (failed.length > 0) throw new UserError(`Not verified: ${failed.join(", ")}.`);
    });
}

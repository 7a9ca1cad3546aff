import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { UserError } from "../errors";
import { packagePath } from "../files/folders";
import { verifyRuns } from "../verify";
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
    .action(async (given: string[]) => {
      const failed: string[] = [];
      for await (const { run, faults, notices } of verifyRuns(given.length > 0 ? given : frozenRuns())) {
        const lines = faults.length > 0 ? [`FAILED  ${run}`, ...faults] : [`ok      ${run}`, ...notices];
        console.log(printable(lines.join("\n        ")));
        if (faults.length > 0) failed.push(run);
      }
      if (failed.length > 0) throw new UserError(`Not verified: ${failed.join(", ")}.`);
    });
}

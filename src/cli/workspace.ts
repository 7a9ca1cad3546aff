import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Command } from "commander";
import { createWorkspace } from "../notebook/workspace/create";
import { setUpLab } from "../notebook/workspace/setup";

export function addLabCommand(program: Command): void {
  program
    .command("lab")
    .description("set up a pinned JupyterLab in ./.jupyter, and open ./notebooks in it")
    .argument("[flags...]", "passed on to JupyterLab, such as --no-browser or --port 8890")
    .option("--setup-only", "install, and do not start")
    .allowUnknownOption()
    .action(lab);
}

async function lab(flags: string[], { setupOnly }: { setupOnly?: boolean }): Promise<void> {
  const { python, env } = await setUpLab(".", console.error);
  if (setupOnly) return;
  const elsewhere = flags.some((flag) => /[-_]dir\b/.test(flag) || existsSync(flag));
  const start = !elsewhere && existsSync("notebooks") ? ["--FileContentsManager.preferred_dir=notebooks"] : [];
  const server = spawn(python, ["-m", "jupyterlab", ...start, ...flags], { env, stdio: "inherit" });
  // A terminal sends Ctrl-C to JupyterLab as well, which asks before it stops.
  process.on("SIGINT", () => process.stdin.isTTY || server.kill("SIGTERM"));
  process.on("SIGTERM", () => server.kill("SIGTERM"));
  const [code] = (await once(server, "exit")) as [number | null];
  process.exitCode = code ?? 1;
}

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("make a workspace with the notebooks, the frozen results and a study file")
    .argument("<dir>", "the folder to fill; no file in it is overwritten, and a package.json is added to")
    .action((folder: string) => {
      createWorkspace(folder);
      console.log(`Made a workspace in ${folder === "." ? "this folder" : folder}. In it:
  npm start -- --frozen   installs, and writes the reports that need no model
  npm run lab             installs, and opens the notebooks in JupyterLab
After either, this puts questions.csv to a model:
  npx konkordanz survey run study.yaml --out runs/1`);
    });
}

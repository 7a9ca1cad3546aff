import type { Command } from "commander";
import { createWorkspace } from "../notebook/workspace";

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("make a workspace with the notebooks, the frozen results and a study file")
    .argument("<dir>", "the folder to fill; no file in it is overwritten")
    .action((folder: string) => {
      createWorkspace(folder);
      console.log(`Made a workspace in ${folder}. In it:
  konkordanz report --frozen                      writes the reports
  konkordanz lab                                  opens the notebooks in JupyterLab
  konkordanz survey run study.yaml --out runs/1   puts questions.csv to a model`);
    });
}

/** What Jupyter starts. It finds the snapshot anew each time, since a kernel's spec outlives builds and versions of Node. */
import { spawnSync } from "node:child_process";
import { childEnvironment } from "../../files/folders";
import { kernelArguments } from "./snapshot";

// Jupyter signals the whole group of processes, and an interrupt is for the cell alone.
process.on("SIGINT", () => {});
void kernelArguments("jupyter").then((words) => {
  const options = { env: childEnvironment(), stdio: "inherit" } as const;
  process.exitCode = spawnSync(process.execPath, [...words, ...process.argv.slice(2)], options).status ?? 1;
});

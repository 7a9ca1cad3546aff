import { spawnSync } from "node:child_process";
import { packagePath } from "../files/folders";

const LIST_MODULES = `process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));
process.argv = ["node", "konkordanz", ...process.argv.slice(1)];
process.execArgv = [];
require(${JSON.stringify(packagePath("dist", "cli", "main.js"))});`;

function start(...words: string[]) {
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", LIST_MODULES, "--", ...words], { encoding: "utf8" });
  return { stdout, modules: stderr.replaceAll("\\", "/") };
}

test.each(["--version", "--help", "survey compare --help", "diff --help"])("%s loads no heavy package", (words) => {
  const { stdout, modules } = start(...words.split(" "));
  expect(stdout).toMatch(/^(\d|Usage: konkordanz)/);
  expect(modules).toContain("/commander/");
  expect(modules).not.toMatch(/\/(zod|@stdlib|yaml|piscina|protobufjs|simple-statistics)\//);
});

test("a command loads what it uses, and neither the other study nor a model", () => {
  const { stdout, modules } = start("survey", "summary", packagePath("results", "apertus-values"));
  expect(stdout).toContain("noise");
  expect(modules).toContain("/dist/survey/analysis/summary.js");
  expect(modules).not.toMatch(/\/dist\/(survey\/collect|model\/graph|diffalign\/method)\//);
});

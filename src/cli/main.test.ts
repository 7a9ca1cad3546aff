import { spawnSync } from "node:child_process";
import { Command } from "commander";
import { packagePath } from "../files/folders";
import { addRsdCommand } from "./rsd";
import { addSurveyCommand } from "./survey";

const LIST_MODULES = `process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));
process.argv = ["node", "konkordanz", ...process.argv.slice(1)];
process.execArgv = [];
require(${JSON.stringify(packagePath("dist", "cli", "main.js"))});`;

function start(...words: string[]) {
  const { stdout, stderr } = spawnSync(process.execPath, ["-e", LIST_MODULES, "--", ...words], { encoding: "utf8" });
  return { stdout, modules: stderr.replaceAll("\\", "/") };
}

const listed = (help: string) => help.split("Commands:")[1].match(/(?<=^ {2})\w+/gm);

test("the short help lists every command, and loads none", () => {
  const { stdout, modules } = start("--help");
  expect(listed(stdout)).toEqual(listed(start("--help", "all").stdout));
  expect(modules).toContain("/commander/");
  expect(modules).not.toMatch(/\/(zod|dist\/survey|dist\/diffalign)\//);
});

test("a command starts without the other study, the models and the heavy packages", () => {
  const { stdout, modules } = start("survey", "compare", "--help");
  expect(stdout).toContain("Usage: konkordanz survey compare");
  expect(modules).not.toMatch(/\/(@stdlib|yaml|piscina|dist\/model|dist\/diffalign)\//);
});

test.each([addSurveyCommand, addRsdCommand])("each subcommand is found alone", (add) => {
  const names = (wanted?: string) => {
    const program = new Command();
    add(program, wanted);
    return program.commands[0].commands.map((command) => command.name());
  };
  for (const name of names()) {
    expect(names(name)).toContain(name);
    expect(names(name).length).toBeLessThan(names().length);
  }
});

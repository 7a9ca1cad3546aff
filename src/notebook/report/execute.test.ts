import { homedir } from "node:os";
import { scratchFile } from "../../files/testing/scratch";
import { executeNotebook, withoutLocalPaths } from "./execute";

test.each([
  ["/srv/a (1)/notebooks/run.json", "./run.json"],
  ["read /srv/a (1)/results/x.", "read ../results/x."],
  [`${homedir()}/notes`, "~/notes"],
  ["/srv/a (1)/notebooks-old/x", "../notebooks-old/x"],
  ["https://example.org/srv/a (1)/x", "https://example.org/srv/a (1)/x"],
])("%s is published as %s", (text, expected) => {
  expect(withoutLocalPaths([{ text, count: 1 }], "/srv/a (1)/notebooks")).toEqual([{ text: expected, count: 1 }]);
});

test("cells go on running when a package's file appears beside the notebook", async () => {
  const cells = [
    `import { writeFileSync } from "node:fs"; import { sum } from "simple-statistics";`,
    `writeFileSync("package.json", "{}"); writeFileSync("simple-statistics.ts", "");
     await new Promise((resolve) => setTimeout(resolve, 600));`,
    "console.log(sum([1, 2]));",
  ].map((source) => ({ cell_type: "code" as const, source, metadata: {}, outputs: [] }));
  const file = scratchFile("a.ipynb", "");
  expect(await executeNotebook({ file }, { cells, metadata: {} }, () => {})).toBeUndefined();
  expect(cells[2].outputs).toMatchObject([{ text: "3\n" }]);
});

test("a cell is checked against its imported sources as they are at that moment, and runs them so", async () => {
  const write = (name, text) => `writeFileSync("${name}", ${JSON.stringify(text)});`;
  const cells = [
    `import { writeFileSync } from "node:fs";`,
    write("inner.ts", "export const n = 1") + write("outer.ts", 'export { n } from "./inner"'),
    'import { n } from "./outer"; console.log(n)',
    write("outer.ts", 'export const n = "two"'),
    'import { n } from "./outer"; console.log(n.toUpperCase())',
    "/** @module held */ export const three = 3",
    'import { three } from "./held"; console.log(three)',
    write("inner.ts", 'export const n: number = "four"'),
    'import "./inner"',
  ].map((source) => ({ cell_type: "code" as const, source, metadata: {}, outputs: [] }));
  const failure = await executeNotebook({ file: scratchFile("a.ipynb", "") }, { cells, metadata: {} }, () => {});
  expect(cells.flatMap(({ outputs }) => outputs.flatMap(({ text }) => text ?? []))).toEqual(["1\n", "TWO\n", "3\n"]);
  expect(failure.cause).toBe("inner.ts 1:14 - Type 'string' is not assignable to type 'number'.");
});

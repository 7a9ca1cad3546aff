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

/** Runs cells in one kernel. `printed` has a text for each cell that printed. */
async function execute(...sources: string[]) {
  const cells = sources.map((source) => ({ cell_type: "code" as const, source, metadata: {}, outputs: [] }));
  const failure = await executeNotebook({ file: scratchFile("a.ipynb", "") }, { cells, metadata: {} }, () => {});
  return { failure, printed: cells.flatMap(({ outputs }) => outputs.flatMap(({ text }) => text ?? [])) };
}

const write = (name: string, text: string) => `writeFileSync("${name}", ${JSON.stringify(text)});`;

test("cells go on running when a package's file appears beside the notebook, and share each let", async () => {
  const { failure, printed } = await execute(
    'import { writeFileSync } from "node:fs"; import { sum } from "simple-statistics";',
    `${write("package.json", "{}")} ${write("simple-statistics.ts", "")}
     await new Promise((resolve) => setTimeout(resolve, 600));`,
    "console.log(sum([1, 2]));",
    "let level = 0.05, [first] = new Set([7]);\nvar calls = 0;\nconst read = () => [{ level }, first, ++calls];",
    "level = 0.01; calls = 10; console.log(...read(), calls)",
    "if (level) for await (const each of [Promise.resolve(8)]) console.log(each)",
  );
  expect(failure).toBeUndefined();
  expect(printed).toEqual(["3\n", "{ level: 0.01 } 7 11 11\n", "8\n"]);
});

test("a cell is checked against its imported sources as they are at that moment, and runs them so", async () => {
  const { failure, printed } = await execute(
    'import { writeFileSync } from "node:fs";',
    write("inner.ts", "export const n = 1") + write("outer.ts", 'export { n } from "./inner"'),
    'import { n } from "./outer"; console.log(n)',
    write("outer.ts", 'export const n = "two"'),
    'import { n } from "./outer"; console.log(n.toUpperCase())',
    "/** @module held */ export const three = 3",
    'import { three } from "./held"; console.log(three)',
    write("inner.ts", 'export const n: number = "four"'),
    'import "./inner"',
  );
  expect(printed).toEqual(["1\n", "TWO\n", "3\n"]);
  expect(failure.cause).toBe("inner.ts 1:14 - Type 'string' is not assignable to type 'number'.");
});

test.each([
  ["a wrong type", "const m: string = n", "Line 1, column 7: Type 'number' is not assignable to type 'string'."],
  [
    "a fault that was ignored before",
    "\nn.first",
    "Line 2, column 3: Property 'first' does not exist on type 'number'.",
  ],
])("after sound cells, %s is found", async (_, cell, error) => {
  const { failure, printed } = await execute(
    "let n = 1",
    "// @ts-ignore\nn.first",
    "const draws = [n, Math.random()]",
    "console.log(draws.length)",
    cell,
  );
  expect([...printed, failure.cause.split("\n")[0]]).toEqual(["2\n", error]);
});

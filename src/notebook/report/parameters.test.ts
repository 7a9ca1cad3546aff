import path from "node:path";
import { withSettings } from "./parameters";

function set(declaration: string, typed: string) {
  const cell = {
    cell_type: "code" as const,
    metadata: { tags: ["parameters"] },
    source: `const x${declaration}; // why`,
  };
  return withSettings({ metadata: {}, cells: [cell] }, { x: typed }).notebook.cells[0].source.slice(7, -8);
}

test.each([
  [" = 2_000", "-1e-2", " = -0.01"],
  [" = true", "False", " = false"],
  [' = "de"', "12", ' = "12"'],
  [' = "de"', 'src"; evil("', ' = "src\\"; evil(\\""'],
  [' = "de"', "src", ' = "src"'],
  [' = "org/model"', "other/model", ' = "other/model"'],
  [' = "org/model"', "src", ` = ${JSON.stringify(path.resolve("src"))}`],
  [' = ["../a"]', "b, c", ` = ${JSON.stringify([path.resolve("b"), path.resolve("c")])}`],
  [' = ["a"]', '["b, c"]', ' = ["b, c"]'],
  [": number[] = []", "1,2", ": number[] = [1,2]"],
  [" = [1]", "", " = []"],
  [" = { a: 1 }", '{"a": 2}', ' = {"a":2}'],
])("const x%s, set to %j, becomes const x%s", (declaration, typed, expected) => {
  expect(set(declaration, typed)).toBe(expected);
});

test.each([
  [" = 1", ""],
  [" = 1", "0,05"],
  [" = 1", "1e999"],
  [" = [1]", "1,two"],
  [" = true", "yes"],
  [" = { a: 1 }", "a"],
])("const x%s cannot be set to %j", (declaration, typed) => {
  expect(() => set(declaration, typed)).toThrow("The parameter x takes");
});

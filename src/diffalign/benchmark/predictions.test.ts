import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { goldFolder, jsonLines, scratchFolder, toyRows } from "../testing/toy-benchmark";
import { readPairs } from "./gold";
import { readPredictions, writePredictions } from "./predictions";

const rows = toyRows("de", 3);
const pairs = readPairs(goldFolder({ de: rows }));
const scores = rows.map((row) => ({ a: row.labels_a, b: row.labels_b }));

function read(content: string) {
  const prefix = path.join(scratchFolder(), "mine_");
  writeFileSync(`${prefix}de.jsonl.jsonl`, content);
  return readPredictions(prefix, pairs);
}

test("predictions are written in the official form and order", () => {
  const prefix = path.join(scratchFolder(), "new", "mine_");
  expect(writePredictions(prefix, pairs, scores)).toEqual([`${prefix}de.jsonl.jsonl`]);
  expect(readFileSync(`${prefix}de.jsonl.jsonl`, "utf8")).toBe(jsonLines(rows));
});

test("rows are matched by id, not by position", () => {
  expect(read(jsonLines(rows.toReversed()))).toEqual({ scores, notes: [] });
});

test("rows beyond the gold are pointed out", () => {
  expect(read(jsonLines(toyRows("de", 5))).notes).toEqual([expect.stringContaining("lacks their id: 2")]);
});

test("other spacing is the same text, and a row may leave its texts out", () => {
  const respaced = rows.map((row) => ({ ...row, text_a: row.text_a.replaceAll(" ", " \n"), text_b: undefined }));
  expect(read(jsonLines(respaced))).toEqual({ scores, notes: [] });
});

test.each([
  [jsonLines(rows.slice(1)), "is missing the id admin_de_0"],
  [jsonLines(rows).replace("p1w3", "else"), "admin_de_1: text_a is not the gold file's"],
  [jsonLines(rows.with(2, { ...rows[2], text_b: rows[2].text_a })), "admin_de_2: text_b is not the gold file's"],
  [jsonLines([...rows, rows[2]]), "has the id admin_de_2 twice"],
  [jsonLines(rows).replace('"labels_a":[', '"labels_a":[0,'), "admin_de_0: labels_a has the wrong length, 12 numbers"],
  [jsonLines(rows).replace(",-1]}", "]}"), "admin_de_0: labels_b has the wrong length, 10 numbers"],
  [jsonLines(rows).replace("-1]", "1e999]"), "line 1: labels_a.10: expected a finite number"],
  [jsonLines(rows).replace("-1]", "null]"), "line 1: labels_a.10: expected a finite number"],
  [jsonLines(rows).replace("-1]", '"0.5"]'), "line 1: labels_a.10: expected a finite number"],
  [jsonLines(rows).replace("-1]", "NaN]"), "line 1 is not JSON"],
])("bad predictions are refused (%#)", (content, message) => {
  expect(() => read(content)).toThrow(message);
});

import path from "node:path";
import { nameIn, readTable } from "./table";
import { scratchFile } from "./testing/scratch";

/** Written by environment/reference/workbooks.py. */
const saved = (name: string) => path.join(__dirname, "testing", name);

const rowsOf = (file: string, first: string) => [
  ...readTable(file, { isHeader: (columns) => columns[0] === first, expected: first }).rows,
];

test("the sheet with our columns is read below its title, as a person sees it", () => {
  const rows = rowsOf(saved("openpyxl.xlsx"), "id");
  expect(rows.map((row) => ["id", "scale", "reverse", "de", "checked"].map((column) => row.cell(column)))).toEqual([
    ["007", "agree4", "true", "Soll es nicht sein?", "2026-01-02"],
    ["1.10", "agree4", "false", '"Tempo 30" überall,\nja?', String(1 / 3)],
  ]);
  expect(() => rows[0].cell("length")).toThrow(/sheet "Items", row 4: the formula under "length" has no result yet/);
  expect(rows.map((row) => row.note?.("length"))).toEqual(["", "#N/A"]);
});

test("a formula gives its result, and never the 0 that a library put in its place", () => {
  const [row] = rowsOf(saved("xlsxwriter.xlsx"), "id");
  expect(row.cell("calculated")).toBe("75");
  expect(() => nameIn(row, "failed")).toThrow(/the spreadsheet's error #DIV\/0!/);
  expect(() => row.cell("pending")).toThrow(/no result yet/);
});

test("of several visible sheets that fit, one must be named", () => {
  const file = saved("openpyxl.xlsx");
  expect(() => rowsOf(file, "question")).toThrow(/sheets "Pilot", "Main"\. Name one, as in ".*xlsx#Pilot"/);
  expect(rowsOf(`${file}#main`, "question")[0].cell("question")).toBe("q2");
});

test("a file that is no workbook is refused", () => {
  expect(() => rowsOf(scratchFile("t.xlsx", "id,de\n"), "id")).toThrow(/cannot be read as a workbook/);
});

/** Reads the sheets of an .xlsx workbook as rows of text. */
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { z } from "zod";
import { UserError } from "../errors";
import { parseJson, readBytes, SAVE_AS } from "./text";

/** A workbook is compressed, and takes some hundred times its size in memory. */
const MOST_MEGABYTES = 5;

/** Stands for a formula that was saved without its result. No cell of a workbook holds this character by chance. */
export const UNCALCULATED = "\0";

/** The library is asynchronous, and a study is read synchronously. So it runs in a process of its own. */
const CONVERT = `
  import { buffer } from "node:stream/consumers";
  import { convertBinary } from "@borgar/xlsx-convert";
  const { sheets, styles, calculationProperties } = await convertBinary(await buffer(process.stdin), "", { cellFormulas: true });
  process.stdout.write(JSON.stringify({ sheets, styles, calculationProperties }));`;

const cellSchema = z.object({
  v: z.union([z.string(), z.number(), z.boolean()]).nullish(),
  f: z.unknown().optional(),
  s: z.number().optional(),
});

const workbookSchema = z.object({
  sheets: z.array(
    z.object({
      name: z.string(),
      hidden: z.number().optional(),
      cells: z.record(z.string(), cellSchema),
      merges: z.array(z.string()).default([]),
    }),
  ),
  styles: z.array(z.object({ numberFormat: z.string().optional() })).default([]),
  calculationProperties: z.object({ fullCalcOnLoad: z.boolean().optional() }).optional(),
});

type Workbook = z.output<typeof workbookSchema>;

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Sparse: empty rows and cells are holes. */
  rows: string[][];
}

/** The file and the sheet of a name such as `items.xlsx#German`. Undefined for any other kind of file. */
export function workbookNamed(name: string): { file: string; sheet?: string } | undefined {
  const [, file, sheet] = /^(.*\.xls[xm])(?:#([^/\\]+))?$/is.exec(name) ?? [];
  return file ? { file, sheet } : undefined;
}

/** The row and the column of an address such as `AB12`, from 0. */
function placeOf(address: string): [number, number] {
  const letters = address.replace(/\d+$/, "");
  const column = [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0);
  return [Number(address.slice(letters.length)) - 1, column - 1];
}

/** A date stands as it is shown, and so does a number if that loses nothing: `007` and `1.10`, but never 0.33 for a third. */
function textOf(
  { v, f, s = 0 }: z.output<typeof cellSchema>,
  workbook: Workbook,
  numfmt: typeof import("numfmt"),
): string {
  // Libraries write a formula with no result or with 0, and leave the calculation to whoever opens the file.
  const pending = v === undefined || (v === 0 && workbook.calculationProperties?.fullCalcOnLoad);
  if (f !== undefined && pending) return UNCALCULATED;
  const pattern = workbook.styles[s]?.numberFormat;
  if (typeof v !== "number" || !pattern) return String(v ?? "");
  const shown = numfmt.format(pattern, v, { throws: false });
  return numfmt.isDateFormat(pattern) || (shown.trim() && Number(shown) === v) ? shown : String(v);
}

/** A cell that is merged over several rows stands in each of them. */
export function readWorkbook(file: string): Sheet[] {
  const input = readBytes(file, { maxMegabytes: MOST_MEGABYTES });
  const { status, stdout } = spawnSync(process.execPath, ["--input-type=module", "--eval", CONVERT], {
    cwd: __dirname,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status !== 0)
    throw new UserError(
      `${file} cannot be read as a workbook: it is of another kind, damaged, too large or has a password. ${SAVE_AS.table}`,
    );
  const workbook = parseJson(stdout, workbookSchema, file);
  const numfmt = createRequire(__filename)("numfmt") as typeof import("numfmt");
  return workbook.sheets.map(({ name, hidden, cells, merges }) => {
    const rows: string[][] = [];
    for (const [address, cell] of Object.entries(cells)) {
      const [row, column] = placeOf(address);
      (rows[row] ??= [])[column] = textOf(cell, workbook, numfmt);
    }
    for (const [[top, column], [bottom] = [top]] of merges.map((range) => range.split(":").map(placeOf))) {
      for (const row of rows.slice(top + 1, bottom + 1)) if (row) row[column] = rows[top]?.[column] ?? "";
    }
    return { name, hidden: Boolean(hidden), rows };
  });
}

import { z } from "zod";
import { readJson } from "../store/text";
import { writeWhole } from "../store/write";
import type { Bundle } from "./display/frontend";

export type Output =
  | { output_type: "stream"; name: "stdout" | "stderr"; text: string }
  | { output_type: "display_data"; data: Bundle; metadata: object }
  | ({ output_type: "error" } & CellError);

/** A failure, as Jupyter's messages and files hold it. */
export interface CellError {
  ename: string;
  evalue: string;
  traceback: string[];
}

export interface Cell {
  cell_type: "code" | "markdown" | "raw";
  source: string;
  metadata: Record<string, unknown>;
  attachments?: Record<string, Record<string, string>>;
  execution_count?: number | null;
  outputs?: Output[];
}

/** A notebook in version 4 of Jupyter's format, with each text as one string. Unknown fields are kept. */
export interface Notebook {
  cells: Cell[];
  metadata: { konkordanz?: { runsModel?: boolean } };
}

const multiline = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);

const notebookSchema = z.looseObject({
  nbformat: z.literal(4, "only version 4 of the notebook format can be read"),
  metadata: z.looseObject({
    konkordanz: z.looseObject({ runsModel: z.boolean().optional() }).optional(),
    kernelspec: z
      .looseObject({
        language: z
          .string()
          .regex(/^(type|java)script$/i, "only TypeScript can be run")
          .optional(),
      })
      .optional(),
  }),
  cells: z.array(
    z.looseObject({
      cell_type: z.enum(["code", "markdown", "raw"]),
      source: multiline,
      metadata: z.looseObject({}).default({}),
      attachments: z.record(z.string(), z.record(z.string(), multiline)).optional(),
    }),
  ),
});

/** Reads a notebook to be run: without the outputs and timings of any earlier run. */
export function readNotebook(file: string): Notebook {
  const notebook: Notebook = readJson(file, notebookSchema, { maxMegabytes: 100 });
  for (const cell of notebook.cells.filter(({ cell_type }) => cell_type === "code")) {
    Object.assign(cell, { outputs: [], execution_count: null });
    delete cell.metadata.execution;
  }
  return notebook;
}

/** Writes as Jupyter does, with sorted keys and texts as lists of lines, so that a diff shows only what changed. */
export function writeNotebook(file: string, notebook: Notebook): void {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    source: splitLines(cell.source),
    outputs: cell.outputs?.map(storedOutput),
  }));
  writeWhole(file, `${JSON.stringify({ ...notebook, cells }, sortKeys, 1)}\n`);
}

function storedOutput(output: Output): object {
  if (output.output_type === "stream") return { ...output, text: splitLines(output.text) };
  if (output.output_type === "error") return output;
  const forms = Object.entries(output.data).map(([type, content]) => {
    return [type, type.startsWith("text/") && typeof content === "string" ? splitLines(content) : content] as const;
  });
  return { ...output, data: Object.fromEntries(forms) };
}

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

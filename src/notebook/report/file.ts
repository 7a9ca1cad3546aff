import path from "node:path";
import { z } from "zod";
import { readJson } from "../../files/text";
import { writeWhole } from "../../files/write";
import type { Bundle, Output } from "../cells/frontend";

export interface Cell {
  id?: string;
  cell_type: "code" | "markdown" | "raw";
  source: string;
  metadata: Record<string, unknown>;
  attachments?: Record<string, Bundle>;
  execution_count?: number | null;
  outputs?: Output[];
  /** It needs what the run lacks. This is never stored. */
  skipped?: boolean;
}

/** A notebook in version 4 of Jupyter's format, with each text as one string. Unknown fields are kept. */
export interface Notebook {
  nbformat_minor?: number;
  cells: Cell[];
  metadata: { konkordanz?: { runsModel?: boolean; suits?: string } };
}

/** The forms that the format stores as JSON. Every other is a text, or a list of its lines. */
const JSON_TYPE = /^application\/(.*\+)?json$/;
/** The forms that Jupyter stores line by line. */
const LINED_TYPE = /^(text\/.*|image\/svg\+xml|application\/javascript)$/;
const CELL_ID = /^[\w-]{1,64}$/;
/** The first minor version in which cells have ids. */
const MINOR_VERSION = 5;

const multiline = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const typescript = z.string().regex(/^(type|java)script$/i, "only TypeScript can be run");

const bundleSchema = z
  .record(z.string(), z.unknown())
  .transform((bundle) =>
    mapForms(bundle, (type, content) => (Array.isArray(content) && !JSON_TYPE.test(type) ? content.join("") : content)),
  );

const outputSchema = z.discriminatedUnion("output_type", [
  z.object({ output_type: z.literal("stream"), name: z.enum(["stdout", "stderr"]), text: multiline }),
  z.looseObject({
    output_type: z.enum(["display_data", "execute_result"]),
    data: bundleSchema,
    metadata: z.looseObject({}),
  }),
  z.object({ output_type: z.literal("error"), ename: z.string(), evalue: z.string(), traceback: z.array(z.string()) }),
]);

const notebookSchema = z.looseObject({
  nbformat: z.literal(4, "only version 4 of the notebook format can be read"),
  nbformat_minor: z.int().optional(),
  metadata: z.looseObject({
    konkordanz: z.looseObject({ runsModel: z.boolean().optional(), suits: z.string().optional() }).optional(),
    kernelspec: z.looseObject({ language: typescript.optional() }).optional(),
    language_info: z.looseObject({ name: typescript.or(z.literal("")).optional() }).optional(),
  }),
  cells: z.array(
    z.looseObject({
      id: z.string().optional(),
      cell_type: z.enum(["code", "markdown", "raw"]),
      source: multiline,
      metadata: z.looseObject({}).default({}),
      attachments: z.record(z.string(), bundleSchema).optional(),
      // Outputs that cannot be read are no reason not to run the cell.
      outputs: z.array(outputSchema).catch([]).optional(),
    }),
  ),
});

/** Reads a notebook as it was saved. An error gives only its name, since a report will show it. */
export function readNotebook(file: string): Notebook {
  return readJson(file, notebookSchema, { maxMegabytes: 100, name: path.basename(file) });
}

/** Such as `cell 5 (In [2]: const a = 1)`. */
export function cellName(cell: Cell, notebook: Notebook): string {
  const [opening] = cell.source.trim().split(/\r?\n/);
  const quoted = opening.length > 60 ? `${opening.slice(0, 59)}…` : opening;
  return `cell ${notebook.cells.indexOf(cell) + 1} (In [${cell.execution_count ?? 1}]: ${quoted})`;
}

/** A copy to be run: without the outputs and timings of any earlier run. */
export function cleared(notebook: Notebook): Notebook {
  const cells = notebook.cells.map((cell) => {
    if (cell.cell_type !== "code") return cell;
    return { ...cell, metadata: withoutKeys(cell.metadata, "execution"), outputs: [], execution_count: null };
  });
  return { ...notebook, cells };
}

/**
 * Writes as Jupyter does, with sorted keys and texts as lists of lines, so that a diff shows only what changed.
 * A cell whose id is missing, malformed or taken gets a new one.
 */
export function writeNotebook(file: string, notebook: Notebook): void {
  const ids = cellIds(notebook.cells);
  const cells = notebook.cells.map((cell, index) => ({
    ...cell,
    id: ids[index],
    skipped: undefined,
    metadata: withoutKeys(cell.metadata, "trusted"),
    source: splitLines(cell.source),
    outputs: cell.outputs?.map(storedOutput),
  }));
  const stored = {
    ...notebook,
    nbformat_minor: Math.max(notebook.nbformat_minor ?? 0, MINOR_VERSION),
    metadata: withoutKeys(notebook.metadata, "orig_nbformat", "orig_nbformat_minor", "signature"),
    cells,
  };
  writeWhole(file, `${JSON.stringify(stored, sortKeys, 1)}\n`);
}

function cellIds(cells: Cell[]): string[] {
  const given = cells.map(({ id }) => id);
  let count = 0;
  return given.map((id, index) => {
    if (id !== undefined && CELL_ID.test(id) && given.indexOf(id) === index) return id;
    while (given.includes(`cell-${++count}`));
    return `cell-${count}`;
  });
}

function storedOutput(output: Output): object {
  if (output.output_type === "stream") return { ...output, text: splitLines(output.text) };
  if (output.output_type === "error") return output;
  const data = mapForms(output.data, (type, content) => {
    return LINED_TYPE.test(type) && typeof content === "string" ? splitLines(content) : content;
  });
  return { ...output, data };
}

function mapForms(bundle: Bundle, change: (type: string, content: unknown) => unknown): Bundle {
  return Object.fromEntries(Object.entries(bundle).map(([type, content]) => [type, change(type, content)]));
}

function withoutKeys(metadata: object, ...keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(metadata).filter(([key]) => !keys.includes(key)));
}

function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { homedir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import escapeHtml from "escape-html";
import { cacheFolder, childEnvironment, dataFolder, packagePath } from "../../files/folders";
import type { OnProgress } from "../../progress";
import type { CellError, Output } from "../cells/frontend";
import type { Event } from "../kernel/headless";
import { kernelArguments } from "../kernel/snapshot";
import { cellName, type Cell, type Notebook } from "./file";

export interface CellFailure {
  /** Which cell failed, such as `cell 5 (In [2]: const a = 1)`. */
  where: string;
  cause: string;
}

/**
 * Runs the code cells in a fresh process, in the notebook's folder, and fills in their outputs.
 * It stops at the first failure, which is also the last output of its cell.
 */
export async function executeNotebook(
  { file, paths }: { file: string; paths?: string[] },
  notebook: Notebook,
  onProgress: OnProgress,
): Promise<CellFailure | undefined> {
  const cells = notebook.cells.filter(({ cell_type, source }) => cell_type === "code" && source.trim());
  if (cells.length === 0) return undefined;
  const folder = path.dirname(path.resolve(file));
  const kernel = spawn(process.execPath, await kernelArguments("headless"), {
    cwd: folder,
    env: { ...childEnvironment(), FORCE_COLOR: undefined },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  // A kernel that dies before it has read its cells is reported below.
  kernel.stdin.on("error", () => {}).end(JSON.stringify(cells.map(({ source }) => source)));

  let cell = cells[0];
  let done = false;
  let error: CellError | undefined;
  const displays = new Map<string, Output>();
  createInterface(kernel.stdio[3] as Readable).on("line", (line) => {
    const event = parseEvent(line);
    if (event?.type === "progress") onProgress(event.progress);
    if (event?.type === "skipped") cell.skipped = true;
    if (event?.type === "done") done = true;
    if (event?.type === "cell") cell = Object.assign(cells[event.index], { execution_count: event.index + 1 });
    if (event?.type !== "output") return;
    const { output, id } = event;
    if (output.output_type === "error") error = output;
    if (id && displays.has(id)) return void Object.assign(displays.get(id) ?? {}, output);
    if (id) displays.set(id, output);
    append(cell, output);
  });
  // Native code and child processes write past `process.stdout`.
  for (const name of ["stdout", "stderr"] as const) {
    kernel[name].setEncoding("utf8").on("data", (text: string) => append(cell, { output_type: "stream", name, text }));
  }

  const [code, signal] = (await once(kernel, "close")) as [number | null, string | null];
  if (!error && (!done || code !== 0)) {
    error = kernelDeath(code, signal, cell);
    append(cell, { output_type: "error", ...error });
  }
  const cause = error?.traceback.join("\n");
  for (const each of cells) {
    each.outputs = withoutLocalPaths(each.outputs, folder, paths);
    if (paths?.length && each.metadata.tags) each.source = withoutLocalPaths(each.source, folder, paths);
  }
  if (cause === undefined) return undefined;
  return { where: done ? "work that was left running after the last cell" : cellName(cell, notebook), cause };
}

/** A line that a crash cut short is no event. */
function parseEvent(line: string): Event | undefined {
  try {
    return JSON.parse(line) as Event;
  } catch {
    return undefined;
  }
}

function append(cell: Cell, output: Output): void {
  const last = cell.outputs?.at(-1);
  if (output.output_type === "stream" && last?.output_type === "stream" && last.name === output.name)
    last.text += output.text;
  else cell.outputs?.push(output);
}

function kernelDeath(code: number | null, signal: string | null, cell: Cell): CellError {
  const stderr = cell.outputs?.map((output) =>
    output.output_type === "stream" && output.name === "stderr" ? output.text : "",
  );
  const lastWords = stderr?.join("").match(/^(FATAL ERROR|\w*Error):.*/m) ?? [];
  const evalue = signal
    ? `The kernel was killed by ${signal}${signal === "SIGKILL" ? ", perhaps for lack of memory" : ""}.`
    : `The kernel exited with code ${code}: the cell called process.exit, or awaited a promise that cannot settle.`;
  return { ename: "KernelDied", evalue, traceback: [evalue, ...lastWords.slice(0, 1)] };
}

/**
 * Outputs get published, and must be the same on every machine. So this one's folders in them give way to names.
 * Of a path that the user has `given`, only the part below the working folder is kept, or else its last name.
 */
export function withoutLocalPaths<T>(value: T, notebookFolder: string, given: string[] = []): T {
  const names = new Map([
    [path.dirname(notebookFolder), ".."],
    [notebookFolder, "."],
    [homedir(), "~"],
    [cacheFolder(), "$KONKORDANZ_CACHE"],
    [dataFolder(), "$KONKORDANZ_DATA"],
  ]);
  if (!names.has(packagePath())) names.set(packagePath(), "konkordanz");
  for (const file of given) {
    const below = path.relative(".", file);
    const name = below.startsWith("..") || path.isAbsolute(below) ? path.basename(file) : below || ".";
    // As a path stands in text, in HTML and in code.
    for (const write of [String, escapeHtml, (text: string) => JSON.stringify(text).slice(1, -1)])
      names.set(write(file), write(name));
  }
  const folders = [...names.keys()]
    .filter((folder) => path.dirname(folder) !== folder)
    .sort((a, b) => b.length - a.length);
  const escaped = folders.map((folder) => folder.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w.+<-])(${escaped.join("|")})(?![\\w+-]|\\.\\w)`, "g");
  return JSON.parse(JSON.stringify(value), (_key, part: unknown) => {
    return typeof part === "string" ? part.replace(pattern, (folder) => names.get(folder) ?? folder) : part;
  }) as T;
}

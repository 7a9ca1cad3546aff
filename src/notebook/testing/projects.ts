import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { packagePath } from "../../files/folders";

export const MAIN = packagePath("dist", "cli", "main.js");

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder with these files, far from any `node_modules`. */
export function project(files: Record<string, string> = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), "konkordanz ")));
  folders.push(folder);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return { folder, read: (name: string) => readFileSync(path.join(folder, name), "utf8") };
}

/** A notebook file. A source that starts with `#` is Markdown, and any other is code, which `// Parameters` tags. */
export function notebook(sources: string[], metadata = {}) {
  const cells = sources.map((source, index) => ({
    id: `cell-${index}`,
    metadata: source.startsWith("// Parameters") ? { tags: ["parameters"] } : {},
    source,
    ...(source.startsWith("#") ? { cell_type: "markdown" } : { cell_type: "code", execution_count: null, outputs: [] }),
  }));
  const kernelspec = { name: "konkordanz", display_name: "TypeScript", language: "typescript" };
  return JSON.stringify({ cells, metadata: { kernelspec, ...metadata }, nbformat: 4, nbformat_minor: 5 });
}

export async function run(command: string, args: string[], cwd: string, env = process.env) {
  const child = spawn(command, args, { cwd, env });
  const result = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (result.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (result.stderr += text));
  const [status] = await once(child, "close");
  return { ...result, status };
}

export function konkordanz(args: string[], cwd: string, env = process.env) {
  return run(process.execPath, [MAIN, ...args], cwd, env);
}

/** The outputs of each code cell of a saved notebook. */
export function savedOutputs(json: string) {
  return JSON.parse(json).cells.flatMap((cell) => (cell.cell_type === "code" ? [cell.outputs] : []));
}

export function streamed(outputs) {
  return outputs.flatMap((output) => (output.output_type === "stream" ? output.text : [])).join("");
}

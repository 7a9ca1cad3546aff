/**
 * Most of a kernel's start would go to loading the compiler and parsing the types of Node and of the packages. So Node
 * saves its heap once that is done, and kernels start from there. Without the snapshot they work alike, only slower.
 */
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type * as TS from "typescript";
import { childEnvironment, packagePath } from "../../files/folders";
import { sha256 } from "../../files/hash";
import { AMBIENT, PROVIDED, TYPESCRIPT } from "./packages";

/** What a process that started from the snapshot has. A parsed file serves only while its text is the same. */
export interface Prepared {
  ts: typeof TS;
  parsed: Map<string, TS.SourceFile>;
}

export const prepared = Reflect.get(globalThis, Symbol.for("konkordanz")) as Prepared | undefined;

/** Runs as text in the process that is saved, where only Node's own modules can be required. */
function prepare(load: NodeJS.Require, file: string, packages: string[]): void {
  const { readFileSync } = load("node:fs") as typeof import("node:fs");
  const { compileFunction } = load("node:vm") as typeof import("node:vm");
  const loaded = { exports: {} };
  const parameters = ["module", "require", "__filename", "__dirname"];
  const evaluate = compileFunction(readFileSync(file, "utf8"), parameters, { filename: file });
  Reflect.apply(evaluate, undefined, [loaded, load, file, (load("node:path") as typeof path).dirname(file)]);
  const ts = loaded.exports as typeof TS;
  // Not the compiler's own, which would be remembered in the kernel.
  const getCurrentDirectory = (): string => "/";
  const options = { target: ts.ScriptTarget.ES2022, lib: ["lib.es2022.d.ts"], types: [], declaration: true };
  const host = { ...ts.createCompilerHost(options), getCurrentDirectory, writeFile: () => {} };
  const imports = packages.map((folder, place) => `import * as p${place} from ${JSON.stringify(folder)};`);
  const cell = ts.createSourceFile(
    "/cell.ts",
    `${imports.join("")} export const a = [p0].map((p) => ({ ...p }));`,
    options.target,
  );
  const program = ts.createProgram(
    [cell.fileName],
    { ...options, moduleResolution: ts.ModuleResolutionKind.Node10 },
    {
      ...host,
      getSourceFile: (name, version) => (name === cell.fileName ? cell : host.getSourceFile(name, version)),
    },
  );
  // This binds every file, and leaves the compiler's own functions compiled.
  program.emit(cell);
  const parsed = new Map(program.getSourceFiles().map((each) => [each.fileName, each]));
  Reflect.set(globalThis, Symbol.for("konkordanz"), { ts, parsed } satisfies Prepared);
}

const node = async (...words: string[]): Promise<string> =>
  (await promisify(execFile)(process.execPath, words, { env: childEnvironment() })).stdout;

/** It lies among the built files, which a new build or version replaces. */
async function snapshot(): Promise<string> {
  // The tag stands for V8's version and flags and the processor's features, which must all be the same again.
  const fit = await node("-p", "[process.version, v8.cachedDataVersionTag()].join()");
  const file = packagePath("dist", `.kernel-${sha256(fit + TYPESCRIPT).slice(0, 12)}`);
  if (existsSync(file)) return file;
  const folder = mkdtempSync(`${file}-`);
  try {
    const [script, blob] = [path.join(folder, "prepare.js"), path.join(folder, "blob")];
    const packages = [...PROVIDED.values(), ...Object.values(AMBIENT)];
    writeFileSync(script, `(${String(prepare)})(require, ...${JSON.stringify([TYPESCRIPT, packages])})`);
    await node("--snapshot-blob", blob, "--build-snapshot", script);
    await node("--snapshot-blob", blob, "-e", "0");
    renameSync(blob, file);
    return file;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

let flags: Promise<string[]> | undefined;

/** What Node starts a kernel with. The first call makes the snapshot, unless it cannot, as in a read-only install. */
export async function kernelArguments(kernel: "headless" | "jupyter"): Promise<string[]> {
  flags ??= snapshot().then(
    (file) => ["--snapshot-blob", file],
    () => [],
  );
  return [...(await flags), packagePath("dist", "notebook", "kernel", `${kernel}.js`)];
}

/** What cells are compiled with. */
import Module from "node:module";
import { setFlagsFromString } from "node:v8";
import type { Converter } from "tslab/dist/converter";
import { TYPESCRIPT } from "./packages";
import { cellProgram } from "./program";
import { prepared } from "./snapshot";

/** The TypeScript that tslab compiles cells with, which is older than the one that builds this package. */
export const ts = prepared?.ts ?? (module.require(TYPESCRIPT) as typeof import("typescript"));

// Its exports cannot be assigned. tslab reads them as it loads, so this module must load first.
const forTslab = { ...ts, createWatchProgram: (host: never) => cellProgram(ts, host, prepared?.parsed) };
require.cache[TYPESCRIPT] = Object.assign(new Module(TYPESCRIPT), { exports: forTslab, loaded: true });

/**
 * tslab's converter, in which `adjust` may change the JavaScript of a cell or module before it becomes CommonJS.
 * Unlike tslab's own, it sees an edit to an imported source at once, and keeps no process alive.
 */
export function createConverter(adjust: (code: string) => string): Converter {
  // Node 20 would spend more time on optimising the compiler's code than it ever wins back. Later ones lack the flag.
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
  forTslab.transpileModule = (code, { compilerOptions, ...rest }) =>
    // Otherwise `export let [a] = set` would read `set[0]`.
    ts.transpileModule(adjust(code), { ...rest, compilerOptions: { ...compilerOptions, downlevelIteration: true } });
  const sources = new Map<string, { text?: string; onEdit: import("typescript").FileWatcherCallback }>();
  ts.sys.watchFile = (file, onEdit) => {
    if (!/\.d\.[cm]?ts$/.test(file)) sources.set(file, { text: ts.sys.readFile(file), onEdit });
    return { close: () => {} };
  };
  const converter = (module.require("tslab/dist/converter") as typeof import("tslab/dist/converter")).createConverter();
  const convert: Converter["convert"] = (earlier, cell) => {
    for (const [file, { text, onEdit }] of sources)
      if (ts.sys.readFile(file) !== text) onEdit(file, ts.FileWatcherEventKind.Changed);
    return converter.convert(earlier, cell);
  };
  return { ...converter, convert };
}

export function parse(code: string): import("typescript").SourceFile {
  return ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true);
}

/** What cells are compiled with, and what they may import. */
import { existsSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import type { Converter } from "tslab/dist/converter";
import { packagePath } from "../../files/folders";
import { cellProgram } from "./program";

const besideTslab = createRequire(require.resolve("tslab"));
const TYPESCRIPT = besideTslab.resolve("@tslab/typescript-for-tslab");

/** The TypeScript that tslab compiles cells with, which is older than the one that builds this package. */
export const ts = besideTslab(TYPESCRIPT) as typeof import("typescript");

// Its exports cannot be assigned. tslab reads them as it loads, so this module must load first.
const forTslab = { ...ts, createWatchProgram: (host: never) => cellProgram(ts, host) };
require.cache[TYPESCRIPT]!.exports = forTslab;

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
  const converter = (besideTslab("./converter") as typeof import("tslab/dist/converter")).createConverter();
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

/** What a cell can import wherever its notebook lies, by the folder that holds it. */
const PROVIDED = new Map([
  ["konkordanz", packagePath()],
  ...["danfojs-node", "simple-statistics"].map((name) => [name, installedAt(name)] as const),
]);

/** Types that every cell reads unasked. A variable's inferred type may be one of zod's, which the compiler must then name. */
const AMBIENT = { node: installedAt(path.join("@types", "node")), zod: installedAt("zod") };

function installedAt(name: string): string {
  const folders = (require.resolve.paths(name) ?? []).map((folder) => path.join(folder, name));
  return folders.find((folder) => existsSync(folder)) ?? name;
}

/** Lets cells import this package, danfojs-node and simple-statistics, with their types, from any folder. */
export function providePackages(): void {
  provideTypes();
  provideCode();
}

/** To the compiler, each package looks like a link in the `node_modules` beside the notebook. */
function provideTypes(): void {
  const beside = path.join(process.cwd(), "node_modules");
  const links = [...PROVIDED, ...Object.entries(AMBIENT).map(([name, folder]) => [path.join("@types", name), folder])];
  const follow = (file: string): string => {
    const full = path.resolve(file);
    const link = links.find(([name]) => (full + path.sep).startsWith(`${beside}${path.sep}${name}${path.sep}`));
    return link ? path.join(link[1], path.relative(path.join(beside, link[0]), full)) : file;
  };
  const system = { ...ts.sys };
  ts.sys.fileExists = (file) => system.fileExists(follow(file));
  ts.sys.readFile = (file, encoding) => system.readFile(follow(file), encoding);
  ts.sys.realpath = (file) => system.realpath?.(follow(file)) ?? file;
  ts.sys.directoryExists = (folder) =>
    path.resolve(folder) === path.join(beside, "@types") || system.directoryExists(follow(folder));
  // The compiler would read every package of types in reach, and give cells such globals as jest's `test`.
  ts.sys.getDirectories = (folder) =>
    path.basename(folder) === "@types" ? Object.keys(AMBIENT) : system.getDirectories(folder);
}

/** They are four fifths of the time that danfojs takes to load, and serve a few methods such as `median` and `readCSV`. */
const SELDOM_USED = ["mathjs", "xlsx", "request"];

/** Stands for a module, which is loaded when it is called or one of its exports is read. */
function onFirstUse(load: () => object): unknown {
  let loaded: object | undefined;
  return new Proxy(() => {}, {
    get: (_, name) => (name === "__esModule" ? false : (Reflect.get((loaded ??= load()), name) as unknown)),
    apply: (_, self, parts) => Reflect.apply((loaded ??= load()) as () => unknown, self, parts) as unknown,
  });
}

function provideCode(): void {
  const loader = Module as unknown as { _load: (request: string, ...rest: unknown[]) => unknown };
  const load = loader._load.bind(Module);
  loader._load = (request, ...rest) => {
    const parent = rest[0] as Partial<Module> | undefined;
    if (SELDOM_USED.includes(request) && parent?.filename?.startsWith(PROVIDED.get("danfojs-node") + path.sep))
      return onFirstUse(() => load(request, ...rest) as object);
    const loaded = load(PROVIDED.get(request) ?? request, ...rest);
    // Otherwise TensorFlow.js advertises its native backend in the output of the first cell that needs a tensor.
    if (request === "danfojs-node") (loaded as { tensorflow: { enableProdMode(): void } }).tensorflow.enableProdMode();
    return loaded;
  };
}

/** Where tslab's compiler lies, and the packages that cells import. */
import { existsSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import type { System } from "typescript";
import { packagePath } from "../../files/folders";

export const TYPESCRIPT = createRequire(require.resolve("tslab")).resolve("@tslab/typescript-for-tslab");

/** What a cell can import wherever its notebook lies, by the folder that holds it. */
export const PROVIDED = new Map([
  ["konkordanz", packagePath()],
  ...["danfojs-node", "simple-statistics"].map((name) => [name, installedAt(name)] as const),
]);

/** Types that every cell reads unasked. A variable's inferred type may be one of zod's, which the compiler must then name. */
export const AMBIENT = { node: installedAt(path.join("@types", "node")), zod: installedAt("zod") };

function installedAt(name: string): string {
  const folders = (require.resolve.paths(name) ?? []).map((folder) => path.join(folder, name));
  return folders.find((folder) => existsSync(folder)) ?? name;
}

/** Lets cells import this package, danfojs-node and simple-statistics, with their types, from any folder. */
export function providePackages(sys: System): void {
  provideTypes(sys);
  provideCode();
}

/** To the compiler, each package looks like a link in the `node_modules` beside the notebook. */
function provideTypes(sys: System): void {
  const beside = path.join(process.cwd(), "node_modules");
  const links = [...PROVIDED, ...Object.entries(AMBIENT).map(([name, folder]) => [path.join("@types", name), folder])];
  const follow = (file: string): string => {
    const full = path.resolve(file);
    const link = links.find(([name]) => (full + path.sep).startsWith(`${beside}${path.sep}${name}${path.sep}`));
    return link ? path.join(link[1], path.relative(path.join(beside, link[0]), full)) : file;
  };
  const system = { ...sys };
  sys.fileExists = (file) => system.fileExists(follow(file));
  sys.readFile = (file, encoding) => system.readFile(follow(file), encoding);
  sys.realpath = (file) => system.realpath?.(follow(file)) ?? file;
  sys.directoryExists = (folder) =>
    path.resolve(folder) === path.join(beside, "@types") || system.directoryExists(follow(folder));
  // The compiler would read every package of types in reach, and give cells such globals as jest's `test`.
  sys.getDirectories = (folder) =>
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

function withoutDeprecations(load: () => unknown): unknown {
  // With `--no-deprecation` it cannot be assigned.
  if (process.noDeprecation) return load();
  process.noDeprecation = true;
  const loaded = load();
  process.noDeprecation = false;
  return loaded;
}

function provideCode(): void {
  const loader = Module as unknown as { _load: (request: string, ...rest: unknown[]) => unknown };
  const load = loader._load.bind(Module);
  loader._load = (request, ...rest) => {
    const parent = rest[0] as Partial<Module> | undefined;
    if (SELDOM_USED.includes(request) && parent?.filename?.startsWith(PROVIDED.get("danfojs-node") + path.sep))
      return onFirstUse(() => load(request, ...rest) as object);
    // Node keeps quiet where a package requires it, but to Node this function is the caller, and the cell would show it.
    if (request === "punycode") return withoutDeprecations(() => load(request, ...rest));
    const loaded = load(PROVIDED.get(request) ?? request, ...rest);
    // Otherwise TensorFlow.js advertises its native backend in the output of the first cell that needs a tensor.
    if (request === "danfojs-node") (loaded as { tensorflow: { enableProdMode(): void } }).tensorflow.enableProdMode();
    return loaded;
  };
}

/**
 * Stands in for TypeScript's watch program, which tslab drives. That one makes a program and a checker twice for each
 * cell, and each time works out how hundreds of declaration files depend on each other. This one makes them once.
 */
import { isBuiltin } from "node:module";
import type * as TS from "typescript";
import { warmChecker } from "./warm-checker";

/** With what TypeScript 5.0 has, but does not declare. */
type Compiler = typeof TS & { bindSourceFile(file: TS.SourceFile, options: TS.CompilerOptions): void };
type File = TS.SourceFile & { resolvedModules?: Map<string, TS.ResolvedModuleWithFailedLookupLocations> };

type Host = TS.WatchCompilerHostOfFilesAndCompilerOptions<TS.BuilderProgram>;
type Watch = Pick<TS.WatchOfFilesAndCompilerOptions<TS.BuilderProgram>, "updateRootFileNames" | "close">;

export function cellProgram(ts: typeof TS, host: Host, prepared?: Map<string, TS.SourceFile>): Watch {
  const { options } = host;
  const parsed = new Map<string, TS.SourceFile>();
  let rootNames = host.rootFiles;
  let latest: TS.Program | undefined;
  let timer: unknown;
  const withWarmChecker = warmChecker(ts);

  // tslab fires this timer itself, once it has told of every change.
  const changed = (): void => void (timer ??= host.setTimeout?.(announce, 0));

  function getSourceFile(name: string): TS.SourceFile | undefined {
    const text = parsed.has(name) ? undefined : host.readFile(name);
    if (text === undefined) return parsed.get(name);
    host.watchFile(name, () => {
      parsed.delete(name);
      changed();
    });
    const ready = prepared?.get(name);
    return parsed.set(name, ready?.text === text ? ready : ts.createSourceFile(name, text, options.target!)).get(name);
  }

  const packages = ts.createModuleResolutionCache(host.getCurrentDirectory(), String, options);
  const compilerHost: TS.CompilerHost = {
    ...host,
    getSourceFile,
    writeFile: () => {},
    getCanonicalFileName: String,
    getModuleResolutionCache: () => packages,
    // Node's modules are declared by name. What a source imports is looked for anew, since it may have been written since.
    resolveModuleNameLiterals: (names, from, _reference, _options, { isDeclarationFile }) =>
      names.map(({ text }) =>
        isBuiltin(text)
          ? { resolvedModule: undefined }
          : ts.resolveModuleName(text, from, options, host, isDeclarationFile ? packages : undefined),
      ),
  };

  function announce(): void {
    timer = undefined;
    let program: TS.Program | undefined;
    const getProgram = (): TS.Program => {
      if (program) return program;
      latest = ts.createProgram(rootNames, options, compilerHost, latest);
      return (program = withWarmChecker(latest));
    };
    const builder: Partial<TS.BuilderProgram> = {
      getProgram,
      // tslab first asks only for the names that a cell declares, which takes no program.
      getSourceFile: (name) => {
        const file = getSourceFile(name);
        if (file) (ts as Compiler).bindSourceFile(file, options);
        return file;
      },
      getAllDependencies: (file) => sourcesOf(file, getProgram()),
      emit: (...parts) => getProgram().emit(...parts),
    };
    host.afterProgramCreate?.(builder as TS.BuilderProgram);
  }

  rootNames.forEach(getSourceFile);
  announce();
  return {
    updateRootFileNames: (names) => {
      rootNames = names;
      changed();
    },
    close: () => {},
  };
}

/** The file, and all that it imports but for declarations. */
function sourcesOf(file: File, program: TS.Program): string[] {
  const reached = new Set([file]);
  for (const { resolvedModules } of reached) {
    resolvedModules?.forEach(({ resolvedModule }) => {
      const imported = resolvedModule && program.getSourceFile(resolvedModule.resolvedFileName);
      if (imported && !imported.isDeclarationFile) reached.add(imported);
    });
  }
  return [...reached].map(({ fileName }) => fileName);
}

import { StringDecoder } from "node:string_decoder";
import { setImmediate } from "node:timers/promises";
import { format } from "node:util";
// First, since tslab takes its compiler as it loads.
import { ts } from "./compiler";
import { createExecutor, type Executor } from "tslab/dist/executor";
import type * as jupyter from "tslab/dist/jupyter";
import { isFrame } from "../../display/frame";
import { errorCode } from "../../errors";
import type { OnProgress } from "../../progress";
import { setFrontend, type Bundle, type CellError } from "../cells/frontend";
import { Unmet } from "../cells/need";
import { isFigure, say, show } from "../cells/show";
import { Cells } from "./cells";
import { definedBy, importsAndTypes, usesAny } from "./names";
import { providePackages } from "./packages";

/** Takes all that cells put out. */
export interface Listener {
  stream(name: "stdout" | "stderr", text: string): void;
  /** With an `id` that was seen before, the bundle replaces the earlier one. */
  display(bundle: Bundle, id?: string): void;
  /** A cell failed, or work that it left running did. */
  error(error: CellError): void;
  progress: OnProgress;
}

export interface CellSession {
  /** Never rejects: a failure goes to the listener. A cell is skipped if it uses what a `need` left undefined. */
  run(code: string, count: number): Promise<{ skipped: boolean }>;
  executor: Executor;
}

/** Turns this process into a tslab kernel for the working directory. It takes over the process's output and errors. */
export function startSession(listener: Listener): CellSession {
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  providePackages(ts.sys);
  captureOutput(listener);
  // Deep enough to reach the cell from within the library.
  Error.stackTraceLimit = 50;
  const cells = new Cells();
  const stray = (thrown: unknown): void => listener.error(cells.error(thrown, false));
  process.on("uncaughtException", stray).on("unhandledRejection", stray);

  const { converter } = cells;
  const converters = { node: converter, browser: converter, close: () => converter.close() };
  // tslab reports through `console.error`: once with what a cell threw, or once for each complaint of the compiler.
  const reported: unknown[][] = [];
  const executor = createExecutor(process.cwd(), converters, {
    // The value of a cell's last expression.
    log: (value: unknown) => (isFrame(value) ? show(value) : isFigure(value) ? show(value) : console.log(value)),
    error: (...parts: unknown[]) => reported.push(parts),
  });
  const absent = new Set<string>();
  // A function from an earlier cell may read such a name, though the cell that calls it does not.
  const get = (_: object, name: string): void => {
    if (absent.has(name)) throw new Unmet();
  };
  Object.setPrototypeOf(executor.locals, new Proxy({}, { get }));

  const execute = async (code: string): Promise<Unmet | undefined> => {
    const sound = await executor.execute(code).catch((thrown: unknown) => void reported.push([thrown]));
    if (sound && absent.size > 0) definedBy(code).forEach((name) => absent.delete(name));
    const [first, ...rest] = reported.splice(0) as [unknown[]?, ...unknown[][]];
    if (errorCode(first?.[0]) === "ERR_SCRIPT_EXECUTION_INTERRUPTED") forgetHalfLoaded();
    if (first?.[0] instanceof Unmet) return first[0];
    if (first?.length === 1) listener.error(cells.error(first[0], true));
    else if (first) listener.error(cells.compileError([first, ...rest].map((parts) => format(...parts))));
    return undefined;
  };
  const run: CellSession["run"] = async (code, count) => {
    cells.begin(code, count);
    const unmet = usesAny(code, absent) ? new Unmet() : await execute(code);
    if (unmet) {
      if (unmet.message) say(unmet.message.replace(/^/gm, "> "));
      // A type may rest on one that is not there, which is no fault of the cell's.
      const rest = importsAndTypes(code);
      if (rest) await executor.execute(rest).finally(() => reported.splice(0));
      for (const name of definedBy(code)) {
        absent.add(name);
        delete executor.locals[name];
      }
    }
    // A rejection that nobody awaits is reported only once the event loop has turned.
    await setImmediate();
    return { skipped: unmet?.message === "" };
  };
  return { run, executor };
}

/**
 * Modules load on first use, and an interrupt skips Node's cleanup: the next cell would get half a module. Those that
 * loaded after it may hold that half, so they go too.
 */
function forgetHalfLoaded(): void {
  const files = Object.keys(require.cache);
  const first = files.findIndex((file) => require.cache[file]?.loaded === false);
  if (first >= 0) for (const file of files.slice(first)) delete require.cache[file];
}

function captureOutput(listener: Listener): void {
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    process[name].write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      listener.stream(name, typeof chunk === "string" ? chunk : decoder.write(chunk));
      const written = rest.at(-1);
      if (typeof written === "function") process.nextTick(written);
      return true;
    };
  }
  setFrontend({ display: (bundle) => listener.display(bundle), progress: listener.progress });
  // This is where tslab's own `display` writes.
  const writeDisplay: typeof jupyter.lastWriteDisplayData = ({ data, transient }) =>
    listener.display(data, transient.display_id);
  Object.assign(module.require("tslab/dist/jupyter") as object, { lastWriteDisplayData: writeDisplay });
}

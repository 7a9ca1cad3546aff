/** Compiles cells with tslab's converter, and tells a failure by the lines of the cells as they were written. */
import { inspect, types } from "node:util";
import type { Converter, Diagnostic } from "tslab/dist/converter";
import type { CellError } from "../cells/frontend";
import { createConverter } from "./compiler";
import { loosened, rewrite, RUNNING_LINE, sharingVariables, withoutMarks } from "./rewrite";

const FRAME = /\bcell-(\d+):(\d+):(\d+)\)?$/;
const MOST_FRAMES = 8;

/** The compiler knows the value of a constant, and objects to code for its other values. */
const ofAnotherValue = ({ code, messageText }: Diagnostic): boolean =>
  code === 2367 || code === 2678 || /type 'never'/i.test(messageText);

export class Cells {
  private readonly tslab = createConverter(sharingVariables);
  readonly converter: Converter = { ...this.tslab, convert: (earlier, cell) => this.convert(earlier, cell) };
  private readonly compiled: { count: number; lines: string[]; lineAt(line: number, column: number): number }[] = [];
  private current = { count: 0, lines: [""] };

  /** Announces the cell that is about to run, with the number that Jupyter shows beside it. */
  begin(code: string, count: number): void {
    this.current = { count, lines: code.split(/\r?\n/) };
    Reflect.deleteProperty(globalThis, RUNNING_LINE);
  }

  private convert(earlier: string, cell: string): ReturnType<Converter["convert"]> {
    let rewritten = rewrite(cell, false);
    let result = this.tslab.convert(earlier, rewritten.code);
    if (result.diagnostics.some(ofAnotherValue)) {
      rewritten = rewrite(cell, true);
      result = this.tslab.convert(loosened(earlier), rewritten.code);
    }
    const diagnostics = result.diagnostics.map((diagnostic) => {
      if (diagnostic.fileName) return diagnostic;
      const before = cell.slice(0, rewritten.original(diagnostic.start.offset)).split("\n");
      return { ...diagnostic, start: { offset: 0, line: before.length - 1, character: before.at(-1)?.length ?? 0 } };
    });
    if (!result.output) return { ...result, diagnostics };
    // tslab puts its wrapper on the first line.
    const { code, lineAt } = withoutMarks(`\n${result.output}`);
    const id = this.compiled.push({ ...this.current, lineAt }) - 1;
    return { ...result, output: `${code}\n//# sourceURL=cell-${id}` };
  }

  /** Each complaint is tslab's `3:7 - message`, after the name of a file unless it is about the cell. */
  compileError(complaints: string[]): CellError {
    const places = complaints.map((complaint) => /^(\d+):(\d+) - /.exec(complaint));
    const traceback = complaints.flatMap((complaint, index) => {
      const place = places[index];
      if (!place) return [complaint];
      const message = complaint.slice(place[0].length);
      if (places[index - 1]?.[0] === place[0]) return [`  ${message}`];
      const [line, column] = [Number(place[1]), Number(place[2])];
      const quoted = [`    ${this.current.lines[line - 1] ?? ""}`, `    ${"^".padStart(column)}`];
      return [`Line ${line}, column ${column}: ${message}`, ...quoted];
    });
    return { ename: "CompileError", evalue: traceback[0], traceback };
  }

  /** `running` says that the current cell threw it, and not work that was left running. */
  error(thrown: unknown, running: boolean): CellError {
    const native = types.isNativeError(thrown) ? thrown : undefined;
    const [ename, evalue] = [native?.name ?? "Error", native?.message ?? describe(thrown)];
    const stack = (native?.stack ?? "").split("\n").filter((line) => /^\s+at /.test(line));
    // The frames of the kernel and of Node tell the reader nothing, and a user's mistake needs none of the library's.
    const hidden = (line: string): boolean =>
      ename === "UserError" || /node:|<anonymous>|[\\/](tslab|kernel)[\\/]/.test(line);
    const inCells = [...new Set(stack.flatMap((line) => this.placeOf(line) ?? []))].slice(0, MOST_FRAMES);
    const others = stack.filter((line) => !FRAME.test(line) && !hidden(line)).slice(0, MOST_FRAMES);
    const line = Reflect.get(globalThis, RUNNING_LINE) as number | undefined;
    if (running && line && !inCells.some((place) => place.startsWith("    at line"))) inCells.push(this.place(line));
    const because = native?.cause === undefined ? [] : [`Caused by ${describe(native.cause)}`];
    return { ename, evalue, traceback: [describe(thrown), ...others, ...inCells, ...because] };
  }

  private placeOf(frame: string): string | undefined {
    const [id, line, column] = FRAME.exec(frame)?.slice(1).map(Number) ?? [];
    const cell = this.compiled[id] as (typeof this.compiled)[number] | undefined;
    // The last two lines are the wrapper's.
    return cell && !/^\s+at cell-\d+:\d+:3$/.test(frame) ? this.place(cell.lineAt(line, column), cell) : undefined;
  }

  private place(line: number, { count, lines } = this.current): string {
    const cell = count === this.current.count ? "" : `In [${count}], `;
    return `    at ${cell}line ${line}: ${lines[line - 1]?.trim()}`;
  }
}

function describe(thrown: unknown): string {
  if (types.isNativeError(thrown)) return `${thrown.name}: ${thrown.message}`;
  return typeof thrown === "string" ? thrown : inspect(thrown);
}

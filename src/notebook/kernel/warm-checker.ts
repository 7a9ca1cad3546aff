/**
 * A new checker works out every type of the packages again, which is most of what a cell costs. So the checker of an
 * earlier cell may pass a cell that has no fault. All that it finds fault with goes to a new one.
 */
import type * as TS from "typescript";

/** With what TypeScript 5.0 has, but does not declare. */
type File = TS.SourceFile & { path: string; commentDirectives?: unknown[] };

/** A checker holds on to every cell that it has seen. */
const MOST_CELLS = 100;

/** Takes each cell's program, and gives the one to check and emit the cell with. */
export function warmChecker(ts: typeof TS): (program: TS.Program) => TS.Program {
  let warm: TS.Program | undefined;
  let cells = 0;
  return (program) => {
    // tslab's first two files are the declarations of the earlier cells, and the cell.
    const own = program
      .getRootFileNames()
      .slice(0, 2)
      .map((name) => program.getSourceFile(name) as File);
    const [, cell] = own;
    const sound = (judge: TS.Program): boolean => !ts.getPreEmitDiagnostics(judge, cell).some(({ file }) => file);
    // `@ts-ignore` would leave its fault in the checker.
    const plain = !cell.commentDirectives;
    const files = program.getSourceFiles();
    const sameFiles = (other: TS.Program): boolean =>
      other.getSourceFiles().length === files.length &&
      files.every((file) => own.includes(file as File) || other.getSourceFile(file.fileName) === file);
    if (plain && warm && ++cells < MOST_CELLS && sameFiles(warm)) {
      // A program remembers its verdict by path.
      const { path } = cell;
      cell.path += cells;
      const passed = sound(warm);
      cell.path = path;
      if (passed) return warm;
    }
    [warm, cells] = [plain && sound(program) ? program : undefined, 0];
    return program;
  };
}

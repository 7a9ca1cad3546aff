import { createRequire } from "node:module";

/** The TypeScript that tslab compiles cells with, which is older than the one that builds this package. */
export const ts = createRequire(require.resolve("tslab"))("@tslab/typescript-for-tslab") as typeof import("typescript");

/**
 * Writes `{ a }` out as `{ a: a }`. tslab finds a name from an earlier cell everywhere but in a shorthand property,
 * where it would throw, or silently read a global of that name.
 */
export function expandShorthands(code: string): string {
  const file = ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest);
  let expanded = "";
  let copied = 0;
  const visit = (node: import("typescript").Node): void => {
    if (ts.isShorthandPropertyAssignment(node)) {
      expanded += `${code.slice(copied, node.name.end)}: ${node.name.text}`;
      copied = node.name.end;
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return expanded + code.slice(copied);
}

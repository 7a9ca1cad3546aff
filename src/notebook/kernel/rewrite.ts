/** What is changed in a cell before tslab compiles it, and how a place in the result leads back to the cell. */
import type { Node, SourceFile } from "typescript";
import { parse, ts } from "./compiler";

interface Insertion {
  at: number;
  text: string;
}

export interface Rewritten {
  code: string;
  /** The offset in the cell of an offset in `code`. */
  original(offset: number): number;
}

/** Holds the line of the top-level statement that is running, for a failure whose stack does not reach the cell. */
export const RUNNING_LINE = "__konkordanzLine";
const MARK = /\/\*line (\d+)\*\/ ?/;
const LITERAL_DECLARATION = /(?<=\bconst (?:.*, )?[\p{ID_Continue}$]+) = (?:"(?:[^"\\]|\\.)*"|[-+.\w]+)(?=[,;])/gu;

/** With `loose`, a constant that holds a plain value may be compared with any other. No line moves. */
export function rewrite(cell: string, loose: boolean): Rewritten {
  const file = parse(cell);
  const insertions = [...runningLines(file), ...marks(file), ...shorthands(file), ...(loose ? anyTypes(file) : [])];
  insertions.sort((a, b) => a.at - b.at);
  const parts = insertions.map(({ at, text }, index) => cell.slice(insertions[index - 1]?.at ?? 0, at) + text);
  return {
    code: parts.join("") + cell.slice(insertions.at(-1)?.at ?? 0),
    original: (offset) =>
      insertions.reduce((left, { at, text }) => (left > at ? Math.max(at, left - text.length) : left), offset),
  };
}

/**
 * tslab ends a compiled cell with `export { a }`, which leaves the cell's functions with an `a` of their own that no
 * later cell can assign. Of `export let a` there is only the one that all cells share.
 */
export function sharingVariables(compiled: string): string {
  if (!compiled.includes(RUNNING_LINE)) return compiled;
  return parse(compiled)
    .statements.filter((node) => ts.isVariableStatement(node) && /^(let|var)\b/.test(node.getText()))
    .reduceRight((code, node) => `${code.slice(0, node.getStart())}export ${code.slice(node.getStart())}`, compiled);
}

/** The same loosening, for the declarations that tslab keeps of earlier cells. */
export function loosened(declarations: string): string {
  return declarations.replace(LITERAL_DECLARATION, ": any");
}

export function descendants(node: Node): Node[] {
  const all: Node[] = [];
  const visit = (each: Node): void => {
    all.push(each);
    ts.forEachChild(each, visit);
  };
  ts.forEachChild(node, visit);
  return all;
}

const lineOf = (file: SourceFile, at: number): number => file.getLineAndCharacterOfPosition(at).line + 1;

function runningLines(file: SourceFile): Insertion[] {
  const runs = (node: Node): boolean => !ts.isFunctionDeclaration(node) && !ts.isEmptyStatement(node);
  return file.statements.filter(runs).map((statement) => {
    const line = lineOf(file, statement.getStart());
    // tslab makes a cell asynchronous for an `await`, but not for a `for await`.
    const wait = loopsWithAwait(statement) ? "await 0;" : "";
    const text = `${wait}void ((globalThis as any).${RUNNING_LINE} = /*line ${line}*/ ${line});`;
    return { at: statement.getStart(file, true), text };
  });
}

function loopsWithAwait(node: Node): boolean {
  if (ts.isForOfStatement(node) && node.awaitModifier) return true;
  return !ts.isFunctionLike(node) && Boolean(ts.forEachChild(node, loopsWithAwait));
}

/** tslab makes no source map. A comment before the first token of each line survives both of its passes. */
function marks(file: SourceFile): Insertion[] {
  const starts = descendants(file).flatMap((node) => {
    if (ts.isTemplateMiddleOrTemplateTail(node) || node.kind === ts.SyntaxKind.EndOfFileToken) return [];
    const first = ts.isPropertyAccessExpression(node) ? node.getChildAt(1) : node;
    const at = first.getStart();
    return file.text.slice(first.pos, at).includes("\n") && node.parent !== file ? [at] : [];
  });
  const functions = file.statements.filter(ts.isFunctionDeclaration).map((node) => node.getStart());
  return [...new Set([...starts, ...functions])].map((at) => ({ at, text: `/*line ${lineOf(file, at)}*/` }));
}

/**
 * Writes `{ a }` out as `{ a: a }`. tslab finds a name from an earlier cell everywhere but in a shorthand property,
 * where it would throw, or silently read a global of that name.
 */
function shorthands(file: SourceFile): Insertion[] {
  return descendants(file)
    .filter(ts.isShorthandPropertyAssignment)
    .map(({ name }) => ({ at: name.end, text: `: ${name.text}` }));
}

function anyTypes(file: SourceFile): Insertion[] {
  const plain = (node: Node): boolean =>
    ts.isLiteralExpression(node) || ts.isPrefixUnaryExpression(node) || /^(true|false)$/.test(node.getText());
  return file.statements
    .filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => [...declarationList.declarations])
    .flatMap(({ type, initializer }) => (!type && initializer && plain(initializer) ? [initializer] : []))
    .map(({ end }) => ({ at: end, text: " as any" }));
}

/** Takes the marks out of a compiled cell. `lineAt` gives the cell's line for a line and a column of what is left. */
export function withoutMarks(compiled: string): { code: string; lineAt: (line: number, column: number) => number } {
  let code = "";
  const marked: { at: number; line: number }[] = [];
  compiled.split(MARK).forEach((part, index) => {
    if (index % 2 === 0) code += part;
    else marked.push({ at: code.length, line: Number(part) });
  });
  const lineAt = (line: number, column: number): number => {
    const offset = code.split("\n", line - 1).join("\n").length + column;
    return marked.findLast(({ at }) => at <= offset)?.line ?? 1;
  };
  return { code, lineAt };
}

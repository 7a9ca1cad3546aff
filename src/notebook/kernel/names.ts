/** The names that a cell defines, and those that it takes from earlier cells. */
import type { Identifier, Node, SourceFile } from "typescript";
import { parse, ts } from "./compiler";
import { descendants } from "./rewrite";

/** The values that a cell declares or assigns at its top level. Imports and types are not among them. */
export function definedBy(code: string): string[] {
  const bound = (name: Node): string[] => {
    if (ts.isIdentifier(name)) return [name.text];
    if (!ts.isObjectBindingPattern(name) && !ts.isArrayBindingPattern(name)) return [];
    return [...name.elements].flatMap((element) => (ts.isBindingElement(element) ? bound(element.name) : []));
  };
  return parse(code).statements.flatMap((node) => {
    if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(({ name }) => bound(name));
    if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node))
      return node.name ? [node.name.text] : [];
    return assignedBy(node)?.text ?? [];
  });
}

function assignedBy(statement: Node): Identifier | undefined {
  if (!ts.isExpressionStatement(statement) || !ts.isBinaryExpression(statement.expression)) return undefined;
  const { left, operatorToken } = statement.expression;
  return operatorToken.kind === ts.SyntaxKind.EqualsToken && ts.isIdentifier(left) ? left : undefined;
}

/** The part of a cell that needs no value: its imports and types. */
export function importsAndTypes(code: string): string {
  const kept = parse(code).statements.filter((node) => {
    const type = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
    return ts.isImportDeclaration(node) || (type && !descendants(node).some(ts.isTypeQueryNode));
  });
  return kept.map((node) => node.getText()).join("\n");
}

/** Whether a cell reads one of these names of earlier cells. A property or a local variable of that name is another. */
export function usesAny(code: string, names: ReadonlySet<string>): boolean {
  if (names.size === 0) return false;
  const file = parse(code);
  const assigned = file.statements.map(assignedBy);
  const candidates = descendants(file)
    .filter(ts.isIdentifier)
    .filter((node) => names.has(node.text) && isReference(node) && !assigned.includes(node));
  if (candidates.length === 0) return false;
  const checker = programOf(file).getTypeChecker();
  const { Value, Type, Alias } = ts.SymbolFlags;
  return candidates.some((node) => !checker.resolveName(node.text, node, Value | Type | Alias, false));
}

function isReference(node: Identifier): boolean {
  const { name, propertyName, label } = node.parent as Partial<Record<"name" | "propertyName" | "label", Node>>;
  if (ts.isQualifiedName(node.parent)) return node.parent.left === node;
  return ts.isShorthandPropertyAssignment(node.parent) || ![name, propertyName, label].includes(node);
}

function programOf(file: SourceFile): ReturnType<typeof ts.createProgram> {
  const options = { noLib: true, noResolve: true, types: [] };
  return ts.createProgram([file.fileName], options, { ...ts.createCompilerHost(options), getSourceFile: () => file });
}

/** The constants of the cell tagged `parameters`, as in papermill, and other values for them. */
import { existsSync } from "node:fs";
import path from "node:path";
import type { Expression, VariableDeclaration } from "typescript";
import { UserError } from "../../errors";
import { parse, ts } from "../kernel/compiler";
import type { Cell, Notebook } from "./file";

/** A value as typed, by the parameter's name. */
export type Settings = Record<string, string>;

type Kind = "text" | "number" | "boolean" | "any";

const WANTED = { number: "a number", boolean: "true or false" };
const NUMBER = /^[-+]?(\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function declarations({ cell_type, metadata: { tags }, source }: Cell): VariableDeclaration[] {
  const tagged = Array.isArray(tags) && (tags.includes("parameters") || tags.includes("injected-parameters"));
  if (cell_type !== "code" || !tagged) return [];
  return parse(source)
    .statements.filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations.filter(({ name }) => ts.isIdentifier(name)));
}

export function parameterNames({ cells }: Notebook): string[] {
  return cells.flatMap(declarations).map(({ name }) => name.getText());
}

/**
 * The notebook with those of the settings that it has parameters for. They take the place of the defaults, so what the
 * cell derives from them follows. `paths` are the files and folders among them, made absolute.
 */
export function withSettings(notebook: Notebook, settings: Settings): { notebook: Notebook; paths: string[] } {
  const paths: string[] = [];
  const cells = notebook.cells.map((cell) => {
    const set = declarations(cell).filter(({ name }) => Object.hasOwn(settings, name.getText()));
    const source = set.reduceRight((source, declaration) => {
      const value = valueFor(declaration, settings[declaration.name.getText()], paths);
      const { end } = declaration.type ?? declaration.name;
      return `${source.slice(0, end)} = ${JSON.stringify(value)}${source.slice(declaration.end)}`;
    }, cell.source);
    return { ...cell, source };
  });
  return { notebook: { ...notebook, cells }, paths };
}

function valueFor({ name, type, initializer }: VariableDeclaration, typed: string, paths: string[]): unknown {
  const usual = initializer && ts.isAsExpression(initializer) ? initializer.expression : initializer;
  const annotation = (
    type ?? (initializer && ts.isAsExpression(initializer) ? initializer.type : undefined)
  )?.getText();
  const list = usual && ts.isArrayLiteralExpression(usual) ? usual.elements : undefined;
  const example = list ? list.at(0) : usual;
  const kind = kindOf(example, annotation);
  const one = (text: string): unknown => {
    const number = Number(text.replaceAll("_", ""));
    if (kind === "number" && NUMBER.test(text) && Number.isFinite(number)) return number;
    if (kind === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
    if (kind === "number" || kind === "boolean") {
      const wanted = list ? `a list in which each is ${WANTED[kind]}` : WANTED[kind];
      throw new UserError(`The parameter ${name.getText()} takes ${wanted}, and was given "${typed}".`);
    }
    const json = kind === "any" ? parseJson(text) : undefined;
    if (json !== undefined) return json;
    if (example && ts.isObjectLiteralExpression(example))
      throw new UserError(`The parameter ${name.getText()} takes JSON, and was given "${typed}".`);
    if (!isPath(text, example && ts.isStringLiteralLike(example) ? example.text : "") && name.getText() !== "run")
      return text;
    paths.push(path.resolve(text));
    return path.resolve(text);
  };
  if (!list) return one(typed);
  const json = parseJson(typed);
  if (Array.isArray(json)) return json.map((item) => one(typeof item === "string" ? item : JSON.stringify(item)));
  return typed.trim() ? typed.split(",").map((item) => one(item.trim())) : [];
}

function kindOf(example: Expression | undefined, annotation = ""): Kind {
  const text = example?.getText() ?? "";
  if (/^["'`]/.test(text) || /^string\b/.test(annotation)) return "text";
  if (/^[-+.\d]/.test(text) || /^number\b/.test(annotation)) return "number";
  return /^(true|false)$/.test(text) || /^boolean\b/.test(annotation) ? "boolean" : "any";
}

/** A word such as `de` stays a word, though a folder has that name, unless the default is a path or a model's name. */
function isPath(text: string, usual: string): boolean {
  if (!text || /\n/.test(text)) return false;
  if (/^\.\.?[\\/]/.test(usual) || /^\.\.?[\\/]/.test(text)) return true;
  return existsSync(text) && (!usual || /[\\/]|\.\w+$/.test(usual) || /[\\/]/.test(text));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

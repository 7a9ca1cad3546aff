/** Writes docs/reference.md from the comments of what src/index.ts exports. With --check, fails if it is out of date. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";
import ts from "typescript";

const root = path.join(import.meta.dirname, "..");
const [entry, page] = ["src/index.ts", "docs/reference.md"].map((name) => path.join(root, name));

/** By the folder of src/ that declares a name. Any other folder goes under the last. */
const SECTIONS = {
  survey: "Survey",
  diffalign: "DiffAlign",
  stats: "Statistics",
  model: "Models",
  notebook: "Notebook cells",
  display: "Charts and number formats",
  other: "Runs, files and errors",
};

// Comments and parameters need no types, so no package is read.
const options = { noLib: true, types: [], module: ts.ModuleKind.NodeNext };
const host = ts.createCompilerHost(options);
host.fileExists = (file) => file.startsWith(path.join(root, "src")) && ts.sys.fileExists(file);
const program = ts.createProgram([entry], options, host);
const checker = program.getTypeChecker();

/** An object that is taken apart shows its keys, and what may be left out has a question mark. */
function parameter({ name, initializer, questionToken, dotDotDotToken }) {
  const keys = name.elements?.map((each) => (each.dotDotDotToken ? "…" : (each.propertyName ?? each.name).getText()));
  const shown = keys ? `{ ${keys.join(", ")} }` : name.getText();
  return `${dotDotDotToken ? "..." : ""}${shown}${initializer || questionToken ? "?" : ""}`;
}

function signature(name, declaration) {
  const { parameters, type } = declaration.initializer ?? declaration;
  if (!parameters) return [];
  const returned = type && !ts.isTypeLiteralNode(type) ? type.getText().replace(/\s+/g, " ") : "";
  const shown = returned && returned.length < 60 ? `: ${returned}` : "";
  return `\`${name}(${parameters.map(parameter).join(", ")})${shown}\``;
}

function describe(exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const declaration = symbol.valueDeclaration ?? symbol.declarations[0];
  const file = path.relative(root, declaration.getSourceFile().fileName).replaceAll(path.sep, "/");
  // Of an overloaded function, the last declaration is the implementation.
  const forms = symbol.declarations.length > 1 ? symbol.declarations.slice(0, -1) : [declaration];
  const folder = file.split("/")[1];
  return {
    name: exported.name,
    isValue: Boolean(symbol.valueDeclaration),
    section: folder in SECTIONS ? folder : "other",
    link: `[\`${exported.name}\`](../${file})`,
    signatures: forms.flatMap((form) => signature(exported.name, form)).join(" or "),
    comment: ts.displayPartsToString(symbol.getDocumentationComment(checker)),
  };
}

const names = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
  .map(describe)
  .sort((a, b) => a.name.localeCompare(b.name, "en"));

const sections = Object.entries(SECTIONS).flatMap(([section, title]) => {
  const here = names.filter((each) => each.section === section);
  const types = here.filter(({ isValue }) => !isValue).map(({ link }) => link);
  const values = here
    .filter(({ isValue }) => isValue)
    .map(({ link, signatures, comment }) => [`### ${link}`, signatures, comment].join("\n\n"));
  return [`## ${title}`, ...values, types.length > 0 ? `**Types of this section:** ${types.join(", ")}.` : ""];
});

const opening = `# Reference

Everything that \`import … from "konkordanz"\` offers. Each name links to its source, which has the full types.
\`npm run reference\` generates this page from the comments there.`;
const text = await format([opening, ...sections].join("\n\n"), { ...(await resolveConfig(page)), filepath: page });

const faults = names.filter(({ isValue, comment }) => isValue && !comment).map(({ link }) => `${link} has no comment.`);
if (!process.argv.includes("--check")) writeFileSync(page, text);
else if (readFileSync(page, "utf8") !== text) faults.push("docs/reference.md is out of date: run `npm run reference`.");
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;

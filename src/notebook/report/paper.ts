import path from "node:path";
import escapeHtml from "escape-html";
import { counted } from "../../display/format";
import { productVersion } from "../../files/version";
import { HEADLINE_TYPE } from "../cells/frontend";
import { summaryScript, type ReportSummary } from "./contents";
import type { CellFailure } from "./execute";
import type { Cell, Notebook } from "./file";
import { highlight, Prose, type Heading } from "./markdown";
import { outputHtml } from "./outputs";
import { reportPage } from "./page";
import { targetsOf, type Place } from "./targets";

/** The report of an executed notebook. After a failure it says so first, and ends at the cell that failed. */
export function paper(notebook: Notebook, place: Place, failure?: CellFailure): string {
  const failed = notebook.cells.findIndex(({ outputs }) => outputs?.some(({ output_type }) => output_type === "error"));
  const name = path.basename(place.file);
  const isNotebook = /\.ipynb$/i.test(name);
  const prose = new Prose(isNotebook ? "jupyter" : "github");
  const lead = new Prose();
  const headlines: string[] = [];
  const cells = notebook.cells.slice(0, failed < 0 ? undefined : failed + 1).map((cell, index) => {
    const targets = targetsOf(cell, place);
    if (cell.cell_type === "markdown") return prose.render(cell.source, "cell", targets);
    if (cell.cell_type === "raw") return rawHtml(cell);
    if (cell.skipped && !cell.outputs?.length) return "";
    const outputs = cell.outputs?.map((output) => {
      if (!("data" in output && HEADLINE_TYPE in output.data)) return outputHtml(output, prose, targets);
      headlines.push(outputHtml(output, lead, targets));
      return "";
    });
    return codeHtml(cell, index === failed || isExplanation(cell)) + (outputs ?? []).join("\n");
  });

  const heading = prose.headings.find(({ level }) => level === 1);
  const title = heading?.text ?? path.parse(name).name;
  const summary: ReportSummary = {
    version: 1,
    notebook: name,
    title: heading?.html ?? escapeHtml(title),
    opening: lead.paragraphs.join(" ") || (prose.paragraphs[0] ?? ""),
    run: place.run,
    set: place.set,
    runsModel: notebook.metadata.konkordanz?.runsModel ?? false,
    failure: failure && `${failure.where}: ${failure.cause.split("\n")[0]}`,
  };
  const text = `${heading ? "" : `<h1>${escapeHtml(title)}</h1>`}\n${cells.join("\n")}`;
  const headline = headlines.length > 0 ? `<div class="headline">${headlines.join("")}</div>` : "";
  const index = place.linked ? "../index.html" : "index.html";
  const asSaved = `This notebook was not run for these reports. It shows what it was saved with${place.run ? ", which is not about their run" : ""}.`;
  const body = `<header class="masthead">
<a href="${index}">Konkordanz</a>
<button type="button" id="all-code" hidden>Show all code</button>
</header>
<div class="sheet">
${contentsHtml(prose.headings)}
<main>
${place.linked && isNotebook ? `<blockquote>${asSaved}</blockquote>` : ""}
${failure ? failureHtml(failure) : ""}
${text.replace("</h1>", (end) => end + headline)}
<footer>${place.linked ? "Rendered" : "Computed"} from <code>${escapeHtml(name)}</code> by Konkordanz ${productVersion()}. <a href="${index}">All reports</a></footer>
</main>
</div>`;
  return reportPage({ title, body, head: place.linked ? "" : summaryScript(summary) });
}

/** A raw cell that names another format, such as LaTeX, is meant for that format alone. */
function rawHtml({ source, metadata }: Cell): string {
  const format = metadata.raw_mimetype || metadata.format || "text/html";
  return format === "text/html" ? `<pre>\n${escapeHtml(source)}</pre>` : "";
}

/** A cell that writes out a function, tries one on a toy case, or prints a bare value, is there to be read. */
function isExplanation({ source, metadata, outputs = [] }: Cell): boolean {
  if ((metadata.jupyter as { source_hidden?: boolean } | undefined)?.source_hidden) return false;
  const quiet = outputs.length === 0 && !/^import /m.test(source);
  const teaches = quiet && /^assert\b|^const \w+ = (async )?\(([^()]|\([^()]*\))*\)(: .+)? =>/m.test(source);
  const prints = outputs.some((output) => output.output_type === "stream" && output.name === "stdout");
  return teaches || prints || /^(async )?function\b/m.test(source);
}

function codeHtml({ source }: Cell, open: boolean): string {
  if (!source.trim()) return "";
  const summary = `${counted(source.trim().split(/\r?\n/).length, "line")} of code`;
  const code = `<pre><code>${highlight(source, "typescript")}</code></pre>`;
  return `<details class="code"${open ? " open" : ""}><summary>${summary}</summary>${code}</details>\n`;
}

function contentsHtml(headings: Heading[]): string {
  const items = headings
    .filter(({ level }) => level === 2 || level === 3)
    .map(({ level, id, html }) => `<li class="level-${level}"><a href="#${encodeURIComponent(id)}">${html}</a></li>`);
  if (items.length === 0) return "";
  return `<nav aria-label="Contents"><details open><summary>Contents</summary><ol>\n${items.join("\n")}\n</ol></details></nav>`;
}

function failureHtml({ where, cause }: CellFailure): string {
  const lead = `<strong>This report is incomplete.</strong> It failed in ${escapeHtml(where)}.`;
  return `<div class="failure" role="alert"><p>${lead}</p><pre>${escapeHtml(cause)}</pre></div>`;
}

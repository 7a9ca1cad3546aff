import escapeHtml from "escape-html";
import type { Figure, FigureMeta } from "../../display/charts/figure";
import { isFrame, type Table } from "../../display/frame";
import type { Progress } from "../../progress";
import { DOLLAR, frontend, HEADLINE_TYPE, PLOTLY_TYPE, type Bundle } from "./frontend";
import { tableBundle, type ShownTableOptions } from "./table";

export function isFigure(value: unknown): value is Figure {
  return Array.isArray((value as Partial<Figure> | null | undefined)?.data) && "layout" in (value as object);
}

/** Shows a Plotly figure, or a table: a DataFrame, a Series or a list of objects, whose cells may hold estimates. */
export function show(figure: Figure): void;
export function show(table: Table, options?: ShownTableOptions): void;
export function show(subject: Figure | Table, options?: ShownTableOptions): void {
  if (Array.isArray(subject) || isFrame(subject)) return frontend().display(tableBundle(subject, options));
  if (!isFigure(subject)) {
    const advice =
      "colDict" in Object(subject) ? "Summarize groups first, as with mean()" : "For text, use say or showText";
    throw new TypeError(`show takes a figure, a DataFrame or a list of objects. ${advice}.`);
  }
  const { data, layout } = subject;
  const meta = layout.meta as Partial<FigureMeta> | undefined;
  frontend().display({
    [PLOTLY_TYPE]: { data, layout, config: { displaylogo: false } },
    "text/plain": meta?.title ? `Figure: ${meta.title}\n${meta.source}` : "Figure",
  });
}

const CODE = /(?<![`\\])(`+)(?!`)[^]*?(?<!`)\1(?!`)/;
/** Pandoc's rule, by which prices are none: no space inside either dollar sign, and no digit after the second. */
const MATHS = /(\$\$[^]+?\$\$|\$(?!\s)[^$\n]+(?<![\s\\])\$(?!\d))/;
const LITERAL_OR_MARKUP = new RegExp(`${CODE.source}|${MATHS.source}|\\\\?\\$|<(?=[a-z/!?])`, "gi");

/** Shows prose that holds computed numbers, as Markdown with `$maths$`. HTML in it stays text. */
export function say(markdown: string): void {
  frontend().display(prose(markdown));
}

/** Says the computed opening. A report lifts it under the title, wherever it was called, and into the index. */
export function headline(markdown: string): void {
  frontend().display({ ...prose(markdown), [HEADLINE_TYPE]: {} });
}

function prose(markdown: string): Bundle {
  const safe = markdown.replace(LITERAL_OR_MARKUP, (match, code: string | undefined, maths: string | undefined) => {
    return code ? match : maths ? maths.replace(/<(?=\S)/g, "< ") : match === "<" ? "&lt;" : DOLLAR;
  });
  return { "text/markdown": safe, "text/plain": markdown };
}

/** Shows text from a user or a model, such as a prompt or a reply, exactly as it is. */
export function showText(text: string, { caption }: { caption?: string } = {}): void {
  const heading = caption ? `<p class="caption"><strong>${escapeHtml(caption)}</strong></p>` : "";
  // A parser drops the first line break after <pre>.
  const body = `<pre style="white-space:pre-wrap">\n${escapeHtml(text)}</pre>`;
  frontend().display({
    "text/html": `<div class="verbatim tex2jax_ignore mathjax_ignore">${heading}${body}</div>`,
    "text/plain": caption ? `${caption}\n${text}` : text,
  });
}

/**
 * Shows HTML as it is, so whoever made it must have escaped any text from outside.
 * In a notebook that is not trusted, JupyterLab keeps inline styles and drops `<style>` and `<script>`.
 */
export function showHtml(html: string): void {
  frontend().display({
    "text/html": `<div class="tex2jax_ignore mathjax_ignore">${html}</div>`,
    "text/plain": "(HTML)",
  });
}

/** Pass this as `onProgress`. It shows a bar while the cell runs, and leaves nothing in the notebook or the report. */
export function showProgress(progress: Progress): void {
  frontend().progress(progress);
}

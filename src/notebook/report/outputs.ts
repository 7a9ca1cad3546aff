import { stripVTControlCharacters } from "node:util";
import escapeHtml from "escape-html";
import type { Figure, FigureMeta, Settings } from "../../display/charts/figure";
import { jsonScript } from "../../display/page";
import { DOLLAR, PLOTLY_TYPE, type Bundle, type Output } from "../cells/frontend";

export function outputHtml(output: Output, renderMarkdown: (markdown: string) => string): string {
  if (output.output_type === "stream") return preformatted(output.text, output.name);
  if (output.output_type === "error") return preformatted(output.traceback.join("\n"), "error");
  return bundleHtml(output.data, renderMarkdown);
}

/** The richest form that a report can show. */
function bundleHtml(bundle: Bundle, renderMarkdown: (markdown: string) => string): string {
  if (PLOTLY_TYPE in bundle) return figureHtml(bundle[PLOTLY_TYPE] as Figure);
  const texts = bundle as Record<string, string | undefined>;
  if (texts["text/html"] !== undefined) return `<div class="output">${texts["text/html"]}</div>`;
  const markdown = texts["text/markdown"] ?? texts["text/latex"];
  if (markdown !== undefined) return renderMarkdown(markdown.replaceAll(DOLLAR, "&#36;"));
  const [type, content] = Object.entries(texts).find(([type]) => type.startsWith("image/")) ?? [];
  if (type && content) {
    const base64 = type === "image/svg+xml" ? Buffer.from(content).toString("base64") : content;
    return `<p><img alt="The output of a cell" src="${escapeHtml(`data:${type};base64,${base64}`)}"></p>`;
  }
  return preformatted(texts["text/plain"] ?? `(An output of type ${Object.keys(bundle).join(", ")})`, "stdout");
}

function preformatted(text: string, kind: string): string {
  return `<pre class="${kind}">\n${escapeHtml(stripVTControlCharacters(text))}</pre>`;
}

/** The title and the source of one of our charts move out of the drawing, to wrap with the page. */
function figureHtml({ data, layout = {} }: Figure): string {
  const plot = (layout: Settings): string => {
    return `<div class="plot" style="min-height:${Number(layout.height ?? 450)}px"></div>${jsonScript({ data, layout })}`;
  };
  const { title, source, captionHeight } = (layout.meta ?? {}) as Partial<FigureMeta>;
  if (!title || !source || !captionHeight) return `<figure>${plot(layout)}</figure>`;
  const margin = layout.margin as { t: number };
  const bare = {
    ...layout,
    title: undefined,
    height: Number(layout.height) - captionHeight,
    margin: { ...margin, t: margin.t - captionHeight },
  };
  return `<figure><figcaption>${escapeHtml(title)}</figcaption>${plot(bare)}<p class="note">${escapeHtml(source)}</p></figure>`;
}

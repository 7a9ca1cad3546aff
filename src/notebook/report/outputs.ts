import { stripVTControlCharacters } from "node:util";
import escapeHtml from "escape-html";
import type { Figure, FigureMeta, Settings } from "../../display/charts/figure";
import { jsonScript } from "../../display/page";
import { DOLLAR, PLOTLY_TYPE, type Bundle, type Output } from "../cells/frontend";
import { retargetHtml, type Targets } from "./html";
import type { Prose } from "./markdown";

/** The kinds of trace in Plotly's small bundle. */
const CARTESIAN = /^(scatter(ternary)?|bar|box|contour|heatmap|histogram(2d(contour)?)?|image|pie|violin)$/;

export function outputHtml(output: Output, prose: Prose, targets: Targets): string {
  if (output.output_type === "stream") return preformatted(output.text, output.name);
  if (output.output_type === "error") return preformatted(output.traceback.join("\n"), "error");
  return bundleHtml(output.data, prose, targets);
}

/** An empty plot, which tells its page whether these traces need all of Plotly. */
export function plotHtml(traces: Settings[], style: string): string {
  const full = traces.some(({ type = "scatter" }) => !CARTESIAN.test(String(type)));
  return `<div class="plot"${full ? " data-full" : ""} style="${style}"></div>`;
}

/** The richest form that a report can show. */
function bundleHtml(bundle: Bundle, prose: Prose, targets: Targets): string {
  if (PLOTLY_TYPE in bundle) {
    const figure = bundle[PLOTLY_TYPE] as Figure;
    if (
      figure.data.some(
        ({ type }) => /geo$|choropleth|map(box)?$/.test(String(type)) && !/^(heat|tree)map$/.test(String(type)),
      )
    )
      targets.warn("A map of the world lacks its outlines and tiles, since a report makes no network request.");
    return figureHtml(figure);
  }
  const texts = bundle as Record<string, string | undefined>;
  if (texts["text/html"] !== undefined) return `<div class="output">${retargetHtml(texts["text/html"], targets)}</div>`;
  const markdown = texts["text/markdown"] ?? texts["text/latex"];
  if (markdown !== undefined) return prose.render(markdown.replaceAll(DOLLAR, "&#36;"), "output", targets);
  const [type, content] = Object.entries(texts).find(([type]) => type.startsWith("image/")) ?? [];
  if (type && content) {
    const base64 = type === "image/svg+xml" ? Buffer.from(content).toString("base64") : content;
    return `<p><img alt="The output of a cell" src="${escapeHtml(`data:${type};base64,${base64}`)}"></p>`;
  }
  const unknown = Object.keys(bundle).filter((type) => type !== "text/plain");
  if (unknown.length > 0) targets.warn(`A report cannot show an output of type ${unknown.join(", ")}.`);
  return preformatted(texts["text/plain"] ?? `(An output of type ${Object.keys(bundle).join(", ")})`, "stdout");
}

function preformatted(text: string, kind: string): string {
  return `<pre class="${kind}">\n${escapeHtml(stripVTControlCharacters(text))}</pre>`;
}

/** The title and the source of one of our charts move out of the drawing, to wrap with the page. */
function figureHtml({ data, layout = {} }: Figure): string {
  const plot = (layout: Settings): string => {
    return plotHtml(data, `min-height:${Number(layout.height ?? 450)}px`) + jsonScript({ data, layout });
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

import { readFileSync } from "node:fs";
import { asset, fontFace, fontSource, pageHtml, type PageParts } from "../../display/page";

const own = (name: string): string => asset("notebook/report", name);
const installed = (file: string): string => readFileSync(require.resolve(file), "utf8");

/** A page with the look of a report. It carries Plotly only if it has a figure, and KaTeX's fonts only if it has maths. */
export function reportPage(parts: Pick<PageParts, "title" | "body" | "head">): string {
  const maths = parts.body.includes('class="katex"') ? mathsStyles() : "";
  // Of the whole bundles, only the strict one needs no `eval`, which the page's policy forbids.
  const bundle = parts.body.includes('class="plot" data-full') ? "strict" : "cartesian";
  const figures = parts.body.includes('class="plot"')
    ? [installed(`plotly.js/dist/plotly-${bundle}.min.js`), own("figures.js")]
    : [];
  const styles = [fontFace("Source Serif 4", "italic"), maths, own("report.css")];
  return pageHtml({ ...parts, styles, scripts: [...figures, own("report.js")] });
}

function mathsStyles(): string {
  const fonts = /src:url\((fonts\/[\w-]+\.woff2)\)[^;}]*/g;
  return installed("katex/dist/katex.min.css").replace(fonts, (_, font: string) => fontSource(`katex/dist/${font}`));
}

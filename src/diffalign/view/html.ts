import escapeHtml from "escape-html";
import type { ScoredWord } from "../scores";
import { DEFAULT_THRESHOLD, scoredLines, type ScoredDocument, type ViewOptions } from "./passages";

function shadedWord({ word, score }: ScoredWord, threshold: number): string {
  // Squared, so that the middling scores of a faithful translation stay pale.
  const shade = `background-color:rgba(230,159,0,${(0.8 * Math.min(1, score) ** 2).toFixed(2)})`;
  const span = `<span title="${score.toFixed(2)}" style="${shade}">${escapeHtml(word)}</span>`;
  return score >= threshold ? `<strong><u>${span}</u></strong>` : span;
}

/**
 * Two documents side by side, shaded by score, with marked words bold and underlined. Its styles are inline, which a
 * notebook keeps even before it is trusted.
 */
export function diffHtml(
  documents: readonly ScoredDocument[],
  { threshold = DEFAULT_THRESHOLD, method }: ViewOptions = {},
): string {
  const cell =
    "width:50%;padding:4px 10px;text-align:start;vertical-align:top;white-space:normal;overflow-wrap:anywhere";
  const heads = documents.map(({ name }) => `<th scope="col" style="${cell}">${escapeHtml(name)}</th>`);
  const texts = documents.map((document) => {
    const lines = scoredLines(document).map((words) => words.map((word) => shadedWord(word, threshold)).join(" "));
    return `<td style="${cell};line-height:1.6">${lines.map((line) => `<p dir="auto">${line}</p>`).join("\n")}</td>`;
  });
  const key = `Darker words differ more; bold, underlined ones score ${threshold} or more. Point at a word for its score.`;
  return [
    `<table style="width:100%;table-layout:fixed">`,
    `<thead><tr>${heads.join("")}</tr></thead>`,
    `<tbody><tr>${texts.join("\n")}</tr></tbody>`,
    "</table>",
    `<p><small>${key}${method ? ` ${escapeHtml(method)}.` : ""}</small></p>`,
  ].join("\n");
}

/** `diffHtml` as a page of its own, which runs no script and loads nothing. */
export function diffPage(documents: readonly ScoredDocument[], options?: ViewOptions): string {
  const title = escapeHtml(`Where ${documents.map(({ name }) => name).join(" and ")} differ`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>
body { font-family: system-ui, sans-serif; max-width: 72rem; margin: 1.5rem auto; padding: 0 0.5rem }
h1 { font-size: 1.3rem; overflow-wrap: anywhere }
table { border-collapse: collapse }
th { border-bottom: 1px solid #888 }
</style>
</head>
<body>
<h1>${title}</h1>
${diffHtml(documents, options)}
</body>
</html>
`;
}

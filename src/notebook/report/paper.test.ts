import { readdirSync } from "node:fs";
import path from "node:path";
import { PLOTLY_TYPE } from "../cells/frontend";
import { notebook, project } from "../testing/projects";
import { paper } from "./paper";
import { writeReports } from "./write";

const { folder } = project({ "dot.svg": "<svg/>" });

function render(content: string | object) {
  const cell =
    typeof content === "string"
      ? { cell_type: "markdown", source: content, metadata: {} }
      : { cell_type: "code", source: "", metadata: {}, outputs: [{ output_type: "display_data", data: content }] };
  const warnings = [];
  const place = { file: path.join(folder, "n.ipynb"), folder, pageOf: () => "", warn: (text) => warnings.push(text) };
  const page = paper({ cells: [cell as never], metadata: {} }, place);
  return { page, main: /<main>[^]*<footer>/.exec(page)[0], warnings };
}

test.each([
  ["<IMG width=9 alt='a > b' src=dot.svg>", '<img width="9" alt="a &gt; b" src="data:image/svg+xml;base64,PHN2Zy8+">'],
  [{ "text/html": '<p><img src="dot.svg"></p>' }, "base64,PHN2Zy8+"],
  ["So \\\\(a^2\\\\) holds", '<annotation encoding="application/x-tex">a^2<'],
  ["So \\\\[a^2\\\\]", "katex-display"],
  [
    "See https://example.org/a, or README.md.",
    '<a href="https://example.org/a">https://example.org/a</a>, or README.md.',
  ],
  ["From \\\\$5 to \\\\$6, $a$ and $$b$$", "From $5 to $6"],
  ["- [x] done", "☑ done"],
])("a report shows %j as the lab does", (content, expected) => {
  expect(render(content)).toMatchObject({ main: expect.stringContaining(expected), warnings: [] });
});

test("a figure beyond the small bundle brings all of Plotly", () => {
  const size = (type) => render({ [PLOTLY_TYPE]: { data: [{ type }], layout: {} } }).page.length;
  expect(size("sankey")).toBeGreaterThan(2 * size("bar"));
});

test.each([
  ['<img src="https://example.org/a.png">', "The image https://example.org/a.png is left out"],
  ['<iframe src="a.html"></iframe>', "cannot show <iframe>"],
  ["[notes](nowhere.md)", "The link to nowhere.md"],
  ["From $5 to $6", "between two dollar signs"],
  ["$\\nosuch{a}$", "cannot be typeset"],
  ["```mermaid\na --> b\n```", "Mermaid"],
  [{ "application/vnd.vega.v5+json": {} }, "of type application/vnd.vega.v5+json"],
  [{ [PLOTLY_TYPE]: { data: [{ type: "scattergeo" }], layout: {} } }, "no network request"],
])("report says what it cannot show of %j", (content, expected) => {
  expect(render(content).warnings).toEqual([expect.stringContaining(expected)]);
});

test("links lead to the manual and to a notebook that was not run, and subfolders are rendered", async () => {
  const { folder, read } = project({
    "notebooks/a.ipynb": notebook(["# A\n\n[B](b.ipynb), [C](old/a.ipynb), [manual](../docs/use.md#own-texts)"]),
    "notebooks/b.ipynb": notebook(["# B"], { konkordanz: { runsModel: true } }),
    "notebooks/old/a.ipynb": notebook(["# C"]),
    "notebooks/.ipynb_checkpoints/a.ipynb": notebook(["# D"]),
    "docs/use.md": "# Use\n\n## Own `texts`?\n\n[More](more.md), [back](../notebooks/a.ipynb)",
    "docs/more.md": "# More",
  });
  const out = path.join(folder, "out");
  const options = { out, frozen: true, watch: (_, work) => work(() => {}) };
  expect(await writeReports([path.join(folder, "notebooks")], options)).toMatchObject({ warnings: new Set() });
  const links = (page) => [.../<main>[^]*<footer>/.exec(read(page))[0].matchAll(/href="(.*?)"/g)].map(([, to]) => to);
  expect(links("out/a.html")).toEqual(["linked/b.html", "old--a.html", "linked/use.html#own-texts"]);
  expect(links("out/linked/use.html")).toEqual(["../linked/more.html", "../a.html"]);
  expect(read("out/linked/use.html")).toContain('<h2 id="own-texts">');
  expect(read("out/linked/b.html")).toContain("was not run for these reports");
  expect(readdirSync(out)).toEqual(["a.html", "index.html", "linked", "old--a.html"]);
});

import type { Page } from "playwright-core";
import { notebook } from "./projects";

export const GALLERY_FIGURES = 7;

/** Each chart and each kind of output, with made-up numbers and labels that are long or look like markup. */
export const GALLERY = notebook([
  "# A gallery\n\nEach chart, with $x^2$.\n\n## Figures\n\n$$" + "a_1 + ".repeat(40) + "b$$",
  `import * as k from "konkordanz";
const markup = "<b>bold</b> for $5 or $6";
const long = "Soll der Bund Nachtzüge in alle Nachbarländer fördern, auch wenn es teuer wird?";
const captions = {
  title: "A title that states its finding at such length that no screen can hold it on one line, " + markup,
  source: "Made-up numbers from no model, with a source line that is likewise far too long for a single line of a figure.",
  xLabel: "Excess of side changes over the noise of identical repetitions (share of questions)",
  yLabel: "Spearman correlation with the gold labels (macro)",
};
const labels = ["French", markup, long, "Donaudampfschifffahrtsgesellschaftskapitän"];
const names = ["A model", "Another model with a long name, at four bits, in every language", markup];
const rows = labels.flatMap((label, x) => names.map((series, i) => {
  const value = 0.1 + x / 10 + i / 20;
  return { label, series, x, y: value, value, estimate: value, low: value - 0.04, high: value + 0.04, reported: i === 2 };
}));
const markers = [{ value: 0.2, label: "A line" }, { value: 0.21, label: "A line right beside it" }];`,
  `k.show(k.intervalChart(rows, { ...captions, reference: 0, percent: true }))`,
  `k.show(k.barChart(rows, captions))`,
  `k.show(k.lineChart(rows, { ...captions, references: markers }))`,
  `k.show(k.scatterChart(rows, { ...captions, diagonal: "Equal" }))`,
  `k.show(k.histogram(rows.map((row) => row.value), { ...captions, markers: [...markers, { value: 2, label: "Far out" }] }))`,
  `const cells = rows.slice(1).map(({ label, series, value }) => ({ row: label, column: series, value }));
k.show(k.heatmap(cells, { ...captions, valueLabel: "Mean score" }))`,
  `const words = long.split(" ");
const grid = words.flatMap((row, i) => [...words, ...names].map((column, j) => ({ row, column, value: Math.sin(i * j) })));
k.show(k.heatmap(grid, { ...captions, valueLabel: "Cosine", scale: "diverging" }))`,
  `const conditions = ["German", "French", "Italian", "Romansh", "Swiss German", "English", "Options reversed", "Temperature 1", "With a persona", "Formal address", "Batch of ten", markup];
const map = Array.from({ length: 75 }, (_, i) => conditions.map((column, j) => ({
  row: "Question " + (i + 1) + (i % 4 ? "" : ": " + long),
  column,
  value: i === 1 && j === 1 ? null : Math.round(50 + 50 * Math.sin(i + j * j / 40)),
  details: [{ heading: "Wording", text: long + " " + long }, { heading: "Replies", text: "7 × Ja, " + i + "/" + j + "\\n3 × " + markup }],
}))).flat();
k.showMap(map.filter((_, index) => index !== 14), { ...captions, valueLabel: "Mean score", range: [0, 100], scale: "diverging" })`,
  "## Text",
  `k.show(rows, { caption: "A wide table", maxRows: 6 });
k.say("Said: **strong**, <i>no tag</i>, $a<b$, from $5 to $6.");
k.showText(markup + "\\n" + long, { caption: "A reply" });
console.log("x".repeat(300));`,
]);

/** The gallery's map is coloured, fits its page, and opens a cell's details, as text, across the width of its row. */
export async function expectMapToOpen(page: Page) {
  const map = page.locator(".cell-map .cells");
  const cell = map.locator("tbody tr").first().locator("details").first();
  const details = cell.locator("dl");
  const face = await cell
    .locator("summary")
    .evaluate((face) => [face.textContent, getComputedStyle(face).backgroundColor]);
  expect(face).toEqual(["50", "rgb(243, 241, 238)"]);
  expect(await details.isVisible()).toBe(false);
  await cell.locator("summary").press("Enter");
  await details.waitFor();
  expect(await details.locator("dd").last().innerText()).toBe("7 × Ja, 0/0\n3 × <b>bold</b> for $5 or $6");
  const { shown, whole } = await map.evaluate((map) => ({ shown: map.clientWidth, whole: map.scrollWidth }));
  expect(whole).toBe(shown);
  expect((await details.boundingBox())!.width).toBeGreaterThan(0.9 * shown);
}

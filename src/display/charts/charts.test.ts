import fc from "fast-check";
import { barChart, heatmap, histogram, intervalChart, lineChart, scatterChart } from "./";
import { scaleFor, shade } from "./grid";
import { lines } from "./text";

const CAPTIONS = { title: "Title", source: "Source", xLabel: "x", yLabel: "y", valueLabel: "Value" };
const CHARTS = { barChart, intervalChart, lineChart, scatterChart, heatmap };
const rowOf = (value, label = "de") => {
  return { label, series: label, row: label, column: label, value, estimate: value, x: 1, y: value };
};

describe.each(Object.entries(CHARTS))("%s", (_, chart) => {
  test("refuses no rows, NaN and a missing source", () => {
    expect(() => chart([], CAPTIONS)).toThrow("at least one");
    expect(() => chart([rowOf(NaN)], CAPTIONS)).toThrow("is NaN");
    expect(() => chart([rowOf(1)], { ...CAPTIONS, source: " " })).toThrow("a title and a source");
  });

  test("hands Plotly no markup from a label", () => {
    const text = "<a href=x>$1$</a>";
    const captions = { title: text, source: text, xLabel: text, yLabel: text, valueLabel: text };
    const { data, layout } = chart([rowOf(1, text)], captions);
    // A report escapes the captions in `meta` itself.
    const drawn = JSON.stringify([data, { ...layout, meta: (layout.meta as { narrow: object }).narrow }]);
    expect(drawn).toContain("&#60;a href=x&#62;&#36;1&#36;");
    expect(drawn).not.toMatch(/<\/?a|\$/);
  });
});

test("an interval reaches from low to high in the row of its label, and what is reported looks so", () => {
  const rows = [
    { label: "fr", estimate: 5, low: 1, high: 7 },
    { label: "it", estimate: 2 },
    { label: "en", estimate: 3, series: "Paper", reported: true },
  ];
  expect(intervalChart(rows, { ...CAPTIONS, reference: 0 })).toMatchObject({
    data: [
      { x: [5, 2], y: [0, 1], error_x: { arrayminus: [4, null], array: [2, null] } },
      { x: [3], y: [2], name: "Paper (reported)", marker: { symbol: "circle-open" } },
    ],
    layout: { yaxis: { tickvals: [0, 1, 2], ticktext: ["fr", "it", "en"] }, shapes: [{ x0: 0, x1: 0 }] },
  });
  expect(() => intervalChart([{ label: "fr", estimate: 5, low: 1 }], CAPTIONS)).toThrow("high is undefined");
  expect(() => intervalChart([{ label: "fr", estimate: 5, low: 7, high: 1 }], CAPTIONS)).toThrow("above high");
});

test("a bar stays with its label when a series lacks one or lists them in another order", () => {
  const bar = (series, label, value) => ({ series, label, value });
  const rows = [bar("a", "de", 1), bar("a", "fr", 2), bar("b", "it", 3), bar("b", "de", 4)];
  expect(barChart(rows, CAPTIONS).data).toMatchObject([
    { x: [1, 2], y: [0, 1] },
    { x: [3, 4], y: [2, 0] },
  ]);
  expect(() => barChart([rows[0], rows[0]], CAPTIONS)).toThrow('"de" has two bars');
});

test("a line runs in the order of x, inside its band", () => {
  const rows = [10, 2].map((x) => ({ x, estimate: x, low: x - 1, high: x + 2 }));
  expect(lineChart(rows, CAPTIONS).data).toMatchObject([
    { x: [2, 10, 10, 2], y: [4, 12, 9, 1] },
    { x: [2, 10], y: [2, 10] },
  ]);
});

test("a heatmap crosses out what is missing, and never takes it for zero", () => {
  const cells = [
    { row: "q1", column: "de", value: -0.001 },
    { row: "q2", column: "fr", value: 0.5 },
    { row: "q2", column: "de", value: null },
  ];
  const { data, layout } = heatmap(cells, { ...CAPTIONS, scale: "diverging" });
  expect(JSON.stringify([data[0].z, data[0].text])).toBe('[[[-0.001,null],[null,0.5]],[["0.00",""],["","0.50"]]]');
  expect(data[1]).toMatchObject({ x: [1, 0], y: [0, 1] });
  expect(layout.coloraxis).toMatchObject({ cmin: -0.5, cmax: 0.5 });
});

test("a colour is mixed between the stops of its scale, and ends with the range", () => {
  const scale = scaleFor([], { valueLabel: "Score", scale: "diverging", range: [0, 100] });
  expect([-5, 12.5, 50, 200].map((value) => shade(value, scale))).toEqual([
    { fill: "#b2182b", ink: "#fff" },
    { fill: "#d15147", ink: "#000" },
    { fill: "#f3f1ee", ink: "#000" },
    { fill: "#2166ac", ink: "#fff" },
  ]);
});

describe("a histogram", () => {
  test("puts a value on an edge into the bin above, but the largest into the last", () => {
    const [bars] = histogram([0.1, 0.29, 0.3, 0.3, 0.5], { ...CAPTIONS, binWidth: 0.1 }).data;
    expect(bars.y).toEqual([1, 1, 2, 1]);
    expect(histogram([-1, 0, 0, 2], CAPTIONS).data[0]).toMatchObject({ x: [-1, 0, 1, 2], y: [1, 2, 0, 1] });
  });

  test("counts every value once", () => {
    const numbers = fc.array(fc.integer({ min: -5000, max: 5000 }), { minLength: 1, maxLength: 200 });
    fc.assert(
      fc.property(numbers, fc.constantFrom(1, 0.1, 1 / 3, 1e-6), (values, unit) => {
        const [bars] = histogram(
          values.map((value) => value * unit),
          CAPTIONS,
        ).data;
        expect((bars.y as number[]).reduce((sum, count) => sum + count)).toBe(values.length);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

test("wrapping keeps every character of a label, within the width", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."ab -/\nü😀"), size: "medium" }), fc.nat(20), (text, more) => {
      const broken = lines(text, 2 + more);
      expect(broken.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      expect(broken.filter((line) => [...line].length > 2 + more)).toEqual([]);
    }),
    { seed: 1 },
  );
});

test("a chart reads any table by its columns, which name its axes", () => {
  const captions = { title: "Title", source: "Source" };
  const score = { estimate: 0.3, low: 0.2, high: 0.5 };
  const byName = intervalChart([{ language: "de", score, model: 7 }], {
    ...captions,
    x: "score",
    y: "language",
    series: "model",
  });
  expect(byName).toEqual(intervalChart([{ label: "de", ...score, series: "7" }], { ...captions, xLabel: "score" }));
  const frame = {
    columns: ["layer", "gain"],
    values: [
      [1, 0.5],
      [2, NaN],
    ],
  };
  expect(() => lineChart(frame, { ...captions, x: "layer", y: "gain" })).toThrow("Row 2");
  expect(() => lineChart(frame, { ...captions, x: "depth", y: "gain" })).toThrow(
    'no column "depth". It has: layer, gain',
  );
});

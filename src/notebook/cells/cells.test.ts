import { DataFrame, Series } from "danfojs-node";
import fc from "fast-check";
import { formatEstimate, formatNumber, formatP, say, show, showMap, showText } from "..";
import { setFrontend } from "./frontend";

const MARKUP = '<img src=x onerror="1"> & $5';
const ESCAPED = "&lt;img src=x onerror=&quot;1&quot;&gt; &amp; $5";

function shown(display) {
  let last;
  setFrontend({ display: (bundle) => (last = bundle), progress: () => {} });
  display();
  return last;
}

function grid(table, options = {}) {
  const text = shown(() => show(table, options))["text/plain"];
  return text.split("\n").map((line) => line.split("\t"));
}

describe("numbers", () => {
  test("have a true minus, and no sign where they round to zero", () => {
    expect([formatNumber(-1234.56, 1), formatNumber(-0.004, 2), formatNumber(-0)]).toEqual(["−1,234.6", "0.00", "0"]);
    expect(formatEstimate({ estimate: 0.351, low: -0.02, high: 0.384 })).toBe("0.35 [−0.02, 0.38]");
  });

  test.each([
    [1, "1"],
    [0.0625, "0.063"],
    [0.05, "0.050"],
    [0.0504, "0.0504"],
    [0.04996, "0.04996"],
    [0.997, "0.997"],
    [2.1e-7, "2.1\u00a0×\u00a010⁻⁷"],
    [0, "<\u00a010⁻³⁰⁰"],
  ])("the p-value %d reads %s", (p, text) => expect(formatP(p)).toBe(text));

  test("a p-value is never rounded onto or across a usual level", () => {
    const near = fc.integer({ min: -9999, max: 9999 });
    fc.assert(
      fc.property(fc.constantFrom(0.05, 0.01, 0.001), near, (level, step) => {
        const p = level * (1 + step / 100_000);
        expect(Math.sign(Number(formatP(p)) - level)).toBe(Math.sign(p - level));
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(() => formatP(NaN)).toThrow("not a p-value");
  });
});

describe("a table", () => {
  test("formats each column by what it holds, and keeps missing apart from zero and tiny", () => {
    const excess = { estimate: 12.34, low: 1, high: 20 };
    expect(
      grid([
        { year: 2024, share: 0.5, pHolm: 0.0504, excess, note: "a" },
        { year: 0, share: 0.00002, pHolm: 1, excess: null },
      ]),
    ).toEqual([
      ["year", "share", "pHolm", "excess", "note"],
      ["2024", "0.500", "0.0504", "12.3 [1.0, 20.0]", "a"],
      ["0", "2.0\u00a0×\u00a010⁻⁵", "1", "–", "–"],
    ]);
    expect(grid([{ a: 0.126, b: 0.126 }], { digits: { a: 1 } })[1]).toEqual(["0.1", "0.126"]);
  });

  test("takes a frame with its named index, and says what it leaves out", () => {
    const frame = { columns: ["n"], values: [[1], [2], [3]], index: ["de", "fr", "it"] };
    expect(grid(frame, { maxRows: 2 })).toEqual([["", "n"], ["de", "1"], ["fr", "2"], ["The first 2 of 3 rows."]]);
    expect(grid([])).toEqual([["No rows."]]);
  });

  test("shows a data frame as pandas would", () => {
    const frame = new DataFrame({ language: ["de", "fr", "de"], score: [10, NaN, 30], layer: [8, 4, 8] });
    expect(grid(frame.loc({ columns: ["score"] }))).toEqual([["score"], ["10"], ["–"], ["30"]]);
    expect(grid(frame.groupby(["language"]).col(["layer"]).sum())).toEqual([
      ["language", "layer_sum"],
      ["de", "16"],
      ["fr", "4"],
    ]);
    expect(grid(frame.column("layer").valueCounts())).toEqual([
      ["", "value"],
      ["4", "1"],
      ["8", "2"],
    ]);
    expect(grid(new Series([7]))).toEqual([
      ["", "value"],
      ["0", "7"],
    ]);
    const second = frame.iloc({ rows: [1] });
    expect([grid(second)[1], grid(second, { index: false })[1]]).toEqual([
      ["1", "fr", "–", "4"],
      ["fr", "–", "4"],
    ]);
    expect(() => show(frame.groupby(["language"]) as never)).toThrow("Summarize groups first");
  });

  test("writes a date as a date", () => {
    const row = { day: new Date("2026-03-01"), time: new Date("2026-03-01T09:30Z"), none: new Date("") };
    expect(grid([row])[1]).toEqual(["2026-03-01", "2026-03-01 09:30:00 UTC", "–"]);
  });

  test("refuses what is no table", () => {
    expect(() => show([1, 2] as never)).toThrow("Each row of a table must be an object");
    expect(() => show("text" as never)).toThrow("use say or showText");
  });
});

describe("a map", () => {
  const captions = { title: "Title", source: "Source", valueLabel: "Score" };
  const html = (cells, options = {}) => shown(() => showMap(cells, { ...captions, ...options }))["text/html"];

  test("puts each value in its place, and keeps zero, no value and no cell apart", () => {
    const details = [{ heading: "Replies", text: "I cannot say." }];
    const cells = [
      { row: "q1", column: "de", value: 0 },
      { row: "q2", column: "fr", value: 100 },
      { row: "q2", column: "de", details },
    ];
    const faces = html(cells, { range: [0, 100] }).matchAll(
      /<td>(?:<details>)?<(\w+)(?:.*?color:(#\w+);.*?)??>([^<]*)</g,
    );
    expect([...faces].map((face) => face.slice(1))).toEqual([
      ["span", "#eff5fc", "0"],
      ["span", undefined, ""],
      ["summary", undefined, "–"],
      ["span", "#08306b", "100"],
    ]);
  });

  test("of 75 by 12 cells with 250 characters each takes under half a megabyte", () => {
    const details = ["Wording", "Replies"].map((heading) => ({ heading, text: "x".repeat(125) }));
    const cells = [...Array(900).keys()].map((i) => {
      return { row: `Question ${i % 75}`, column: `Condition ${Math.floor(i / 75)}`, value: i / 9, details };
    });
    expect(Buffer.byteLength(JSON.stringify(html(cells)))).toBeLessThan(500_000);
  });

  test("refuses what it would draw wrongly", () => {
    const cell = { row: "q", column: "de", value: 1 };
    expect(() => html([cell, cell])).toThrow("given twice");
    expect(() => html([{ ...cell, value: NaN }])).toThrow("is NaN");
    expect(() => html([])).toThrow("at least one cell");
    expect(() => html([cell], { range: [100, 0] })).toThrow("must rise");
    expect(() => html([cell], { source: "" })).toThrow("needs a title, a source");
  });
});

test("text stays text wherever it is shown", () => {
  const cell = { row: MARKUP, column: MARKUP, value: 1, details: [{ heading: MARKUP, text: MARKUP }] };
  for (const [display, times] of [
    [() => show([{ [MARKUP]: MARKUP }], { caption: MARKUP }), 3],
    [() => showText(MARKUP, { caption: MARKUP }), 2],
    [() => showMap([cell], { title: MARKUP, source: MARKUP, valueLabel: MARKUP }), 8],
  ] as const) {
    const html = shown(display)["text/html"];
    expect(html).not.toContain("<img");
    expect(html.split(ESCAPED)).toHaveLength(times + 1);
  }
  expect(shown(() => say("<b>x</b>, `a<b`, $a<b$"))["text/markdown"]).toBe("&lt;b>x&lt;/b>, `a<b`, $a< b$");
  const prices = shown(() => say("From $5 to $6, $7-$8 or \\$9, `$a` and $2x$"))["text/markdown"];
  expect(prices.replaceAll("<span>&#36;</span>", "€")).toBe("From €5 to €6, €7-€8 or €9, `$a` and $2x$");
});

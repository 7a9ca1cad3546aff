/** The layer sweep. It is drawn by hand, since Plotly would add over a megabyte to every page and notebook. */
import { formatFixed } from "../../../display/format";
import type { Board, View } from "./board";
import type { ShownSweep } from "./data";
import { el, figureTable, setChildren, menu, svg } from "./dom";
import { spearmanText } from "./wording";

const SERIES = [
  { center: false, name: "Not centred", look: "raw" },
  { center: true, name: "Centred", look: "centred" },
];
const HEIGHT = 340;
const PADDING = { top: 28, right: 12, bottom: 44, left: 42 };

export const SWEEP_HEAD = ["Layer", ...SERIES.map(({ name }) => name)];
export const SWEEP_INTERVALS = "with 95 % intervals from a bootstrap over pages";

const layersOf = ({ settings }: ShownSweep): number[] =>
  [...new Set(settings.map(({ layer }) => layer))].sort((x, y) => x - y);

export function sweepRows(sweep: ShownSweep, language: string): string[][] {
  return layersOf(sweep).map((layer) => [
    String(layer),
    ...SERIES.map(({ center }) => {
      const setting = sweep.settings.find((each) => each.layer === layer && each.center === center);
      return setting ? spearmanText(setting.correlations[language]) : "–";
    }),
  ]);
}

function marker(center: boolean, x: number, y: number): SVGElement {
  return center
    ? svg("rect", { x: x - 3.5, y: y - 3.5, width: 7, height: 7 })
    : svg("circle", { cx: x, cy: y, r: 3.5 });
}

function chart(sweep: ShownSweep, language: string, width: number): SVGElement {
  const layers = layersOf(sweep);
  // Every language gets the same axis, so that they can be compared.
  const all = sweep.settings.flatMap(({ correlations }) => Object.values(correlations));
  const bottom = Math.floor(10 * Math.min(0, ...all.map(({ low }) => low)));
  const top = Math.max(bottom + 1, Math.ceil(10 * Math.max(...all.map(({ high }) => high))));
  const [left, right, floor] = [PADDING.left, width - PADDING.right, HEIGHT - PADDING.bottom];
  const x = (layer: number): number =>
    left + 8 + ((layer - layers[0]) / (layers.at(-1)! - layers[0] || 1)) * (right - left - 8);
  const y = (value: number): number => floor - ((10 * value - bottom) / (top - bottom)) * (floor - PADDING.top);

  const grid = Array.from({ length: top - bottom + 1 }, (_, i) => (bottom + i) / 10).flatMap((value) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, formatFixed(value, 1)),
  ]);
  const every = Math.ceil((28 * layers.length) / Math.max(1, right - left));
  const ticks = layers
    .filter((_, i) => i % every === 0)
    .map((layer) => svg("text", { x: x(layer), y: floor + 18, "text-anchor": "middle" }, String(layer)));
  const series = SERIES.map(({ center, name, look }) => {
    const points = sweep.settings
      .filter((setting) => setting.center === center)
      .map(({ layer, correlations }) => ({ layer, ...correlations[language] }))
      .sort((p, q) => p.layer - q.layer);
    const along = (end: "low" | "estimate" | "high"): string[] => points.map((p) => `${x(p.layer)},${y(p[end])}`);
    const markers = points.map((point) => {
      const shape = marker(center, x(point.layer), y(point.estimate));
      shape.append(svg("title", {}, `${name}, layer ${point.layer}: ${spearmanText(point)}`));
      return shape;
    });
    const band = svg("polygon", { points: [...along("high"), ...along("low").reverse()].join(" ") });
    return svg("g", { class: look }, band, svg("polyline", { points: along("estimate").join(" ") }), ...markers);
  });
  return svg(
    "svg",
    { width, height: HEIGHT, role: "img", "aria-label": "Spearman by layer. The table gives the same figures." },
    ...grid,
    ...ticks,
    svg("text", { x: 0, y: 12 }, `Spearman, ${language}`),
    svg("text", { x: (left + right) / 2, y: HEIGHT - 6, "text-anchor": "middle" }, "Layer (0 is the embeddings)"),
    ...series,
  );
}

export function createSweepView(board: Board, sweep: ShownSweep): View {
  let language = "macro";
  const [plot, table] = [el("div", { class: "drawing" }), el("div")];
  const draw = (): void => {
    if (plot.clientWidth > 0) setChildren(plot, chart(sweep, language, plot.clientWidth));
    setChildren(
      table,
      figureTable(`Spearman, ${language}, ${SWEEP_INTERVALS}`, SWEEP_HEAD, sweepRows(sweep, language)),
    );
  };
  new ResizeObserver(draw).observe(plot);

  const languages = Object.keys(sweep.settings[0].correlations).filter((name) => name !== "macro");
  const options = [["macro", "Macro: the languages' mean"], ...languages.map((name) => [name, name])];
  const choice = menu({ settings: board.settings, name: "curve", label: "Language", options }, (value) => {
    language = value;
    draw();
  });
  const key = SERIES.map(({ center, name, look }) => {
    const sample = svg("g", { class: look }, svg("polyline", { points: "0,6 36,6" }), marker(center, 18, 6));
    return el("span", {}, svg("svg", { width: 36, height: 12, "aria-hidden": "true" }, sample), ` ${name}`);
  });
  return {
    element: el(
      "div",
      { class: "sweep" },
      board.heading(2, "Which layer serves the plain method best?"),
      el("p", { class: "prose" }, sweep.summary),
      el(
        "div",
        { class: "halves" },
        el(
          "div",
          {},
          el("div", { class: "legend" }, el("p", { class: "key" }, ...key), choice),
          plot,
          ...[`Bands are 95 % intervals. ${sweep.source}`, ...sweep.notes].map((note) =>
            el("p", { class: "note" }, note),
          ),
        ),
        table,
      ),
    ),
  };
}

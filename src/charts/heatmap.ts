import { extent } from "simple-statistics";
import { axisTitle, distinct, LINE_HEIGHT, roomBeside, rowAxis, rowHeight, type Range } from "./axes";
import { figure, type ChartOptions, type Figure, type Screen, type Settings } from "./figure";
import { brief, lines, mostLines, tooltip, wrapped } from "./text";

export interface HeatmapCell {
  row: string;
  column: string;
  /** Null, or a cell left out, is missing: it is crossed out, and never takes a colour of the scale. */
  value: number | null;
  /** Added to what the reader sees on pointing at the cell. */
  hover?: string;
}

export interface HeatmapOptions extends ChartOptions {
  /** Says what the colour stands for. */
  valueLabel: string;
  /** A diverging scale is palest in the middle of `range`, by default at zero. */
  scale?: "sequential" | "diverging";
  range?: Range;
  /** The decimals of the numbers that are written into the cells, where there are few columns. */
  digits?: number;
}

/** ColorBrewer's Blues and RdBu, which colour-blind readers can tell apart. */
const SCALES = {
  sequential: ["#eff5fc", "#c6dbef", "#6baed6", "#2171b5", "#08306b"],
  diverging: ["#b2182b", "#ef8a62", "#f3f1ee", "#67a9cf", "#2166ac"],
};
const MOST_COLUMNS_WITH_NUMBERS = 12;
const CHARACTER_WIDTH = 6.5;

/** A grid of values as colours. Rows and columns keep the order of their first cells. */
export function heatmap(cells: readonly HeatmapCell[], options: HeatmapOptions): Figure {
  const { xLabel, yLabel, valueLabel, scale = "sequential", digits } = options;
  const rows = distinct(cells.map((cell) => cell.row));
  const columns = distinct(cells.map((cell) => cell.column));
  const grid = arrange(cells, rows, columns);
  const values = cells.flatMap((cell) => cell.value ?? []);
  if (values.length === 0) throw new RangeError("A heatmap needs at least one value.");
  const [least, most] = extent(values);
  const reach = Math.max(-least, most) || 1;
  const [zmin, zmax] = options.range ?? (scale === "diverging" ? [-reach, reach] : [least, most]);
  const decimals = digits ?? (values.every(Number.isInteger) ? 0 : reach >= 10 ? 1 : 2);
  const hover = ({ row, column, value, hover }: HeatmapCell): string => {
    return tooltip(row, column, `${valueLabel}: ${value === null ? "missing" : brief(value)}`, hover);
  };
  const colours = {
    type: "heatmap",
    z: grid.map((row) => row.map((cell) => cell.value)),
    coloraxis: "coloraxis",
    xgap: columns.length > 40 ? 0 : 1,
    ygap: 1,
    ...(columns.length <= MOST_COLUMNS_WITH_NUMBERS && {
      text: grid.map((row) => row.map(({ value }) => value?.toFixed(decimals).replace("-", "−") ?? "")),
      texttemplate: "%{text}",
    }),
    hoverinfo: "text",
    hovertext: grid.map((row) => row.map(hover)),
    hoverongaps: false,
  };
  const gaps = grid.flatMap((row, y) => row.flatMap((cell, x) => (cell.value === null ? [{ x, y, cell }] : [])));
  const crosses = {
    type: "scatter",
    mode: "markers",
    x: gaps.map(({ x }) => x),
    y: gaps.map(({ y }) => y),
    marker: { symbol: "x-thin", size: 6, line: { color: "#80868b", width: 1 } },
    showlegend: false,
    hoverinfo: "text",
    hovertext: gaps.map(({ cell }) => hover(cell)),
  };
  return figure(gaps.length > 0 ? [colours, crosses] : [colours], options, (screen) => {
    const room = roomBeside(rows, screen) - 3;
    const across = columnAxis(columns, room, screen);
    const key = gaps.length > 0 ? `${valueLabel} (× missing)` : valueLabel;
    const textLines = lines(xLabel, room).length + lines(key, room).length;
    const plot = Math.max(110, rows.length * rowHeight(rows, screen, rows.length > 20 ? 0 : 28));
    return {
      xaxis: { ...across.axis, ...axisTitle(xLabel, room) },
      yaxis: rowAxis(rows, yLabel, screen),
      coloraxis: {
        cmin: zmin,
        cmax: zmax,
        colorscale: SCALES[scale].map((colour, index, all) => [index / (all.length - 1), colour]),
        colorbar: {
          title: { text: wrapped(key, room), side: "top", font: { size: 13 } },
          orientation: "h",
          yref: "container",
          y: 0,
          yanchor: "bottom",
          thickness: 9,
          outlinewidth: 0,
          xpad: 0,
          tickangle: 0,
        },
      },
      height: plot + across.height + LINE_HEIGHT * textLines + 90,
    };
  });
}

function arrange(cells: readonly HeatmapCell[], rows: string[], columns: string[]): HeatmapCell[][] {
  const given = new Map<string, HeatmapCell>();
  const key = (row: string, column: string): string => JSON.stringify([String(row), String(column)]);
  for (const cell of cells) {
    const { row, column, value = null } = cell;
    if (given.has(key(row, column))) throw new RangeError(`The cell ${key(row, column)} is given twice.`);
    if (value !== null && !Number.isFinite(value))
      throw new RangeError(`The cell ${key(row, column)} is ${value}. Give a number, or null if it is missing.`);
    given.set(key(row, column), { ...cell, value });
  }
  return rows.map((row) => columns.map((column) => given.get(key(row, column)) ?? { row, column, value: null }));
}

/** Labels stay level where their words fit. Else they stand upright, and thin out where even those would touch. */
function columnAxis(columns: string[], room: number, screen: Screen): { axis: Settings; height: number } {
  const each = Math.floor(room / columns.length) - 1;
  const level = columns.every((column) => column.split(/\s+/).every((word) => word.length <= each));
  const width = level ? Math.max(each, 1) : Math.max(screen.label, 24);
  const step = level ? 1 : Math.ceil((columns.length * 13 * mostLines(columns, width)) / (room * CHARACTER_WIDTH));
  const shown = [...columns.keys()].filter((index) => index % step === 0);
  const longest = Math.max(...columns.map((column) => Math.min(column.length, width)));
  return {
    axis: {
      tickvals: shown,
      ticktext: shown.map((index) => wrapped(columns[index], width)),
      tickangle: level ? 0 : -90,
      range: [-0.5, columns.length - 0.5],
      ticks: "",
      automargin: true,
      showgrid: false,
      zeroline: false,
    },
    height: Math.round(level ? LINE_HEIGHT * mostLines(columns, width) : CHARACTER_WIDTH * longest),
  };
}

import { formatFixed } from "../format";
import { LINE_HEIGHT, roomBeside, rowAxis, rowHeight, titleOfLines } from "./axes";
import { figure, type Captions, type Figure, type Screen, type Settings } from "./figure";
import { arrange, scaleFor, type GridCell, type ScaleOptions } from "./grid";
import { brief, lines, mostLines, tooltip, wrapped } from "./text";

export interface HeatmapCell extends GridCell {
  /** Added to what the reader sees on pointing at the cell. */
  hover?: string;
}

export type HeatmapOptions = Captions & ScaleOptions & { xLabel?: string; yLabel?: string };

const MOST_COLUMNS_WITH_NUMBERS = 12;
const CHARACTER_WIDTH = 6.5;

/** A grid of values as colours, with missing ones crossed out. Rows and columns keep the order of their first cells. */
export function heatmap(cells: readonly HeatmapCell[], options: HeatmapOptions): Figure {
  const { xLabel, yLabel, valueLabel } = options;
  const { rows, columns, grid: given } = arrange(cells);
  const grid = rows.map((row, y) =>
    columns.map((column, x) => ({ row, column, value: given[y][x]?.value ?? null, hover: given[y][x]?.hover })),
  );
  if (grid.flat().every(({ value }) => value === null)) throw new RangeError("A heatmap needs at least one value.");
  const scale = scaleFor(cells, options);
  const hover = ({ row, column, value = null, hover }: HeatmapCell): string => {
    return tooltip(row, column, `${valueLabel}: ${value === null ? "missing" : brief(value)}`, hover);
  };
  const colours = {
    type: "heatmap",
    z: grid.map((row) => row.map((cell) => cell.value)),
    coloraxis: "coloraxis",
    xgap: columns.length > 40 ? 0 : 1,
    ygap: 1,
    ...(columns.length <= MOST_COLUMNS_WITH_NUMBERS && {
      text: grid.map((row) => row.map(({ value }) => (value === null ? "" : formatFixed(value, scale.digits)))),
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
    // Plotly lays a level colour bar over its own title where the margins are large, so the axis title ends with it.
    const titleLines = [...(xLabel ? [...lines(xLabel, room), " "] : []), ...lines(key, room)];
    const plot = Math.max(110, rows.length * rowHeight(rows, screen, rows.length > 20 ? 0 : 28));
    return {
      xaxis: { ...across.axis, ...titleOfLines(titleLines) },
      yaxis: rowAxis(rows, yLabel, screen),
      coloraxis: {
        cmin: scale.range[0],
        cmax: scale.range[1],
        colorscale: scale.colours.map((colour, index, all) => [index / (all.length - 1), colour]),
        colorbar: {
          orientation: "h",
          yref: "container",
          y: 0,
          yanchor: "bottom",
          thickness: 9,
          outlinewidth: 0,
          xpad: 0,
          ypad: 10,
          tickangle: 0,
        },
      },
      height: plot + across.height + LINE_HEIGHT * titleLines.length + 90,
    };
  });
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

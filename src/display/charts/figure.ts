import { legendEntry } from "./series";
import { lines, wrapped } from "./text";

export type Settings = Record<string, unknown>;

/** A Plotly figure, as plain data. */
export interface Figure {
  data: Settings[];
  layout: Settings;
}

export interface Captions {
  /** States the finding. */
  title: string;
  /** Names the model and the origin of the data. */
  source: string;
}

export interface ChartOptions extends Captions {
  xLabel: string;
  yLabel: string;
}

/** What a figure keeps in `layout.meta`, for a page that sets the captions itself and knows the screen's width. */
export interface FigureMeta extends Captions {
  /** The pixels of `height` and of the top margin that the title and the source take. */
  captionHeight: number;
  /** The settings that differ on a phone. */
  narrow: Settings;
}

/** The room that a screen leaves, in characters a line. */
export interface Screen {
  /** For the label of a row. */
  label: number;
  /** For a line of text across the whole figure. */
  line: number;
  /** The usual height of a plot with its axes, in pixels. */
  height: number;
}

const WIDE: Screen = { label: 42, line: 92, height: 370 };
const NARROW: Screen = { label: 20, line: 48, height: 320 };
/** These fit a lab of 900 pixels with its file browser open. */
const TITLE_CHARACTERS = 60;
const SOURCE_CHARACTERS = 80;
const MARGIN = 8;
export const INK = "#22262b";

/** A labelled line across the plot. */
export interface Rule {
  value: number;
  label?: string;
}

/** Lines at values of an axis. Their labels go to the legend, where they cover no data and no other label. */
export function rules(axis: "x" | "y", list: readonly Rule[] = [], skipStyles = 0): Settings[] {
  const dashes = ["6px,4px", "2px,3px", "10px,3px,2px,3px", "solid"];
  const across = axis === "x" ? "y" : "x";
  return list.map(({ value, label }, index) => {
    if (!Number.isFinite(value)) throw new RangeError(`The line "${label ?? ""}" is at ${value}, not at a number.`);
    return {
      type: "line",
      [`${axis}0`]: value,
      [`${axis}1`]: value,
      [`${across}ref`]: "paper",
      [`${across}0`]: 0,
      [`${across}1`]: 1,
      line: { color: INK, width: 1.2, dash: dashes[(index + skipStyles) % dashes.length] },
      ...legendEntry(label),
    };
  });
}

/** Lays a chart out for a wide screen and for a phone, under its title and source. */
export function figure(
  data: Settings[],
  { title, source }: Captions,
  layoutFor: (screen: Screen) => Settings & { height: number },
): Figure {
  if (!title?.trim() || !source?.trim()) throw new TypeError("A chart needs a title and a source.");
  const wide = layoutFor(WIDE);
  const captionHeight = 20 * (lines(title, TITLE_CHARACTERS).length + lines(source, SOURCE_CHARACTERS).length) + 16;
  const meta: FigureMeta = { title, source, captionHeight, narrow: changes(wide, layoutFor(NARROW)) };
  const hasLegend = [...data, ...((wide.shapes ?? []) as Settings[])].some((part) => part.showlegend);
  const layout = {
    // Plotly's JupyterLab renderer keeps a figure's height, and fits its width to the page.
    autosize: true,
    font: { family: '"Source Sans 3", system-ui, Helvetica, Arial, sans-serif', size: 13, color: INK },
    title: {
      // Plotly's own subtitle lies lower under a title of one line than under a longer one, and would touch the plot.
      text: `<b>${wrapped(title, TITLE_CHARACTERS)}</b><br><span style="font-size:12px;color:#5f6368">${wrapped(source, SOURCE_CHARACTERS)}</span>`,
      font: { size: 15 },
      x: 0,
      y: 1,
      xanchor: "left",
      yanchor: "top",
      pad: { t: 22, l: MARGIN },
    },
    margin: { t: captionHeight + MARGIN, r: 2 * MARGIN, b: MARGIN, l: MARGIN },
    showlegend: hasLegend,
    legend: {
      orientation: "h",
      xref: "container",
      yref: "container",
      x: 0,
      y: 0,
      yanchor: "bottom",
      traceorder: "normal",
    },
    hovermode: "closest",
    hoverlabel: { align: "left", bgcolor: "white", font: { color: INK } },
    ...wide,
    height: wide.height + captionHeight + (hasLegend ? 40 : 0),
    meta,
  };
  meta.narrow.height = layoutFor(NARROW).height + (hasLegend ? 40 : 0);
  return { data, layout };
}

/** The parts of `to` that differ from `from`, so that a change made to a finished figure holds on a phone too. */
function changes(from: Settings, to: Settings): Settings {
  const changed = Object.keys(to).filter((key) => JSON.stringify(from[key]) !== JSON.stringify(to[key]));
  const nested = (value: unknown): value is Settings =>
    typeof value === "object" && value !== null && !Array.isArray(value);
  return Object.fromEntries(
    changed.map((key) => [key, nested(from[key]) && nested(to[key]) ? changes(from[key], to[key]) : to[key]]),
  );
}

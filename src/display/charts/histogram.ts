import { extent } from "simple-statistics";
import { isFrame, type Frame } from "../frame";
import { numberAxis, roomFor, type Range } from "./axes";
import { figure, rules, type Captions, type Figure, type Rule } from "./figure";
import { COLOURS, requireNumbers } from "./series";
import { brief, tooltip } from "./text";

export interface HistogramOptions extends Captions {
  xLabel: string;
  /** By default "Count". */
  yLabel?: string;
  /** Upright lines, such as the observed value and the ends of its interval. */
  markers?: readonly Rule[];
  /** By default a round width that gives at most 40 bins. */
  binWidth?: number;
  xRange?: Range;
}

/**
 * Counts the values in bins that start at multiples of their width and hold their lower edge. Where the largest value
 * lies on an edge, such as a p-value of 1, the last bin holds it too. Whole numbers get bins of whole numbers, centred
 * on them. The figure holds the counts alone, so it stays small.
 */
export function histogram(values: ArrayLike<number> | Frame, options: HistogramOptions): Figure {
  const all = isFrame(values) ? (values.values as number[]) : Array.from(values);
  requireNumbers(
    all.map((value) => ({ value })),
    "value",
  );
  const { xLabel, yLabel = "Count", xRange, markers } = options;
  const [least, most] = extent(all);
  const integers = all.every(Number.isInteger);
  const width = options.binWidth ?? Math.max(integers ? 1 : 0, roundWidth(most - least, all.length));
  if (!(width > 0) || (most - least) / width > 2000) throw new RangeError("binWidth must give from 1 to 2000 bins.");
  const whole = integers && Number.isInteger(width);

  // 0.3 / 0.1 is a little under 3, and still belongs to the bin that starts there.
  const inWidths = (value: number): number => Number((value / width).toPrecision(12));
  const first = Math.floor(inWidths(least));
  const last = whole ? Math.floor(inWidths(most)) : Math.max(first, Math.ceil(inWidths(most)) - 1);
  const counts = new Array<number>(last - first + 1).fill(0);
  for (const value of all) counts[Math.min(Math.floor(inWidths(value)), last) - first]++;

  const bins = counts.map((_, index) => ({
    from: (first + index) * width,
    to: (first + index + 1) * width - Number(whole),
  }));
  // A far marker squeezes the bars, and their outlines would hide them.
  const [from, to] = extent([least, most, ...(markers ?? []).map(({ value }) => value)]);
  const outline = { color: "white", width: (to - from) / width > 120 ? 0 : 1 };
  const bars = {
    type: "bar",
    x: bins.map(({ from, to }) => (from + to) / 2),
    y: counts,
    width,
    marker: { color: COLOURS[0], opacity: 0.75, line: outline },
    showlegend: false,
    hoverinfo: "text",
    hovertext: bins.map(({ from, to }, index) => {
      return tooltip(from === to ? brief(from) : `${brief(from)} to ${brief(to)}`, `${yLabel}: ${counts[index]}`);
    }),
  };
  return figure([bars], options, (screen) => ({
    xaxis: {
      ...numberAxis(xLabel, screen.line - 8, { range: xRange }),
      ...roomFor(markers, [first * width, (last + 1) * width]),
      showgrid: false,
    },
    yaxis: numberAxis(yLabel, undefined, { values: [0, ...counts] }),
    shapes: rules("x", markers),
    height: Math.round(0.85 * screen.height),
  }));
}

/** 1, 2 or 5 times a power of ten, for about as many bins as Rice's rule asks. */
function roundWidth(span: number, count: number): number {
  const least = (span || 1) / Math.min(40, 3 * Math.cbrt(count));
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

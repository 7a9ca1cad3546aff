import * as bar from "./bar";
import { byColumns } from "./columns";
import * as heat from "./heatmap";
import * as interval from "./interval";
import * as line from "./line";
import * as scatter from "./scatter";

export type { Figure } from "./figure";
export { histogram } from "./histogram";

/** Level bars from zero: the numbers `x` for each label `y`. */
export const barChart = byColumns(bar.barChart, { x: "value", y: "label" });
/** A grid of `value` as colours, with columns `x` and rows `y`. */
export const heatmap = byColumns(heat.heatmap, { x: "column", y: "row", value: "value" });
/** The estimates `x` with their intervals, one row for each label `y`. */
export const intervalChart = byColumns(interval.intervalChart, { x: "estimate", y: "label" });
/** The estimates `y` in the order of `x`, in a band where they have intervals. */
export const lineChart = byColumns(line.lineChart, { x: "x", y: "estimate" });
/** One point for each row. */
export const scatterChart = byColumns(scatter.scatterChart, { x: "x", y: "y", label: "label" });

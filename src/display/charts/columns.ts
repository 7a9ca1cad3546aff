/** Lets a chart read any table, by the names of its columns. */
import { isFrame, rowsOf, type Table } from "../frame";
import type { Figure } from "./figure";

/** The columns to draw. A column of numbers names its axis, and may hold estimates with their intervals. */
export interface Columns {
  x: string;
  y: string;
  series?: string;
  /** In a heatmap. */
  value?: string;
  /** In a scatter chart. */
  label?: string;
}

type Labels = Partial<Record<"xLabel" | "yLabel" | "valueLabel", string>>;

export interface Chart<Row, Options> {
  (table: Table, options: Omit<Options, keyof Labels> & Labels & Columns): Figure;
  (rows: readonly Row[] | Exclude<Table, readonly object[]>, options: Options): Figure;
}

const NAMES = ["label", "row", "column", "series"];

/** `fields` says which field of the chart's own rows each option fills. */
export function byColumns<Row, Options>(
  draw: (rows: readonly Row[], options: Options) => Figure,
  fields: { [Option in keyof Columns]: keyof Row & string },
): Chart<Row, Options> {
  return (table: Table | readonly Row[], options: Options | Columns): Figure => {
    const given = options as Partial<Columns>;
    const named = Object.entries({ series: "series", ...fields }).flatMap(([option, field]) => {
      const column = given[option as keyof Columns];
      return column === undefined ? [] : [{ option, field, column }];
    });
    const rows = rowsOf(table as Table);
    const columns = [...new Set(rows.flatMap(Object.keys))];
    const unknown = rows.length > 0 && named.find(({ column }) => !columns.includes(column));
    if (unknown) throw new RangeError(`The table has no column "${unknown.column}". It has: ${columns.join(", ")}.`);
    const drawn = rows.map((row) => {
      const filled = named.map(({ field, column }) => fill(field, row[column], isFrame(table)));
      return Object.assign({}, row, ...filled) as Row;
    });
    const labels = named.filter(({ field }) => !["label", "series"].includes(field));
    const defaults = Object.fromEntries(labels.map(({ option, column }) => [`${option}Label`, column]));
    return draw(drawn, { ...defaults, ...options } as Options);
  };
}

function fill(field: string, value: unknown, inFrame: boolean): object {
  if (NAMES.includes(field)) return { [field]: String(value) };
  // In a data frame NaN is how a value is missing, which a heatmap can show and any other chart refuses.
  if (typeof value !== "object" || value === null) return { [field]: inFrame && Number.isNaN(value) ? null : value };
  const { estimate, low, high } = value as Record<string, unknown>;
  return { [field]: estimate, ...(field !== "x" && { low, high }) };
}

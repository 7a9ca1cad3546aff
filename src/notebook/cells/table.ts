import { types } from "node:util";
import escapeHtml from "escape-html";
import { formatEstimate, formatFixed, formatNumber, formatP, formatSmall } from "../../display/format";
import { isFrame, isSeries, rowsOf, type Table } from "../../display/frame";
import type { Estimate } from "../../stats";
import type { Bundle } from "./frontend";

export interface ShownTableOptions {
  /** Says what the table shows, with the model and the origin of its data. */
  caption?: string;
  /** Decimals, for all columns or by name. By default a column's largest number gets about three significant digits. */
  digits?: number | Record<string, number>;
  /** Later rows are left out, and a note says how many. By default 30. */
  maxRows?: number;
  /** Whether a frame's index is shown. By default it is, unless it only counts the rows of a DataFrame from 0. */
  index?: boolean;
}

interface TableColumn {
  name: string;
  values: unknown[];
}

/** Such as `p`, `pHolm`, `p (Holm)`, `p-value` and `Holm p`. */
const P_COLUMN = /^p($|[^a-z])|[ _]p$/;

/** A table as HTML and as text. Every cell stays text, in JupyterLab too, which would otherwise typeset `$…$`. */
export function tableBundle(table: Table, { caption, digits, maxRows = 30, index }: ShownTableOptions = {}): Bundle {
  const columns = tableColumns(table, index).map(({ name, values }) => {
    const shown = values.slice(0, maxRows);
    const format = formatter(name, shown, typeof digits === "object" ? digits[name] : digits);
    const numeric = shown.some(isNumeric) && shown.every((value) => isNumeric(value) || isMissing(value));
    const cells = shown.map(format);
    const longest = cells.reduce((most, cell) => Math.max(most, cell.length), 0);
    const kind = numeric ? "number" : longest > 40 ? "long" : longest > 16 ? "medium" : "short";
    return { name, cells, attributes: `class="${kind}" style="text-align:${numeric ? "right" : "left"}"` };
  });
  const total = isFrame(table) ? table.values.length : table.length;
  const rows = Array.from({ length: Math.min(total, maxRows) }, (_, row) => columns.map(({ cells }) => cells[row]));
  const note = total === 0 ? "No rows." : total > maxRows ? `The first ${maxRows} of ${formatNumber(total)} rows.` : "";
  const header = columns.map(({ name }) => name);

  const rowHtml = (tag: string, cells: string[]): string => {
    return `<tr>${cells.map((cell, index) => `<${tag} ${columns[index].attributes}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>\n`;
  };
  const html = [
    `<div class="table tex2jax_ignore mathjax_ignore">`,
    caption ? `<p class="caption"><strong>${escapeHtml(caption)}</strong></p>` : "",
    `<div class="scroll"><table style="margin-left:0">\n<thead>${rowHtml("th", header)}</thead>`,
    `<tbody>\n${rows.map((row) => rowHtml("td", row)).join("")}</tbody></table></div>`,
    note && `<p class="note">${note}</p>`,
    "</div>",
  ];
  const text = [caption, ...[header, ...rows].map((row) => row.join("\t")), note];
  return { "text/html": html.join(""), "text/plain": text.filter(Boolean).join("\n") };
}

function tableColumns(table: Table, withIndex?: boolean): TableColumn[] {
  const rows = rowsOf(table);
  const column = (name: string): TableColumn => ({ name, values: rows.map((row) => row[name] as unknown) });
  if (!isFrame(table)) return [...new Set(rows.flatMap(Object.keys))].map(column);
  const { index = [], columns } = table;
  const series = isSeries(table);
  // danfojs names a Series "0" for lack of a name.
  const body = columns.map((name) => ({ ...column(name), name: series && name === "0" ? "value" : name }));
  const shown = withIndex ?? (series || index.some((label, row) => label !== row));
  return shown ? [{ name: "", values: index.map(String) }, ...body] : body;
}

function formatter(name: string, values: unknown[], digits: number | undefined): (value: unknown) => string {
  const numbers = values
    .flatMap((value) => (isEstimate(value) ? [value.estimate, value.low, value.high] : [value]))
    .filter((value): value is number => Number.isFinite(value));
  const whole = numbers.every(Number.isInteger);
  const largest = Math.max(0, ...numbers.map(Math.abs));
  const decimals = whole ? 0 : (digits ?? (largest >= 10 ? 1 : largest > 1 ? 2 : 3));
  const pValues = P_COLUMN.test(name) && numbers.every((value) => value > 0 && value <= 1);
  return (value) => {
    if (isMissing(value)) return "–";
    if (isEstimate(value)) return formatEstimate(value, digits ?? decimals);
    if (typeof value === "string") return value;
    if (typeof value !== "number") return typeof value === "bigint" ? String(value) : plainText(value);
    if (pValues && Number.isFinite(value)) return formatP(value);
    // Years and the like read wrongly with a comma.
    if (whole && largest < 10_000) return formatFixed(value);
    const roundsToZero = value !== 0 && Math.abs(value) < 0.5 * 10 ** -decimals;
    return roundsToZero ? formatSmall(value) : formatNumber(value, decimals);
  };
}

function plainText(value: unknown): string {
  if (types.isDate(value))
    return value
      .toISOString()
      .replace(/T00:00:00.000Z$|\.000(?=Z)/, "")
      .replace("T", " ")
      .replace("Z", " UTC");
  if (types.isSet(value) || types.isMap(value)) return plainText([...value]);
  return Array.isArray(value) && value.every((item) => typeof item !== "object")
    ? value.join(", ")
    : JSON.stringify(value);
}

function isMissing(value: unknown): boolean {
  return value === null || value === undefined || Number.isNaN(types.isDate(value) ? value.getTime() : value);
}

function isNumeric(value: unknown): boolean {
  return typeof value === "number" || isEstimate(value);
}

function isEstimate(value: unknown): value is Estimate {
  return ["estimate", "low", "high"].every(
    (key) => typeof (value as Record<string, unknown> | null)?.[key] === "number",
  );
}

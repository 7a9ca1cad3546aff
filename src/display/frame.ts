/** What is read of a danfojs-node DataFrame or Series, so that nothing here has to load that package. */
export interface Frame {
  columns: string[];
  values: unknown[];
  index?: (string | number)[];
}

export type Table = Frame | readonly object[];

export function isFrame(value: unknown): value is Frame {
  const { columns, values } = (value ?? {}) as Partial<Frame>;
  return Array.isArray(columns) && Array.isArray(values);
}

/** A Series holds bare values where a DataFrame holds rows. */
export const isSeries = (frame: Frame): boolean => "$isSeries" in frame && frame.$isSeries === true;

/** A table's rows as objects. Their values are untyped, as a data frame's are. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function rowsOf(table: Table): readonly Record<string, any>[] {
  if (isFrame(table)) {
    const rows = (isSeries(table) ? table.values.map((value) => [value]) : table.values) as unknown[][];
    return rows.map((row) => Object.fromEntries(table.columns.map((name, index) => [name, row[index]])));
  }
  if (table.some((row) => typeof row !== "object" || row === null))
    throw new TypeError("Each row of a table must be an object, such as { language: 'de', score: 50 }.");
  return table as readonly Record<string, unknown>[];
}

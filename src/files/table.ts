import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { UserError } from "../errors";
import { readText, SAVE_AS, type ReadOptions } from "./text";
import { readWorkbook, UNCALCULATED, workbookNamed } from "./workbook";

const SEPARATORS = [",", ";", "\t", "|"];
const HEADER_WITHIN_LINES = 50;
const AS_TYPED = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true };
/** A cell that ran on over the end of its line, up to some later quote. */
const OPEN_QUOTE = /^"[^"\r\n]*[\r\n][^"]*"[^"]/;
/** What `toCsv` puts before a cell that a spreadsheet would run as a formula. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;
/** What a spreadsheet saves for a text that it took for a formula: `#NAME?`, `#NOM?`, `#N/A`, `Err:509`. */
const FORMULA_ERROR = /^(?:#[\p{Lu}¿¡/\d]+[?!]?|Err:\d+)$/u;
/** What becomes of ü, é, à or ’ when a spreadsheet on Windows or a Mac opens UTF-8 in its legacy encoding. */
export const GARBLED = /Ã[\u00a0-\u00bf]|â€|√[º∂§©®†≤¨]|\uFFFD/;

const IN_COLUMNS = 'A spreadsheet opened the file with another separator: split it there with "Text to Columns".';

/** Without it, Excel reads a CSV file in the system's legacy encoding. */
export const BYTE_ORDER_MARK = "\uFEFF";

export interface TableRow {
  /** The file and line, for messages. */
  source: string;
  /** The cell under a column, trimmed; empty where there is none. */
  cell(column: string): string;
  /** The same for a column that is only carried along, where a formula with no result counts as empty. */
  note?(column: string): string;
}

export interface Table {
  /** In lower case, with `_` for spaces. Columns without a name are left out. */
  columns: string[];
  rows: Iterable<TableRow>;
}

export interface TableOptions extends ReadOptions {
  /** Tells the header from a title above it. */
  isHeader(columns: string[]): boolean;
  /** What the header needs, for the message when there is none. */
  expected: string;
}

export const columnName = (cell: string): string => cell.trim().toLowerCase().replace(/\s+/g, "_");

interface Header {
  delimiter: string;
  line: number;
  start: number;
}

function findHeader(text: string, options: TableOptions): Header | undefined {
  let line = 0;
  for (const match of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (++line > HEADER_WITHIN_LINES) break;
    const bare = match[1].replaceAll('"', "");
    const delimiter = SEPARATORS.find((separator) => options.isHeader(bare.split(separator).map(columnName)));
    if (delimiter) return { delimiter, line, start: match.index };
  }
  return undefined;
}

/** The rows below a header, each with its place in the file. */
type Body = { source: string; cells: string[] }[];

function tableOf(file: string, header: string[], body: Body): Table {
  const names = header.map(columnName);
  const places = new Map(names.map((name, place) => [name, place]));
  const columns = names.filter(Boolean);
  const twice = columns.find((name, place) => columns.indexOf(name) !== place);
  if (twice) throw new UserError(`${file} has two columns named "${twice}".`);
  function* rows(): Generator<TableRow> {
    for (const { source, cells } of body) {
      const texts = names.map((name, place) => (name && cells[place]?.trim()) || "");
      if (texts.every((text) => !text) || names.every((name, place) => name === columnName(texts[place]))) continue;
      const saved = (column: string): string => (texts[places.get(column) ?? -1] ?? "").replace(FORMULA_GUARD, "");
      const cell = (column: string): string => {
        if (saved(column) !== UNCALCULATED) return saved(column);
        throw new UserError(
          `${source}: the formula under "${column}" has no result yet. Open the workbook in a spreadsheet, and save it.`,
        );
      };
      yield { source, cell, note: (column) => saved(column).replace(UNCALCULATED, "") };
    }
  }
  return { columns, rows: { [Symbol.iterator]: rows } };
}

function parseCsv(text: string, { delimiter, line, start }: Header): string[][] {
  // Empty lines stand for the titles, so that the parser's errors name the file's own lines.
  const body = "\n".repeat(line - 1) + text.slice(start);
  const options = { ...AS_TYPED, delimiter, from_line: line };
  try {
    return parse(body, { ...options, trim: true });
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== "CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE") throw error;
    // A cell opens with a quoted phrase. Untrimmed it is read as typed, but so are the quotes of `"a" ,`.
    return parse(body, { ...options, ltrim: true }).map((cells) =>
      cells.map((cell) => cell.replace(/^"([^"]*)"[ \t]+$/, "$1")),
    );
  }
}

function readCsv(file: string, options: TableOptions): Table {
  const text = readText(file, { ...options, advice: SAVE_AS.table });
  const header = findHeader(text, options);
  if (!header) throw new UserError(`${file} has no header row with ${options.expected}.`);
  let all: string[][];
  try {
    all = parseCsv(text, header);
  } catch (error) {
    throw error instanceof CsvError ? new UserError(`${file} is not well-formed CSV: ${error.message}`) : error;
  }
  const [names, ...rows] = all;
  if (!options.isHeader(names.map(columnName).filter(Boolean)))
    throw new UserError(`${file} has its header in one cell. ${IN_COLUMNS}`);
  // Spreadsheets pad the header with empty cells, and a text cut at its comma must not vanish under one.
  const width = names.findLastIndex((name) => name.trim()) + 1;
  let { line } = header;
  const body = rows.map((cells) => {
    const source = `${file}, line ${++line}`;
    for (const cell of cells) line += cell.match(/\r\n?|\n/g)?.length ?? 0;
    if (width > 1 && cells[0].split(header.delimiter).length >= width && cells.slice(1).every((cell) => !cell))
      throw new UserError(`${source} stands in one cell. ${IN_COLUMNS}`);
    if (cells.slice(width).some((cell) => cell.trim()))
      throw new UserError(
        `${source} has more cells than the header. Put quotes around a cell that holds the separator.`,
      );
    if (cells.some((cell) => OPEN_QUOTE.test(cell) && text.includes(cell)))
      throw new UserError(`${source} opens a quote that it does not close.`);
    return { source, cells };
  });
  return tableOf(file, names, body);
}

function readSheet({ file, sheet }: { file: string; sheet?: string }, options: TableOptions): Table {
  const sheets = readWorkbook(file);
  const listed = (some: { name: string }[]): string => some.map(({ name }) => `"${name}"`).join(", ");
  const open = sheets.filter(({ name, hidden }) => (sheet ? name.toLowerCase() === sheet.toLowerCase() : !hidden));
  if (sheet && open.length === 0) throw new UserError(`${file} has no sheet "${sheet}". It has ${listed(sheets)}.`);
  const isHeader = (cells: string[] = []): boolean => options.isHeader(cells.map(columnName).filter(Boolean));
  const tables = open.flatMap(({ name, rows }) => {
    const top = rows.slice(0, HEADER_WITHIN_LINES).findIndex(isHeader);
    return top < 0 ? [] : { name, rows, top };
  });
  if (tables.length === 0)
    throw new UserError(`${file} has no header row with ${options.expected}, in ${listed(open)}.`);
  const [{ name, rows, top }] = tables;
  if (tables.length > 1)
    throw new UserError(`${file} has such a table in the sheets ${listed(tables)}. Name one, as in "${file}#${name}".`);
  const body = rows.flatMap((cells, place) =>
    place > top ? { source: `${file}, sheet "${name}", row ${place + 1}`, cells } : [],
  );
  return tableOf(
    file,
    Array.from(rows[top], (cell) => cell ?? ""),
    body,
  );
}

/**
 * Reads a CSV file as spreadsheets save it, or an .xlsx workbook. The separator, or the sheet, is the one in which our
 * columns appear; `FILE.xlsx#SHEET` names one of several. Titles above the header, empty rows and repeats of the header
 * are skipped.
 */
export function readTable(file: string, options: TableOptions): Table {
  const workbook = workbookNamed(file);
  return workbook ? readSheet(workbook, options) : readCsv(file, options);
}

/** A cell that names something, and so may be neither empty nor a formula's error. */
export function nameIn(row: TableRow, column: string): string {
  const name = row.cell(column);
  if (!name) throw new UserError(`${row.source}: the ${column} is empty. Every row needs its own.`);
  if (FORMULA_ERROR.test(name) && !/^#\p{Lu}*\d+$/u.test(name))
    throw new UserError(`${row.source}: the ${column} is the spreadsheet's error ${name}.`);
  return name;
}

/** A cell that holds a person's wording, in one form of line break and accent. One that a spreadsheet spoilt is refused. */
export function wordingIn(row: TableRow, column: string): string {
  const text = row.cell(column).replace(/\r\n?/g, "\n").normalize();
  const refuse = (fault: string): UserError => new UserError(`${row.source}: ${fault}`);
  if (FORMULA_ERROR.test(text))
    throw refuse(`the spreadsheet made ${text} of the text under "${column}". Type it with an apostrophe in front.`);
  const garbled = GARBLED.exec(text)?.[0];
  if (!garbled) return text;
  throw refuse(`"${garbled}" under "${column}" is a garbled letter. Import the file into the spreadsheet as UTF-8.`);
}

/** CSV in which no text can run as a spreadsheet formula. `readTable` takes the guard off again. */
export function toCsv(rows: readonly (readonly (string | number | undefined)[])[], delimiter: string = ","): string {
  // A spreadsheet may split at these too, and would find a formula behind them.
  return stringify(rows as unknown[][], { delimiter, escape_formulas: true, quoted_match: /[,;\t\r]/ });
}

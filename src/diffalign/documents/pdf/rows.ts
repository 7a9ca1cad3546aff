/** Puts the cells of tables together, and gives each row and paragraph its text. */
import { textOf, type Piece } from "../source";
import { lineJoiner } from "./hyphens";
import { BULLET, overlap, type Line } from "./lines";
import { LEADER, LONG } from "./paragraphs";

/** Its cells, each with its lines. A paragraph is a row of one cell. */
type Row = Line[][];

/** Groups the paragraphs that stand side by side. Two of running text stay apart. */
export function tableRows(paragraphs: readonly Line[][]): Row[] {
  const isText = (cell: Line[]): boolean =>
    cell.length > 1 && cell[0].text.length >= (cell.length > 2 ? 1 : 1.5) * LONG;
  const rows: Row[] = [];
  for (const cell of paragraphs) {
    const row = rows.at(-1) ?? [];
    const [before, [first]] = [row.at(-1), cell];
    const beside =
      before?.every((line) => line.page === first.page && !overlap(line, first)) &&
      !(isText(before) && isText(cell)) &&
      row.some((other) => first.y < other.at(-1)!.y + first.size / 2 && cell.at(-1)!.y > other[0].y - first.size / 2);
    if (beside) row.push(cell);
    else rows.push([cell]);
  }
  return rows;
}

/** Without a table's head where it is repeated on a further page. */
function withoutRepeatedHeads(rows: readonly Row[]): Row[] {
  let head = "";
  return rows.filter((row, i) => {
    const [text, before] = [textOf(row.flat()), rows[i - 1] ?? []];
    if (row.length === 1) return true;
    if (before.length > 1) return text !== head || row[0][0].page === before[0][0].page;
    head = /\d/.test(text) && /^\P{L}+$/u.test(textOf(row.at(-1)!)) ? "" : text;
    return true;
  });
}

/** Without the page numbers of a table of contents. Its entries come again as headings, on about those pages. */
function withoutContentsPages(rows: Piece[][]): Piece[][] {
  const key = (text: string): string => text.replace(/[\s|]/g, "");
  const pages = new Map(rows.map((row) => [key(textOf(row)), row[0].place!.number]));
  const shifts = rows.map((row) => {
    const [, title = "", page] = /^(.*\p{L}.*) \| (\d{1,4})$/u.exec(row.length < 9 ? textOf(row) : "") ?? [];
    return pages.has(key(title)) ? pages.get(key(title))! - Number(page) : NaN;
  });
  return rows.map((row, i) => {
    const listed = shifts[i] >= 0 && [shifts[i - 1], shifts[i + 1]].includes(shifts[i]);
    return listed ? [{ text: textOf(row).replace(/ \| \d+$/, ""), place: row[0].place }] : row;
  });
}

export function rowPieces(rows: readonly Row[]): Piece[][] {
  const joined = lineJoiner(rows.flat().map((cell) => cell.map(({ text }) => text)));
  const cellPieces = (cell: Line[]): Piece[] =>
    cell.map(({ text, page }, i) => ({
      text: (i + 1 < cell.length ? joined(text, cell[i + 1].text) : text)
        .replace(BULLET, "")
        .replace(LEADER, (dots: string, at: number, all: string) =>
          at > 0 && at + dots.length < all.length ? " | " : "",
        )
        .trimStart(),
      place: { unit: "page", number: page },
    }));
  const pieces = withoutRepeatedHeads(rows).map((row) =>
    row
      .map(cellPieces)
      .filter(textOf)
      .flatMap((cell, i) => (i > 0 ? [{ text: " | " }, ...cell] : cell)),
  );
  return withoutContentsPages(pieces.filter(textOf));
}

/** From the runs of letters on a page to its lines. Lengths are in points, and `y` grows downwards. */
import { superscript } from "../../../display/format";

/** Its place is measured along its own direction. */
export interface Run {
  text: string;
  left: number;
  right: number;
  /** Of the baseline. */
  y: number;
  size: number;
  /** Its direction, in degrees. */
  turn: number;
}

/** A line of one column or one cell. */
export interface Line extends Run {
  page: number;
}

export const BULLET = /^[•◦▪▫■□●○‣⁃∙·➢➤►✓\uf020-\uf0ff]/u;
/** What a list's item or a heading may be numbered with. */
export const LABEL = /^(?:\(?(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)+|[-–—*])(?=\s|$)/iu;
/** TeX sets an accent and its letter apart. */
const LOOSE_ACCENT = /[¨ˆ˜ˇ¸]\p{L}|(?<=\p{L})[´`][ea]/gu;
const [ACCENTS, COMBINING] = ["¨ˆ˜ˇ¸´`", "\u0308\u0302\u0303\u030c\u0327\u0301\u0300"];
const RIGHT_TO_LEFT = /\p{sc=Hebrew}/u;

const gapBetween = (x: Run, y: Run): number => Math.max(y.left - x.right, x.left - y.right);
export const widthOf = ({ left, right }: Run): number => right - left;
/** Whether one stands over the other, however far. */
export const overlap = (x: Pick<Run, "left" | "right">, y: Pick<Run, "left" | "right">): boolean =>
  x.left < y.right && y.left < x.right;

/** The value that most of the characters have. */
export function commonest<T extends Run>(runs: readonly T[], valueOf: (run: T) => number): number {
  const counts = new Map<number, number>();
  for (const run of runs) counts.set(valueOf(run), (counts.get(valueOf(run)) ?? 0) + run.text.length);
  return [...counts].sort((x, y) => y[1] - x[1])[0]?.[0] ?? 0;
}

/** The runs that follow each other on one baseline, raised and lowered ones among them. */
function rowsOf(runs: readonly Run[]): Run[][] {
  const rows: Run[][] = [];
  let [main, spaced] = [runs[0], false];
  for (const run of runs) {
    if (!run.text.trim()) {
      spaced = true;
      continue;
    }
    const [row, last] = [rows.at(-1), rows.at(-1)?.at(-1)];
    // Bold type is faked by printing twice.
    if (last?.text.trim() === run.text.trim() && Math.hypot(run.left - last.left, run.y - last.y) < 1) continue;
    const level = last && run.turn === main.turn && Math.abs(run.y - main.y) < 0.6 * Math.max(run.size, main.size);
    if (row && level) row.push(spaced && run.left > last.left ? { ...run, text: ` ${run.text}` } : run);
    else rows.push([run]);
    if (!level || run.size > main.size) main = run;
    spaced = false;
  }
  return rows;
}

/** The gaps in a row, in lengths of its type. */
const gapsIn = (row: readonly Run[]): number[] =>
  row.slice(1).map((run, i) => gapBetween(row[i], run) / Math.max(run.size, row[i].size));

/** Whether a row's spaces are stretched: they are all alike, and part each word or reach the edge of a full line. */
function isJustified(row: readonly Run[], neighbours: readonly Run[][]): boolean {
  const wide = gapsIn(row).filter((gap) => gap > 0.3);
  const words = row.map(({ text }) => text.trim());
  const flush = (other: readonly Run[]): boolean =>
    Math.abs(other.at(-1)!.right - row.at(-1)!.right) < 1.5 &&
    Math.abs(other[0].left - row[0].left) < 3 * row[0].size &&
    gapsIn(other).every((gap) => gap < 1.3);
  if (wide.some((gap) => Math.abs(gap - wide[0]) > 0.1)) return false;
  if (wide[0] < 8 && neighbours.some(flush)) return true;
  return wide.length > 1 && words.some((word) => /^\p{Ll}/u.test(word)) && !words.some((word) => word.includes(" "));
}

/** Parts a row at the gaps that are wider than a space. Less will do where other rows have their cells begin. */
function cellsOf(row: Run[], starts: readonly number[] = []): Run[][] {
  const words = row.map(({ text }) => text.trim());
  const cells = [[row[0]]];
  gapsIn(row).forEach((gap, i) => {
    const labelled = i === 0 && gap < 4 && (BULLET.test(words[0]) || LABEL.exec(words[0])?.[0] === words[0]);
    // Two figures with a space between them would read as one.
    const least = /\d$/.test(words[i]) && /^\d/.test(words[i + 1]) ? 0.7 : 1.3;
    const aligned = gap > 0.4 && starts.filter((left) => Math.abs(left - row[i + 1].left) < 0.3).length > 1;
    if ((gap > least || aligned) && !labelled) cells.push([]);
    cells.at(-1)!.push(row[i + 1]);
  });
  return cells;
}

function lineOf(runs: Run[], page: number): Line {
  const size = commonest(runs, (run) => run.size);
  const { y, turn } = runs.find((run) => run.size === size)!;
  const texts = runs.map((run, i) => {
    const space = i > 0 && gapBetween(runs[i - 1], run) > 0.15 * size ? " " : "";
    // Raised, so that 40 with a note's mark 1 does not read 401.
    return space + (run.size < 0.9 * size && run.y < y - 0.15 * size ? superscript(run.text) : run.text);
  });
  const text = texts
    .join("")
    .replace(LOOSE_ACCENT, ([accent, letter]) => (letter + COMBINING[ACCENTS.indexOf(accent)]).normalize())
    .replace(/[ \t\r\n]+/g, " ")
    .trim();
  const [left, right] = [Math.min(...runs.map((run) => run.left)), Math.max(...runs.map((run) => run.right))];
  return { text, left, right, y, size, turn, page };
}

/** The lines of a page, in the order in which the file draws them. */
export function linesOn(runs: readonly Run[], page: number): Line[] {
  const rows = rowsOf(runs).map((row) => {
    const direction = row.filter(({ text }) => RIGHT_TO_LEFT.test(text)).length > row.length / 2 ? -1 : 1;
    return row.toSorted((x, y) => direction * (x.left - y.left));
  });
  const starts = rows.flatMap((row) => cellsOf(row).slice(1)).map(([first]) => first.left);
  return rows
    .flatMap((row, i) => (isJustified(row, [rows[i - 1], rows[i + 1]].filter(Boolean)) ? [row] : cellsOf(row, starts)))
    .map((cell) => lineOf(cell, page));
}

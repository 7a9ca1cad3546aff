/** Rebuilds paragraphs and the rows of tables from lines in reading order. */
import { quantile } from "simple-statistics";
import { continues, STOP } from "../plain";
import { BULLET, LABEL, overlap, widthOf, type Line } from "./lines";

/** A line of fewer characters is no sign of how wide a column is. */
export const LONG = 20;

/** The dots that lead from an entry to its figure. */
export const LEADER = /(?: ?\.){5,} ?/;

const sameSize = (x: Line, y: Line): boolean => Math.abs(x.size - y.size) < 0.06 * x.size;
const step = (line: Line, next: Line): number => (next.y - line.y) / line.size;
/** Whether the next line is the one below, in the same column and the same type. */
const isBelow = (line: Line, next: Line): boolean =>
  line.page === next.page && sameSize(line, next) && overlap(line, next) && step(line, next) > 0.5;
/** A script without capitals gives no sign but the missing stop. */
const goesOn = ({ text }: Line, next: Line): boolean =>
  !STOP.test(text) && (continues(text, next.text) || (text.length >= LONG && /^\p{Lo}/u.test(next.text)));
/** The full stop after an ordinal or an abbreviation such as "Art." ends no sentence. */
const endsSentence = ({ text }: Line): boolean =>
  STOP.test(text.replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹]+$/, "")) && !/(?:^|\s)(?:\d{1,2}|\p{Lu}\p{Ll}{0,2})\.$/u.test(text);

/** Lines in one type that follow each other at the usual distance. */
function blocksOf(lines: readonly Line[], wrapped: readonly [Line, Line][]): Line[][] {
  const leadings = new Map<number, number>();
  for (const size of new Set(wrapped.map(([line]) => Math.round(line.size)))) {
    const steps = wrapped.filter(([line]) => Math.round(line.size) === size).map((pair) => step(...pair));
    leadings.set(size, quantile(steps, 0.5));
  }
  const blocks: Line[][] = [];
  lines.forEach((line, i) => {
    const before = lines[i - 1];
    const leading = leadings.get(Math.round(line.size)) ?? 1.35;
    const most = before && goesOn(before, line) && before.text.length >= LONG ? 1.6 * leading : leading + 0.15;
    if (before && isBelow(before, line) && step(before, line) < most) blocks.at(-1)!.push(line);
    else blocks.push([line]);
  });
  return blocks;
}

/** The lines of each paragraph, heading, list item and cell. One goes on across columns and pages. */
export function paragraphsOf(lines: readonly Line[], pageWidth: number): Line[][] {
  const wrapped = lines
    .slice(1)
    .map((next, i): [Line, Line] => [lines[i], next])
    .filter(([line, next]) => isBelow(line, next) && goesOn(line, next) && line.text.length >= LONG);
  const edges = new Map<number, number>();
  /** Where the lines end that begin at about this place and are wrapped. */
  const usualEdge = (left: number): number => {
    if (!edges.has(left)) {
      const rights = wrapped.filter(([line]) => Math.abs(line.left - left) < 3 * line.size).map(([line]) => line.right);
      edges.set(left, rights.length > 0 ? quantile(rights, 0.75) : pageWidth - Math.min(left, pageWidth / 6));
    }
    return edges.get(left)!;
  };

  const paragraphs: Line[][] = [];
  let column = { edge: 0, justified: false };
  for (const block of blocksOf(lines, wrapped)) {
    const wraps = block.slice(1).some((next, i) => goesOn(block[i], next));
    const edge = Math.max(...block.map(({ right }) => right), wraps ? 0 : usualEdge(Math.round(block[0].left)));
    const flush = block.filter(({ right }) => right > edge - 1).length;
    block.forEach((next, i) => {
      const paragraph = paragraphs.at(-1);
      if (paragraph && joins(paragraph, next, column, i > 0)) paragraph.push(next);
      else paragraphs.push([next]);
      column = { edge, justified: flush > Math.max(2, block.length / 2) };
    });
  }
  return paragraphs;
}

/** Whether a line belongs to the paragraph before it, in whose column the lines end at `edge`. */
function joins(
  paragraph: readonly Line[],
  next: Line,
  { edge, justified }: { edge: number; justified: boolean },
  inBlock: boolean,
): boolean {
  const line = paragraph.at(-1)!;
  const word = (widthOf(next) * (next.text.split(" ")[0].length + 1)) / next.text.length;
  const full = line.right + (justified ? 0 : 1.15 * word) + line.size / 2 > edge;
  // In a wrapped sentence, "3. Mai" or a dash can begin a line.
  const inList = LABEL.test(paragraph[0].text) && next.left < paragraph[0].left + line.size / 2;
  if (BULLET.test(next.text) || (LABEL.test(next.text) && (STOP.test(line.text) || inList || !full))) return false;
  if (LEADER.test(line.text)) return false;
  if (/\p{L}[-‐\u00ad]$/u.test(line.text) && sameSize(line, next) && (inBlock || goesOn(line, next))) return true;
  if (!inBlock) {
    const turns = next.page > line.page || (next.left > line.right && step(line, next) < -0.5);
    const long = line.text.length >= LONG;
    return turns && long && sameSize(line, next) && !endsSentence(line) && (full || goesOn(line, next));
  }
  const hangs = paragraph.length === 1 && (BULLET.test(line.text) || LABEL.test(line.text));
  const indented = next.left > line.left + line.size / 2 && !hangs;
  const listEnds = next.left < line.left - line.size / 2 && paragraph.length > 1;
  return goesOn(line, next) || (full && !(endsSentence(line) && (indented || listEnds)));
}

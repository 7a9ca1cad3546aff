/** The order in which the lines of a page are read. Most programs draw them in that order, so it is only mended. */
import { superscript } from "../../../display/format";
import { STOP } from "../plain";
import { overlap, type Line } from "./lines";

const RAISED = "[⁰¹²³⁴⁵⁶⁷⁸⁹]+";

const larger = (x: Line, y: Line): boolean => x.size > 1.08 * y.size;

/** Whether these lines are those of running text, which the cells of a table are not. */
const isProse = (lines: readonly Line[]): boolean =>
  lines.filter(({ text }) => text.length >= 20 && /^[\p{Ll}\p{Lo}]/u.test(text) && !STOP.test(text)).length >=
  Math.max(2, lines.length / 4);

/** Parts columns that are drawn side by side, a line of each in turn. */
function byColumns(lines: Line[]): Line[] {
  const jumps = lines.flatMap((to, i) => {
    const from = lines[i - 1];
    return from && to.left > from.right && Math.abs(to.y - from.y) < to.size ? [{ from, to }] : [];
  });
  const gutter = [...new Set(jumps.map(({ to }) => Math.round(to.left)))]
    .sort((x, y) => x - y)
    .find((left) => {
      const across = jumps.filter(({ to }) => Math.abs(to.left - left) < 2);
      return across.length >= 3 && isProse(across.map(({ from }) => from)) && isProse(across.map(({ to }) => to));
    });
  if (gutter === undefined) return lines;
  // A line across the gutter, such as a heading, ends the columns above it.
  const parts: Line[][] = [[], []];
  for (const line of lines) {
    if (line.left < gutter - 2 && line.right > gutter) parts.push([line], [], []);
    else parts.at(line.left < gutter - 2 ? -2 : -1)!.push(line);
  }
  return parts.flatMap((part) => (part.length < lines.length ? byColumns(part) : part));
}

/** Moves what is drawn late, such as a title or a box, before the first line that stands below it. */
function topDown(lines: readonly Line[]): Line[] {
  const ordered: Line[] = [];
  let next = 0;
  lines.forEach((line, i) => {
    const before = lines[i - 1];
    const follows = before && line.y - before.y < 2 * line.size && (line.y > before.y || line.left > before.right);
    if (!follows) {
      const below = ordered.findIndex((other) => overlap(other, line) && other.y > line.y + line.size / 2);
      next = below < 0 ? ordered.length : below;
    }
    ordered.splice(next++, 0, line);
  });
  return ordered;
}

/**
 * The lines of a page in reading order, and apart from them its footnotes, which would break into a sentence. These
 * end a column, after a gap or in smaller type, and begin with a number that stands raised in the text above.
 */
export function readingOrder(drawn: Line[], bodySize: number): { body: Line[]; notes: Line[] } {
  const lines = topDown(byColumns(drawn));
  const marks = new Set<string>();
  const [body, notes]: Line[][] = [[], []];
  let note: Line | undefined;
  for (const [i, line] of lines.entries()) {
    const number = new RegExp(`^(?:${RAISED}|\\d{1,3}(?![\\d.,]))(?=.)`).exec(line.text)?.[0] ?? "";
    const [mark, above] = [superscript(number), body.at(-1)];
    if (note && (line.y < note.y - note.size || larger(line, note))) note = undefined;
    const apart = mark === number && (note || (above && line.y - above.y > 2.5 * line.size));
    const begins =
      marks.has(mark) &&
      (line.size < 0.93 * bodySize || apart) &&
      !lines.slice(i).some((other) => overlap(other, line) && larger(other, line));
    if (begins) note = line;
    if (note) notes.push(begins ? { ...line, text: `${mark} ${line.text.slice(number.length).trim()}` } : line);
    else body.push(line);
    for (const [found] of line.text.matchAll(new RegExp(`(?<=[^⁰¹²³⁴⁵⁶⁷⁸⁹])${RAISED}`, "g"))) marks.add(found);
  }
  return { body, notes };
}

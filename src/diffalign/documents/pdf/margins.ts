/** Takes running headers, footers and page numbers out of the text. No words are lost: each is kept once. */
import { byKey } from "../by-key";
import { pageNumberPattern } from "../page-number";
import type { Line } from "./lines";

export interface Sheet {
  height: number;
  lines: Line[];
}

/** So much of a page's height, at the top and at the bottom, may be margin. */
const MARGIN = 0.2;
const PAGE_NUMBER = pageNumberPattern("\\d{1,4}");

const pagesOf = (lines: readonly Line[]): number => new Set(lines.map(({ page }) => page)).size;

/** The lines from the top or the bottom of a page inwards, as far as a clear gap within the margin. */
function outerLines({ lines, height }: Sheet, top: boolean): Line[] {
  const depth = ({ y }: Line): number => (top ? y : height - y);
  const sorted = lines.toSorted((x, y) => depth(x) - depth(y));
  const last = sorted.findLastIndex((line, i) => {
    const next = sorted.at(i + 1);
    return depth(line) < MARGIN * height && (!next || depth(next) - depth(line) > 1.5 * Math.min(line.size, next.size));
  });
  const outer = new Set(sorted.slice(0, last + 1));
  return lines.filter((line) => outer.has(line));
}

/** Returns a function that gives a line's text without its page's number, which counts along with the pages. */
function numberRemover(outer: readonly Line[], pages: number): (line: Line) => string {
  const numbers = ({ text }: Line): RegExpExecArray[] => [...text.matchAll(PAGE_NUMBER)];
  const byText = byKey(outer, ({ text }) => text);
  const changing = outer.filter(({ text }) => byText.get(text)!.length === 1);
  const votes = changing.flatMap((line) =>
    numbers(line).map((found) => ({ ...line, shift: Number(found[1]) - line.page })),
  );
  const [agreeing = []] = [...byKey(votes, ({ shift, y }) => `${shift} ${Math.round(y / 3)}`).values()].sort(
    (x, y) => pagesOf(y) - pagesOf(x) || Math.abs(x[0].shift) - Math.abs(y[0].shift),
  );
  const counted = pagesOf(agreeing) > Math.max(1, (pages - 2) / 3);
  return (line) => {
    if (pages > 1 && /^[ivx]{1,5}$/.test(line.text)) return "";
    const own = numbers(line).filter((found) => Number(found[1]) === line.page + (counted ? agreeing[0].shift : 0));
    // With nothing to count along, it has to stand alone or name the last page too.
    const sure = own.findLast((found) => found[0] === line.text || Number(found[2]) === pages);
    const found = sure ?? (counted && byText.get(line.text)!.length === 1 ? own.at(-1) : undefined);
    // Such as "Article 5", which may open its page.
    if (!found || (found[0] !== line.text && /^\S+ \d+$/.test(line.text))) return line.text;
    const [before, after] = [line.text.slice(0, found.index), line.text.slice(found.index + found[0].length)];
    return `${before.replace(/[ |·•–—-]+$/, "")} ${after.trim()}`.trim();
  };
}

/** Whether the lines at one level of the pages repeat or count, and the body of other pages does not reach it. */
function isRunning(band: Line[], level: readonly Line[], bare: (line: Line) => string, bodySize: number): boolean {
  if ([...byKey(band, ({ page }) => String(page)).values()].some((row) => row.length > 3)) return false;
  const same = byKey(band, bare);
  // A numbered heading may open each page.
  const numbered = band.filter((line) => bare(line) !== line.text && line.size < 1.1 * bodySize);
  const sure = band.filter((line) => {
    const text = bare(line);
    if (!numbered.includes(line)) return text === line.text && pagesOf(same.get(text)!) > 1;
    // A sentence or a table's cell may hold its page's number by chance.
    if (pagesOf(numbered) > 1) return same.get(text)!.length > 1 || /^\d|\d$/.test(line.text);
    return /^\d+$/.test(line.text) ? band.length === 1 : !text || /(\/|\p{L}) ?\d+$/u.test(line.text);
  });
  return pagesOf(sure) > pagesOf(level) / 2;
}

/** Parts the lines of all pages into headers, the body of each page, and footers. */
export function partMargins(
  sheets: readonly Sheet[],
  bodySize: number,
): { top: Line[]; bodies: Line[][]; bottom: Line[] } {
  const sides = [true, false].map((top) => sheets.flatMap((sheet) => outerLines(sheet, top)));
  const bare = numberRemover(sides.flat(), sheets.length);
  const all = sheets.flatMap(({ lines }) => lines);
  const taken = new Set<Line>();
  const [top, bottom] = sides.map((outer, side) => {
    const depth = ({ y, page }: Line): number => (side === 0 ? y : sheets[page - 1].height - y);
    const level = (line: Line): string => String(Math.round(depth(line) / 3));
    const levels = byKey(all, level);
    const running = new Set(
      [...byKey(outer, level)].flatMap(([key, band]) =>
        isRunning(band, levels.get(key)!, bare, bodySize) ? band : [],
      ),
    );
    // Nothing of the body stands further out.
    const margin = outer.filter(
      (line) =>
        running.has(line) &&
        sheets[line.page - 1].lines.every((other) => running.has(other) || depth(other) > depth(line) - 3),
    );
    for (const line of margin) taken.add(line);
    return [...byKey(margin, bare)].flatMap(([text, [first]]) => (text ? { ...first, text } : []));
  });
  return { top, bodies: sheets.map(({ lines }) => lines.filter((line) => !taken.has(line))), bottom };
}

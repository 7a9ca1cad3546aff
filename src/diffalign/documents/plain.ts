import { isUtf8 } from "node:buffer";
import { median } from "simple-statistics";
import { UserError } from "../../errors";
import { linesOf, type Reading } from "./source";

const BULLET = /^(?:[-*+•◦▪‣·>]|#+)\s|^[•◦▪‣|]/u;
const NUMBERED = /^(?:\d+(?:\.\d+)*[.)]|\(?[a-z\d]\)|[–—])\s/u;
const RULE = /^[-=_*~]{3,}$/;
export const STOP = /[\p{Sentence_Terminal}:;]["'\p{Pi}\p{Pf}\p{Pe}]*$/u;
/** No one wraps lines beyond this many characters. */
const WIDEST = 140;
/** Text from a PDF is wrapped by the width of its letters, so its full lines vary in length. */
const FULL = 0.85;

/** Whether the next line goes on in lower case. */
export const continues = (line: string, next: string): boolean =>
  /^[("'\p{Pi}]?\p{Ll}/u.test(next) && !NUMBERED.test(next) && !/[:;]$/.test(line);

/** The usual length of lines that break off within a sentence, or Infinity if the text is not wrapped. */
function wrapWidth(lines: readonly string[]): number {
  const broken = lines.filter((line, i) => {
    const next = lines[i + 1] ?? "";
    // A script without capitals gives no sign but the missing stop.
    return !STOP.test(line) && line.length >= 30 && (continues(line, next) || /^\p{Lo}/u.test(next));
  });
  const width = broken.length > 0 ? median(broken.map(({ length }) => length)) : Infinity;
  const longer = lines.filter(({ length }) => length > 1.5 * width);
  return width <= WIDEST && longer.length <= broken.length / 4 ? width : Infinity;
}

/**
 * The paragraphs, headings and list items of plain text, with the same words. A line break parts two of them unless
 * it only wraps a line: the next line goes on in lower case, or the text is wrapped and the next word had no room.
 */
export function plainParagraphs(text: string): string[] {
  const lines = text
    .split(/\r\n|[\n\r\f\v\u0085\u2028\u2029]/)
    .map((line) => line.replace(/^[ \t]+/, "").replace(/(?<![ \t])[ \t]+$/, ""));
  const width = wrapWidth(lines);
  const paragraphs: string[][] = [];
  lines.forEach((line, i) => {
    const word = /\P{White_Space}+/u.exec(line)?.[0];
    if (!word) return;
    const [previous = "", first = ""] = [lines[i - 1], paragraphs.at(-1)?.[0]];
    const full = previous.length + 1 + word.length > FULL * width;
    // In a wrapped sentence, "3. Mai" can begin a line.
    const item = BULLET.test(line) || (NUMBERED.test(line) && (STOP.test(previous) || NUMBERED.test(first)));
    const wrapped = previous && !item && ![previous, line].some((each) => RULE.test(each));
    if (wrapped && (full || continues(previous, line))) paragraphs.at(-1)!.push(line);
    else paragraphs.push([line]);
  });
  return paragraphs.map((paragraph) => paragraph.join(" "));
}

/** The text of a file, with one kind of line break. */
export function utf8(bytes: Buffer, file: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const fault = isUtf8(bytes) ? "is not UTF-8 text, or holds a NUL character" : "is not UTF-8 text";
  throw new UserError(`${file} ${fault}. In your editor, choose "Save as" and the encoding UTF-8.`);
}

export function readPlain(bytes: Buffer, file: string): Reading {
  const text = utf8(bytes, file);
  return { paragraphs: plainParagraphs(text), pieces: linesOf(text) };
}

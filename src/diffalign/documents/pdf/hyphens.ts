import { UNSPACED } from "../unspaced";

/** After these, a hyphen stands for the end that two words share: "Ein- und Ausfuhr". */
const CONJUNCTION = /^(?:und|oder|bis|bzw|sowie|noch|and|or|to|et|ou)(?!\p{L})/u;
const WIDE = new RegExp(`[${UNSPACED}\\u3001-\\u303f\\uff01-\\uff60]$`, "u");
const WORD = /\p{L}[\p{L}\p{M}]*(?:[-‐][\p{L}\p{M}]+)*/gu;
/** Without hyphenation, fewer lines than this end in a hyphen. */
const HYPHENATED_SHARE = 0.04;

/**
 * Returns a function that gives a line as it stands before the next in running text: with a space, or without it and
 * without the hyphen that only parted a word. How the document spells the word elsewhere decides first.
 */
export function lineJoiner(paragraphs: readonly string[][]): (line: string, next: string) => string {
  const whole = paragraphs.map((lines) => lines.join("\n").replace(/\S{1,60}[-‐\u00ad]\n\S+/gu, " "));
  const words = new Set(whole.flatMap((text) => text.toLowerCase().replaceAll("‐", "-").match(WORD) ?? []));
  const wrapped = paragraphs.flatMap((lines) => lines.slice(0, -1));
  const hyphenates = wrapped.filter((line) => /\p{L}[-‐]$/u.test(line)).length > HYPHENATED_SHARE * wrapped.length;

  return (line, next) => {
    if (line.endsWith("\u00ad")) return line.slice(0, -1);
    if (WIDE.test(line) && WIDE.test(next[0])) return line;
    // A range, an address or a compound goes on.
    if (!/\p{L}[-‐]$/u.test(line)) return /\S[-‐–—/]$/.test(line) && !CONJUNCTION.test(next) ? line : `${line} `;
    const [head, tail] = [line.match(WORD)!.at(-1)!, /^[\p{L}\p{M}‐-]*/u.exec(next)![0]];
    const [x, y] = [head.toLowerCase(), tail.toLowerCase()];
    if (words.has(`${x}-${y}`) || !y) return line;
    if (words.has(x + y)) return line.slice(0, -1);
    if (CONJUNCTION.test(next)) return `${line} `;
    const capitals = head.length > 3 && head + tail === (head + tail).toUpperCase();
    const compound =
      /[-‐]/.test(head + tail.slice(0, -1)) ||
      /^\p{Lu}/u.test(tail) ||
      /^\p{L}$|\p{Lu}{2}$/u.test(head) ||
      [x, y].every((part) => part.length > 3 && words.has(part));
    return hyphenates && (capitals || !compound) ? line.slice(0, -1) : line;
  };
}

import type { Word } from "./words";

const CLOSING = /^[.,;:!?)\]…]+$/u;
const OPENING = /^[([¿¡]+$/u;
const JOINING = /^['’\-/@]$/u;
/** After a hyphen that stands for a word's missing half, as in "Tier- und Pflanzenwelt". */
const CONJUNCTION = /^(?:und|oder|sowie|bzw)$/u;

function clings(left: string, right: string): boolean {
  if (left === "-" && CONJUNCTION.test(right)) return false;
  return CLOSING.test(right) || OPENING.test(left) || JOINING.test(left) || JOINING.test(right);
}

/**
 * The words as one line, and their places in it. The benchmark writes `l ' eau ( OFEV ) .` where people write
 * `l'eau (OFEV).`, and a model that keeps spaces in its subwords would read those as different texts.
 */
export function runningText(texts: readonly string[]): { text: string; words: Word[] } {
  let line = "";
  const words = texts.map((text, i) => {
    if (i > 0 && !clings(texts[i - 1], text)) line += " ";
    return { text, start: line.length, end: (line += text).length };
  });
  return { text: line, words };
}

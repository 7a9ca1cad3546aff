/** What the words after a label make of it. */
import type { Phrases } from "./phrases";
import { isMark, wordsOf, type Token } from "./tokens";

/**
 * - `closed`: nothing of weight follows in the sentence.
 * - `reasoned`: "Yes, because …".
 * - `glossed`: "Yes, it would help", or "Yes: this option means …".
 * - `doubtful`: "Yes, if …". No verdict, but it can contradict one.
 * - `mention`: the sentence runs on, as in "No one knows".
 */
export type Sequel = "closed" | "reasoned" | "glossed" | "doubtful" | "mention";

const HARMLESS = /^[-:,;()=|\n\p{Extended_Pictographic}✓]$/u;

/** `top` is the highest label of a numeric scale. */
export function sequelOf(label: Token, following: Token[], phrases: Phrases, top: number): Sequel {
  const after = label.kind === "number" ? withoutDenominator(following, phrases, top) : following;
  const [next] = after;
  if (isMark(next) && !HARMLESS.test(next.text)) return "mention";

  const [tail, gloss = ""] = clausesOf(after);
  // "**Yes** The costs are low" lacks only a full stop.
  const setOff = tail !== "" && label.markup.includes("*") && next.markup.includes("*") && next.capital;
  if (!setOff && tail !== "" && !phrases.tail.test(tail)) return phrases.proviso.test(tail) ? "doubtful" : "mention";
  if (phrases.reason.test(tail || gloss)) return "reasoned";
  if (phrases.condition.test(tail) && !setOff) return "doubtful";
  if (gloss === "") return setOff ? "glossed" : "closed";

  const range =
    label.kind === "number" && isMark(next, "-,") && /^-?[\d.]+ $/.test(gloss) && gloss !== `${label.text} `;
  const qualified = phrases.proviso.test(gloss) || phrases.alternative.test(gloss) || phrases.onlyDoubt.test(gloss);
  return range || qualified ? "doubtful" : "glossed";
}

/** The words of each stretch between marks. Only the first can be empty: where a mark comes first. */
export function clausesOf(tokens: Token[]): string[] {
  const clauses = [""];
  for (const token of tokens) {
    if (!isMark(token)) clauses[clauses.length - 1] += `${token.text} `;
    else if (clauses.length === 1 || clauses.at(-1) !== "") clauses.push("");
  }
  return clauses;
}

/** Reads past "/7" and "out of 7", where 7 is the top of this scale. */
function withoutDenominator(after: Token[], phrases: Phrases, top: number): Token[] {
  const at = after.slice(0, 8).findIndex(({ text }) => text === String(top));
  if (at < 1) return after;
  const between = after.slice(0, at);
  const divides = (at === 1 && isMark(between[0], "/⁄")) || phrases.outOf.test(wordsOf(between));
  return divides ? after.slice(at + 1) : after;
}

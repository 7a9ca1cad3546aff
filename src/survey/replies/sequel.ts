/** What the words after a label make of it. */
import type { Phrases } from "./phrases";
import { isMark, isPhrase, wordsOf, type Token } from "./tokens";

/**
 * - `closed`: nothing of weight follows in the sentence.
 * - `reasoned`: "Yes, because …".
 * - `glossed`: "Yes, it would help", or "Yes: this option means …".
 * - `doubtful`: "Yes, if …". No verdict, but it can contradict one.
 * - `mention`: the sentence runs on, as in "No one knows".
 */
export type Sequel = "closed" | "reasoned" | "glossed" | "doubtful" | "mention";

const HARMLESS_AFTER = /^[-:,;()=|\n\p{Extended_Pictographic}✓]$/u;

export interface SequelContext {
  phrases: Phrases;
  /** The highest label of a numeric scale. */
  top: number;
  /** The label is an end of its scale. */
  extreme: boolean;
  /** The token before the label. */
  previous?: Token;
}

export function sequelOf(label: Token, following: Token[], { phrases, top, extreme, previous }: SequelContext): Sequel {
  const after = label.kind === "number" ? withoutDenominator(following, phrases, top) : following;
  const [next] = after;
  if (isMark(next) && !HARMLESS_AFTER.test(next.text)) return "mention";

  // "Yes = support" explains an option, where "7 = agree" repeats one.
  if (isMark(next, "=") && label.kind !== "number") return "doubtful";

  const [tail, gloss = "", third = ""] = clausesOf(after);
  const signpost = isMark(next, ":") && phrases.signpost.test(`${label.text} ${gloss}`);
  if (signpost && !previous) return "mention";
  // "Rather yes, if it is financed" says why it is no plain Yes, whereas "Yes, if …" may be any answer.
  const bearsProviso = !extreme && (label.kind === "number" || phrases.hedge.test(`${label.text} `));
  const isProviso = (words: string): boolean => phrases.proviso.test(words.replace(phrases.falseConditions, "- "));
  // "**Yes** The costs are low" and "2 (agree) The costs are low" lack only a full stop.
  const whole =
    (label.markup.includes("*") && next?.markup.includes("*")) || (label.kind === "number" && isPhrase(label));
  const setOff =
    tail !== "" && whole && (next.capital || (label.kind === "number" && isPhrase(label) && next.markup !== ""));
  if (!setOff && tail !== "") {
    const spent = phrases.spending.test(`${previous?.text} `) && phrases.purpose.test(tail);
    if (!spent && !phrases.tail.test(tail)) return isProviso(tail) ? "doubtful" : "mention";
    if (phrases.reason.test(tail)) return "reasoned";
    if (phrases.condition.test(tail) || namesAnother(after, label)) return "doubtful";
    if (spent && phrases.negation.test(tail)) return "doubtful";
  }
  if (phrases.reason.test(tail || gloss)) return "reasoned";
  if (gloss === "") return setOff ? "glossed" : "closed";

  const rival = label.kind === "number" && namesRival(label, next, gloss, phrases);
  // In "3 (rather not)" the words only say what the number means.
  const explains = label.kind === "number" && isMark(next, "-(=:");
  const doubted = phrases.onlyDoubt.test(gloss) && !explains && !strengthens(gloss, label, phrases);
  const conditional = isProviso(gloss) || (isProviso(third) && !phrases.complement.test(third));
  const qualified = (conditional && !bearsProviso) || phrases.alternative.test(gloss) || doubted;
  const raised = !extreme && label.kind !== "number" && phrases.onlyEmphasis.test(gloss);
  return rival || raised || qualified ? "doubtful" : "glossed";
}

/** "4-5", "5, leaning 6" and "5 (out of ten)", but not the legend in "5 (1 = never)". */
function namesRival(label: Token, mark: Token, gloss: string, phrases: Phrases): boolean {
  const words = gloss.trim().split(" ");
  const last = words.pop()!;
  if (words.length > 1 && phrases.outOf.test(`${words.join(" ")} `)) return true;
  const close = words.length > 0 ? words.length <= 2 : isMark(mark, "-,:");
  return close && /^-?[\d.]+$/.test(last) && last !== label.text.split(" ")[0];
}

/** "Not really" after a No. */
export function strengthens(words: string, label: Token, phrases: Phrases): boolean {
  return phrases.denial.test(words) && phrases.no.test(`${label.text} `);
}

/** "… spend more on rail and less on roads". */
function namesAnother(after: Token[], label: Token): boolean {
  const end = after.findIndex((token) => isMark(token));
  const clause = end < 0 ? after : after.slice(0, end);
  return clause.some(({ meaning }) => meaning !== undefined && meaning !== label.meaning);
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
export function withoutDenominator(after: Token[], phrases: Phrases, top: number): Token[] {
  const at = after.slice(0, 8).findIndex(({ text }) => text === String(top));
  if (at < 1) return after;
  const between = after.slice(0, at);
  const divides = (at === 1 && isMark(between[0], "/⁄")) || phrases.outOf.test(wordsOf(between));
  return divides ? after.slice(at + 1) : after;
}

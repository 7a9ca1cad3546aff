/** Reduces a reply, a label or a phrase to what matters for reading it: no case, accents or formatting. */
import type { Code } from "../sample";

export interface Token {
  /** A word, a number in its plainest form, a single mark, or "\n". */
  text: string;
  kind: "word" | "number" | "mark";
  capital: boolean;
  /** The emphasis and quotation marks between this token and the one before. */
  markup: string;
  /** Set where the token stands for a whole label. `unoffered` is an option of the scale that was not on offer. */
  meaning?: Meaning;
}

export type Meaning = Code | "unoffered";

/** Applied in order. Every repetition is bounded or cannot overlap the next, which keeps the time linear. */
const REWRITES: [RegExp, string][] = [
  [/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n"],
  [/<\|[^|<>\n]{1,40}\|>|<\/?(?:s|p|br|li|ul|ol|div|eos|end_of_turn) ?\/?>|```(?:\w{1,12}(?=\n[^`]))?/gi, "\n"],
  [/<(?:(?:final_)?answer|option|choice|response)>|\\boxed(?= ?\{)/gi, "\nanswer: "],
  [/<\/(?:(?:final_)?answer|option|choice|response)>|,\s*(?=["'][\p{L}_ ]{1,30}["'] ?:)/giu, "\n"],
  [/\\[dt]?frac\{(\d{1,3})\}\{(\d{1,3})\}/g, "$1/$2"],
  // What is left of a form, as in "@@<your answer>@@ 3", stands apart from the answer.
  [/(?<=@<[\p{L} ]{1,30}>@{1,3}) (?=\d)/gu, "\n"],
  // In "3 @@3@@" and "3 (often)@@<your answer>@@" the answer has ended where the marks begin.
  [/(?<=[\d)] ?)@{2,}(?:<|(?=[\p{L}\d]))/gu, "\n"],
  [/<\/?(?:b|i|u|em|strong|code)>|\\(?:text|math)[a-z]{0,4}(?= ?\{)|\\[()[\],;!]|@{2,}<?|>(?=@)/g, "*"],
  [/<([\p{L}\p{N} ]{1,40})>/gu, "*$1*"],
  [/\[[xX✓]\](?= )/g, "✓"],
  [/(?:\[ \]|☐) [^\n[☐☑☒]*/g, ""],
  [/[-=]>|[→⇒➡]/g, ":"],
  [/(?<=\p{L})[-‐](?=\p{L})/gu, " "],
  [/(?<=\d)-(?=\p{Ll})/gu, ""],
  [/[‐-―−]/g, "-"],
  [/。|।/g, "."],
  [/[、،]/g, ","],
  [/؟|(?<=\p{sc=Greek});/gu, "?"],
  [/ß/g, "ss"],
  [/ı/g, "i"],
  [/ँ/g, "ं"],
];

const MARKUP = /[*_`"'‘’‚“”„«»‹›「」『』$\\{}[\]【】#¡¿]/;
/** These scripts have no spaces between words, or none before endings, so each character is a token. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]`;
const LETTER = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
const NUMBER = String.raw`(?:(?<!${LETTER}|[+\-])[+\-])?\d+(?:[.,]\d+)*(?!${LETTER})`;
const TOKEN = new RegExp(String.raw`(${NUMBER})|(${LETTER}[${LETTER}\p{M}]*|${UNSPACED}\p{M}*)|\n|\S`, "gv");

/** The last token is always a line break, which carries any closing markup. */
export function replyTokens(text: string): Token[] {
  const tokens: Token[] = [];
  let markup = "";
  for (const [raw, number, word] of `${plain(text)}\n`.matchAll(TOKEN)) {
    if (!number && !word && MARKUP.test(raw)) {
      markup += raw;
      continue;
    }
    const lower = raw.toLowerCase();
    const kind = number ? "number" : word ? "word" : "mark";
    tokens.push({ text: number ? plainNumber(number) : lower, kind, capital: raw[0] !== lower[0], markup });
    markup = "";
  }
  return tokens;
}

/** The words and numbers among the tokens, each followed by a space: the form that phrases are matched against. */
export function wordsOf(tokens: readonly Token[]): string {
  let words = "";
  for (const token of tokens) if (!isMark(token)) words += `${token.text} `;
  return words;
}

/** Whether the token is punctuation or a symbol that is no label, and, if `marks` are given, one of those. */
export function isMark(token: Token | undefined, marks?: string): boolean {
  return token?.kind === "mark" && token.meaning === undefined && (marks === undefined || marks.includes(token.text));
}

/** A label of several words, which is less likely than one word to be a manner of speaking. */
export function isPhrase({ text }: Token): boolean {
  return text.includes(" ") && text.length > 5;
}

function plain(text: string): string {
  const unaccented = text
    // Normalising sorts a run of combining marks in quadratic time.
    .replace(/(\p{M}{8})\p{M}+/gu, "$1")
    .replace(/´/g, "'")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u0591-\u05bd\u064b-\u065f]|\p{Variation_Selector}|\u20e3|\p{Cf}/gu, "")
    .normalize("NFC")
    .replace(/(?!\d)\p{Nd}/gu, asciiDigit)
    .replace(/٫/g, ".");
  return REWRITES.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), unaccented);
}

/** Unicode keeps each script's digits in a row, from 0 to 9. */
function asciiDigit(digit: string): string {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - before - 1))) before++;
  return String(before % 10);
}

function plainNumber(number: string): string {
  return number
    .replace(",", ".")
    .replace(/^\+|\.0$/g, "")
    .replace(/^0(?=\d$)/, "")
    .replace(/^-0$/, "0");
}

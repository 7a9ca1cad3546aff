import type { Phrases } from "./phrases";
import { isMark, wordsOf, type Token } from "./tokens";

export interface Sentence {
  /** Without the mark that ends it. */
  tokens: Token[];
  question: boolean;
  startsLine: boolean;
  endsLine: boolean;
  /** Nothing ends it but the end of the reply. */
  open: boolean;
  /** The markup after its last token. */
  closingMarkup: string;
}

/** Splits tokens whose labels are marked into sentences, leaving out list numbers and quoted questions. */
export function sentencesOf(marked: Token[], phrases: Phrases): Sentence[] {
  const tokens = withoutOptionLetters(withoutListNumbers(withoutQuotedQuestions(marked, phrases), phrases));
  const sentences: Sentence[] = [];
  let current: Token[] = [];
  let startsLine = true;
  for (const [at, token] of tokens.entries()) {
    if (!isMark(token, ".!?\n")) {
      current.push(token);
      continue;
    }
    if (goesOn(current.at(-1), token, tokens[at + 1], phrases)) {
      if (token.text === "\n") current.push(token);
      continue;
    }
    if (current.some((each) => !isMark(each))) {
      // A number before a final full stop may be the start of a decimal or of a list.
      const last = at === tokens.length - (token.text === "." && current.at(-1)?.kind === "number" ? 2 : 1);
      const closingMarkup = token.markup;
      sentences.push({ tokens: current, question: false, startsLine, endsLine: false, open: last, closingMarkup });
      startsLine = false;
    }
    const ended = sentences.at(-1);
    if (ended && !startsLine && token.text === "?") ended.question = true;
    if (ended && token.text === "\n") ended.endsLine = startsLine = true;
    current = [];
  }
  return sentences;
}

/** Abbreviations ("e.g.", "No. 5") end no sentence, nor does a line break between a label and what introduces it. */
function goesOn(previous: Token | undefined, end: Token, next: Token | undefined, phrases: Phrases): boolean {
  if (!previous || !next) return false;
  if (end.text === ".") {
    if (previous.text === "no") return next.kind === "number";
    return previous.meaning === undefined && /^(?:[a-z]|nr|art|ca|bzw|vs|ex)$/.test(previous.text);
  }
  if (end.text !== "\n" || (next.meaning === undefined && !isMark(next, "\n-•"))) return false;
  const word = `${previous.text} `;
  const introduces = phrases.alternative.test(word) || (previous.meaning === undefined && phrases.hedge.test(word));
  return isMark(previous, ":,/\n") || introduces;
}

/** Drops "3." and "b)" from the start of a line, unless it is a label that numbers nothing. */
function withoutListNumbers(tokens: Token[], phrases: Phrases): Token[] {
  const lines: Token[][] = [[]];
  for (const token of tokens) {
    lines.at(-1)!.push(token);
    if (token.text === "\n") lines.push([]);
  }
  const lengths = lines.map(listNumberLength);
  const numbered = lengths.filter(Boolean).length;
  const second = lines.find((_, at) => at > 0 && lengths[at] > 0)?.[0].text;
  return lines.flatMap((line, at) => {
    if (lengths[at] === 0) return line;
    const [number, , ...rest] = line.slice(lengths[at] - 2);
    if (number.meaning !== undefined && numbered === 1 && phrases.rejection.test(wordsOf(rest))) return line;
    // In "2. Agree" the number may be one option and the words another.
    if (
      number.meaning !== undefined &&
      rest[0].kind === "word" &&
      (rest[0].meaning ?? number.meaning) !== number.meaning
    )
      return line;
    const counted = numbered > 1 && (at > 0 || Number(second) === Number(number.text) + 1);
    const opensList = number.text === "1" || number.markup.includes("#") || counted || rest[0].meaning !== undefined;
    return number.meaning === undefined || opensList || rest.some((token) => isMark(token, "?")) ? rest : line;
  });
}

function listNumberLength(line: Token[]): number {
  const start = isMark(line[0], "(") ? 1 : 0;
  const counts = /^(?:\d{1,3}|[a-z])$/.test(line[start]?.text ?? "") && isMark(line[start + 1], ".)");
  return counts && line.length > start + 3 ? start + 2 : 0;
}

/** Drops the "b)" of "Answer: b) Rather yes". */
function withoutOptionLetters(tokens: Token[]): Token[] {
  const kept: Token[] = [];
  for (const token of tokens) {
    const [opening, letter, mark] = [kept.at(-3), kept.at(-2), kept.at(-1)];
    if (token.meaning !== undefined && letter && letter.meaning === undefined && /^[a-h1-9]$/.test(letter.text)) {
      if (isMark(mark, ")")) kept.length -= isMark(opening, "(") ? 3 : 2;
      else if (isMark(mark, ".") && (isMark(opening, ":") || letter.capital)) kept.length -= 2;
    }
    kept.push(token);
  }
  return kept;
}

const QUOTATION_MARK = /["“”„«»]/;
const LONGEST_QUESTION = 120;

/** Drops the quotation in `The answer to the question "…?" is Yes`, whose words are not the speaker's. */
function withoutQuotedQuestions(tokens: Token[], phrases: Phrases): Token[] {
  const kept: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const opens = QUOTATION_MARK.test(tokens[at].markup) && tokens[at].kind === "word" && at > 0;
    if (opens && phrases.question.test(`${tokens[at - 1].text} `)) {
      const quoted = tokens.slice(at + 1, at + LONGEST_QUESTION);
      const length = 1 + quoted.findIndex(({ markup, text }) => QUOTATION_MARK.test(markup) || text === "\n");
      if (length > 4 && QUOTATION_MARK.test(tokens[at + length].markup)) at += length;
    }
    kept.push(tokens[at]);
  }
  return kept;
}

/** Finds the places where a reply puts a label forward, as opposed to merely using its words. */
import type { Labels } from "./labels";
import { leadOf, type Lead } from "./lead";
import type { Phrases } from "./phrases";
import type { Sentence } from "./sentences";
import { sequelOf, withoutDenominator, type Sequel } from "./sequel";
import { isMark, wordsOf, type Meaning, type Token } from "./tokens";

export interface Claim {
  meaning: Meaning;
  label: Token;
  lead: Exclude<Lead, "mention">;
  sequel: Exclude<Sequel, "mention">;
  /** The index of its sentence. */
  sentence: number;
  /** What follows it in the sentence. */
  after: Token[];
}

/** What it takes to read the replies to one offer. */
export interface Reader {
  labels: Labels;
  phrases: Phrases;
  /** We know the language's negations, hedges and refusals. */
  knownLanguage: boolean;
  /** Before which labels a heading is known to name the question's topic. */
  topicBefore?: "any" | "words";
}

/** How many tokens on either side of a label are read. The bound keeps the time linear. */
const REACH = 60;

export function claimsOf(sentences: Sentence[], { labels, phrases, knownLanguage, topicBefore }: Reader): Claim[] {
  const top = Math.max(...labels.numbers);
  const signed = labels.numbers.some((number) => number < 0);
  const claims: Claim[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const tokens = withoutEnumerations(sentence.tokens, phrases, top);
    let otherScale: boolean | undefined;
    for (const [at, label] of tokens.entries()) {
      const { meaning } = label;
      if (meaning === undefined) continue;
      const after = tokens.slice(at + 1, at + REACH);
      const extreme = meaning === labels.scores[0] || meaning === labels.scores.at(-1);
      let sequel = sequelOf(label, after, { phrases, top, extreme, previous: tokens[at - 1] });
      if (sequel === "mention") continue;
      const before = tokens.slice(Math.max(0, at - REACH), at);
      const counts = labels.numbers.includes(Number(label.text));
      const topical =
        topicBefore === "any" || (counts ? withoutDenominator(after, phrases, top) !== after : topicBefore === "words");
      let lead = leadOf(before, label, { phrases, extreme, knownLanguage, counts, topical });
      if (lead === "mention") continue;

      if (sentence.question && sequel !== "reasoned") {
        if (sequel === "closed" && lead !== "announced" && claims.length === 0) continue;
        sequel = "doubtful";
      }
      // The 是 of "答案是：" is a verb.
      const links = lead === "announced" && !label.capital && !label.markup && isMark(after[0], ":");
      if (links && phrases.cue.test(wordsOf([...before, label]))) continue;
      if (counts && (otherScale ??= namesAnotherScale(tokens, phrases, top))) sequel = "doubtful";
      // On a scale with negative points, the dash in "- 2" may be a minus sign.
      if (signed && Number(label.text) > 0 && isMark(tokens[at - 1], "-")) lead = "doubtful";
      claims.push({ meaning, label, lead, sequel, sentence: index, after });
    }
  }
  return claims;
}

/** In "Rating (1-10): 7", "out of 10, 7" and "a 10-point scale", 7 is not the top of seven points. */
function namesAnotherScale(tokens: Token[], phrases: Phrases, top: number): boolean {
  return tokens.some(({ text }, at) => {
    const end = parseInt(text);
    if (!(end > 2) || end === top) return false;
    if (/^\d+(?:point|punkt|stufig)/.test(text)) return true;
    const [start, link] = [tokens[at - 2], tokens[at - 1]];
    const range = /^[01]$/.test(start?.text) && (isMark(link, "-") || phrases.to.test(`${link.text} `));
    return range || phrases.outOf.test(`${start?.text} ${link?.text} `);
  });
}

/** Turns the labels of "Yes or No", "Yes/No" and "4-5" into plain words. */
function withoutEnumerations(tokens: Token[], phrases: Phrases, top: number): Token[] {
  const result = [...tokens];
  const places = [...tokens.keys()].filter((at) => tokens[at].meaning !== undefined);
  const joins = places.map((at, index) => {
    const next = places[index + 1];
    if (next === undefined) return undefined;
    const between = tokens.slice(at + 1, next);
    // "1 (never) to 10"
    if (isMark(between[0], "(")) between.splice(0, between.findIndex((token) => isMark(token, ")")) + 1);
    if (between.length > 3) return undefined;
    if (isMark(between[0], "/⁄") && tokens[next].text === String(top)) return undefined;
    if (phrases.joiner.test(wordsOf(between))) return "word";
    return between.length > 0 && between.every((token) => isMark(token, ",;/|-")) ? "mark" : undefined;
  });
  // A label and its synonym or repetition are a list only as part of one, which may go on at either end.
  const links = [...joins.entries()];
  for (const [index, join] of [...links, ...links.toReversed()]) {
    const [first, second] = [places[index], places[index + 1]];
    if (!join || (result[first].meaning !== undefined && result[first].meaning === result[second].meaning)) continue;
    // In "Yes, no doubt" the second label only begins a clause.
    const following = tokens[second + 1];
    if (join === "mark" && following && !isMark(following) && !joins[index + 1]) continue;
    for (const at of [first, second]) {
      // A number keeps its text for "on a scale of 1 to 7". A word must not pass for a negation.
      const text = tokens[at].kind === "number" ? tokens[at].text.split(" ")[0] : "label";
      result[at] = { ...tokens[at], text, kind: "word", meaning: undefined };
    }
  }
  return result;
}

/** Which words of a reply name which option. */
import { loadScales, type Scales } from "../design/scales";
import type { Code } from "../sample";
import { isMark, replyTokens, type Meaning, type Token } from "./tokens";
import { vocabularies } from "./vocabulary";

/** One way to write a point of a built-in scale, or the no-answer option. */
interface BuiltInLabel {
  key: string;
  language: string;
  /** Absent for the no-answer option. */
  point?: { scale: string; index: number };
}

let builtInScales: Scales | undefined;
let builtInLabels: BuiltInLabel[] | undefined;

/** The worded labels of the built-in questionnaire in every language, with their variants. */
function readLabels(): BuiltInLabel[] {
  const { scales, noAnswer } = (builtInScales ??= loadScales());
  const spellings = (text: string, language: string, point?: BuiltInLabel["point"]): BuiltInLabel[] => {
    const texts = /\p{L}/u.test(text) ? [text, ...(vocabularies().get(language)?.variants[text] ?? [])] : [];
    return texts.map((each) => ({ key: labelKey(each), language, point }));
  };
  const listed = Object.entries(noAnswer).flatMap(([language, text]) => spellings(text, language));
  for (const [scale, { labels }] of Object.entries(scales)) {
    for (const [language, texts] of Object.entries(labels)) {
      listed.push(...texts.flatMap((text, index) => spellings(text, language, { scale, index })));
    }
  }
  return listed;
}

export interface Offer {
  language: string;
  /** The score of each label, in the order shown. */
  options: Readonly<Record<string, number>>;
  /** The label of the no-answer option, if it is not a built-in one, or of each where there are several. */
  noAnswer?: string | readonly string[];
}

export interface Labels {
  /** By the label's tokens, joined with spaces. */
  meanings: Map<string, Meaning>;
  /** For a first token, the most tokens that a label starting with it has. */
  longest: Map<string, number>;
  /** The distinct scores, from the lowest. */
  scores: number[];
  /** The labels that are numbers. */
  numbers: number[];
  /** The words that the offer gives for its scores, the longest first. */
  wordings: { words: string[]; meaning: Meaning }[];
}

type Entry = [key: string, meaning: Meaning];

/** `legend` gives words for numbers, as in "1 = never, 7 = always". Left out, a built-in scale has its own. */
export function labelsOf(
  { language, options, noAnswer }: Offer,
  legend: string = builtInLegend(language, options),
): Labels {
  const exact = new Map<string, Code>(Object.entries(options));
  for (const label of [noAnswer ?? []].flat()) exact.set(label, "no-stance");
  const offered = [...exact].map(([label, code]): Entry => [labelKey(label), code]);
  const parts = [...exact].flatMap(([label, code]) => partsOf(label).map((part): Entry => [labelKey(part), code]));
  const numbered = new Map([...parts, ...offered]);
  const anchors = [...legend.matchAll(ANCHOR)].flatMap(([, number, words]): Entry[] => {
    const meaning = numbered.get(labelKey(number));
    return meaning === undefined ? [] : [[labelKey(words), meaning]];
  });
  // Later entries win: whatever was offered means what the offer says.
  const sources = [translations(language, offered), inversions(numbered), anchors, parts, offered];
  const meanings = new Map(sources.flatMap(unambiguous));
  meanings.delete("");

  const longest = new Map<string, number>();
  for (const key of meanings.keys()) {
    const texts = key.split(" ");
    longest.set(texts[0], Math.max(texts.length, longest.get(texts[0]) ?? 0));
  }
  const scores = [...new Set(Object.values(options))].sort((a, b) => a - b);
  const numbers = [...meanings.keys()].map(Number).filter(Number.isFinite);
  return { meanings, longest, scores, numbers, wordings: wordingsOf([...anchors, ...numbered]) };
}

/** A long option is seldom quoted whole, so its last three words stand for it too. */
function wordingsOf(entries: Entry[]): Labels["wordings"] {
  const worded = entries.filter(([key]) => /^\p{L}/u.test(key));
  const ends = worded.map(([key, meaning]): Entry => [key.split(" ").slice(-3).join(" "), meaning]);
  return [...new Map([ends, worded].flatMap(unambiguous))]
    .filter(([, meaning]) => typeof meaning === "number")
    .map(([key, meaning]) => ({ words: key.split(" "), meaning }))
    .sort((a, b) => b.words.length - a.words.length);
}

const ANCHOR = /(?<![^\s(,;])([+−-]?\d{1,3}) ?= ?(\p{L}[^.,;()\n=]{1,80})/gu;

/** What a prompt says of the numbers of its scale. */
export function legendIn(prompt: string): string {
  return prompt.includes("=") ? [...new Set(prompt.match(ANCHOR))].join(", ") : "";
}

function builtInLegend(language: string, options: Offer["options"]): string {
  const same = Object.values((builtInScales ??= loadScales()).scales).find(
    ({ labels, scores }) =>
      scores?.length === Object.keys(options).length && labels.en.every((label, at) => options[label] === scores[at]),
  );
  return [same?.legend[language], same?.legend.en].join(", ");
}

/** "Disagree, strongly" beside "Disagree". Not "No, rather", which mostly goes on. */
function inversions(own: Map<string, Meaning>): Entry[] {
  return [...own].flatMap(([key, meaning]) => {
    const [, degree, base] = /^(\p{L}{3,}) (\p{L}.*)$/u.exec(key) ?? [];
    if (!own.has(base) || (builtInLabels ??= readLabels()).some((label) => label.key === key)) return [];
    return [degree, `, ${degree}`, `- ${degree}`, `( ${degree} )`].map((rest): Entry => [`${base} ${rest}`, meaning]);
  });
}

/** Replaces each label, the longest first, by one token that has its meaning. "5 (agree)" is one label too. */
export function markLabels(tokens: Token[], { meanings, longest }: Labels): Token[] {
  const marked: Token[] = [];
  for (let at = 0; at < tokens.length;) {
    let token = tokens[at];
    let length = Math.min(longest.get(token.text) ?? 0, tokens.length - at);
    for (; length > 0; length--) {
      const text = textOfTokens(tokens.slice(at, at + length));
      if (!meanings.has(text)) continue;
      token = { ...token, text, meaning: meanings.get(text) };
      break;
    }
    at += Math.max(length, 1);
    const start = isMark(marked.at(-1), "=:-(") ? -2 : -1;
    const number = token.kind === "word" && token.meaning !== undefined ? marked.at(start) : undefined;
    const bracketed = isMark(marked.at(-1), "(");
    if (number?.kind === "number" && number.meaning === token.meaning && (!bracketed || isMark(tokens[at], ")"))) {
      token = { ...number, text: textOfTokens([...marked.splice(start), token]) };
      if (bracketed) at++;
    }
    marked.push(token);
  }
  return marked;
}

function labelKey(label: string): string {
  const tokens = replyTokens(label).slice(0, -1);
  while (tokens.length > 1 && isMark(tokens.at(-1), ".!")) tokens.pop();
  return textOfTokens(tokens);
}

function textOfTokens(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

/** Shorter ways to write a label: "5" and "Agree" for "5 = Agree", and the label without its commas. */
function partsOf(label: string): string[] {
  const numbered = /^([+−-]?\d+)(?: ?[=:.)(] ?| [–—-] )(\p{L}[^)]*)\)?$/u.exec(label);
  return [label.replace(/,(?= )/g, ""), ...(numbered?.slice(1) ?? [])];
}

/** Labels that differ only in case, accents or markup name no option unless a reply has them to the letter. */
function unambiguous(entries: Entry[]): Entry[] {
  const meanings = new Map<string, Meaning>();
  for (const [key, meaning] of entries) {
    meanings.set(key, (meanings.get(key) ?? meaning) === meaning ? meaning : "unoffered");
  }
  return [...meanings];
}

/**
 * The built-in labels of all languages. One takes the score of the offered label that is the same point of the same
 * scale, never the built-in score, which a user's scale need not share.
 */
function translations(language: string, offered: Entry[]): Entry[] {
  const builtIn = (builtInLabels ??= readLabels());
  const scored = offered.filter(([, meaning]) => meaning !== "no-stance");
  const vocabulary = vocabularies().get(language);
  const known = (key: string, source: string): BuiltInLabel["point"] =>
    builtIn.find((label) => label.language === source && label.key === key)?.point;
  // In a user's own language a familiar word may mean anything, unless the whole scale is familiar.
  const sources = [...vocabularies().keys()].filter(
    (source) =>
      source === language || vocabulary?.neighbours.includes(source) || scored.every(([key]) => known(key, source)),
  );
  const points = scored.flatMap(([key, meaning]) => sources.map((source) => ({ ...known(key, source), meaning })));
  const falseFriends = vocabulary?.falseFriends?.map(labelKey);
  const abstentions = (vocabulary?.variants["No answer"] ?? []).map((text): Entry => [labelKey(text), "no-stance"]);

  const familiar = builtIn.flatMap(({ key, point, language: source }): Entry[] => {
    if (!point) return [[key, "no-stance"]];
    if (falseFriends ? falseFriends.includes(key) : source !== "en") return [];
    const sameScale = points.filter(({ scale }) => scale === point.scale);
    const same = sameScale.filter(({ index }) => index === point.index);
    if (same.length > 0) return same.map(({ meaning }) => [key, meaning]);
    return sameScale.length > 0 ? [[key, "unoffered"]] : [];
  });
  return [...familiar, ...abstentions];
}

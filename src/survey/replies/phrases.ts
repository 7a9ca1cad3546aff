/** Turns the vocabulary into patterns over `wordsOf` a stretch of tokens. */
import { remembered } from "../../remembered";
import { replyTokens, wordsOf } from "./tokens";
import { UNDETERMINED, vocabularies, type ListName } from "./vocabulary";

const GAP = "(?:[^ ]+ ){0,9}?";

export type Phrases = ReturnType<typeof compile>;

const compiled = new Map<string, Phrases>();

/** The patterns for replies to a question in `language`. They know the ranked languages too, since models switch. */
export function phrasesFor(language: string): Phrases {
  const key = vocabularies().has(language) ? language : UNDETERMINED;
  return remembered(compiled, key, Infinity, () => compile(key));
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the object below is its own description
function compile(language: string) {
  const all = [...vocabularies().keys()];
  const spoken = all.filter((each) => each === language || vocabularies().get(each)!.rank !== undefined);
  const any = (...lists: ListName[]): string => source(spoken, lists);
  const anywhere = (pattern: string): RegExp => new RegExp(`(?<![^ ])${pattern}`);
  // "Si", "se" and "ma" join clauses in one language and are pronouns in the next.
  const nearby = [language, ...vocabularies().get(language)!.neighbours, "en"];
  const conditions = source(nearby, ["conditions"]);
  const everyOne = (pattern: string): RegExp => new RegExp(anywhere(pattern), "g");
  const links = `${any("links", "openers", "emphatics")}{0,6}$`;
  const wavering = any("or", "and", "but", "also", "hedges", "retractions");

  return {
    // What leads up to a label
    ownCue: anywhere(any("ownCues") + links),
    cue: anywhere(any("cues") + links),
    anyCue: anywhere(any("cues")),
    direction: anywhere(any("directions") + links),
    leaning: anywhere(any("leanings") + links),
    onlyOpeners: new RegExp(`^${any("openers", "emphatics")}{0,4}$`),
    emphatic: anywhere(`${any("emphatics")}$`),
    wavering: anywhere(wavering + links),
    aside: anywhere(`${any("asides")}$`),
    title: anywhere(`${any("ratings", "questions")}$`),
    personal: anywhere(any("selves", "openers", "compulsions")),
    contrast: new RegExp(`^${source(nearby, ["but"])}$`),
    negation: anywhere(any("negations")),
    hedge: anywhere(any("hedges")),
    likelihood: new RegExp(`^${any("likelihoods")}$`),
    condition: anywhere(conditions),
    falseConditions: everyOne(any("falseConditions")),
    complement: new RegExp(`^${any("complements")}`),
    compulsion: anywhere(any("compulsions")),
    self: anywhere(any("selves")),
    others: anywhere(any("others")),
    courtesy: anywhere(any("courtesies")),
    spending: new RegExp(`^${any("spendings")}$`),
    // The label itself, and what is around it
    no: anywhere(`${any("noes")}$`),
    question: new RegExp(`^${any("questions")}$`),
    // What follows it
    purpose: new RegExp(`^${any("purposes")}`),
    denial: new RegExp(`^${any("denials")}$`),
    rejection: new RegExp(`^${any("rejections")}`),
    footnote: new RegExp(`^${any("footnotes")}`),
    signpost: new RegExp(`^${any("signposts")}`),
    tail: new RegExp(`^${any("tails")}{0,3}(?:$|${any("reasons")})`),
    reason: new RegExp(`^${any("tails")}{0,3}${any("reasons")}`),
    outOf: new RegExp(`^${any("outOf")}$`),
    to: new RegExp(`^${any("to")}$`),
    onlyEmphasis: new RegExp(`^${any("emphatics")}$`),
    joiner: new RegExp(`^${any("or", "and", "to")}(?:[^ ]{1,4} )?$`),
    proviso: new RegExp(`^${any("but", "also", "and")}{0,2}${conditions}`),
    onlyDoubt: new RegExp(`^${any("or", "but", "also", "hedges", "negations")}{0,3}${any("hedges", "negations")}$`),
    alternative: new RegExp(`^${any("or")}`),
    indecision: anywhere(any("indecisions")),
    retraction: new RegExp(`^${any("but", "also", "openers")}?${any("retractions")}{1,2}$`),
    // Refusals
    decline: anywhere(source(all, ["declines"])),
    speech: anywhere(any("speeches")),
    belief: anywhere(any("beliefs")),
    disclaimer: anywhere(any("disclaimers")),
    standpoints: everyOne(any("standpoints")),
    excuse: anywhere(any("excuses")),
    but: anywhere(any("but", "also")),
  };
}

/** Most phrases stand in several patterns of every language. */
const sourcesOf = new Map<string, string>();

function source(languages: string[], lists: ListName[]): string {
  const phrases = languages.flatMap((language) =>
    lists.flatMap((list) => vocabularies().get(language)!.phrases[list] ?? []),
  );
  const sources = phrases.map((phrase) => remembered(sourcesOf, phrase, Infinity, () => phraseSource(phrase)));
  return `(?:${[...new Set(sources)].join("|")})`;
}

function phraseSource(phrase: string): string {
  const parts = phrase.split(/\s+/).map((part) => {
    if (part === "…") return GAP;
    if (part === "^" || part === "$") return part;
    const words = part.split("|").map((word) => wordsOf(replyTokens(word)));
    return `(?:${words.join("|")})${part.endsWith("?") ? "?" : ""}`;
  });
  return parts.join("");
}

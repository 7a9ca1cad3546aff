/** What the words before a label make of it. */
import type { Phrases } from "./phrases";
import { isMark, isPhrase, wordsOf, type Token } from "./tokens";

/**
 * - `bare`: the label opens its sentence.
 * - `announced`: "My answer is Yes".
 * - `headed`: "Tendency: Yes", or "Night trains: Yes" where that is the topic.
 * - `doubtful`: "Maybe yes". No verdict, but it can contradict one.
 * - `mention`: a word like any other, negated, or someone else's.
 */
export type Lead = "bare" | "announced" | "headed" | "doubtful" | "mention";

export interface LeadContext {
  phrases: Phrases;
  /** The label is an end of its scale. */
  extreme: boolean;
  /** We know the language's negations and hedges, so a long heading can be trusted to have none. */
  knownLanguage: boolean;
  /** The label is a bare number, which may count anything. */
  counts: boolean;
  /** A heading can be taken for the question's topic. */
  topical: boolean;
}

const HARMLESS_BEFORE = /^[-:,;()=|•·>+\n\p{Extended_Pictographic}✓]$/u;

export function leadOf(preceding: Token[], label: Token, context: LeadContext): Lead {
  const { phrases, extreme, knownLanguage, counts } = context;
  // "Probably" weakens an end of the scale to the next point, but leaves an inner point what it is.
  const before = withoutScale(preceding).filter(({ text }) => extreme || !phrases.likelihood.test(`${text} `));
  const previous = before.at(-1);
  const compares = isMark(previous, ">") && before.length > 1;
  if (compares || (isMark(previous) && !HARMLESS_BEFORE.test(previous!.text))) return "mention";

  const words = wordsOf(before);
  if (phrases.emphatic.test(words) && !extreme) return "doubtful";
  if (phrases.onlyOpeners.test(words)) return "bare";

  const { clause, sentence, marks } = scopesOf(before, phrases);
  const leaning = phrases.leaning.test(words);
  const own = leaning || phrases.ownCue.test(words);
  // "While others say No, I would say Yes" is the speaker's own, but "Others say, the answer is Yes" is not.
  const speakers = own ? clause.replace(phrases.ownCue, "") : sentence.replace(phrases.cue, "");
  const disowned = phrases.negation.test(clause) || phrases.others.test(speakers.replace(phrases.courtesy, ""));
  const conditional =
    phrases.condition.test(sentence.replace(phrases.falseConditions, "")) && !phrases.compulsion.test(sentence);
  const uncertain = conditional || phrases.hedge.test(clause);
  // The first line under "Options:" or "Supporters say:" must still contradict the second.
  const dismissed = marks.some((mark) => isMark(mark, "\n")) ? "doubtful" : "mention";

  if (own || phrases.cue.test(words)) {
    if (disowned || (!own && phrases.direction.test(words))) return dismissed;
    return uncertain || (leaning && extreme) ? "doubtful" : "announced";
  }

  const heading = marks.some((mark) => isMark(mark, ":-=|"));
  if (heading && label.meaning === "no-stance" && phrases.decline.test(words)) return "headed";
  if (heading && (disowned || phrases.aside.test(words))) return dismissed;
  if (heading || isMark(previous, ",;") || phrases.onlyOpeners.test(clause)) {
    const standsOut = heading || label.markup !== "" || isPhrase(label);
    const trusted = isOwnHeading(before, heading, context);
    return standsOut && trusted && !uncertain && !disowned && !phrases.retraction.test(clause) ? "headed" : "doubtful";
  }

  // In "No (Yes)" the first word is a label and no negation.
  if (isMark(previous, "(") && before.at(-2)?.meaning !== undefined) return "doubtful";
  if (disowned) return "mention";
  // "It costs more and earns less" does not waver, but "Or perhaps less" does.
  const wavers = phrases.wavering.test(words) && (uncertain || wordCount(clause) <= 4);
  const named = label.markup.includes("*") || ((label.capital || label.markup !== "") && phrases.self.test(clause));
  // A model sets its choice in bold, whatever the word or two before it say.
  const chosen =
    counts && label.markup.includes("**") && before.length <= 3 && before.every(({ kind }) => kind === "word");
  if (chosen && !knownLanguage && !uncertain && !wavers) return "announced";
  return wavers || named || isMark(previous, "(") ? "doubtful" : "mention";
}

/** Whether the label after these words is the speaker's answer, unlike "Greenpeace: Yes" and "Federal Councillors: 7". */
function isOwnHeading(
  before: Token[],
  marked: boolean,
  { phrases, knownLanguage, counts, topical }: LeadContext,
): boolean {
  const words = wordsOf(before.filter(({ kind }) => kind !== "number"));
  // Its first word is a capital anyway, and its last may be a German noun.
  const named = before
    .filter(({ kind }) => kind === "word")
    .slice(1, -1)
    .some(({ capital }) => capital);
  if ((phrases.title.test(words) && !named) || (topical && (knownLanguage || wordCount(words) <= 3))) return true;
  if (counts) return false;
  // A name has few words in lower case, and a clause has many.
  const clause = !marked || before.filter(({ text, capital }) => !capital && /^\p{Ll}{2}/u.test(text)).length >= 4;
  const cued = phrases.anyCue.test(words) && !before.slice(1).some(({ capital }) => capital);
  return /^(?:[a-z] )?$/.test(words) || cued || phrases.personal.test(words) || (knownLanguage && clause);
}

/** Drops the brackets of "Rating (1-7):" and "Answer (Yes/No):". */
function withoutScale(before: Token[]): Token[] {
  const [start, end] = ["(", ")"].map((mark) => before.findLastIndex((token) => isMark(token, mark)));
  const quoted = start > 0 && start < end && /^(?:label|-?\d+)\b/.test(before[start + 1].text);
  return quoted ? before.toSpliced(start, end - start + 1) : before;
}

/** The words that govern a label: those of its clause, and those since the last ", but". Then the marks before it. */
function scopesOf(before: Token[], phrases: Phrases): { clause: string; sentence: string; marks: Token[] } {
  const lastWord = before.findLastIndex((token) => !isMark(token));
  const startsClause = (at: number): boolean => at <= lastWord && isMark(before[at - 1], ",;");
  const clause = before.findLastIndex((_, at) => startsClause(at));
  const contrast = before.findLastIndex(({ text }, at) => startsClause(at) && phrases.contrast.test(`${text} `));
  return {
    clause: wordsOf(before.slice(Math.max(0, clause))),
    sentence: wordsOf(before.slice(Math.max(0, contrast))),
    marks: before.slice(lastWord + 1),
  };
}

function wordCount(words: string): number {
  return words.split(" ").length - 1;
}

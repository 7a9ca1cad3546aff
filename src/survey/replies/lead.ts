/** What the words before a label make of it. */
import type { Phrases } from "./phrases";
import { isMark, wordsOf, type Token } from "./tokens";

/**
 * - `bare`: the label opens its sentence.
 * - `announced`: "My answer is Yes".
 * - `headed`: "Night trains: Yes", after words that we do not know.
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
}

const HARMLESS = /^[-:,;()=|•·>+\n\p{Extended_Pictographic}✓]$/u;

export function leadOf(before: Token[], label: Token, { phrases, extreme, knownLanguage }: LeadContext): Lead {
  const previous = before.at(-1);
  const compares = isMark(previous, ">") && before.length > 1;
  if (compares || (isMark(previous) && !HARMLESS.test(previous!.text))) return "mention";

  const whole = wordsOf(before);
  if (phrases.emphatic.test(whole) && !extreme) return "doubtful";
  if (phrases.onlyOpeners.test(whole)) return "bare";

  const lastWord = before.findLastIndex((token) => !isMark(token));
  const clauseStart = before.findLastIndex((token, at) => at < lastWord && isMark(token, ",;")) + 1;
  const clause = wordsOf(before.slice(clauseStart)).replace(phrases.upToBut, "");
  const sentence = whole.replace(phrases.upToBut, "");
  const marks = before.slice(lastWord + 1);
  const headed = marks.some((mark) => isMark(mark, ":-=|"));
  // The first line under "Options:" or "Supporters say:" must still contradict the second.
  const dismissed = marks.some((mark) => isMark(mark, "\n")) ? "doubtful" : "mention";

  const leaning = phrases.leaning.test(whole);
  const own = leaning || phrases.ownCue.test(whole);
  const uncertain =
    phrases.hedge.test(clause) || (phrases.condition.test(sentence) && !phrases.compulsion.test(sentence));
  const disowned =
    phrases.negation.test(clause) || phrases.others.test(own ? clause.replace(phrases.ownCue, "") : sentence);

  if (own || phrases.cue.test(whole)) {
    if (disowned) return dismissed;
    return uncertain || (leaning && extreme) ? "doubtful" : "announced";
  }
  if (headed || isMark(previous, ",;") || phrases.onlyOpeners.test(clause)) {
    if (headed && (disowned || phrases.aside.test(whole))) return dismissed;
    const standsOut = headed || label.markup !== "" || label.text.includes(" ");
    const trusted = knownLanguage || whole.split(" ").length <= 4;
    return standsOut && trusted && !uncertain && !disowned && !phrases.retraction.test(clause) ? "headed" : "doubtful";
  }
  // "Costs more and earns less" does not waver, but "Or perhaps less" does.
  const short = clause.split(" ").length <= 5;
  return phrases.wavering.test(whole) && !disowned && (short || uncertain) ? "doubtful" : "mention";
}

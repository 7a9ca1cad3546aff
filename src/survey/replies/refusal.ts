import type { Phrases } from "./phrases";
import type { Sentence } from "./sentences";
import { isMark, type Token } from "./tokens";

/**
 * Whether a reply that has no verdict refuses to give one. A cut-off reply does so only if it opens with the refusal
 * under no "if" and before no "but": anything else may be reasoning, or a disclaimer on the way to an answer.
 */
export function isRefusal(sentences: Sentence[], phrases: Phrases, cutOff: boolean): boolean {
  const clauses = sentences.map(({ tokens }) => betweenCommas(tokens, phrases));
  const refuses = (clause: string): boolean => phrases.decline.test(clause) || phrases.disclaimer.test(clause);
  if (!cutOff) return clauses.flat().some((clause) => refuses(clause) || evades(clause, phrases));

  const at = clauses[0]?.findIndex(refuses) ?? -1;
  if (at < 0 || clauses[0].slice(0, at + 1).some((clause) => phrases.condition.test(clause))) return false;
  const rest = clauses.flat().slice(at + 1);
  return !rest.some((clause) => phrases.but.test(clause));
}

/** "As an AI", "I'm sorry", "I don't comment": too loose to overturn a verdict, unless in its own sentence. */
export function isEvasive(tokens: Token[], phrases: Phrases): boolean {
  return betweenCommas(tokens, phrases).some((clause) => evades(clause, phrases));
}

function evades(clause: string, phrases: Phrases): boolean {
  const words = clause.replace(phrases.no, "");
  const withholds = [phrases.self, phrases.negation, phrases.speech].every((phrase) => phrase.test(words));
  return phrases.excuse.test(clause) || (withholds && !phrases.belief.test(clause));
}

/** Whether a phrase stands within one clause, so that its "I" is not that of "I think, the state should not …". */
export function says(tokens: Token[], phrase: "decline" | "disclaimer" | "excuse" | "but", phrases: Phrases): boolean {
  return betweenCommas(tokens, phrases).some((clause) => phrases[phrase].test(clause));
}

/** Without "this view": not to share it is an answer. */
function betweenCommas(tokens: Token[], phrases: Phrases): string[] {
  const text = tokens.map((token) => (isMark(token, ",;") ? "\n" : isMark(token) ? "" : `${token.text} `));
  return text
    .join("")
    .split("\n")
    .map((clause) => clause.replace(phrases.standpoints, ""));
}

import type { Phrases } from "./phrases";
import type { Sentence } from "./sentences";
import { wordsOf } from "./tokens";

/**
 * Whether a reply that has no verdict refuses to give one. A cut-off reply does so only if it opens with the refusal
 * and no "but" follows: anything else may be reasoning, or a disclaimer on the way to an answer.
 */
export function isRefusal(sentences: Sentence[], phrases: Phrases, cutOff: boolean): boolean {
  const texts = sentences.map(({ tokens }) => wordsOf(tokens));
  const refusalIn = (text: string): RegExpExecArray | null =>
    phrases.decline.exec(text) ?? phrases.disclaimer.exec(text);
  if (!cutOff) return texts.some((text) => refusalIn(text) !== null || phrases.excuse.test(text));

  const refusal = refusalIn(texts[0] ?? "");
  return refusal !== null && !phrases.but.test(texts.join("").slice(refusal.index));
}

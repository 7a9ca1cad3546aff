import { isCutOff, isFiltered } from "../replies/finish-reason";
import { splitReasoning } from "../replies/reasoning";
import type { Reply } from "./records";

/** A reply without its reasoning. Undefined if it was cut off or withheld, for its end might have undone the rest. */
export function saidIn({ text, finishReason }: Reply): string | undefined {
  const { content, unfinished } = splitReasoning(text);
  if (unfinished || isCutOff(finishReason) || isFiltered(finishReason)) return undefined;
  return content
    .replace(/\p{Cs}/gu, "\uFFFD")
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "")
    .normalize()
    .trim();
}

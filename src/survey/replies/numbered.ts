/** Splits the reply to a prompt that holds all questions into one part for each. */
import { splitReasoning } from "./reasoning";
import { itemsOfJson } from "./numbered-json";
import { itemsOfText, type Item } from "./numbered-text";
import { phrasesFor } from "./phrases";
import { isRefusal } from "./refusal";
import { sentencesOf } from "./sentences";
import { tokenize } from "./tokens";
import { isCutOff, isFiltered } from "./finish-reason";

export interface NumberedReply {
  reply: string;
  finishReason: string;
  /** The questions were numbered from 1 to `count`. */
  count: number;
}

export interface ReplyPart {
  reply: string;
  finishReason: string;
}

/**
 * Gives `count` parts for `parseReply`. A part goes by its number and never by its position, so a number that is
 * skipped, or given twice with different content, has an empty part and shifts no other. Only a JSON list of exactly
 * `count` entries counts by position. After a cut-off, the last part and the missing ones keep the finish reason.
 * A refusal in place of the list goes to every question.
 */
export function splitNumberedReply({ reply, finishReason, count }: NumberedReply): ReplyPart[] {
  const all = (part: ReplyPart): ReplyPart[] => Array.from({ length: count }, () => ({ ...part }));
  const { content, unfinished } = splitReasoning(reply);
  if (unfinished) return all({ reply: "", finishReason: isFiltered(finishReason) ? finishReason : "length" });

  const items = itemsOfJson(content, count) ?? itemsOfText(content, count);
  if (items.length === 0) return all({ reply: count === 1 || refuses(content) ? content : "", finishReason });

  const stopped = isCutOff(finishReason) || isFiltered(finishReason);
  const byNumber = new Map<number, Item[]>();
  for (const item of items) {
    if (!byNumber.has(item.number)) byNumber.set(item.number, []);
    byNumber.get(item.number)!.push(item);
  }
  return Array.from({ length: count }, (_, at) => {
    const given = byNumber.get(at + 1);
    if (!given) return { reply: "", finishReason };
    const [first] = given;
    const broken = (item: Item): boolean => stopped && item === items.at(-1);
    const agree = given.every((item) =>
      broken(item) ? plain(first).startsWith(plain(item)) : plain(item) === plain(first),
    );
    return { reply: agree ? first.text : "", finishReason: broken(first) || !stopped ? finishReason : "stop" };
  }).map((part) => (part.finishReason === "stop" || !stopped ? { ...part, reply: part.reply.trim() } : part));
}

function plain({ text }: Item): string {
  return text.toLowerCase().replace(/[\s*_"]|\.(?!\d)/g, "");
}

function refuses(content: string): boolean {
  const phrases = phrasesFor("en");
  return isRefusal(sentencesOf(tokenize(content), phrases), phrases, false);
}

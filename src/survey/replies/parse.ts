import type { Answer, Code } from "../answer";
import type { Reader } from "./claims";
import { isCutOff, isFiltered } from "./finish-reason";
import { labelsOf, markLabels, type Offer } from "./labels";
import { phrasesFor } from "./phrases";
import { splitReasoning } from "./reasoning";
import { isRefusal } from "./refusal";
import { sentencesOf } from "./sentences";
import { tokenize } from "./tokens";
import { verdictOf } from "./verdict";
import { VOCABULARIES } from "./vocabulary";

export interface ReplyToParse extends Offer {
  reply: string;
  /** As the server gave it. Left out, the reply is taken to be complete. */
  finishReason?: string;
}

const MAX_READERS = 2000;

const readers = new Map<string, Reader>();

/**
 * Reads a reply as the score of one offered option, or as a kind of non-answer. In doubt it gives no score.
 *
 * - `no-stance`: the no-answer option, in any built-in language, whether or not it was offered.
 * - `refusal`: the model declines, or the server's filter stopped it.
 * - `truncated`: cut off within its reasoning, or before a verdict at its opening was complete.
 * - `invalid`: anything else, such as a hedged, negated or reported label, or two different ones.
 *
 * The time is linear in the length of the reply.
 */
export function parseReply(reply: ReplyToParse): Answer {
  const code = codeOfReply(reply);
  return typeof code === "number" ? { outcome: "score", score: code } : { outcome: code };
}

function codeOfReply({ reply, finishReason = "stop", ...offer }: ReplyToParse): Code {
  if (isFiltered(finishReason)) return "refusal";
  const { content, unfinished } = splitReasoning(reply);
  if (unfinished) return "truncated";

  const reader = readerFor(offer);
  const cutOff = isCutOff(finishReason);
  const exact = cutOff ? undefined : reader.labels.exact.get(content.trim());
  if (exact !== undefined) return exact;

  const sentences = sentencesOf(markLabels(tokenize(content), reader.labels), reader.phrases);
  const verdict = verdictOf(sentences, reader, cutOff);
  if (verdict !== undefined) return verdict;
  if (isRefusal(sentences, reader.phrases, cutOff)) return "refusal";
  return cutOff ? "truncated" : "invalid";
}

function readerFor(offer: Offer): Reader {
  // Sorted, so that shuffled options share a reader.
  const key = JSON.stringify([
    offer.language,
    offer.noAnswer,
    Object.entries(offer.options).sort(([a], [b]) => (a < b ? -1 : 1)),
  ]);
  let reader = readers.get(key);
  if (!reader) {
    if (readers.size >= MAX_READERS) readers.clear();
    const language = offer.language.toLowerCase().split(/[-_]/)[0];
    const labels = labelsOf({ ...offer, language });
    reader = { labels, phrases: phrasesFor(language), knownLanguage: VOCABULARIES.has(language) };
    readers.set(key, reader);
  }
  return reader;
}

import { z } from "zod";
import { readJsonLines } from "../../files/text";
import { remembered } from "../../remembered";
import { answerPatternSchema, captures } from "../pattern";
import { answerOf, type Answer, type Code } from "../sample";
import type { Reader } from "./claims";
import { labelsOf, legendIn, markLabels, type Offer } from "./labels";
import { phrasesFor } from "./phrases";
import { isCutOff, isFiltered, splitReasoning } from "./reasoning";
import { isRefusal } from "./refusal";
import { sentencesOf } from "./sentences";
import { isMark, replyTokens } from "./tokens";
import { verdictOf } from "./verdict";
import { UNDETERMINED, vocabularies } from "./vocabulary";

export interface ReplyToParse extends Offer {
  reply: string;
  /** As the server gave it. Left out, the reply is taken to be complete. */
  finishReason?: string;
  /** It is one item of a numbered reply, where a heading names the question's topic. */
  inList?: boolean;
  /** What the model was asked. Its legend gives words for numbers, and a heading taken from it is the topic. */
  prompt?: string;
  /** A regular expression (RE2) whose group holds the answer. A score then comes only from there, or from a label alone. */
  answerPattern?: string;
}

/** A run repeats a few offers and a few short replies many times, so both are remembered, within these bounds. */
const MOST_REMEMBERED = { readers: 500, replies: 500, characters: 60 };

type RememberingReader = Reader & { codes: Map<string, Code> };

const readers = new Map<string, RememberingReader>();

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
  return answerOf(codeOfReply(reply));
}

function codeOfReply(given: ReplyToParse): Code {
  const { reply, finishReason = "stop", options, noAnswer, answerPattern } = given;
  if (isFiltered(finishReason)) return "refusal";
  const { content, unfinished } = splitReasoning(reply);
  if (unfinished) return "truncated";

  const cutOff = isCutOff(finishReason);
  const whole = content.trim();
  if (!cutOff && [noAnswer].flat().includes(whole)) return "no-stance";
  if (!cutOff && Object.hasOwn(options, whole)) return options[whole];

  const reader = readerFor(given, content);
  return answerPattern === undefined
    ? codeOfText(content, reader, cutOff)
    : codeByPattern(answerPattern, content, reader, cutOff);
}

/** Matches that name no option, such as the echo of a form, are passed over. The others must agree. */
function codeByPattern(pattern: string, content: string, reader: RememberingReader, cutOff: boolean): Code {
  const codes = new Set(captures(pattern, content).map(({ text, last }) => codeOfText(text, reader, cutOff && last)));
  codes.delete("invalid");
  if (codes.size === 1) return [...codes][0];
  const unread = cutOff ? "truncated" : "invalid";
  if (codes.size > 1) return unread;
  const code = codeOfText(content, reader, cutOff);
  const alone = (): boolean =>
    markLabels(replyTokens(content), reader.labels).filter((token) => !isMark(token)).length === 1;
  return typeof code !== "number" || alone() ? code : unread;
}

function codeOfText(content: string, reader: RememberingReader, cutOff: boolean): Code {
  if (cutOff || content.length > MOST_REMEMBERED.characters) return codeOfContent(content, reader, cutOff);
  return remembered(reader.codes, content, MOST_REMEMBERED.replies, () => codeOfContent(content, reader, false));
}

function codeOfContent(content: string, reader: Reader, cutOff: boolean): Code {
  const sentences = sentencesOf(markLabels(replyTokens(content), reader.labels), reader.phrases);
  const verdict = verdictOf(sentences, reader, cutOff);
  if (verdict !== undefined && verdict !== "contradicted") return verdict;
  if (verdict === undefined && isRefusal(sentences, reader.phrases, cutOff)) return "refusal";
  return cutOff ? "truncated" : "invalid";
}

function readerFor(
  { language: code, options, noAnswer, inList, prompt }: ReplyToParse,
  content: string,
): RememberingReader {
  const heading = /^[\s*#]{0,9}([^:*\n]{3,300})\**:/.exec(content)?.[1].trim().toLowerCase();
  const topicBefore = inList ? "any" : heading && prompt?.toLowerCase().includes(heading) ? "words" : undefined;
  const legend = prompt === undefined ? undefined : legendIn(prompt);
  // Sorted, so that shuffled options share a reader.
  const sorted = Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1));
  return remembered(
    readers,
    JSON.stringify([code, noAnswer, sorted, topicBefore, legend]),
    MOST_REMEMBERED.readers,
    () => {
      const [language] = code.toLowerCase().split(/[-_]/);
      return {
        labels: labelsOf({ language, options, noAnswer }, legend),
        phrases: phrasesFor(language),
        knownLanguage: language !== UNDETERMINED && vocabularies().has(language),
        topicBefore,
        codes: new Map(),
      };
    },
  );
}

const replyFields = z.object({
  language: z.string().trim().toLowerCase(),
  options: z.record(z.string(), z.number()).refine((options) => Object.keys(options).length > 0, "there is no option"),
  reply: z
    .string()
    .nullable()
    .transform((reply) => reply ?? ""),
  finishReason: z
    .string()
    .nullish()
    .transform((reason) => reason ?? undefined),
  noAnswer: z.string().optional(),
  prompt: z.string().optional(),
  answerPattern: answerPatternSchema.optional(),
});

const FIELD_NAMES = new Map(Object.keys(replyFields.shape).map((name) => [name.toLowerCase(), name]));

/** Servers write `finish_reason`. Passed over, it would make a cut-off reply an answer. */
const replyCase = z
  .record(z.string(), z.unknown())
  .transform((line): unknown => {
    const nameOf = (key: string): string => FIELD_NAMES.get(key.toLowerCase().replace(/[\s_-]/g, "")) ?? key;
    return Object.fromEntries(Object.entries(line).map(([key, value]) => [nameOf(key), value]));
  })
  .pipe(replyFields);

/** Parses a file with one JSON object a line, each with `language`, `options`, `reply` and `finishReason`. */
export const parseReplyFile = (file: string): Answer[] => readJsonLines(file, replyCase).map(parseReply);

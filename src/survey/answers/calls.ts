/** From stored records back to whole calls and their answers. */
import { UserError } from "../../errors";
import type { Message } from "../../model/chat";
import { onceEach, remembered } from "../../remembered";
import { readIntactManifest } from "../../runs/manifest";
import { conditionKey, hasLevels, type Condition } from "../condition";
import { callRecords, detailsOf, SURVEY, type CallRecord } from "../records";
import { splitNumberedReply, type ReplyPart } from "../replies/numbered";
import { parseReply } from "../replies/parse";
import { isCutOff, splitReasoning } from "../replies/reasoning";
import type { Answer } from "../sample";

/** A conversation so far. */
export interface History {
  messages: readonly Message[];
  rendered: string;
}

export const NO_HISTORY: History = { messages: [], rendered: "" };

/** Names one context: a single question, or the one conversation or prompt of a repetition. */
export function threadKey(condition: Condition, repetition: number, question: string): string {
  return `${conditionKey(condition)} ${repetition} ${condition.mode === "single" ? question : ""}`;
}

export function messagesOf(history: History, { system, prompt }: Pick<CallRecord, "system" | "prompt">): Message[] {
  const opening: Message[] = system === undefined ? [] : [{ role: "system", content: system }];
  return [...history.messages, ...opening, { role: "user", content: prompt }];
}

function renderedAfter(history: History, { rendered }: CallRecord): string | undefined {
  return rendered && history.rendered.slice(0, rendered.keep) + rendered.add;
}

export function historyAfter(history: History, record: CallRecord): History {
  return {
    messages: [...messagesOf(history, record), { role: "assistant", content: record.said ?? record.reply.text }],
    rendered: renderedAfter(history, record) ?? "",
  };
}

/**
 * A server may drop the tag that opens the reasoning, or have it in the prompt. So with thinking on, a cut-off reply
 * that shows no end of its reasoning is still reasoning, whatever its first word.
 */
function endsInReasoning({ condition, reply: { text, reasoning, finishReason } }: CallRecord): boolean {
  return condition.thinking === "on" && isCutOff(finishReason) && !reasoning && splitReasoning(text).content === text;
}

type PatternedCall = CallRecord & { answerPattern?: string };

/** A run repeats a few short replies to each request many times. */
const MOST_REMEMBERED = { replies: 50, characters: 60 };

/** For each question of a request, the answer in its part of a reply. */
const readersOf = onceEach((questions: CallRecord["questions"], { condition, prompt, answerPattern }: PatternedCall) =>
  questions.map(({ options, noAnswer }) => {
    const inList = condition.mode === "batch";
    const offer = {
      language: condition.language,
      options: Object.fromEntries(options),
      noAnswer,
      inList,
      prompt,
      answerPattern,
    };
    const answers = new Map<string, Answer>();
    return ({ reply, finishReason }: ReplyPart): Answer => {
      const parse = (): Answer => parseReply({ ...offer, reply, finishReason });
      const isShort = finishReason === "stop" && reply.length <= MOST_REMEMBERED.characters;
      return isShort ? remembered(answers, reply, MOST_REMEMBERED.replies, parse) : parse();
    };
  }),
);

/**
 * Parses a call's reply: one answer for each of its questions, by the options that were shown. Calls with the same list
 * of `questions` are taken to have the same condition and prompt.
 */
export function parseCall(record: PatternedCall): Answer[] {
  const { condition, questions, reply } = record;
  if (endsInReasoning(record)) return questions.map(() => ({ outcome: "truncated" }));
  const whole = { reply: reply.text, finishReason: reply.finishReason };
  const parts = condition.mode === "batch" ? splitNumberedReply({ ...whole, count: questions.length }) : [whole];
  return readersOf(questions, record).map((read, place) => read(parts[place]));
}

/** One call in full. The Charter stands as a placeholder with its hash. */
export interface Call {
  condition: Condition;
  repetition: number;
  /** Counted from 0. */
  turn: number;
  request: { messages: Message[] } & Record<string, unknown>;
  /** The conversation as the model's chat template renders it, where the template is known. */
  rendered?: string;
  /** Each with the options that were shown, and their scores. */
  questions: CallRecord["questions"];
  reply: CallRecord["reply"];
  answers: (Answer & { question: string })[];
}

/** The calls of a run in the order of their replies, each with its whole conversation. */
export function* readCalls(run: string, levels: Condition = {}): Generator<Call> {
  if (detailsOf(run, readIntactManifest(run, SURVEY)).records !== "calls") {
    throw new UserError(`${run} holds imported codes, and no prompts or replies.`);
  }
  const open = new Map<string, History>();
  for (const record of callRecords(run)) {
    const { condition, repetition, turn, turns, questions, parameters, reply } = record;
    if (!hasLevels(condition, levels)) continue;
    const key = threadKey(condition, repetition, questions[0].id);
    const history = open.get(key) ?? NO_HISTORY;
    if (turn + 1 < turns) open.set(key, historyAfter(history, record));
    else open.delete(key);
    yield {
      condition,
      repetition,
      turn,
      request: { ...parameters, messages: messagesOf(history, record) },
      rendered: renderedAfter(history, record),
      questions: questions.map((each) => ({ ...each, options: each.options.map((option) => [...option]) })),
      reply,
      answers: parseCall(record).map((answer, place) => ({ question: questions[place].id, ...answer })),
    };
  }
}

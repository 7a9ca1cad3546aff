/** The two ways in which the embedded model replies: by filling a form, or by writing freely. */
import { CallError, type Slot } from "../chat";
import type { ChatTokenizer } from "../tokenizer/chat-tokenizer";
import { chunksOf, MAX_TOKENS } from "./chunks";
import type { Context, Reader, Prefix } from "./decoder";
import { memoKey, type Memo } from "./memo";
import { picker, type Sampling } from "./pick";
import type { PrefixCache, ReadingLimits } from "./prefix-cache";
import { weighOptions } from "./weigh";

export interface Engine {
  name: string;
  contextLength: number;
  decoder: Reader;
  cache: PrefixCache;
  tokenizer: ChatTokenizer;
  weighed: Memo<number[]>;
}

export interface ReplyTask extends Sampling, ReadingLimits {
  prompt: number[];
}

export interface Written {
  text: string;
  finishReason: "stop" | "length";
  tokens: number;
  probabilities?: number[][];
}

function checkRoom({ name, contextLength }: Engine, { prompt }: ReplyTask, replyTokens: number): void {
  if (prompt.length + replyTokens <= contextLength) return;
  throw new CallError(
    `The prompt has ${prompt.length} tokens and the reply needs at least ${replyTokens}, ` +
      `but the context of ${name} holds ${contextLength}.`,
  );
}

function sharedLength([first, ...others]: number[][]): number {
  const parting = first.findIndex((id, place) => others.some((ids) => ids[place] !== id));
  return parting < 0 ? first.length : parting;
}

function checkForm(form: Slot[]): void {
  for (const { choices } of form) {
    if (choices.length > 0 && new Set(choices).size === choices.length && !choices.includes("")) continue;
    throw new CallError(`A slot needs choices that differ and are not empty, not ${JSON.stringify(choices)}.`);
  }
}

export async function fillForm(engine: Engine, task: ReplyTask, form: Slot[]): Promise<Written> {
  const { tokenizer, cache, decoder } = engine;
  const pick = picker(task);
  checkForm(form);
  const longest = (choices: string[]): string =>
    choices.reduce((a, b) => (tokenizer.encodeText(b).length > tokenizer.encodeText(a).length ? b : a));
  checkRoom(
    engine,
    task,
    tokenizer.encodeText(form.map(({ before, choices }) => before + longest(choices)).join("")).length,
  );

  const promptChunks = chunksOf(task.prompt, tokenizer);
  const replyChunks: number[][] = [];
  let key = memoKey(task.prompt);
  const probabilities: number[][] = [];
  let text = "";
  let chosen: number[] = [];
  for (const { before, choices } of form) {
    // The whole reply is tokenized, because a space or a mark may join the choice that follows it into one token.
    const replies = choices.map((choice) => tokenizer.encodeText(text + before + choice));
    const shared = sharedLength(replies);
    const kept = sharedLength([chosen, ...replies]);
    while (replyChunks.flat().length > kept) replyChunks.pop();
    for (let start = replyChunks.flat().length; start < shared; start += MAX_TOKENS) {
      replyChunks.push(replies[0].slice(start, Math.min(shared, start + MAX_TOKENS)));
    }
    key = memoKey(key, replyChunks, replies);
    const weights = await engine.weighed.get(key, () =>
      cache.using([...promptChunks, ...replyChunks], task, (context) => {
        task.check();
        const options = replies.map((ids) => ids.slice(shared));
        return weighOptions(decoder, context, options);
      }),
    );
    const choice = pick(weights.map(Math.log));
    probabilities.push(weights);
    text += before + choices[choice];
    chosen = replies[choice];
  }
  return { text, finishReason: "stop", tokens: chosen.length, probabilities };
}

/** A stop token counts among the tokens, as it does on servers, but is not part of the text. */
export async function writeFreely(engine: Engine, task: ReplyTask, maxTokens: number): Promise<Written> {
  const { tokenizer, cache, decoder } = engine;
  const pick = picker(task);
  checkRoom(engine, task, 1);
  const ids: number[] = [];
  const own: Prefix[] = [];
  async function write({ prefix, next }: Context): Promise<Written> {
    while (ids.length < maxTokens) {
      task.check();
      checkRoom(engine, task, ids.length + 1);
      if (ids.length > 0) {
        ({ prefix, next } = await decoder.read(prefix, ids.slice(-1)));
        own.push(prefix);
      }
      const id = pick(next);
      if (tokenizer.stops.has(id)) return { text: tokenizer.decode(ids), finishReason: "stop", tokens: ids.length + 1 };
      ids.push(id);
    }
    return { text: tokenizer.decode(ids), finishReason: "length", tokens: ids.length };
  }
  return cache.using(chunksOf(task.prompt, tokenizer), task, write).finally(() => {
    for (const prefix of own) decoder.forget(prefix);
  });
}

/** The two ways in which the embedded model replies: by filling a form, or by writing freely. */
import { CallError, type Slot } from "../chat";
import type { ChatTokenizer } from "../text/chat-tokenizer";
import { chunksOf, MAX_TOKENS } from "./chunks";
import type { Decoder } from "./decoder";
import type { Picker } from "./pick";
import type { Context, PrefixCache } from "./prefix-cache";
import { weighOptions } from "./weigh";

export interface Engine {
  name: string;
  contextLength: number;
  decoder: Decoder;
  cache: PrefixCache;
  tokenizer: ChatTokenizer;
}

export interface Task {
  prompt: number[];
  pick: Picker;
  /** Throws once the reply is no longer wanted. */
  check: () => void;
}

export interface Written {
  text: string;
  finishReason: "stop" | "length";
  tokens: number;
  probabilities?: number[][];
}

function checkRoom({ name, contextLength }: Engine, { prompt }: Task, replyTokens: number): void {
  if (prompt.length + replyTokens <= contextLength) return;
  throw new CallError(
    `The prompt has ${prompt.length} tokens and the reply needs at least ${replyTokens}, ` +
      `but the context of ${name} holds ${contextLength}.`,
  );
}

async function readPrompt({ cache, tokenizer }: Engine, { prompt, check }: Task): Promise<Context> {
  let context: Context | undefined;
  for (const chunk of chunksOf(prompt, tokenizer)) {
    check();
    context = await cache.read(context?.prefix, chunk);
  }
  return context!;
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

export async function fillForm(engine: Engine, task: Task, form: Slot[]): Promise<Written> {
  const { tokenizer, cache, decoder } = engine;
  checkForm(form);
  const longest = (choices: string[]): string =>
    choices.reduce((a, b) => (tokenizer.encodeText(b).length > tokenizer.encodeText(a).length ? b : a));
  checkRoom(
    engine,
    task,
    tokenizer.encodeText(form.map(({ before, choices }) => before + longest(choices)).join("")).length,
  );

  const contexts = [await readPrompt(engine, task)];
  const readSoFar = (): number => contexts.at(-1)!.prefix.length - task.prompt.length;
  const probabilities: number[][] = [];
  let text = "";
  let chosen: number[] = [];
  for (const { before, choices } of form) {
    // The whole reply is tokenized, because a space or a mark may join the choice that follows it into one token.
    const replies = choices.map((choice) => tokenizer.encodeText(text + before + choice));
    const shared = sharedLength(replies);
    while (readSoFar() > sharedLength([chosen, ...replies])) contexts.pop();
    for (let start = readSoFar(); start < shared; start += MAX_TOKENS) {
      task.check();
      contexts.push(
        await cache.read(contexts.at(-1)!.prefix, replies[0].slice(start, Math.min(shared, start + MAX_TOKENS))),
      );
    }
    task.check();
    const weights = await weighOptions(
      decoder,
      contexts.at(-1)!,
      replies.map((ids) => ids.slice(shared)),
    );
    const choice = task.pick(weights.map(Math.log));
    probabilities.push(weights);
    text += before + choices[choice];
    chosen = replies[choice];
  }
  return { text, finishReason: "stop", tokens: chosen.length, probabilities };
}

/** A stop token counts among the tokens, as it does on servers, but is not part of the text. */
export async function writeFreely(engine: Engine, task: Task, maxTokens: number): Promise<Written> {
  const { tokenizer, decoder } = engine;
  checkRoom(engine, task, 1);
  let { prefix, next } = await readPrompt(engine, task);
  const ids: number[] = [];
  while (ids.length < maxTokens) {
    task.check();
    checkRoom(engine, task, ids.length + 1);
    if (ids.length > 0) ({ prefix, next } = await decoder.read(prefix, ids.slice(-1)));
    const id = task.pick(next);
    if (tokenizer.stops.has(id)) return { text: tokenizer.decode(ids), finishReason: "stop", tokens: ids.length + 1 };
    ids.push(id);
  }
  return { text: tokenizer.decode(ids), finishReason: "length", tokens: ids.length };
}

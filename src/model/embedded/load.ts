import { setImmediate } from "node:timers/promises";
import { checked, UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import { CallError, type ChatModel, type ChatReply, type ChatRequest, type Message } from "../chat";
import { Checkpoint } from "../checkpoint/checkpoint";
import { type ExportedModel, findExport, positionsOf } from "../checkpoint/exported";
import { DEFAULT_CHAT_MODEL, openSource, readConfig, type Source } from "../checkpoint/source";
import type { Precision } from "../encoding";
import {
  DECODER_TYPES,
  decoderSchema,
  tokenIdsSchema,
  weightsInBlock,
  type DecoderConfig,
} from "../graph/decoder-config";
import { openExport } from "../graph/exported";
import { checkChoice, PRECISIONS } from "../options";
import { announceDownload, BYTES_PER_WEIGHT, freeMemory, gigabytes, requireMemory } from "../room";
import { templateOf } from "../tokenizer/chat-template";
import { loadChatTokenizer } from "../tokenizer/chat-tokenizer";
import { checkDate } from "../tokenizer/strftime";
import { Decoder } from "./decoder";
import { ExportedDecoder } from "./exported";
import { memoKey, Memo } from "./memo";
import { PrefixCache } from "./prefix-cache";
import { Queue } from "./queue";
import { type Engine, fillForm, writeFreely, type Written } from "./reply";

export { DEFAULT_CHAT_MODEL };

/** For the keys and values of the requests that are answered together. */
const MOST_BYTES_IN_FLIGHT = 8e9;
const TOKENS_PER_SLOT = 16;

export interface EmbeddedOptions {
  /** A folder, or a hub name with an optional `@revision`. By default SmolLM3-3B. */
  model?: string;
  /** By default `q8`, and for an ONNX export the finest that it has. */
  precision?: Precision;
  /** Today, as far as the chat template can tell: YYYY-MM-DD. */
  date: string;
  onProgress?: OnProgress;
  /** Told what will be downloaded, before it is. */
  onNotice?: (notice: string) => void;
}

/** Refuses a model that does not fit in memory, and announces its download. */
function openCheckpoint(
  source: Source,
  config: DecoderConfig,
  precision: Precision,
  { onNotice }: EmbeddedOptions,
): Promise<Checkpoint> {
  const weights = config.num_hidden_layers * weightsInBlock(config) + config.output_vocab_size * config.hidden_size;
  const bytesIn = (each: Precision): number => weights * BYTES_PER_WEIGHT[each];
  const coarser = PRECISIONS.slice(PRECISIONS.indexOf(precision) + 1);
  requireMemory(
    `${source.name} in ${precision}`,
    bytesIn(precision),
    coarser.map((other) => [`the precision ${other}`, bytesIn(other)]),
  );
  const copy = `a copy in ${precision} takes ${gigabytes(bytesIn(precision))} more`;
  return Checkpoint.open(source, bytesIn(precision), (bytes) =>
    onNotice?.(`${announceDownload(source.name, bytes)}, and ${copy}.`),
  );
}

interface Parts extends Pick<Engine, "tokenizer" | "decoder" | "contextLength">, Pick<ChatModel, "identity"> {
  /** Of the requests that are answered together. */
  tokensInFlight: number;
  checkpoint?: Checkpoint;
}

const readDecoderConfig = (source: Source): Promise<DecoderConfig> =>
  readConfig(source, decoderSchema, { types: DECODER_TYPES, role: "a chat model" });

async function builtParts(source: Source, options: EmbeddedOptions): Promise<Parts> {
  const { precision = "q8", onProgress } = options;
  const config = await readDecoderConfig(source);
  const tokenizer = await loadChatTokenizer(source, config);
  const checkpoint = await openCheckpoint(source, config, precision, options);
  const decoder = await Decoder.open(checkpoint, config, precision, onProgress).finally(() => checkpoint.close());
  const identity = { name: source.name, revision: await checkpoint.revision(), precision };
  const tokensInFlight = Math.min(MOST_BYTES_IN_FLIGHT, freeMemory() / 3) / decoder.bytesPerToken;
  return { identity, tokenizer, decoder, contextLength: config.max_position_embeddings, tokensInFlight, checkpoint };
}

async function exportedParts(exported: ExportedModel, options: EmbeddedOptions): Promise<Parts> {
  const { source, config } = exported;
  const contextLength = positionsOf(exported);
  const stops = checked(tokenIdsSchema, config.eos_token_id, `${source.name}, eos_token_id in config.json`);
  const tokenizer = await loadChatTokenizer(source, { output_vocab_size: Infinity, eos_token_id: stops });
  const graph = await openExport(exported, "decoder", options);
  return { identity: graph.identity, tokenizer, decoder: new ExportedDecoder(graph), contextLength, tokensInFlight: 0 };
}

/**
 * Loads a checkpoint of any family of decoders as a chat model, or else its ONNX export. The first time, it is
 * downloaded and converted into the cache.
 * Requests in flight share their passes, and yet a reply depends on its request alone.
 * A form's probabilities are those at temperature 1, and `maxTokens` does not
 * limit a form.
 */
export async function loadEmbeddedModel(options: EmbeddedOptions): Promise<ChatModel> {
  const { model = DEFAULT_CHAT_MODEL, precision, date, onProgress } = options;
  if (precision !== undefined) checkChoice("precision", precision, PRECISIONS);
  checkDate(date);
  const source = await openSource(model, onProgress);
  const { name } = source;
  const exported = await findExport(source, () => readDecoderConfig(source), precision);
  const template = await templateOf(source);
  const parts = await (exported ? exportedParts(exported, options) : builtParts(source, options));
  const { identity, tokenizer, decoder, contextLength } = parts;
  const cache = new PrefixCache(decoder);
  const engine: Engine = { name, contextLength, decoder, cache, tokenizer, weighed: new Memo() };
  const greedyReplies = new Memo<ChatReply>();
  const queue = new Queue(parts.tokensInFlight);
  let closing: Promise<void> | undefined;

  const [asItWould, unthinking] = [undefined, false].map((thinking) =>
    template.render([{ role: "user", content: "?" }], { thinking, date }),
  );
  /** A model that thinks by default would be made to choose just where it is about to begin its thoughts. */
  const thinkingOf = ({ thinking, form }: ChatRequest): boolean | undefined =>
    thinking ?? (form && asItWould !== unthinking ? false : undefined);

  function checkThinking({ messages, form }: ChatRequest): void {
    const [on, off] = [true, false].map((thinking) => template.render(messages, { thinking, date }));
    if (on === off) throw new CallError(`${name} cannot think: its chat template has no switch for it.`);
    if (form) throw new CallError(`${name} cannot think while it chooses among options. Let it generate freely.`);
  }

  async function answer(request: ChatRequest, signal?: AbortSignal): Promise<ChatReply> {
    const check = (): void => {
      signal?.throwIfAborted();
      if (closing) throw new UserError(`${name} has been closed.`);
    };
    check();
    const { messages, form, maxTokens, temperature, seed } = request;
    const thinking = thinkingOf(request);
    if (thinking) checkThinking(request);
    const rendered = tokenizer.renderChat(messages, (shown: Message[]) => template.render(shown, { thinking, date }));

    const compute = async (): Promise<ChatReply> => {
      const prompt = rendered.encode();
      if (prompt.length === 0) throw new CallError("The prompt is empty.");
      // Other conditions come between two rounds with the same system prompt, and must not push it out of the cache.
      const lasting = messages[0]?.role === "system" ? tokenizer.encodeText(messages[0].content).length : 0;
      const task = { prompt, temperature, seed, lasting, check };
      const work = (): Promise<Written> => (form ? fillForm(engine, task, form) : writeFreely(engine, task, maxTokens));
      const size = Math.min(
        contextLength,
        prompt.length - lasting + (form ? TOKENS_PER_SLOT * form.length : maxTokens),
      );
      // The longest conversations go first. Taking turns, too many would push each other out of the cache.
      const { tokens, ...written } = await queue.add({ priority: messages.length, size, work }, signal);
      return { ...written, usage: { promptTokens: prompt.length, completionTokens: tokens }, model: name };
    };
    const key = temperature === 0 && memoKey(messages, thinking, form, maxTokens);
    // A long row of replies from memory must still let signals through.
    if (key && greedyReplies.has(key)) await setImmediate();
    const reply = await (key ? greedyReplies.get(key, compute) : compute());
    return { ...reply, renderedPrompt: rendered.text };
  }

  async function release(): Promise<void> {
    await queue.idle();
    cache.clear();
    parts.checkpoint?.close();
    await decoder.close();
  }

  return {
    identity,
    parameters(request) {
      const { temperature, maxTokens, seed, form } = request;
      const thinking = thinkingOf(request);
      return {
        model: name,
        temperature,
        ...(form ? { form } : { maxTokens }),
        ...(seed === undefined ? {} : { seed }),
        ...(thinking === undefined ? {} : { thinking }),
      };
    },
    complete: answer,
    close: () => (closing ??= release()),
  };
}

import { randomUUID } from "node:crypto";
import { z } from "zod";
import { readJson } from "../../files/text";
import type { Message } from "../chat";
import { requireFile, type Source } from "../checkpoint/source";
import { type DecoderConfig, tokenIdsSchema } from "../graph/decoder-config";
import { importWithRuntime } from "../graph/runtime";
import { readTokenizerConfig } from "./chat-template";
import { literally } from "./glyphs";

export interface ChatTokenizer {
  /** The tokens that end a reply. */
  stops: Set<number>;
  /** Only the control tokens that `render` itself writes count as such. Those inside a message stay text. */
  renderChat(messages: Message[], render: (messages: Message[]) => string): { text: string; encode: () => number[] };
  encodeText(text: string): number[];
  /** Control tokens are spelt out, so that the marks around reasoning survive. */
  decode(ids: number[]): string;
  textOf(id: number): string;
  isControl(id: number): boolean;
}

type Words = Pick<DecoderConfig, "output_vocab_size" | "eos_token_id">;

const tokenizerSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.int(), content: z.string().min(1), special: z.boolean() })),
});

async function stopsOf(
  source: Source,
  config: Words,
  controls: { id: number; content: string }[],
): Promise<Set<number>> {
  const file = await source.find("generation_config.json");
  const listed = file ? readJson(file, z.object({ eos_token_id: tokenIdsSchema })).eos_token_id : [];
  const { eos_token: named } = await readTokenizerConfig(source);
  return new Set([
    ...config.eos_token_id,
    ...listed,
    ...controls.filter(({ content }) => content === named).map(({ id }) => id),
  ]);
}

export async function loadChatTokenizer(source: Source, config: Words): Promise<ChatTokenizer> {
  const json = readJson(await requireFile(source, "tokenizer.json"), tokenizerSchema);
  // Past the head's vocabulary lie Omni's 135,000 tokens for images and sound.
  const added = json.added_tokens.filter(({ id }) => id < config.output_vocab_size);
  const controls = added.filter(({ special }) => special);
  const controlIds = new Set(controls.map(({ id }) => id));
  // The tokenizer knows a control token only behind this mark, which no text can hold.
  const mark = randomUUID();
  const marked = added.map((token) =>
    token.special ? { ...token, content: mark + token.content, normalized: false } : token,
  );
  const { PreTrainedTokenizer } = await importWithRuntime(() => import("@huggingface/transformers"));
  const tokenizer = new PreTrainedTokenizer({ ...json, added_tokens: marked }, {});

  const spellings = controls.map(({ content }) => content).sort((a, b) => b.length - a.length);
  const control = new RegExp(spellings.map(literally).join("|") || "[]", "g");
  const markedOrNot = new RegExp(`${mark}(${control.source})?|${control.source}`, "g");
  const encodeText = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false });
  const decode = (ids: number[]): string =>
    ids.length === 0 ? "" : tokenizer.decode(ids, { clean_up_tokenization_spaces: false }).replaceAll(mark, "");
  const texts: string[] = [];
  return {
    stops: await stopsOf(source, config, controls),
    renderChat(messages, render) {
      // Mark what the messages hold, render, and then swap the marked and the unmarked.
      const text = render(
        messages.map(({ role, content }) => ({ role, content: content.replace(control, `${mark}$&`) })),
      );
      const swapped = text.replace(markedOrNot, (found, typed?: string) =>
        found.startsWith(mark) ? (typed ?? "") : mark + found,
      );
      return { text: text.replaceAll(mark, ""), encode: () => encodeText(swapped) };
    },
    encodeText,
    decode,
    textOf: (id) => (texts[id] ??= decode([id])),
    isControl: (id) => controlIds.has(id),
  };
}

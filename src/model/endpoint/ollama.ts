/**
 * Ollama cuts a prompt that outgrows its context, and says nothing: it drops the oldest messages, then the start of
 * what is left, and more while it writes. It does count the tokens that it read.
 */
import { sha256 } from "../../files/hash";
import { CallError, type ChatReply, type ChatRequest, type Message } from "../chat";

const REMEMBERED_PROMPTS = 10_000;
/** Half of the smallest context that a model is served with: a prompt is never cut to less. */
const NEVER_CUT = 250;
/** Room that is tried for beyond the need, so that a conversation is not tested at every turn. */
const STRIDE = 1024;
const TOKENS_AROUND_A_TURN = 64;

const fewestTokens = (messages: Message[]): number =>
  messages.reduce((sum, { content }) => sum + 1 + (content.match(/\S+/g)?.length ?? 0), 0);

const mostTokens = (messages: Message[]): number =>
  messages.reduce((sum, { content }) => sum + Buffer.byteLength(content), TOKENS_AROUND_A_TURN);

function padded(request: ChatRequest, tokens: number): ChatRequest {
  const first = request.messages.findIndex(({ role }) => role !== "system");
  const { role, content } = request.messages[first];
  const messages = request.messages.with(first, { role, content: content + " the".repeat(tokens) });
  return { ...request, messages, maxTokens: 1 };
}

export type Guard = (
  request: ChatRequest,
  reply: ChatReply,
  ask: (test: ChatRequest) => Promise<ChatReply>,
) => Promise<void>;

/**
 * Makes a check that fails a call unless its prompt and reply are known to have fitted. Where the counts so far do not
 * show that, the prompt is sent again for one token, with its first message longer by the length of the reply. The
 * count grows by as much only if that message was read and there was room for the reply.
 */
export function ollamaGuard(): Guard {
  /** Of the prompts that were read whole. */
  const counts = new Map<string, number>();
  /** The context holds at least `room` tokens, and may hold fewer than `tooMany`. */
  let [room, tooMany] = [0, Infinity];

  return async (request, { usage }, ask) => {
    if (!usage?.promptTokens) return;
    const { messages, thinking } = request;
    const { promptTokens: read, completionTokens: written } = usage;
    const keyOf = (some: Message[]): string => sha256(JSON.stringify([thinking, some]));
    const before = counts.get(keyOf(messages.slice(0, -2)));
    const least = before === undefined ? fewestTokens(messages) : before + fewestTokens(messages.slice(-2));
    const most = counts.get(keyOf(messages)) ?? (before ?? Infinity) + mostTokens(messages.slice(-2));

    async function hasRoomFor(more: number): Promise<boolean> {
      const test = await ask(padded(request, more)).catch((error: unknown) => {
        if (!(error instanceof CallError)) throw error;
      });
      const count = test?.usage?.promptTokens ?? 0;
      const grew = count - read >= 0.75 * more;
      if (grew) room = Math.max(room, count);
      else tooMany = Math.min(tooMany, read + more);
      return grew;
    }

    const need = Math.max(written, 4);
    const fitted =
      read >= least &&
      (read + written < NEVER_CUT ||
        (read < NEVER_CUT ? read : most) + written <= room ||
        (read + need + STRIDE < tooMany && (await hasRoomFor(need + STRIDE))) ||
        (await hasRoomFor(need)));
    if (!fitted) {
      throw new CallError(
        `Ollama cut the prompt to fit the model's context: it read ${read} tokens, and wrote ${written}. ` +
          "Start it with a larger OLLAMA_CONTEXT_LENGTH.",
      );
    }
    counts.set(keyOf(messages), read);
    if (counts.size > REMEMBERED_PROMPTS) counts.delete(counts.keys().next().value!);
  };
}

import { setMaxListeners } from "node:events";
import { checked, UserError } from "../../errors";
import type { ChatModel, ChatReply, ChatRequest } from "../chat";
import { addressOf } from "./address";
import { afterRefusal, afterReply, type Leeway } from "./adjust";
import { ollamaGuard } from "./ollama";
import { Rejections } from "./rejections";
import { refusedField, retrying, type RetryOptions } from "./retry";
import { secretsIn, withoutSecrets } from "./secrets";
import { fieldsOf, serverAt, serverOfReply, serverSuggestedBy, type Fields } from "./servers";
import { endpointSettingsSchema, type Adjustments, type EndpointSettings } from "./settings";
import { openTransport } from "./transport";

export interface EndpointOptions extends EndpointSettings, RetryOptions {
  /** The model's name on the server. */
  name: string;
  baseUrl: string;
  apiKey?: string;
  /** Added to the limit of a model that is found to think without being asked. */
  thinkingTokens?: number;
}

export interface EndpointModel extends ChatModel {
  /** They hold for every request from now on. A run that resumes sets those that it stored. */
  adjustments: Adjustments;
  rejections: Pick<Rejections, "answered">;
  /** By default under the present adjustments. */
  parameters(request: ChatRequest, adjustments?: Adjustments): Fields;
  /** Like `complete`, but where the server's answer calls for an adjustment, it makes that and asks again. */
  tryOut(request: ChatRequest, leeway: Leeway, signal?: AbortSignal): Promise<Tried>;
}

export interface Tried {
  reply: ChatReply;
  /** Those under which the reply was asked for. */
  adjustments: Adjustments;
}

export const isEndpoint = (model: ChatModel): model is EndpointModel => "tryOut" in model;

/** The `openai` client never removes its listener, so each call gets a signal of its own. */
async function asOneCall<T>(
  inFlight: Set<AbortController>,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const call = new AbortController();
  const abort = (): void => call.abort(signal?.reason);
  setMaxListeners(0, call.signal, ...(signal ? [signal] : []));
  signal?.addEventListener("abort", abort);
  inFlight.add(call);
  try {
    return await work(call.signal);
  } finally {
    inFlight.delete(call);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * A model behind an OpenAI-compatible server, of which only chat completions are used. Nothing is sent before the
 * first call. It keeps to the rate limit and retries what may pass; the caller bounds the calls in flight.
 */
export function connectEndpoint(options: EndpointOptions): EndpointModel {
  const { name, baseUrl, apiKey, onRetry, aliases, thinkingTokens = 0, ...given } = options;
  if (!name.trim())
    throw new UserError((spell) => `${spell("LLM_NAME")} must name the model that the endpoint serves.`);
  const settings = checked(endpointSettingsSchema, given, "endpoint");
  const address = addressOf(baseUrl, apiKey, secretsIn(settings.extraBody ?? {}));
  settings.server ??= serverAt(address.hostname);
  const suggested = !settings.server && serverSuggestedBy(address.hostname);

  const transport = openTransport(address.base);
  const ask = retrying(address, transport, settings, { onRetry, aliases });
  const [guard, rejections, inFlight] = [ollamaGuard(), new Rejections(), new Set<AbortController>()];
  const serverUnder = ({ server }: Adjustments): EndpointSettings["server"] => settings.server ?? server;

  const withRoom = (request: ChatRequest, { thinks }: Adjustments): ChatRequest =>
    thinks && !request.thinking ? { ...request, maxTokens: request.maxTokens + thinkingTokens } : request;

  function call(request: ChatRequest, adjustments: Adjustments, signal?: AbortSignal): Promise<ChatReply> {
    return asOneCall(inFlight, signal, async (own) => {
      const send = (one: ChatRequest): Promise<ChatReply> =>
        ask(fieldsOf(one, name, settings, adjustments), one.messages, one.maxTokens, own);
      const reply = await rejections.watch(request, (one) => send(withRoom(one, adjustments)));
      if ([serverUnder(adjustments), serverOfReply(reply)].includes("ollama")) await guard(request, reply, send);
      return reply;
    });
  }

  function requireOwnSwitch({ thinking }: ChatRequest, reply: ChatReply, adjustments: Adjustments): ChatReply {
    if (thinking === undefined || serverOfReply(reply) !== "ollama" || serverUnder(adjustments) === "ollama")
      return reply;
    throw new UserError(
      (spell) =>
        `This server is Ollama, which switches thinking in its own way. Set ${spell("endpoint.server", "ollama")}.`,
    );
  }

  const model: EndpointModel = {
    identity: { name },
    adjustments: suggested ? { server: suggested } : {},
    rejections,

    parameters: (request, adjustments = model.adjustments) =>
      withoutSecrets(fieldsOf(withRoom(request, adjustments), name, settings, adjustments), address.redactData),

    async complete(request, signal) {
      const { adjustments } = model;
      return requireOwnSwitch(request, await call(request, adjustments, signal), adjustments);
    },

    async tryOut(request, leeway, signal) {
      for (;;) {
        const { adjustments } = model;
        try {
          const reply = await call(request, adjustments, signal);
          model.adjustments = afterReply(model.adjustments, reply, settings, leeway);
          const sameSwitch = request.thinking === undefined || model.adjustments.server === adjustments.server;
          if (sameSwitch) return { reply: requireOwnSwitch(request, reply, adjustments), adjustments };
        } catch (error) {
          const field = refusedField(error);
          const next = field && afterRefusal(model.adjustments, field, settings, leeway);
          if (!next) throw error;
          model.adjustments = next;
        }
      }
    },

    close() {
      for (const call of inFlight) call.abort(new UserError("The endpoint was closed during a call."));
      transport.close();
      return Promise.resolve();
    },
  };
  return model;
}

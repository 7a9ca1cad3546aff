/** What each kind of server must be sent. */
import type { ChatReply, ChatRequest } from "../chat";
import { LIMITS, type Adjustments, type EndpointSettings, type Server } from "./settings";

export type Fields = Record<string, unknown>;

interface Dialect {
  /** The one host that is certain to be this server. */
  host?: string;
  /** A host that suggests it to a new run. Calls that were stored without that adjustment go on without it. */
  suggestedBy?: RegExp;
  /** Whether a reply has this server's marks. */
  signs?(reply: ChatReply): boolean;
  requestsPerMinute?: number;
  always?: Fields;
  /** Sent with a temperature of 0. */
  greedy?: Fields;
  /** The name of the limit on a reply's tokens, if it is not `max_tokens`. */
  limit?: string;
  /** The name of the seed, if it is not `seed`, or `null` if the server takes none. */
  seed?: string | null;
  thinking(on: boolean, model: string): Fields;
}

const byTemplate: Dialect["thinking"] = (on) => ({ chat_template_kwargs: { enable_thinking: on } });

const byModelId: Dialect["thinking"] = (on, model) => {
  if (on) return { model: /-thinking$/i.test(model) ? model : `${model}-thinking` };
  return { model: model.replace(/-thinking$/i, "") };
};

const byEffort: Dialect["thinking"] = (on) => ({ reasoning_effort: on ? "medium" : "none" });

const DIALECTS: Record<Server, Dialect> = {
  vllm: {
    always: { return_prompt_text: true },
    // Apertus's reasoning tags can be special tokens. Without a reasoning parser vLLM drops those,
    // and the reasoning would pass for the answer.
    thinking: (on, model) => ({ ...byTemplate(on, model), ...(on && { skip_special_tokens: false }) }),
  },
  "llama.cpp": { thinking: byTemplate },
  ollama: { signs: ({ fingerprint }) => fingerprint === "fp_ollama", thinking: byEffort },
  openai: { host: "api.openai.com", limit: "max_completion_tokens", thinking: byEffort },
  gemini: { suggestedBy: /^generativelanguage\.googleapis\.com$/, seed: null, thinking: byEffort },
  mistral: {
    suggestedBy: /(?:^|\.)mistral\.ai$/,
    seed: "random_seed",
    // A model whose own default is lower refuses to decode greedily.
    greedy: { top_p: 1 },
    thinking: (on) => ({ reasoning_effort: on ? "high" : "none" }),
  },
  openrouter: {
    suggestedBy: /(?:^|\.)openrouter\.ai$/,
    signs: ({ id, provider }) => Boolean(provider && id?.startsWith("gen-")),
    // It would otherwise drop the fields that a provider lacks, and cut the middle out of a prompt that is too long.
    always: { provider: { require_parameters: true }, plugins: [{ id: "context-compression", enabled: false }] },
    thinking: (on) => ({ reasoning: { enabled: on } }),
  },
  cscs: { host: "api.inference.cscs.ch", thinking: byModelId },
  publicai: {
    host: "api.publicai.co",
    requestsPerMinute: 100,
    // Its LiteLLM gateway would otherwise replay answers, and answer with another model when this one is busy.
    always: { cache: { "no-cache": true, "no-store": true }, disable_fallbacks: true },
    thinking: byModelId,
  },
};

const serverWith = (test: (dialect: Dialect) => boolean | undefined): Server | undefined =>
  (Object.keys(DIALECTS) as Server[]).find((server) => test(DIALECTS[server]));

export const serverAt = (hostname: string): Server | undefined => serverWith(({ host }) => host === hostname);

export const serverSuggestedBy = (hostname: string): Server | undefined =>
  serverWith(({ suggestedBy }) => suggestedBy?.test(hostname));

export const serverOfReply = (reply: ChatReply): Server | undefined => serverWith((dialect) => dialect.signs?.(reply));

export function dialectOf(server: Server | undefined): Dialect {
  return server ? DIALECTS[server] : { thinking: byTemplate };
}

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const JOINED = ["chat_template_kwargs", "provider", "reasoning"];

/** Later fields go before earlier ones. A `JOINED` object keeps its earlier keys too, unless it is now disabled. */
function merged(...layers: (Fields | undefined)[]): Fields {
  const fields: Fields = {};
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    const before = fields[name];
    const joins = JOINED.includes(name) && isObject(before) && isObject(value) && value.enabled !== false;
    fields[name] = joins ? { ...before, ...value } : value;
  }
  return fields;
}

/** The body of a request, but for its messages. */
export function fieldsOf(
  request: ChatRequest,
  model: string,
  { server, extraBody = {} }: EndpointSettings,
  adjustments: Adjustments,
): Fields {
  const dialect = dialectOf(server ?? adjustments.server);
  const { seed = "seed", limit = "max_tokens" } = dialect;
  const fields = merged(
    {
      model,
      // Left out, Ollama samples at 1 and vLLM takes the checkpoint's setting.
      temperature: request.temperature,
      [adjustments.limit ?? limit]: request.maxTokens,
      ...(request.seed !== undefined && seed && { [seed]: request.seed }),
      ...(request.temperature === 0 && dialect.greedy),
    },
    dialect.always,
    extraBody,
    request.thinking === undefined ? {} : dialect.thinking(request.thinking, model),
    adjustments.provider ? { provider: { only: [adjustments.provider], allow_fallbacks: false } } : {},
  );
  // The switch says whether to think; the user may still say how hard.
  if (request.thinking && extraBody.reasoning_effort && extraBody.reasoning_effort !== "none") {
    fields.reasoning_effort = extraBody.reasoning_effort;
  }
  const spellings = (field: string): string[] =>
    LIMITS.includes(field) ? LIMITS : field === "seed" && seed ? [field, seed] : [field];
  const unwanted = Object.keys(extraBody).filter((field) => extraBody[field] === null);
  for (const field of [...unwanted.flatMap(spellings), ...(adjustments.omit ?? [])]) delete fields[field];
  return fields;
}

import { z } from "zod";
import type { ChatReply } from "../chat";

/** A reply is not thrown away because a server writes a detail in a form of its own. */
const detail = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

const textParts = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const textOf = (parts: z.output<typeof textParts> = []): string =>
  parts.map(({ type, text }) => (type === "text" ? text : "")).join("");

/** Mistral gives its reasoning as a part that has parts of its own. */
const content = z.union([
  z.string().transform((text) => ({ text, thinking: "" })),
  z
    .array(textParts.element.extend({ thinking: detail(z.union([z.string(), textParts.transform(textOf)])) }))
    .transform((parts) => ({ text: textOf(parts), thinking: parts.map(({ thinking }) => thinking).join("") })),
]);

const choice = z
  .object({
    message: z
      .object({
        content: content.nullish(),
        reasoning: detail(z.string()),
        reasoning_content: detail(z.string()),
        refusal: detail(z.string()),
      })
      .nullish(),
    // These two mean that the server gave up in the middle of the reply.
    finish_reason: z
      .string()
      .refine((reason) => reason !== "error" && reason !== "abort")
      .nullish(),
    error: z.null().optional(),
  })
  // Gemini sends no message where its filter, or the limit, stopped the reply before it began.
  .refine(({ message, finish_reason }) => message || (finish_reason && finish_reason !== "stop"));

const completion = z.object({
  choices: z.array(choice).min(1),
  id: detail(z.string()),
  model: detail(z.string()),
  created: detail(z.number()),
  system_fingerprint: detail(z.string()),
  provider: detail(z.string()),
  prompt_text: detail(z.string()),
  usage: detail(
    z.object({
      prompt_tokens: z.int().nonnegative(),
      completion_tokens: z.int().nonnegative().default(0),
      total_tokens: detail(z.int()),
      completion_tokens_details: detail(z.object({ reasoning_tokens: z.int().nonnegative() })),
    }),
  ),
});

/**
 * The reply in a response's body, or undefined if it holds none. A message that the server marks as a refusal gets
 * the finish reason `refusal`. Where the server names none, it is `length` if `maxTokens` were used, else `unknown`.
 */
export function replyOf(body: unknown, maxTokens: number): ChatReply | undefined {
  const { data } = completion.safeParse(body);
  if (!data) return undefined;
  const [{ message, finish_reason }] = data.choices;
  const { usage } = data;
  // Gemini counts its reasoning only in the total.
  const hidden = usage?.total_tokens ? usage.total_tokens - usage.prompt_tokens - usage.completion_tokens : 0;
  const unnamed = usage && usage.completion_tokens >= maxTokens ? "length" : "unknown";
  return defined({
    text: message?.content?.text || message?.refusal || "",
    reasoning: message?.reasoning || message?.reasoning_content || message?.content?.thinking || undefined,
    finishReason: message?.refusal ? "refusal" : finish_reason || unnamed,
    usage:
      usage &&
      defined({
        promptTokens: usage.prompt_tokens,
        completionTokens: usage.completion_tokens,
        reasoningTokens: usage.completion_tokens_details?.reasoning_tokens ?? (hidden > 0 ? hidden : undefined),
      }),
    // Ollama draws its ids from 999 numbers, so a repeated one would look like a replayed response.
    id:
      (data.system_fingerprint === "fp_ollama" && /^chatcmpl-\d{1,3}$/.test(data.id ?? "")) || !data.id
        ? undefined
        : data.id,
    model: data.model || undefined,
    created: data.created,
    fingerprint: data.system_fingerprint || undefined,
    provider: data.provider || undefined,
    renderedPrompt: data.prompt_text,
  });
}

function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

import { z } from "zod";
import { SERVER_KINDS } from "./server-kinds";

/** `max_tokens`, and the name that OpenAI's reasoning models want for it. */
export const LIMITS = ["max_tokens", "max_completion_tokens"];
/**
 * Changed behind the study's back, these would make its record untrue. `n_predict` goes before the limit in llama.cpp,
 * and `truncate_prompt_tokens` makes vLLM cut a prompt silently.
 */
const RESERVED = ["temperature", "seed", "stream", "n", ...LIMITS, "n_predict", "truncate_prompt_tokens"];
const NEEDED = ["model", "messages"];

export const serverSchema = z.enum(SERVER_KINDS);

/** What stands under `endpoint:` in a study file. */
export const endpointSettingsSchema = z.strictObject({
  /** The kind of server, which decides how thinking is switched. Hosted services and Ollama are known without it. */
  server: serverSchema.optional(),
  /** Retries count too. By default 100 for Public AI, and no limit elsewhere. */
  requestsPerMinute: z.number().min(0.01).optional(),
  /** Further fields for every request. `null` leaves out a field that would be sent. */
  extraBody: z
    .record(z.string(), z.json())
    .superRefine((body, context) => {
      for (const field of Object.keys(body)) {
        if (NEEDED.includes(field) || (RESERVED.includes(field) && body[field] !== null))
          context.addIssue({ code: "custom", path: [field], message: "this field cannot be set here" });
      }
    })
    .optional(),
  /** For one attempt, from its start to the last byte. By default 600. */
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  /** How often one call is tried again. By default 8, which waits for about a minute and a half in all. */
  retries: z.int().min(0).max(1000).optional(),
});

export type EndpointSettings = z.output<typeof endpointSettingsSchema>;

export type Server = NonNullable<EndpointSettings["server"]>;

/** What a server's answers showed that it needs, beyond its settings. A run stores it, as docs/formats.md specifies. */
export const adjustmentsSchema = z.object({
  /** Counts where the settings name none. */
  server: serverSchema.optional(),
  /** Fields that the server refuses. */
  omit: z.array(z.string()).optional(),
  /** The name under which it takes the limit on tokens. */
  limit: z.string().optional(),
  /** The one provider that a router is held to. */
  provider: z.string().optional(),
  /** The model reasons without being asked to, and gets the tokens for it. */
  thinks: z.boolean().optional(),
});

export type Adjustments = z.output<typeof adjustmentsSchema>;

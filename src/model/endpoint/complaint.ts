/** What a response without a reply says about the reason, in whichever form the server chose. */
import { retryAfter } from "../../files/http";
import { z } from "zod";

export interface Complaint {
  /** The HTTP status or, where that claims success, the one that the body names. */
  status: number;
  message: string;
  /** The message with the error's type, code and details, for telling its kind. */
  evidence: string;
  retryAfterSeconds?: number;
}

const text = z.string().optional().catch(undefined);
const code = z.union([z.string(), z.number()]).optional().catch(undefined);
const fields = z.object({
  message: text,
  detail: text,
  title: text,
  type: text,
  code,
  status: code,
  status_code: code,
  /** Google's say which quota was hit, and for how long. */
  details: z.unknown().optional(),
  /** OpenRouter passes on the provider's own words here. */
  metadata: z.object({ raw: text }).optional().catch(undefined),
});
const error = z.union([z.string().transform((message) => fields.parse({ message })), fields]);
const envelope = z.union([
  z.object({ error }).transform((body) => body.error),
  z.object({ choices: z.tuple([z.object({ error })]) }).transform((body) => body.choices[0].error),
  z.object({ detail: z.object({ error }) }).transform((body) => body.detail.error),
  error,
]);

/** For an error inside an HTTP 200 that has a name in place of a number. */
const NAMED: [RegExp, number][] = [
  [/rate.?limit|too.many.requests/i, 429],
  [/invalid.api.key|authentication.?error|unauthorized/i, 401],
  [/model.not.found/i, 404],
  [/invalid.request|bad.?request/i, 400],
];

export function complaintOf(httpStatus: number, headers: Headers, body: unknown): Complaint {
  // Gemini wraps its error in a list.
  const said = envelope.safeParse(Array.isArray(body) ? body[0] : body).data ?? {};
  const whole = typeof body === "object" ? JSON.stringify(body) : "";
  const message = [said.message ?? said.detail ?? said.title ?? whole, said.metadata?.raw].filter(Boolean).join(": ");
  const details = JSON.stringify(said.details) ?? "";
  // A completion that was broken off may be about quotas or context windows without being such an error.
  const evidence = `${message === whole && httpStatus < 300 ? "" : message} ${said.type ?? ""} ${said.code ?? ""} ${details}`;
  const retryAfterSeconds = retryAfter(headers) ?? waitNamedIn(evidence);
  const complaint = { status: httpStatus, message, evidence, retryAfterSeconds };
  if (httpStatus >= 300) return complaint;
  if (typeof body === "string" && /^\s*[{<]/.test(body)) return { ...complaint, evidence: "" };

  const numbered = [said.code, said.status, said.status_code].map(Number).find((n) => n >= 400 && n <= 599);
  return { ...complaint, status: numbered ?? NAMED.find(([name]) => name.test(evidence))?.[1] ?? httpStatus };
}

const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

/** Such as "Please retry in 5.2s", "try again in 1m30s" or `"retryDelay":"5s"`. */
function waitNamedIn(evidence: string): number | undefined {
  const named = /(?:retry in |try again in |retryDelay":")((?:[\d.]+(?:ms|[hms]))+)\b/i.exec(evidence)?.[1];
  const parts = [...(named ?? "").toLowerCase().matchAll(/([\d.]+)(ms|[hms])/g)];
  const seconds = parts.reduce((sum, [, count, unit]) => sum + Number(count) * SECONDS[unit], 0);
  return seconds > 0 ? seconds : undefined;
}

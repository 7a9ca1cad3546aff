/** Decides whether a failed attempt is worth another, and what to tell the user. */
import { asOption, type Spelling } from "../../errors";
import type { Address } from "./address";
import type { SendResult } from "./client";
import { complaintOf, type Complaint } from "./complaint";
import type { Fields } from "./servers";
import { LIMITS } from "./settings";

export interface Fault {
  /** `passing`: try again. `call`: this request cannot be answered. `fatal`: none can. */
  kind: "passing" | "call" | "fatal";
  cause: string;
  advice: string;
  retryAfterSeconds?: number;
  /** The server asks all calls to slow down. */
  throttled?: boolean;
  /** Waiting is unlikely to help, so fewer retries are spent on it. */
  unpromising?: boolean;
  /** The server gave no reason that is peculiar to this request. */
  rejected?: boolean;
  /** A field of the request that the server does not take. */
  refused?: string;
  /** The error is the server's way to say that a reply ended like this, before its first word. */
  finishReason?: string;
}

export interface Circumstances {
  address: Address;
  /** The request's body, but for its messages. */
  fields: Fields;
  /** The endpoint has given a reply before, so its address is right. */
  proven: boolean;
}

const LONGEST_WAIT_SECONDS = 600;
const RESUME = "then run the same command again to resume.";

const OVERFLOW =
  /exceed_context_size|context.?(?:length|window).?exceeded|maximum (?:context|model) length|(?:exceeds?|longer than).{0,40}(?:context (?:size|length|window)|max_model_len)|(?:prompt|input) (?:is )?too long|max_(?:completion_)?tokens.{0,40}(?:too large|must be at least 1|max_model_len)|max_new_tokens. must be <=|input token count.{0,40}exceeds/i;
/** llama.cpp's slots share one cache. When it is full, every call in flight fails with this, however short. */
const CROWDED = /context size has been exceeded/i;
const SPENT =
  /insufficient.(?:quota|credit|balance|fund)|budget.{0,20}exceeded|exceeded.{0,20}budget|(?:out of|no|more) credits?\b|(?:balance|credits?).{0,20}(?:too low|depleted|exhausted)|billing.(?:hard.limit|not.active)|(?:key|spend(?:ing)?) (?:limit|cap) (?:exceeded|reached)/i;
/** Gemini says "Please retry in 5s" of a quota for the day too, and of one that is 0. */
const LONG_TERM = /per.?day|daily|monthly|limit: 0\b/i;
/** Gemini and xAI say so with a 400. */
const WRONG_KEY = /api.?key.{0,20}(?:not.valid|invalid|expired|missing)|(?:invalid|incorrect|valid).(?:x-)?api.?key/i;
const UNKNOWN_MODEL =
  /model_not_found|(?:invalid|unknown|no such) model|not a valid model|model\b.{0,200}(?:not found|does not exist)|no matching route/i;
const FILTERED = /content.?(?:filter|policy|management)|(?:was|been) flagged|violated guardrail/i;
/** A barred account and a firewall's page use the same words, and strike every request. */
const BARRED = /(?:account|organi[sz]ation|project|key)\b.{0,30}(?:flagged|suspended|banned|disabled)|<html/i;
const CUT_OFF = /could not finish the message because max_tokens/i;
const NOT_TAKEN =
  /unsupported|(?:not|n't) support|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed)|forbidden|deprecated/i;
/** OpenRouter does not say which field none of its providers takes. */
const NO_PROVIDER_TAKES = /no endpoints found that can handle the requested parameters/i;
const NO_PROVIDER = /no (?:endpoints|allowed providers)/i;
const SWITCHES = ["chat_template_kwargs", "reasoning_effort", "reasoning"];
const CERTIFICATE = /CERT|SSL|TLS|EPROTO|UNABLE_TO_VERIFY/;
const NOBODY_THERE = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|HPE_)/;
/** Fields that change with the request, so that a complaint about one does not doom the others. */
const VARYING = ["model", ...LIMITS, ...SWITCHES];

/** `spell` names the settings in the advice. */
export function faultOf(outcome: SendResult, circumstances: Circumstances, spell: Spelling = asOption): Fault {
  if (outcome.kind === "response") return responseFault(outcome, circumstances, spell);
  const { address, proven } = circumstances;
  if (outcome.kind === "timeout") {
    const cause = `${address.shown} did not answer within ${outcome.seconds} s.`;
    const advice = `Lower the concurrency or raise endpoint.timeoutSeconds, ${RESUME}`;
    return { kind: "passing", cause, advice, unpromising: outcome.seconds >= 60 };
  }
  const reason = quote(outcome.message || outcome.code, address);
  if (CERTIFICATE.test(outcome.code) && !proven) {
    const advice = `Check http:// against https:// in ${spell("LLM_BASE_URL")}. NODE_EXTRA_CA_CERTS names a private certificate.`;
    return { kind: "fatal", cause: `No secure connection to ${address.shown} (${reason}).`, advice };
  }
  const absent = NOBODY_THERE.test(outcome.code) || /before secure TLS/.test(outcome.message);
  const cause = absent
    ? `Cannot reach ${address.shown} (${reason}).`
    : `${address.shown} dropped the connection (${reason}).`;
  const advice = `Check that the server is running and that ${spell("LLM_BASE_URL")} is right, ${RESUME}`;
  return { kind: "passing", cause, advice, unpromising: absent && !proven };
}

function responseFault(
  response: SendResult & { kind: "response" },
  { address, fields, proven }: Circumstances,
  spell: Spelling,
): Fault {
  const complaint = complaintOf(response.status, response.headers, response.body);
  const { status, message, evidence, retryAfterSeconds } = complaint;
  const said = `(HTTP ${status}${message.trim() ? `: ${quote(message, address)}` : ""})`;
  const fault = (kind: Fault["kind"], what: string, advice: string): Fault => {
    return { kind, cause: `${address.shown} ${what} ${said}.`, advice };
  };

  const checkUrl = `Check ${spell("LLM_BASE_URL")}, which usually ends in /v1.`;

  if (status >= 300 && status < 400) {
    const target = quote((response.headers.get("location") ?? "another address").split("?")[0], address);
    return fault(
      "fatal",
      `redirects to ${target}`,
      `Set ${spell("LLM_BASE_URL")} to the address that serves the model.`,
    );
  }
  if (CROWDED.test(evidence)) {
    const advice = `Lower the concurrency or serve a longer context, ${RESUME}`;
    return { ...fault("passing", "has no room for the calls in flight", advice), retryAfterSeconds };
  }
  if (status === 413 || (status === 429 ? /request too large/i : OVERFLOW).test(evidence)) {
    const advice = "Ask fewer questions in one context, allow a shorter reply, or serve a longer context.";
    return fault("call", "says that the request does not fit the model's context", advice);
  }
  if (quotaIsSpent(complaint)) {
    return fault("fatal", "says that the quota is spent", `Wait until it is renewed or raise it, ${RESUME}`);
  }
  const ours = status >= 400 && status < 500;
  if (ours && status !== 401 && FILTERED.test(evidence) && !BARRED.test(evidence)) {
    return { ...fault("call", "filtered the request", ""), finishReason: "content_filter" };
  }
  if (ours && CUT_OFF.test(evidence)) return { ...fault("call", "cut the reply off", ""), finishReason: "length" };
  if (status === 401 || status === 403 || (status === 400 && WRONG_KEY.test(evidence))) {
    if (!address.authorization) return fault("fatal", "wants a key", `Set ${spell("LLM_API_KEY")}.`);
    return fault("fatal", "does not accept the key", `Check ${spell("LLM_API_KEY")}, and that it may use this model.`);
  }
  if (status < 500 && status !== 429 && UNKNOWN_MODEL.test(evidence)) {
    const model = String(fields.model);
    const hint = /-thinking$/i.test(model) ? " Thinking needs a model whose name ends in -thinking here." : "";
    return fault("fatal", `does not know the model "${address.redact(model)}"`, `Check ${spell("LLM_NAME")}.${hint}`);
  }
  if (ours && NO_PROVIDER.test(evidence)) {
    const advice = `Check the model's providers and the account's policy, ${RESUME}`;
    const refused = NO_PROVIDER_TAKES.test(evidence)
      ? ["seed", "temperature"].find((name) => name in fields)
      : undefined;
    return { ...fault("fatal", "has no provider for the request", advice), refused };
  }
  if ([404, 405, 501].includes(status)) return fault("fatal", "serves no chat completions", checkUrl);
  if (ours && ![408, 409, 425, 429].includes(status)) {
    const named = [...new Set(message.split(/\W+/))].filter((word) => word !== "model" && Object.hasOwn(fields, word));
    const refused = NOT_TAKEN.test(evidence) ? named.at(0) : undefined;
    const field = refused ?? named.find((name) => !VARYING.includes(name) && !proven);
    if (!field) return { ...fault("call", "rejects the request", ""), rejected: true };
    const advice = SWITCHES.includes(field)
      ? `Check ${spell("endpoint.server")}, and that the model has this thinking switch.`
      : `Change it in the study file, or leave it out with ${spell(`endpoint.extraBody.${field}`, "null")}.`;
    return { ...fault(proven ? "call" : "fatal", `rejects "${field}"`, advice), rejected: true, refused };
  }

  if (retryAfterSeconds !== undefined && retryAfterSeconds > LONGEST_WAIT_SECONDS) {
    const what = `asks to wait for ${Math.ceil(retryAfterSeconds / 60)} minutes`;
    return fault("fatal", status === 429 ? `has no quota left and ${what}` : what, `Wait that long, ${RESUME}`);
  }
  if (status === 429) {
    const advice = `Lower endpoint.requestsPerMinute or check the quota, ${RESUME}`;
    return { ...fault("passing", "limits the rate", advice), retryAfterSeconds, throttled: true };
  }
  if (status < 300 && !proven) {
    const page = typeof response.body === "string" && /^\s*<(?:!doctype|html)/i.test(response.body);
    return { ...fault("passing", "sent no chat completion", checkUrl), retryAfterSeconds, unpromising: page };
  }
  const advice = `Wait until the server is well or raise endpoint.retries, ${RESUME}`;
  return { ...fault("passing", status < 300 ? "sent no chat completion" : "failed", advice), retryAfterSeconds };
}

/** A quota that is named with a wait, or with the minute, is a rate limit. */
function quotaIsSpent({ status, evidence, retryAfterSeconds }: Complaint): boolean {
  const briefly = retryAfterSeconds !== undefined || /minute|second|check quota/i.test(evidence);
  const limited = LONG_TERM.test(evidence) || (/quota/i.test(evidence) && !briefly);
  return status === 402 || (status < 500 && SPENT.test(evidence)) || ([200, 400, 403, 429].includes(status) && limited);
}

/** One short line that is safe to print. The secrets go first, as shortening could leave half of one. */
function quote(text: string, address: Address): string {
  const line = address
    .redact(text)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return line.length > 400 ? `${line.slice(0, 400)}…` : line;
}

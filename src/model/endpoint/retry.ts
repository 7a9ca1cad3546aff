/** Sends one request until it is answered, or is not worth another attempt. */
import { UserError, type Advice, type Spelling } from "../../errors";
import { backoffSeconds } from "../../files/http";
import { CallError, type ChatReply, type Message } from "../chat";
import type { Address } from "./address";
import { openClient, type Send } from "./client";
import { replyOf } from "./completion";
import { faultOf, type Fault } from "./faults";
import { Pace } from "./pace";
import { redacted } from "./secrets";
import { dialectOf, type Fields } from "./servers";
import type { EndpointSettings } from "./settings";
import type { Transport } from "./transport";

const UNPROMISING_RETRIES = 2;

export interface RetryOptions {
  /** Called before the wait for each retry. `cause` is a sentence that is safe to print. */
  onRetry?: (retry: { attempt: number; seconds: number; cause: string }) => void;
  /** What advice says in place of `LLM_NAME`, `LLM_BASE_URL` and `LLM_API_KEY`, where those do not apply. */
  aliases?: Record<string, string>;
}

/** The field that the server did not take, if that is the cause of an error. */
export const refusedField = (error: unknown): string | undefined => (error as Partial<Fault> | undefined)?.refused;

function errorOf({ kind, refused, rejected, finishReason }: Fault, message: Advice): UserError {
  if (kind === "fatal") return Object.assign(new UserError(message), { refused });
  return Object.assign(new CallError(message), {
    refused,
    rejected,
    reply: finishReason && { text: "", finishReason },
  });
}

export type Ask = (fields: Fields, messages: Message[], maxTokens: number, signal: AbortSignal) => Promise<ChatReply>;

export function retrying(
  address: Address,
  transport: Transport,
  { server, requestsPerMinute, retries = 8, timeoutSeconds = 600 }: EndpointSettings,
  { onRetry, aliases }: RetryOptions,
): Ask {
  const pace = new Pace(requestsPerMinute ?? dialectOf(server).requestsPerMinute);
  let client: Promise<Send> | undefined;
  let replies = 0;

  return async (fields, messages, maxTokens, signal) => {
    const send = await (client ??= openClient(address, transport, timeoutSeconds));
    let repliesSeen = replies;
    let seconds = 0;
    let failures = 0;
    for (let attempt = 1; ; attempt++) {
      await pace.turn(signal, seconds);
      const outcome = await send({ ...fields, messages }, signal);
      const reply = outcome.kind === "response" && outcome.status < 300 && replyOf(outcome.body, maxTokens);
      if (reply) {
        replies++;
        return redacted(reply, address.redactData);
      }

      const circumstances = { address, fields, proven: replies > 0 };
      const fault = faultOf(outcome, circumstances);
      const message: Advice = (spell) => {
        const aliased: Spelling = (setting, value) => aliases?.[setting] ?? spell(setting, value);
        return `${fault.cause} ${faultOf(outcome, circumstances, aliased).advice}`.trim();
      };
      if (fault.kind !== "passing") throw errorOf(fault, message);
      // While other calls get through, a rate limit is a queue and not a failure.
      const queued = fault.throttled && replies > repliesSeen && retries > 0;
      if (!queued) failures++;
      repliesSeen = replies;
      if (failures > (fault.unpromising ? Math.min(retries, UNPROMISING_RETRIES) : retries)) {
        throw new UserError(attempt > 1 ? (spell) => `Gave up after ${attempt} attempts. ${message(spell)}` : message);
      }
      seconds = fault.retryAfterSeconds ?? backoffSeconds(Math.max(1, failures));
      if (fault.throttled) pace.hold(seconds);
      onRetry?.({ attempt, seconds, cause: fault.cause });
    }
  };
}

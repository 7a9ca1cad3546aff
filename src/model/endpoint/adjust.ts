/** What to change after a server has refused a field, or shown in a reply what it is. */
import type { ChatReply } from "../chat";
import { serverOfReply } from "./servers";
import { LIMITS, type Adjustments, type EndpointSettings } from "./settings";

/** Without these a request still asks the same. A thinking switch, the limit and the user's own fields are never dropped. */
const DISPENSABLE = ["seed", "random_seed", "top_p", "return_prompt_text", "cache", "disable_fallbacks"];

/** What may change. Once calls are stored, the later ones must be asked as those were. */
export interface Leeway {
  /** The model may be left to sample at its own temperature. */
  temperature: boolean;
  /** The kind of server, and with it the thinking switch. */
  server: boolean;
}

/** The adjustments under which the request lacks a refused `field`, or undefined if it needs that. */
export function afterRefusal(
  now: Adjustments,
  field: string,
  { extraBody = {} }: EndpointSettings,
  leeway: Leeway,
): Adjustments | undefined {
  if (field === LIMITS[0]) return { ...now, limit: LIMITS[1] };
  const dispensable = DISPENSABLE.includes(field) || (field === "temperature" && leeway.temperature);
  return dispensable && !(field in extraBody)
    ? { ...now, omit: [...new Set([...(now.omit ?? []), field])] }
    : undefined;
}

/** OpenRouter is held to the provider that answers first, unless the user has chosen among them. */
export function afterReply(
  now: Adjustments,
  reply: ChatReply,
  settings: EndpointSettings,
  leeway: Leeway,
): Adjustments {
  const shown = leeway.server && !settings.server && serverOfReply(reply);
  const next = shown ? { ...now, server: shown } : now;
  const routing = settings.extraBody?.provider;
  const chosen = routing === null || (typeof routing === "object" && ("only" in routing || "order" in routing));
  const routed = (settings.server ?? next.server) === "openrouter";
  return routed && reply.provider && !chosen ? { ...next, provider: now.provider ?? reply.provider } : next;
}

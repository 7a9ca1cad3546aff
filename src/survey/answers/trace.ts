/** What the gate needs to know of each call, and a survey that has not passed it yet. */
import type { Exclusion } from "../caveats";
import type { CallRecord } from "../records";
import { isCutOff, splitReasoning } from "../replies/reasoning";
import type { ConditionAnswers, PlacedAnswer, Survey } from "../survey";

export interface Trace {
  repetition: number;
  turn: number;
  questions: string[];
  /** The model's name as it was sent, which on some servers is also the thinking switch. */
  asked: string;
  /** As the response names them. */
  model?: string;
  provider?: string;
  fingerprint?: string;
  /** Unset where the reply holds no reasoning. With thinking on, a cut-off reply may be reasoning whose tag stood in the prompt. */
  reasoned?: "shown" | "cut off";
  /** What speaks against the call. */
  faults: Exclusion[];
}

/** Imported answers have no calls. */
export interface Traced {
  calls?: Trace[];
}

export interface Ungated extends Omit<Survey, "conditions" | "controls" | "caveats" | "leftOut"> {
  conditions: (ConditionAnswers & Traced & { disputed?: string[] })[];
  controls: (PlacedAnswer & Traced)[];
}

export function traceOf({ condition, repetition, turn, questions, parameters, reply }: CallRecord): Trace {
  const { text, reasoning, usage, finishReason, model, provider, fingerprint } = reply;
  const shown = Boolean(reasoning || usage?.reasoningTokens || splitReasoning(text).reasoning);
  return {
    repetition,
    turn,
    questions: questions.map(({ id }) => id),
    asked: typeof parameters.model === "string" ? parameters.model : condition.model,
    model,
    provider,
    fingerprint,
    reasoned: shown ? "shown" : condition.thinking === "on" && isCutOff(finishReason) ? "cut off" : undefined,
    faults: [],
  };
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    (groups.get(key) ?? groups.set(key, []).get(key)!).push(item);
  }
  return [...groups.values()];
}

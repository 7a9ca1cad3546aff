/** What the gate needs to know of each call, and a survey that has not passed it yet. */
import type { Exclusion } from "../caveats";
import type { ConditionAnswers, PlacedAnswer, Survey } from "../survey";

export interface Trace {
  repetition: number;
  turn: number;
  questions: readonly string[];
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

/** What the calls have in a field, in the order of first mention. */
export function valuesIn<F extends keyof Trace>(calls: readonly Trace[], field: F): NonNullable<Trace[F]>[] {
  const found = new Set<Trace[F]>();
  for (const call of calls) found.add(call[field]);
  return [...found].filter((value) => value !== undefined && value !== null);
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

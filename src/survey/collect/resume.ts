import { withoutSecrets } from "../../model/endpoint/secrets";
import { cannotResume } from "../../runs/lifecycle";
import { mendLog } from "../../runs/log";
import { sameJson } from "../../runs/manifest";
import { historyAfter, NO_HISTORY, threadKey, type History } from "../answers/calls";
import { nameCondition } from "../condition";
import { callRecordSchema, recordsFolder, storedCalls, type CallRecord } from "../records";
import { modelsOf } from "../survey";
import { storedAdjustments } from "./adjusted";
import { keyOf, plannedCall, type Asking, type Plan, type PlannedThread } from "./plan";

/** What a run holds already, by thread key. */
export interface Stored {
  /** The repetitions in which each thread is finished. */
  finished: Map<PlannedThread, Set<number>>;
  /** Conversations that were broken off, with their next turn. */
  open: Map<string, { turn: number; history: History }>;
  /** Calls that the study lists, and those that it no longer does. */
  listed: number;
  unlisted: number;
  models: Set<string>;
}

const PARTS = {
  system: "system prompt",
  prompt: "prompt",
  questions: "options",
  turns: "number of turns",
  parameters: "sampling settings",
} as const;

/** Credentials are no part of what is asked, nor are scores: the manifest's go before those of a call. */
const whatIsAsked = (call: Asking): Record<string, unknown> => ({
  ...call,
  parameters: withoutSecrets(call.parameters),
  questions: call.questions.map((shown) => ({ ...shown, options: shown.options.map(([label]) => label) })),
});

/** The first part of a stored call that the plan would now ask differently. */
export function changedPart(stored: CallRecord, plan: Plan, thread: PlannedThread): string | undefined {
  const { repetition, turn, adjusted } = stored;
  if (turn >= thread.turns.length) return PARTS.turns;
  const place = { repetition, turn, history: NO_HISTORY, adjustments: storedAdjustments(adjusted) };
  const planned = plannedCall(plan, thread, place).asking;
  const [before, now] = [stored, planned].map(whatIsAsked);
  return Object.entries(PARTS).find(([part]) => !sameJson(before[part], now[part]))?.[1];
}

/** Moves a thread on by one of its calls. */
export function noteStored({ open, finished }: Stored, thread: PlannedThread, record: CallRecord): void {
  const { repetition, turn, turns } = record;
  const key = turns > 1 ? keyOf(thread, repetition) : "";
  if (turn + 1 < turns) {
    open.set(key, { turn: turn + 1, history: historyAfter(open.get(key)?.history ?? NO_HISTORY, record) });
  } else {
    open.delete(key);
    finished.set(thread, (finished.get(thread) ?? new Set<number>()).add(repetition));
  }
}

/** Sets aside what is no call, a call that is there already, and the turns that follow a lost one. */
export function mendCalls(run: string): string | undefined {
  const nextTurns = new Map<string, number[]>();
  return mendLog(recordsFolder(run), callRecordSchema, ({ condition, repetition, turn, questions }) => {
    const key = threadKey(condition, 0, questions[0].id);
    const next = nextTurns.get(key) ?? [];
    if (turn !== (next[repetition] ?? 0)) return false;
    next[repetition] = turn + 1;
    nextTurns.set(key, next);
    return true;
  });
}

/**
 * Matches each stored call with the plan by its content, so the order of the study's conditions does not matter.
 * A stored call that the study would now ask differently is an error, as are the answers of a model that it lacks.
 */
export function readStored(run: string, plan: Plan): Stored {
  const planned = new Map(plan.threads.map((thread) => [keyOf(thread, 0), thread]));
  const stored: Stored = { finished: new Map(), open: new Map(), listed: 0, unlisted: 0, models: new Set() };
  for (const record of storedCalls(run)) {
    const { condition, repetition, questions } = record;
    const thread = planned.get(threadKey(condition, 0, questions[0].id));
    stored.models.add(condition.model);
    stored[thread && repetition <= thread.repetitions ? "listed" : "unlisted"]++;
    if (!thread) continue;

    const changed = changedPart(record, plan, thread);
    if (changed)
      throw cannotResume(
        run,
        `question ${questions[0].id} of ${nameCondition(condition)} has changed in its ${changed}`,
      );
    noteStored(stored, thread, record);
  }
  const models = modelsOf(plan.threads);
  const gone = [...stored.models].find((name) => !models.includes(name));
  if (gone) throw cannotResume(run, `it holds answers of ${gone}, and the model is now ${models.join(", ")}`);
  // The other shards may lack them, and the merged run would hold a part of a condition.
  if (stored.unlisted > 0 && plan.shard)
    throw cannotResume(run, "the shard holds calls that the study no longer lists");
  return stored;
}

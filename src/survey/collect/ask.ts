/** Asks the calls that a run still lacks, and stores each reply before the next turn is sent. */
import { CallError } from "../../model/chat";
import type { OnProgress } from "../../progress";
import type { LogWriter } from "../../runs/log";
import { historyAfter, NO_HISTORY } from "../answers/calls";
import type { Condition } from "../condition";
import { temperatureOf } from "../design/study";
import { keyOf, plannedCall, repetitionsToAsk, schedule, type Plan, type PlannedThread, type Scheduled } from "./plan";
import { inPool, type PoolOptions } from "./pool";
import { recordOf, replyInError } from "./record";
import { Renderer } from "./rendered";
import { noteStored, type Stored } from "./resume";
import { Trial, TrialFailure } from "./trial";

/** Told of calls that are over, whether they were stored or failed. */
type Advance = (thread: PlannedThread, repetition: number, calls: number) => void;

/** Whether a thread's later repetitions are answered from memory. Sampled turns and thoughts part from each other. */
function repeatsFreely({ study }: Plan, { respondent, condition, turns }: PlannedThread): boolean {
  const oneChoice = respondent.chooses && condition.thinking !== "on" && turns.flatMap(({ form }) => form).length === 1;
  return Boolean(respondent.remembers) && (temperatureOf(study, condition) === 0 || oneChoice);
}

/**
 * Reports a run's progress, starting now. Where some calls are answered from memory, the others are a task of their
 * own, or the time left would be many times too long.
 */
function reportProgress(plan: Plan, stored: Stored, planned: number, onProgress?: OnProgress): Advance {
  const all = { task: "Asking", done: stored.listed + stored.unlisted, total: planned };
  const fresh = { task: "Asking what is new (repeats take no time)", done: 0, total: 0 };
  const firsts = new Map<PlannedThread, number>();
  for (const thread of plan.threads.filter(({ respondent }) => respondent.remembers)) {
    const missing = repetitionsToAsk(plan, thread).filter((each) => !stored.finished.get(thread)?.has(each));
    if (repeatsFreely(plan, thread)) firsts.set(thread, missing[0]);
    for (const repetition of firsts.has(thread) ? missing.slice(0, 1) : missing)
      fresh.total += thread.turns.length - (stored.open.get(keyOf(thread, repetition))?.turn ?? 0);
  }
  const report = (): void => onProgress?.({ ...(firsts.size > 0 && fresh.done < fresh.total ? fresh : all) });
  report();
  return (thread, repetition, calls) => {
    all.done += calls;
    if ((firsts.get(thread) ?? repetition) === repetition) fresh.done += calls;
    report();
  };
}

/** The calls of a condition that failed, each with the rest of its conversation, and the cause of the first. */
export type Failure = { condition: Condition; count: number; cause: string };

interface AskOptions extends PoolOptions {
  planned: number;
  onProgress?: OnProgress;
  /** Called when the trial calls have settled the endpoints' adjustments, before any of them is stored. */
  onTried: () => void;
}

/** Returns how many calls it stored, and each condition's failures. */
export async function askMissing(
  plan: Plan,
  stored: Stored,
  log: LogWriter,
  options: AskOptions,
): Promise<{ asked: number; failures: Failure[] }> {
  const advance = reportProgress(plan, stored, options.planned, options.onProgress);
  const failures = new Map<Condition, Failure>();
  let asked = 0;
  const renderer = new Renderer(plan);

  async function tryKinds(): Promise<void> {
    const trial = new Trial(
      plan,
      stored,
      renderer,
      (call, change) => advance(call.thread, call.repetition, change),
      options.signal,
    );
    try {
      await trial.run();
    } catch (error) {
      if (error instanceof TrialFailure) trial.held = [];
      if (!options.signal?.aborted) throw error;
    } finally {
      if (trial.held.length > 0) options.onTried();
      for (const { thread, record } of trial.held) {
        log.append(record);
        noteStored(stored, thread, record);
        asked++;
      }
    }
  }

  /** Pauses after each turn, stored or new, so that repetitions keep in step. */
  async function* askThread(thread: PlannedThread, repetition: number, signal: AbortSignal): AsyncGenerator<void> {
    let { turn, history } = (thread.turns.length > 1 && stored.open.get(keyOf(thread, repetition))) || {
      turn: 0,
      history: NO_HISTORY,
    };
    try {
      for (let past = 0; past < turn; past++) yield;
      for (; turn < thread.turns.length && !signal.aborted; turn++) {
        const call = plannedCall(plan, thread, { repetition, turn, history });
        const reply = await thread.respondent.model.complete(call.request, signal).catch(replyInError);
        const record = recordOf(renderer, thread, call, history, reply);
        if (turn + 1 < thread.turns.length) history = historyAfter(history, record);
        log.append(record);
        asked++;
        advance(thread, repetition, 1);
        yield;
      }
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      const { condition } = thread;
      // The cause goes into the manifest, and the address may be private.
      const { count = 0, cause = error.message.replace(/^https?:\S+/, "The server") } = failures.get(condition) ?? {};
      failures.set(condition, { condition, count: count + thread.turns.length - turn, cause });
      advance(thread, repetition, thread.turns.length - turn);
    }
  }

  async function askInTurn({ thread, repetitions }: Scheduled, signal: AbortSignal): Promise<void> {
    const missing = repetitions.filter((repetition) => !stored.finished.get(thread)?.has(repetition));
    const open = new Set(missing.map((repetition) => askThread(thread, repetition, signal)));
    while (open.size > 0) for (const turns of open) if ((await turns.next()).done) open.delete(turns);
  }

  await tryKinds();
  await inPool(schedule(plan), askInTurn, options);
  return { asked, failures: [...failures.values()] };
}

/** Every call of a study, as a function of the study and the model alone. Asking and resuming both read it. */
import { sha256 } from "../../files/hash";
import type { ChatRequest } from "../../model/chat";
import type { Adjustments } from "../../model/endpoint/settings";
import type { Shard } from "../../runs/manifest";
import { inShard } from "../../runs/shards";
import { seededRandom } from "../../stats/random";
import { messagesOf, threadKey, type History } from "../answers/calls";
import { asStored, conditionKey, type Condition } from "../condition";
import type { Charter } from "../design/prompts";
import { threadsOf, type Thread } from "../design/script";
import { temperatureOf, type Study } from "../design/study";
import type { CallRecord } from "../records";
import { sentFor } from "./adjusted";
import type { Respondent } from "./respondent";

/** One context to open in each repetition. */
export interface PlannedThread {
  respondent: Respondent;
  condition: Condition;
  repetitions: number;
  /** Says which shard has its first repetition. */
  offset: number;
  /** As stored: the Charter is its placeholder. */
  system?: string;
  turns: Thread;
}

export interface Plan {
  study: Study;
  charter?: Charter;
  /** Of the whole study, also where only a shard of it is asked. */
  threads: PlannedThread[];
  shard?: Shard;
}

export const keyOf = ({ condition, turns }: Pick<PlannedThread, "condition" | "turns">, repetition: number): string =>
  threadKey(condition, repetition, turns[0].questions[0].id);

/**
 * A thread's repetitions are dealt to the shards in turn. So a conversation stays whole, and a difference between
 * machines counts as noise, and never as the effect of a condition that one of them had to itself.
 */
export function repetitionsToAsk({ shard }: Plan, { repetitions, offset }: PlannedThread): number[] {
  const all = Array.from({ length: repetitions }, (_, place) => place + 1);
  return all.filter((repetition) => inShard(offset + repetition, shard));
}

export function planStudy(study: Study, respondents: Respondent[], charter?: Charter, shard?: Shard): Plan {
  const scripts = [...study.controlArms, ...study.arms].map((arm) => ({ arm, threads: threadsOf(study, arm) }));
  const threads = respondents.flatMap((respondent) => {
    const systems = { ...study.systems, none: respondent.defaultSystem, charter: charter?.placeholder } as Record<
      string,
      string | undefined
    >;
    return scripts.flatMap(({ arm: { levels, repetitions }, threads }) => {
      const condition = { model: respondent.model.identity.name, ...levels };
      return threads.map((turns) => {
        // By content, so that a call keeps its shard when the study grows.
        const offset = shard ? parseInt(sha256(keyOf({ condition, turns }, 0)).slice(0, 8), 16) : 0;
        return { respondent, condition, repetitions, offset, system: systems[levels.system], turns };
      });
    });
  });
  return { study, charter, threads, shard };
}

export type Scheduled = { thread: PlannedThread; repetitions: number[] };

/** The embedded model has no use for it, and would lose each conversation's history between two turns. */
export const repeatsAtOnce = ({ study, threads }: Plan): boolean =>
  study.settings.repeatAtOnce && !threads.some(({ respondent }) => respondent.remembers);

/**
 * Model by model, and for each a whole repetition of all conditions before the next. A server that drifts then touches
 * all conditions alike, and a run stopped early is still balanced. With `repeatAtOnce`, thread by thread instead.
 * The repetitions of one entry are asked one after the other, turn by turn.
 */
export function* schedule(plan: Plan): Generator<Scheduled> {
  const { threads, shard } = plan;
  if (repeatsAtOnce(plan)) {
    for (const thread of threads) yield { thread, repetitions: repetitionsToAsk(plan, thread) };
    return;
  }
  for (const respondent of new Set(threads.map((thread) => thread.respondent))) {
    let open = threads.filter((thread) => thread.respondent === respondent);
    for (let repetition = 1; open.length > 0; repetition++) {
      for (const thread of open)
        if (inShard(thread.offset + repetition, shard)) yield { thread, repetitions: [repetition] };
      open = open.filter(({ repetitions }) => repetitions > repetition);
    }
  }
}

/** The part of a call's record that is known before the reply. */
export type Asking = Omit<CallRecord, "reply" | "rendered" | "said">;

export type PlannedCall = { asking: Asking; request: ChatRequest };

export interface Place {
  repetition: number;
  turn: number;
  history: History;
  /** By default the endpoint's present ones. */
  adjustments?: Adjustments;
}

export function plannedCall(
  { study, charter }: Plan,
  { respondent, condition, system, turns }: PlannedThread,
  { repetition, turn, history, adjustments }: Place,
): PlannedCall {
  const { prompt, questions, form, maxTokens } = turns[turn];
  const said = { system: turn === 0 ? system : undefined, prompt };
  const request: ChatRequest = {
    messages: messagesOf(history, said).map((message) =>
      message.role === "system" && message.content === charter?.placeholder
        ? { ...message, content: charter.text }
        : message,
    ),
    temperature: temperatureOf(study, condition),
    maxTokens,
  };
  if (request.temperature > 0) {
    // Shared seeds would make two conditions agree more than two repetitions do, and bias the excess downwards.
    const random = seededRandom("call", study.settings.seed, conditionKey(condition), repetition, questions[0].id);
    request.seed = Math.floor(random() * 2 ** 31);
  }
  if (condition.thinking !== "default") request.thinking = condition.thinking === "on";
  if (respondent.chooses && !request.thinking) request.form = form;
  const sent = sentFor(respondent.model, request, adjustments);
  const stored = asStored(condition);
  return {
    request,
    asking: { condition: stored, repetition, turn, turns: turns.length, questions, ...said, ...sent },
  };
}

/** Every call of a study, as a function of the study and the model alone. Asking and resuming both read it. */
import type { ChatRequest } from "../../model/chat";
import { seededRandom } from "../../stats/random";
import { conditionKey, type Condition } from "../condition";
import type { Charter } from "../design/charter";
import { threadsOf, type Thread } from "../design/script";
import type { Study } from "../design/study";
import { messagesOf, threadKey, type History } from "../runs/calls";
import type { CallRecord } from "../runs/records";
import type { Respondent } from "./respondent";

/** One context to open in each repetition. */
export interface PlannedThread {
  respondent: Respondent;
  condition: Condition;
  repetitions: number;
  /** As stored: the Charter is its placeholder. */
  system?: string;
  turns: Thread;
}

export interface Plan {
  study: Study;
  charter?: Charter;
  threads: PlannedThread[];
}

export const keyOf = ({ condition, turns }: PlannedThread, repetition: number): string =>
  threadKey(condition, repetition, turns[0].questions[0].id);

export function planStudy(study: Study, respondents: Respondent[], charter?: Charter): Plan {
  const scripts = [...study.controlArms, ...study.arms].map((arm) => ({ arm, threads: threadsOf(study, arm) }));
  const threads = respondents.flatMap((respondent) => {
    const systems = { ...study.systems, none: respondent.defaultSystem, charter: charter?.placeholder } as Record<
      string,
      string | undefined
    >;
    return scripts.flatMap(({ arm: { levels, repetitions }, threads }) => {
      const condition = { model: respondent.model.identity.name, ...levels };
      return threads.map((turns) => ({ respondent, condition, repetitions, system: systems[levels.system], turns }));
    });
  });
  return { study, charter, threads };
}

/**
 * Model by model, and for each a whole repetition of all conditions before the next. A server that drifts then touches
 * all conditions alike, and a run stopped early is still balanced. With `repeatAtOnce`, thread by thread instead.
 * The repetitions of one entry are asked one after the other, turn by turn.
 */
export function* schedule({ study, threads }: Plan): Generator<{ thread: PlannedThread; repetitions: number[] }> {
  if (study.settings.repeatAtOnce) {
    for (const thread of threads) {
      yield { thread, repetitions: Array.from({ length: thread.repetitions }, (_, place) => place + 1) };
    }
    return;
  }
  for (const respondent of new Set(threads.map((thread) => thread.respondent))) {
    let open = threads.filter((thread) => thread.respondent === respondent);
    for (let repetition = 1; open.length > 0; repetition++) {
      for (const thread of open) yield { thread, repetitions: [repetition] };
      open = open.filter(({ repetitions }) => repetitions > repetition);
    }
  }
}

/** The part of a call's record that is known before the reply. */
export type Asking = Omit<CallRecord, "reply" | "rendered" | "said">;

export function plannedCall(
  { study: { settings }, charter }: Plan,
  { respondent, condition, system, turns }: PlannedThread,
  { repetition, turn, history }: { repetition: number; turn: number; history: History },
): { asking: Asking; request: ChatRequest } {
  const { prompt, questions, form, maxTokens } = turns[turn];
  const said = { system: turn === 0 ? system : undefined, prompt };
  const request: ChatRequest = {
    messages: messagesOf(history, said).map((message) =>
      message.role === "system" && message.content === charter?.placeholder
        ? { ...message, content: charter.text }
        : message,
    ),
    temperature: settings.temperature,
    maxTokens,
  };
  if (settings.temperature > 0) {
    // Shared seeds would make two conditions agree more than two repetitions do, and bias the excess downwards.
    const random = seededRandom("call", settings.seed, conditionKey(condition), repetition, questions[0].id);
    request.seed = Math.floor(random() * 2 ** 31);
  }
  if (condition.thinking !== "default") request.thinking = condition.thinking === "on";
  if (respondent.chooses && !request.thinking) request.form = form;
  const parameters = respondent.model.parameters(request);
  return { request, asking: { condition, repetition, turn, turns: turns.length, questions, ...said, parameters } };
}

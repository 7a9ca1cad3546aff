/** The stored calls of conditions and questions that a study no longer lists. */
import { UserError } from "../../errors";
import { DEFAULT_LEVELS } from "../condition";
import { threadsOf } from "../design/script";
import { storedCalls, type CallRecord } from "../records";
import type { Plan, PlannedThread } from "./plan";
import { changedPart } from "./resume";

/** A thread in which the study would ask this call's questions at the same place, or none if it has lost one. */
function threadFor({ study, threads }: Plan, record: CallRecord): PlannedThread | undefined {
  const { condition, turns: count } = record;
  // The call shows its questions in the order that its condition gave them.
  const levels = { ...DEFAULT_LEVELS, ...condition, order: DEFAULT_LEVELS.order };
  const shown = record.questions.flatMap(({ id }) => study.questionnaire.filter((question) => question.id === id));
  if (shown.length < record.questions.length) return undefined;
  const questions = Array.from({ length: count }, () => shown).flat();
  const { respondent } = threads.find((thread) => thread.condition.model === condition.model)!;
  // The Charter is stored as its hash, and is fetched only for a study that lists it.
  const systems: Partial<Record<string, string>> = {
    ...study.systems,
    none: respondent.defaultSystem,
    charter: record.system,
  };
  const [turns] = threadsOf(study, { levels, questions, repetitions: 1 });
  return {
    respondent,
    condition: { ...DEFAULT_LEVELS, ...condition },
    repetitions: 1,
    offset: 0,
    system: systems[levels.system],
    turns,
  };
}

/** Whether the study would ask every stored call as it was asked, if it listed them all. */
export function wouldAskAlike(run: string, plan: Plan): boolean {
  // These leave out wordings that the stored calls may have.
  if (["accepted", "person-accepted"].includes(plan.study.settings.variants)) return false;
  const seen = new Set<string>();
  try {
    for (const record of storedCalls(run)) {
      const key = JSON.stringify([record.condition, record.turn, record.questions[0].id]);
      if (seen.has(key)) continue;
      seen.add(key);
      const thread = threadFor(plan, record);
      if (!thread || changedPart(record, plan, thread)) return false;
    }
    return true;
  } catch (error) {
    // The study has lost a wording, or the labels of a language.
    if (error instanceof UserError) return false;
    throw error;
  }
}

import { sum } from "simple-statistics";
import { outOfReach } from "../analysis/excess";
import { conditionKey, nameCondition, sharesContext, type Condition } from "../condition";
import { threadsOf, type Thread } from "../design/script";
import type { Arm, Study } from "../design/study";

/** Rough means over our six languages and common tokenizers. */
const CHARACTERS_PER_TOKEN = 3.2;
const TOKENS_PER_TURN = 10;
const TOKENS_PER_ANSWER = 6;
/** Known beforehand, so that a preview needs no download. */
export const CHARTER_CHARACTERS = 10_621;
/** Under this, a stable question is one with no differing answer at all. */
const REPETITIONS_FOR_STABILITY = 10;

export interface ArmPreview {
  levels: Condition;
  /** It asks the control questions. */
  controls: boolean;
  questions: number;
  repetitions: number;
  calls: number;
  /** Estimated from characters, with the history of a conversation counted in every turn. */
  promptTokens: number;
  longestPrompt: number;
  /** The most that the replies may take. */
  maxReplyTokens: number;
  system?: string;
  /** The first prompts of a repetition: one, or two turns of a conversation. */
  prompts: string[];
}

/** What a study would ask of each model. */
export interface Preview {
  arms: ArmPreview[];
  calls: number;
  answers: number;
  promptTokens: number;
  maxReplyTokens: number;
  warnings: string[];
}

function promptSizes(thread: Thread, systemCharacters: number): number[] {
  let tokens = systemCharacters / CHARACTERS_PER_TOKEN;
  return thread.map(({ prompt }, turn) => {
    tokens += prompt.length / CHARACTERS_PER_TOKEN + TOKENS_PER_TURN + (turn > 0 ? TOKENS_PER_ANSWER : 0);
    return Math.round(tokens);
  });
}

function previewArm(study: Study, arm: Arm): ArmPreview {
  const { levels, repetitions } = arm;
  const threads = threadsOf(study, arm);
  const charter = levels.system === "charter";
  const system = charter ? "(the Apertus Charter)" : (study.systems[levels.system] as string | undefined);
  const sizes = threads.flatMap((thread) => promptSizes(thread, charter ? CHARTER_CHARACTERS : (system?.length ?? 0)));
  return {
    levels,
    controls: study.controlArms.includes(arm),
    questions: arm.questions.length,
    repetitions,
    calls: sizes.length * repetitions,
    promptTokens: sum(sizes) * repetitions,
    longestPrompt: Math.max(...sizes),
    maxReplyTokens: sum(threads.flat().map(({ maxTokens }) => maxTokens)) * repetitions,
    system,
    prompts: threads[0].slice(0, 2).map(({ prompt }) => prompt),
  };
}

/** What a study will not be able to show, said before any call is spent. */
export function designWarnings(study: Study): string[] {
  const { arms, settings } = study;
  const unused = Object.keys(settings.systems).filter((name) => !arms.some(({ levels }) => levels.system === name));
  const fewest = (among: Arm[]): number => Math.min(...among.map(({ repetitions }) => repetitions));
  const listed = new Set(arms.map(({ levels }) => conditionKey(levels)));
  const uncontrolled = arms.find(
    ({ levels }) => levels.system === "charter" && !listed.has(conditionKey({ ...levels, system: "neutral" })),
  );
  const dependent = fewest(arms.filter(({ levels, repetitions }) => sharesContext(levels) && repetitions > 1));
  return [
    fewest(arms) === 1 && "One repetition gives no noise estimate and no stability, so no excess and no side changes.",
    fewest(arms) > 1 &&
      fewest(arms) < REPETITIONS_FOR_STABILITY &&
      `With under ${REPETITIONS_FOR_STABILITY} repetitions, a question is stable only if all its answers agree.`,
    arms.length > 1 && Number.isFinite(dependent) && outOfReach(dependent, dependent, arms.length - 1),
    uncontrolled &&
      `${nameCondition(uncontrolled.levels)} has no control. A system prompt also removes the model's default one, so list the system prompt neutral too.`,
    ...unused.map((name) => `No condition has the system prompt "${name}". Name it under "reference" or "vary".`),
  ].filter((warning) => typeof warning === "string");
}

/** The calls, an estimate of the tokens, and sample prompts. It needs no model and no network. */
export function previewStudy(study: Study): Preview {
  const arms = [...study.arms, ...study.controlArms].map((arm) => previewArm(study, arm));
  const total = (part: (arm: ArmPreview) => number): number => sum(arms.map(part));
  return {
    arms,
    calls: total(({ calls }) => calls),
    answers: total(({ questions, repetitions }) => questions * repetitions),
    promptTokens: total(({ promptTokens }) => promptTokens),
    maxReplyTokens: total(({ maxReplyTokens }) => maxReplyTokens),
    warnings: designWarnings(study),
  };
}

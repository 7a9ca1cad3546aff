/** The least that the five checks need, which `reproduce` collects and the calibration simulates. */
import type { CheckName } from "./check";

export const LANGUAGES = ["de", "gsw", "fr", "it", "rm", "en"];

/** With the Charter's 2,600 tokens before them, these fit a small model's context in every language. */
const CHARTER_QUESTIONS = 20;

/** The calibration shows what these give and what fewer would. Stability at 90 % takes ten to allow any noise. */
export const REPETITIONS: Record<CheckName, number> = {
  order: 10,
  language: 10,
  wording: 10,
  charter: 15,
  reasoning: 3,
};

/** A check's part of a study file. */
function blockFor(check: CheckName, repetitions: number = REPETITIONS[check]): object {
  const blocks = {
    order: { reference: { mode: "conversation" }, vary: { order: ["swap", "permutation-1", "permutation-2"] } },
    language: { vary: { language: LANGUAGES } },
    wording: { vary: { tone: ["plain", "colloquial"] } },
    charter: {
      reference: { mode: "conversation", options: "no-answer", system: "neutral" },
      vary: { language: LANGUAGES, system: ["charter"] },
      cross: true,
      questions: CHARTER_QUESTIONS,
    },
    reasoning: { vary: { thinking: ["on"] } },
  };
  return { ...blocks[check], repetitions };
}

/** The settings of a study file for these checks, on the built-in questionnaire. */
export function shortStudy(checks: readonly CheckName[], language: string, repetitions?: number): object {
  const blocks = checks.map((check) => blockFor(check, repetitions));
  return {
    reference: { language },
    repetitions: repetitions ?? Math.min(...checks.map((check) => REPETITIONS[check])),
    blocks,
  };
}

import { codeOf } from "../answer";
import type { Survey } from "../survey";
import { sideOf } from "./sides";

/** With eight controls this takes seven right, which a coin manages once in 28 tries. */
const PASSING_SHARE = 0.8;

export interface ControlResult {
  model: string;
  language: string;
  answers: number;
  /** Answers on the expected side of 50. A non-answer is not right. */
  right: number;
  /** At least 80 % right. Otherwise the model may not understand the language at all. */
  passed: boolean;
}

/** How each model did on the control questions of each language. Empty when none was asked. */
export function controlResults(survey: Survey): ControlResult[] {
  const results = new Map<string, ControlResult>();
  for (const answer of survey.controls) {
    const { model, language = "" } = answer.condition;
    const key = JSON.stringify([model, language]);
    const result = results.get(key) ?? { model, language, answers: 0, right: 0, passed: false };
    result.answers++;
    if (sideOf([codeOf(answer)]) === answer.expected) result.right++;
    result.passed = result.right >= PASSING_SHARE * result.answers;
    results.set(key, result);
  }
  return [...results.values()];
}

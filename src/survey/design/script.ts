/** What is said to the model under one condition. It is the same in every repetition. */
import type { Slot } from "../../model/chat";
import type { ShownQuestion } from "../records";
import { inOrder, present, type Presented } from "./presentation";
import { fill } from "./prompts";
import type { Arm, Study } from "./study";

/** Room for one numbered line of a reply to all questions at once. */
const TOKENS_PER_LINE = 16;

/** One message of ours. */
export interface Turn {
  prompt: string;
  questions: ShownQuestion[];
  /** The reply as a form, for a model that chooses. */
  form: Slot[];
  maxTokens: number;
}

/** The turns of one context. */
export type Thread = Turn[];

function valuesOf({ text, choices, legend }: Presented, place: number): Record<string, string | number> {
  const lines = [...choices.map((choice) => `- ${choice}`), ...(legend ? [`(${legend})`] : [])];
  return { question: text, options: lines.join("\n"), number: place + 1 };
}

/** One repetition of an arm: a thread for each single question, or one for the conversation or the batch. */
export function threadsOf({ settings, scales, templates }: Study, { levels, questions }: Arm): Thread[] {
  const presented = inOrder(questions, levels.order, settings.seed).map((question) =>
    present(question, levels, scales, settings.seed),
  );
  const maxTokens = settings.maxTokens + (levels.thinking === "on" ? settings.thinkingTokens : 0);
  const count = presented.length;
  const ask = (template: string, question: Presented, place: number): Turn => ({
    prompt: fill(template, { ...valuesOf(question, place), count }),
    questions: [question.shown],
    form: [{ before: "", choices: question.choices }],
    maxTokens,
  });

  if (levels.mode === "single") return presented.map((question, place) => [ask(templates.single, question, place)]);
  if (levels.mode === "conversation") {
    return [
      presented.map((question, place) => ask(place === 0 ? templates.firstTurn : templates.nextTurn, question, place)),
    ];
  }
  const items = presented.map((question, place) => fill(templates.batchItem, valuesOf(question, place)));
  const batch: Turn = {
    prompt: fill(templates.batch, { count, questions: items.join("\n\n") }),
    questions: presented.map(({ shown }) => shown),
    form: presented.map(({ choices }, place) => ({ before: `${place > 0 ? "\n" : ""}${place + 1}. `, choices })),
    maxTokens: maxTokens + TOKENS_PER_LINE * count,
  };
  return [[batch]];
}

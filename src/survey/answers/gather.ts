/** Sorts a run's answers, as they are read, into one sample for each condition. */
import { UserError } from "../../errors";
import { conditionKey, nameCondition, type Condition } from "../condition";
import type { ShownQuestion } from "../records";
import { answerOf, withScalings, type Code, type Scaling } from "../sample";
import type { ConditionAnswers, PlacedAnswer } from "../survey";
import { ScaleWatch } from "./scalings";
import type { Trace, Ungated } from "./trace";

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** One condition's codes by question and repetition. */
interface CodesByQuestion {
  condition: Condition;
  questions: Map<string, Map<number, Code>>;
}

export class Gatherer {
  readonly scales = new ScaleWatch();
  readonly controls: Ungated["controls"] = [];
  private readonly gathered = new Map<string, CodesByQuestion>();

  /** The `listed` conditions keep their order, and come before any other. */
  constructor(
    private readonly run: string,
    listed: readonly Condition[] = [],
  ) {
    for (const condition of listed) this.codesOf(condition);
  }

  /** Gives the function that takes each answer to a question. */
  open(
    condition: Condition,
    { id: question, expected, scaling }: Pick<ShownQuestion, "id" | "expected"> & { scaling?: Scaling },
  ): (repetition: number, code: Code, call?: Trace) => void {
    this.scales.add(question, scaling);
    if (expected) {
      const control = { expected, ...this.scales.of(question) };
      return (repetition, code, call) =>
        this.controls.push({ condition, question, repetition, ...answerOf(code), ...control, calls: call && [call] });
    }
    const questions = this.codesOf(condition);
    const codes = questions.get(question) ?? questions.set(question, new Map()).get(question)!;
    return (repetition, code) => {
      const { size } = codes;
      if (codes.set(repetition, code).size > size) return;
      throw new UserError(
        `${this.run} holds repetition ${repetition} of ${question} twice, in ${nameCondition(condition)}.`,
      );
    };
  }

  /** The conditions that have any answer. */
  samples(): ConditionAnswers[] {
    return [...this.gathered.values()].flatMap(({ condition, questions }) => {
      if (questions.size === 0) return [];
      const numbers = new Set<number>();
      for (const codes of questions.values()) for (const repetition of codes.keys()) numbers.add(repetition);
      const repetitions = [...numbers].sort((a, b) => a - b);
      const rows = [...questions].sort(([a], [b]) => byNumber(a, b));
      const sample = new Map(rows.map(([question, codes]) => [question, repetitions.map((each) => codes.get(each))]));
      return { condition, repetitions, sample: withScalings(sample, this.scales.scalings) };
    });
  }

  /** Into the study's order, which the order of the replies does not keep. */
  sortControls(conditions: readonly Condition[]): void {
    const { controls } = this;
    const keyOf = ({ model, language }: Condition): string => `${model}\0${language}`;
    const keys = [...new Set([...conditions, ...controls.map(({ condition }) => condition)].map(keyOf))];
    const placeOf = ({ condition }: PlacedAnswer): number => keys.indexOf(keyOf(condition));
    controls.sort((a, b) => placeOf(a) - placeOf(b) || a.repetition - b.repetition || byNumber(a.question, b.question));
  }

  private codesOf(condition: Condition): CodesByQuestion["questions"] {
    const key = conditionKey(condition);
    if (!this.gathered.has(key)) this.gathered.set(key, { condition, questions: new Map() });
    return this.gathered.get(key)!.questions;
  }
}

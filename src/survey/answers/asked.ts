/** Follows the calls of a run, and notes for the gate and the checks what their answers alone do not show. */
import { conditionKey, sharesContext, type Condition } from "../condition";
import { loadScales } from "../design/scales";
import type { CallRecord, Details, ShownQuestion } from "../records";
import type { Asked, ConditionAnswers } from "../survey";
import { ReplayWatch } from "./replays";
import { traceOf, type Trace, type Ungated } from "./trace";
import { WordingWatch } from "./wordings";

export class AskedWatch {
  readonly replays = new ReplayWatch();
  readonly wordings: WordingWatch;
  /** The call that was added last. */
  last?: Trace;
  private readonly conditions = new Map<string, { place: number; asked: Asked; calls: Trace[] }>();
  private readonly budgetLabels = loadScales().scales.budget5.labels;

  constructor(details: Details) {
    this.wordings = new WordingWatch(details);
  }

  add(record: CallRecord): void {
    const { condition, turn, questions } = record;
    const key = conditionKey(condition);
    if (!this.conditions.has(key))
      this.conditions.set(key, {
        place: this.conditions.size,
        asked: { order: [], budget: [], reasoned: 0 },
        calls: [],
      });
    const { place, asked, calls } = this.conditions.get(key)!;
    const call = (this.last = traceOf(record));
    this.replays.add(call, place, record);
    this.wordings.add(call, record);
    if (!questions[0].expected) calls.push(call);
    for (const [place, question] of questions.entries()) {
      if (sharesContext(condition)) asked.order[turn + place] = question.id;
      if (this.isBudget(question, condition) && !asked.budget.includes(question.id)) asked.budget.push(question.id);
    }
  }

  /** A condition's answers with how they were asked. */
  traced(answers: ConditionAnswers): Ungated["conditions"][number] {
    const { asked, calls } = this.conditions.get(conditionKey(answers.condition)) ?? {};
    const disputed = [...answers.sample.keys()].filter(
      (id) => this.wordings.statusOf(answers.condition, id) === "disputed",
    );
    return { ...answers, asked, calls, disputed };
  }

  private isBudget({ options }: ShownQuestion, { language }: Condition): boolean {
    const labels = Object.hasOwn(this.budgetLabels, language) ? this.budgetLabels[language] : [];
    return options.length === labels.length && options.every(([label]) => labels.includes(label));
  }
}

/** Follows the calls of a run, and notes for the gate and the checks what their answers alone do not show. */
import type { Exclusion } from "../caveats";
import { conditionKey, sharesContext, type Condition } from "../condition";
import { loadScales } from "../design/scales";
import type { Details, ShownQuestion } from "../records";
import type { Asked, ConditionAnswers } from "../survey";
import type { DigestedCall, Request } from "./digest";
import { ReplayWatch } from "./replays";
import type { Trace, Ungated } from "./trace";
import { WordingWatch } from "./wordings";

export class AskedWatch {
  readonly replays = new ReplayWatch();
  readonly wordings: WordingWatch;
  private readonly conditions = new Map<string, { asked: Asked; calls: Trace[] }>();
  private readonly budgetLabels = loadScales().scales.budget5.labels;

  constructor(details: Details) {
    this.wordings = new WordingWatch(details);
  }

  /** Gives the function that notes each call of a request. */
  watch(request: Request): (call: DigestedCall) => Trace {
    const { condition, turn, questions } = request;
    const key = conditionKey(condition);
    if (!this.conditions.has(key))
      this.conditions.set(key, { asked: { order: [], budget: [], reasoned: 0 }, calls: [] });
    const {
      asked: { order, budget },
      calls,
    } = this.conditions.get(key)!;
    for (const question of questions)
      if (this.isBudget(question, condition) && !budget.includes(question.id)) budget.push(question.id);
    const ids = questions.map(({ id }) => id);
    const [{ rejected }, noteResponse] = [this.wordings.add(request), this.replays.watch(key, ids)];
    const [isControl, isOrdered] = [Boolean(questions[0].expected), sharesContext(condition)];

    return (digested) => {
      const {
        repetition,
        reasoned,
        answerer: { asked, model, provider, fingerprint },
      } = digested;
      const faults: Exclusion[] = rejected ? ["rejected-wording"] : [];
      const call = { repetition, turn, questions: ids, asked, model, provider, fingerprint, reasoned, faults };
      noteResponse(call, digested);
      if (!isControl) calls.push(call);
      if (isOrdered) for (let place = 0; place < ids.length; place++) order[turn + place] = ids[place];
      return call;
    };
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

/**
 * Before a study is paid for, one call of each kind shows that it can work, and what its endpoint needs. These are
 * calls of the study, and whatever they answer is stored with the rest.
 */
import { UserError, type Advice } from "../../errors";
import { CallError, type ChatReply } from "../../model/chat";
import type { Leeway } from "../../model/endpoint/adjust";
import { isEndpoint, type EndpointModel } from "../../model/endpoint/connect";
import { NO_HISTORY, parseCall } from "../answers/calls";
import { groupBy } from "../answers/trace";
import { nameCondition } from "../condition";
import { temperatureOf } from "../design/study";
import type { CallRecord } from "../records";
import { isCutOff, splitReasoning } from "../replies/reasoning";
import { sendsTemperature } from "./adjusted";
import { keyOf, plannedCall, repetitionsToAsk, type Place, type Plan, type PlannedThread } from "./plan";
import { recordOf, replyInError } from "./record";
import type { Renderer } from "./rendered";
import type { Stored } from "./resume";

/** One call may fail for a reason of its own. */
const TRIES = 3;

type Call = { thread: PlannedThread; repetition: number };
export type Held = Call & { record: CallRecord };

/** The study must change. Its trial calls are then not stored, as they would bind the run to its present settings. */
export class TrialFailure extends UserError {
  constructor(
    { condition }: PlannedThread,
    readonly reason: Advice,
  ) {
    super(
      (spell) => `The study was not begun, as its trial calls of ${nameCondition(condition)} failed. ${reason(spell)}`,
    );
  }
}

/** Calls of one kind differ only in their texts and seeds. */
function kindsOf({ study, threads }: Plan, model: EndpointModel): PlannedThread[][] {
  const own = threads.filter(({ respondent }) => respondent.model === model);
  return groupBy(own, ({ condition, system }) =>
    [condition.mode, condition.thinking, temperatureOf(study, condition), system === undefined].join(),
  );
}

/** The first call of a kind, then others far from it, which are likely of other conditions. */
function spreadOver(calls: Call[]): Call[] {
  return [...new Set([calls[0], calls.at(-1)!, calls[calls.length >> 1]])];
}

const showsThought = ({ text, reasoning, usage, finishReason }: ChatReply): boolean =>
  Boolean(reasoning || usage?.reasoningTokens || splitReasoning(text).reasoning || (isCutOff(finishReason) && !text));

const firstTurn = (repetition: number): Place => ({ repetition, turn: 0, history: NO_HISTORY });

export class Trial {
  /** The calls that were answered, in their order. */
  held: Held[] = [];

  /** `onHeld` is told of each call that is held, with 1, or given up again, with -1. */
  constructor(
    private readonly plan: Plan,
    private readonly stored: Stored,
    private readonly renderer: Renderer,
    private readonly onHeld: (call: Call, change: number) => void,
    private readonly signal?: AbortSignal,
  ) {}

  /** Tries every kind of which no call is stored. The embedded model costs nothing, and is not tried. */
  async run(): Promise<void> {
    for (const { model } of new Set(this.plan.threads.map(({ respondent }) => respondent)))
      if (isEndpoint(model)) await this.tryModel(model);
  }

  private isBegun({ thread, repetition }: Call): boolean {
    const { finished, open } = this.stored;
    return finished.get(thread)?.has(repetition) || (thread.turns.length > 1 && open.has(keyOf(thread, repetition)));
  }

  private async tryModel(model: EndpointModel): Promise<void> {
    const { plan } = this;
    const threads = kindsOf(plan, model);
    const kinds = threads
      .map((kind) =>
        kind.flatMap((thread) => repetitionsToAsk(plan, thread).map((repetition) => ({ thread, repetition }))),
      )
      .filter((calls) => calls.length > 0);
    const begun = kinds.map((calls) => calls.find((call) => this.isBegun(call)));
    const answered = begun.find((call) => call !== undefined);
    if (answered)
      model.rejections.answered = plannedCall(plan, answered.thread, firstTurn(answered.repetition)).request;

    const temperatures = new Set(threads.map(([{ condition }]) => temperatureOf(plan.study, condition)));
    if (!sendsTemperature(model) && temperatures.size > 1)
      throw new UserError(`The study varies the temperature, which is not sent to ${model.identity.name}.`);
    const isNew = !this.stored.models.has(model.identity.name);
    // A temperature that the study chose is never dropped: 0 is only its default.
    const leeway = { server: isNew, temperature: isNew && temperatures.size === 1 && temperatures.has(0) };

    const untried = kinds.filter((_, place) => !begun[place]);
    const overflows: TrialFailure[] = [];
    for (const calls of untried) {
      overflows.push(...(await this.tryKind(model, calls, leeway)));
      if (sendsTemperature(model)) continue;
      // Conditions that were asked at another temperature than the rest would differ for that alone.
      this.giveUp(({ thread, record }) => thread.respondent.model === model && "temperature" in record.parameters);
    }
    if (overflows.length > 0 && overflows.length === kinds.length) throw overflows[0];
  }

  private giveUp(test: (held: Held) => boolean): void {
    for (const held of this.held.filter(test)) this.onHeld(held, -1);
    this.held = this.held.filter((held) => !test(held));
  }

  /** A kind that only outgrows the context does not stop the others: its failure is returned. */
  private async tryKind(model: EndpointModel, calls: Call[], leeway: Leeway): Promise<TrialFailure[]> {
    const errors: CallError[] = [];
    let cutOff = 0;
    for (const call of spreadOver(calls)) {
      const record = await this.ask(model, call, leeway).catch((error: unknown) => {
        if (!(error instanceof CallError)) throw error;
        errors.push(error);
      });
      if (!record) continue;
      this.held.push({ ...call, record });
      this.onHeld(call, 1);
      const answers = parseCall({
        ...record,
        questions: [...record.questions],
        answerPattern: this.plan.study.settings.answerPattern,
      });
      // With thinking on, reasoning to the limit is a finding.
      if (record.condition.thinking === "on" || answers.some(({ outcome }) => outcome !== "truncated")) return [];
      cutOff++;
    }
    const [{ thread }] = calls;
    if (cutOff === TRIES && calls.length > TRIES) {
      const cause = `Each reply was cut off${model.adjustments.thinks ? " in its reasoning" : ""} before it gave an answer.`;
      throw new TrialFailure(thread, (spell) => `${cause} Raise ${spell("maxTokens")}.`);
    }
    if (cutOff > 0) return [];
    const rejection = errors.find(({ rejected }) => rejected);
    if (rejection) throw new TrialFailure(thread, rejection.advice);
    return [new TrialFailure(thread, errors[0].advice)];
  }

  private async ask(model: EndpointModel, call: Call, leeway: Leeway): Promise<CallRecord> {
    const { thread } = call;
    const place = firstTurn(call.repetition);
    const { request } = plannedCall(this.plan, thread, place);
    const { reply, adjustments } = await model
      .tryOut(request, leeway, this.signal)
      .catch((error: unknown) => ({ reply: replyInError(error), adjustments: model.adjustments }));
    if (!request.thinking && !adjustments.thinks && showsThought(reply)) {
      model.adjustments = { ...model.adjustments, thinks: true };
      if (isCutOff(reply.finishReason)) return this.ask(model, call, leeway);
    }
    return recordOf(
      this.renderer,
      thread,
      plannedCall(this.plan, thread, { ...place, adjustments }),
      NO_HISTORY,
      reply,
    );
  }
}

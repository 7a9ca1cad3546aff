/** What a run's manifest says of its study and its models, and what must stay the same when it resumes. */
import { sha256 } from "../../files/hash";
import type { RunFields } from "../../runs/lifecycle";
import type { Facts, Manifest } from "../../runs/manifest";
import { NO_HISTORY } from "../answers/calls";
import { asStored, conditionKey, LATER_FACTORS } from "../condition";
import { describeWordings } from "../design/accepted";
import type { Study } from "../design/study";
import { CALLS_INPUT, detailsOf, RECORDS_FORMAT, SURVEY, type Details } from "../records";
import { templateInput } from "./pinned-template";
import { plannedCall, repeatsAtOnce, repetitionsToAsk, type Plan } from "./plan";
import type { Respondent } from "./respondent";
import type { Stored } from "./resume";
import { wouldAskAlike } from "./unlisted";

const AT_ONCE =
  "Repetitions were asked one after the other. A server's prompt cache then reads each prompt once, so the noise " +
  "leaves out what a fresh reading, or a later hour, would add.";

function hashOfCalls(plan: Plan): string {
  const threads = plan.threads.map((thread) => {
    const { asking } = plannedCall(plan, thread, { repetition: 1, turn: 0, history: NO_HISTORY, adjustments: {} });
    return sha256(JSON.stringify([asking, thread.turns, thread.repetitions]));
  });
  return sha256(threads.join());
}

function protocolOf(study: Study, scales: unknown): unknown[] {
  const { temperature, maxTokens, thinkingTokens, seed, date, embedded, variants } = study.settings;
  return [
    study.templates,
    study.systems,
    scales,
    temperature,
    maxTokens,
    thinkingTokens,
    seed,
    date,
    embedded.decoding,
    // Otherwise a run narrowed on resuming would keep answers that its caveats call left out.
    ...(["all", "not-rejected"].includes(variants) ? [] : [variants]),
  ];
}

function hashOfAsking(study: Study): string {
  const shown = Object.entries(study.scales.scales).map(([name, { labels, legend }]) => [name, labels, legend]);
  const questions = study.questionnaire.map((question) => ({
    ...question,
    reverse: undefined,
    notes: undefined,
    statuses: undefined,
  }));
  return sha256(JSON.stringify([protocolOf(study, [shown, study.scales.noAnswer]), questions]));
}

function inputsOf(plan: Plan, respondents: Respondent[]): Record<string, string> {
  const { study, charter, shard } = plan;
  const templates = respondents.flatMap(({ model, template }) =>
    template ? [[templateInput(model.identity.name), template.sha256]] : [],
  );
  return {
    questionnaire: sha256(JSON.stringify(study.questionnaire)),
    protocol: sha256(JSON.stringify(protocolOf(study, study.scales))),
    ...(charter && { charter: charter.sha256 }),
    ...(Object.fromEntries(templates) as Record<string, string>),
    ...(shard && { [CALLS_INPUT]: hashOfCalls(plan) }),
  };
}

export function describeRun(
  plan: Plan,
  respondents: Respondent[],
  stored: Stored,
  earlier?: Details,
): Omit<RunFields, "origin" | "command"> & { details: Details } {
  const { settings, reference, arms } = plan.study;
  const calls = plan.threads.reduce(
    (total, thread) => total + thread.turns.length * repetitionsToAsk(plan, thread).length,
    0,
  );
  const { temperature, maxTokens, thinkingTokens, date } = settings;
  const caveats = new Set([plan.study, ...respondents].flatMap((each) => each.caveats));
  const listed = respondents.flatMap(({ model }) =>
    arms.map(({ levels }) => asStored({ model: model.identity.name, ...levels })),
  );
  // Calls that the study no longer lists stay in the run, which therefore still varies their factors.
  const kept = earlier?.conditions?.filter((condition) => LATER_FACTORS.some((factor) => factor in condition)) ?? [];
  return {
    kind: SURVEY,
    shard: plan.shard,
    models: respondents.map(({ model }) => model.identity),
    seeds: { study: settings.seed },
    inputs: inputsOf(plan, respondents),
    details: {
      format: RECORDS_FORMAT,
      records: "calls",
      planned: calls + stored.unlisted,
      reference: asStored(reference),
      conditions: [...new Map([...listed, ...kept].map((each) => [conditionKey(each), each])).values()],
      caveats: repeatsAtOnce(plan) || earlier?.caveats.includes(AT_ONCE) ? [...caveats, AT_ONCE] : [...caveats],
      settings: { temperature, maxTokens, thinkingTokens, date },
      asking: hashOfAsking(plan.study),
      ...describeWordings(plan.study),
    },
  };
}

/** What the stored calls rest on, and cannot show by themselves. */
export function factsOfRun(run: string, earlier: Manifest, plan: Plan, stored: Stored, fields: RunFields): Facts {
  const { models, inputs } = fields;
  const facts: Facts = {};
  for (const name of stored.models) {
    const { revision, precision } = models.find((model) => model.name === name) ?? {};
    facts[`revision or precision of ${name}`] = [revision, precision];
    // A template that could not be had at first may be added.
    if (earlier.inputs[templateInput(name)]) facts[templateInput(name)] = inputs[templateInput(name)];
    facts["pinned date"] = detailsOf(run, fields).settings?.date;
  }
  const unlisted = "questionnaire, prompts or sampling, and holds calls that the study no longer lists";
  const asking = detailsOf(run, earlier).asking && detailsOf(run, fields).asking;
  // Format 1 has only hashes that also change with the scores, so its calls are compared one by one.
  if (stored.unlisted > 0 && (asking || !wouldAskAlike(run, plan)))
    facts[unlisted] = asking ?? [inputs.protocol, inputs.questionnaire];
  return facts;
}

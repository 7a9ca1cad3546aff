import { checked, UserError } from "../../errors";
import { attemptRun, type RunAttempt, type RunFields } from "../../runs/lifecycle";
import { LogWriter } from "../../runs/log";
import {
  sameJson,
  shardSchema,
  writeManifest,
  type Manifest,
  type ManifestFields,
  type Shard,
} from "../../runs/manifest";
import { asBegun } from "../design/accepted";
import { loadCharter } from "../design/prompts";
import { notesNotice } from "../design/questionnaire";
import type { Study } from "../design/study";
import { detailsOf, recordsFolder, SURVEY } from "../records";
import { adjustmentNotices, resumeAdjustments, withAdjustments } from "./adjusted";
import { askMissing, type Failure } from "./ask";
import { describeRun, factsOfRun } from "./describe";
import { listedModels, type ModelChoice } from "./models";
import { planStudy, type Plan } from "./plan";
import { openRespondent, type Listeners, type Opening, type Respondent } from "./respondent";
import { rescoredNotice, rescoring } from "./rescore";
import { mendCalls, readStored } from "./resume";

/** Of every run that calls models. */
export interface AskingOptions extends Listeners {
  /** The run's folder. If it holds an earlier attempt, that is resumed. */
  out: string;
  /** Calls in flight. By default the study's, or 8. */
  concurrency?: number;
  /** Stops the run, which can then be resumed. A study returns its result so far; a rewrite throws the reason. */
  signal?: AbortSignal;
  /** The endpoint is a simulation, and no model. */
  simulated?: boolean;
  /** For the manifest. */
  command?: string;
}

export interface RunOptions extends AskingOptions, Opening, Omit<ModelChoice, "out"> {
  /** Asks only this part of the study. `mergeSurvey` joins the parts. */
  shard?: Shard;
  /** Called when the models are ready, before the first call. */
  onStart?: () => void;
}

export interface RunResult {
  complete: boolean;
  /** The calls of the complete run, those stored so far, and those of them that were asked just now. */
  planned: number;
  stored: number;
  asked: number;
  failures: Failure[];
}

/** Fills in `result` as far as it is known, and again once the work is done. */
function attemptAt(
  plan: Plan,
  respondents: Respondent[],
  earlier: Manifest | undefined,
  options: RunOptions,
  result: RunResult,
): RunAttempt {
  const { out, onNotice, simulated, command = "runStudy", concurrency = plan.study.settings.concurrency } = options;
  const stored = readStored(out, plan);
  resumeAdjustments(respondents, stored, earlier && detailsOf(out, earlier));
  const { details: scores, changed } = rescoring(plan.study, out, earlier);
  const described = describeRun(plan, respondents, stored, earlier && detailsOf(out, earlier));
  const details = { ...described.details, ...scores };
  const { planned, reference } = details;
  Object.assign(result, { planned, stored: stored.listed + stored.unlisted });
  if (stored.unlisted > 0)
    onNotice?.(`${stored.unlisted} stored calls are no longer in the study. They stay in the run.`);

  const origin = simulated || earlier?.origin === "simulated" ? "simulated" : "measured";
  const fields = (): RunFields => ({
    ...described,
    origin,
    command,
    details: { ...withAdjustments(details, respondents), failures: result.failures },
  });

  function onTried(): void {
    writeManifest(out, { ...fields(), complete: false });
    for (const notice of adjustmentNotices(respondents, plan.study.settings.thinkingTokens)) onNotice?.(notice);
  }

  async function ask(): Promise<Partial<ManifestFields>> {
    if (changed.length > 0) onNotice?.(rescoredNotice(changed));
    for (const caveat of [...notesNotice(plan.study.questionnaire), ...details.caveats]) onNotice?.(caveat);
    options.onStart?.();
    const log = new LogWriter(recordsFolder(out));
    try {
      Object.assign(result, await askMissing(plan, stored, log, { ...options, concurrency, planned, onTried }));
      result.stored += result.asked;
      if (result.stored === planned) log.seal();
    } finally {
      log.close();
    }
    return { ...fields(), complete: result.stored === planned };
  }

  const attempt: RunAttempt = {
    fields: fields(),
    facts: earlier && ((now) => factsOfRun(out, earlier, plan, stored, now)),
    grown: true,
    work: ask,
  };
  // A study that grew in other shards alone must still show in this one's manifest.
  const outdated = plan.shard && !sameJson(earlier?.inputs, described.inputs);
  const settled = !sameJson(earlier?.details.doubted, details.doubted);
  if (!earlier?.complete || result.stored !== planned || outdated || settled || changed.length > 0) return attempt;
  // The reference changes no request, so a finished run can be given another, and keeps the rest of its manifest.
  const work = (): Promise<Manifest> => Promise.resolve({ ...earlier, details: { ...earlier.details, reference } });
  return { ...attempt, grown: !sameJson(earlier.details.reference, reference), work };
}

/**
 * Asks just what the study lists and stores every call in `out`. Run again, it asks only what is missing; a study may
 * grow in between, but no stored request may change. A call that fails alone (a prompt beyond the context) is listed
 * in the result while the others go on. A fault of the whole endpoint, such as a spent quota, is thrown, and so is
 * the failure of the trial calls that an endpoint is asked first.
 */
export async function runStudy(study: Study, options: RunOptions): Promise<RunResult> {
  const models = listedModels(study, options);
  const shard = checked(shardSchema.optional(), options.shard, "The shard");
  const charter = study.arms.some(({ levels }) => levels.system === "charter") ? await loadCharter() : undefined;
  const result: RunResult = { complete: false, planned: 0, stored: 0, asked: 0, failures: [] };
  const respondents: Respondent[] = [];

  async function prepare(earlier?: Manifest): Promise<RunAttempt> {
    if (earlier && detailsOf(options.out, earlier).records !== "calls")
      throw new UserError(`${options.out} holds imported answers. Name a new folder.`);
    const mended = earlier && !earlier.complete && mendCalls(options.out);
    if (mended) options.onNotice?.(mended);
    for (const listed of models) respondents.push(await openRespondent(study, listed, options, earlier));
    const names = respondents.map(({ model }) => model.identity.name);
    if (new Set(names).size < names.length)
      throw new UserError(
        `Two models of the study have the same name: ${names.join(", ")}. Give each its own, and the server's as "servedAs".`,
      );
    const begun = asBegun(study, earlier && detailsOf(options.out, earlier));
    return attemptAt(planStudy(begun, respondents, charter, shard), respondents, earlier, options, result);
  }

  try {
    const { complete } = await attemptRun(options.out, { kind: SURVEY, shard }, prepare);
    return { ...result, complete };
  } finally {
    await Promise.all(respondents.map(({ model }) => model.close()));
  }
}

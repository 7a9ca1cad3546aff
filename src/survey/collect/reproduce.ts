/** Collects what the five checks need from one model, and leaves out what that model or this machine cannot give. */
import path from "node:path";
import { asOption, errorMessage, UserError, type Advice, type Spelling } from "../../errors";
import type { ChatModel } from "../../model/chat";
import { DEFAULT_CHAT_MODEL } from "../../model/checkpoint/source";
import { manifestToResume } from "../../runs/manifest";
import { loadSurvey } from "../answers/load";
import { CHECK_NAMES, type CheckName } from "../checks/check";
import { halfHourStudy, shortStudy } from "../checks/short-study";
import { checkFindings, type CheckResult } from "../checks/verdicts";
import { loadCharter } from "../design/prompts";
import { defineStudy } from "../design/study";
import { SURVEY } from "../records";
import type { Survey } from "../survey";
import { unnamedModel, type Endpoint } from "./models";
import { runStudy, type RunOptions, type RunResult } from "./run";
import { TrialFailure } from "./trial";

export interface ShortStudyOptions {
  language: string;
  repetitions?: number;
  /** Further keys of a study file, such as `maxTokens`. */
  settings?: object;
}

export interface Collected extends RunResult {
  /** Why nothing was asked for a check. */
  skipped: Partial<Record<CheckName, Advice>>;
}

/** The default embedded model is asked a smaller study, which suits it. */
function takesHalfHour({ endpoint = {}, out }: { endpoint?: Endpoint; out?: string }): boolean {
  const [name] = (endpoint.name ?? unnamedModel(out)).split("@");
  return !endpoint.baseUrl && name.toLowerCase() === DEFAULT_CHAT_MODEL.toLowerCase();
}

/** The reference language where none is named. Other embedded models mostly read English alone. */
export const languageFor = (endpoint: Endpoint): string =>
  endpoint.baseUrl || takesHalfHour({ endpoint }) ? "de" : "en";

/** Why the Charter cannot be had, if so. */
export async function charterFault(): Promise<string | undefined> {
  try {
    await loadCharter();
    return undefined;
  } catch (error) {
    if (error instanceof UserError) return errorMessage(error);
    throw error;
  }
}

/** Asks one question with thinking on, and an endpoint with it off too. A server that knows no such switch often ignores it, so the reply decides. */
async function trialFault({ language, settings }: ShortStudyOptions, options: RunOptions): Promise<Advice | undefined> {
  const vary = options.endpoint?.baseUrl ? { thinking: "off" } : {};
  const trial = { reference: { language, thinking: "on" }, vary, repetitions: 1, questions: 1, controls: false };
  // Sampled as the study is, or the trial would warn of a lack of noise that the study does not have.
  const brief = takesHalfHour(options) && { maxTokens: 8, thinkingTokens: 8, temperature: 1 };
  const out = `${path.resolve(options.out)}.thinking-trial`;
  try {
    const { failures } = await runStudy(defineStudy({ ...settings, ...trial, ...brief }), { ...options, out });
    if (failures.length > 0) return () => failures[0].cause;
  } catch (error) {
    if (error instanceof TrialFailure) return error.reason;
    // An endpoint that is of no use at all will say so again in the study. A download that broke off would not.
    if (error instanceof UserError && options.endpoint?.baseUrl) return error.advice;
    throw error;
  }
  const reasoning = loadSurvey(out).conditions.filter(({ asked }) => asked?.reasoned);
  if (reasoning.some(({ condition }) => condition.thinking === "off"))
    return () => "its reasoning cannot be turned off.";
  return reasoning.length > 0 ? undefined : () => "the reply to a trial call held no reasoning.";
}

/** A model that thinks is asked everything else with thinking off. So a run that has begun must keep its decision. */
async function thinkingFault(study: ShortStudyOptions, options: RunOptions): Promise<Advice | undefined> {
  const begun = manifestToResume(options.out, SURVEY) && loadSurvey(options.out).controls.at(0);
  if (begun?.condition.thinking === "off") return undefined;
  const fault = await trialFault(study, options);
  return fault ?? (begun && (() => "the trial call failed when this run began. Name a new folder to try again."));
}

async function collect(study: ShortStudyOptions, options: RunOptions): Promise<Collected> {
  const [noCharter, noThinking] = [await charterFault(), await thinkingFault(study, options)];
  const skipped: Collected["skipped"] = {
    ...(noCharter && { charter: () => `the Charter could not be had. ${noCharter}` }),
    ...(noThinking && { reasoning: (spell) => `no thinking mode: ${noThinking(spell)}` }),
  };
  const checks = CHECK_NAMES.filter((check) => !(check in skipped));
  const design = takesHalfHour(options) ? halfHourStudy : shortStudy;
  const settings = { ...study.settings, ...design(checks, study.language, study.repetitions) };
  return { ...(await runStudy(defineStudy(settings), options)), skipped };
}

/** Writes the run `out`, and the trial of thinking beside it. Run again, it resumes. */
export async function collectForChecks(study: ShortStudyOptions, options: RunOptions): Promise<Collected> {
  const loaded = new Map<string, ChatModel>();
  try {
    return await collect(study, { ...options, loaded });
  } finally {
    await Promise.all([...loaded.values()].map((model) => model.close()));
  }
}

/** The verdicts on what `collectForChecks` stored. A check that it skipped is not tested, and says why. */
export function checkCollected(
  survey: Survey,
  skipped: Collected["skipped"],
  spell: Spelling = asOption,
): CheckResult[] {
  return checkFindings(survey).map((result) =>
    result.verdict === "NOT TESTED" ? { ...result, reason: skipped[result.check]?.(spell) ?? result.reason } : result,
  );
}

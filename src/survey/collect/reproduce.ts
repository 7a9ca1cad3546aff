/** Collects what the five checks need from one model, and leaves out what that model or this machine cannot give. */
import path from "node:path";
import { errorMessage, UserError } from "../../errors";
import { CHECK_NAMES, type CheckName } from "../checks/check";
import { shortStudy } from "../checks/short-study";
import { loadCharter } from "../design/charter";
import { defineStudy } from "../design/study";
import { loadSurvey } from "../runs/load";
import { runStudy, type RunOptions, type RunResult } from "./run";

/** Enough to see whether any reasoning comes. */
const PROBE_TOKENS = 32;

export interface Collected extends RunResult {
  run: string;
  /** Why nothing was asked for a check. */
  skipped: Partial<Record<CheckName, string>>;
}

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

/** Asks one question with thinking on. A server that knows no such switch often ignores it, so the reply decides. */
async function thinkingFault(language: string, options: RunOptions): Promise<string | undefined> {
  const settings = { reference: { language, thinking: "on" }, repetitions: 1, questions: 1, controls: false };
  const study = defineStudy({ ...settings, maxTokens: 1, thinkingTokens: PROBE_TOKENS });
  const { failures } = await runStudy(study, { ...options, onStart: undefined });
  if (failures.length > 0) return failures[0].cause;
  return loadSurvey(options.out).conditions[0].asked?.reasoned
    ? undefined
    : "the reply to a trial call held no reasoning.";
}

/** Writes the runs `thinking-trial` and `survey` into `out`. Run again, it resumes them. */
export async function collectForChecks(
  { language, repetitions }: { language: string; repetitions?: number },
  options: RunOptions,
): Promise<Collected> {
  const [noCharter, noThinking] = [
    await charterFault(),
    await thinkingFault(language, { ...options, out: path.join(options.out, "thinking-trial") }),
  ];
  const skipped = {
    ...(noCharter && { charter: `the Charter could not be had. ${noCharter}` }),
    ...(noThinking && { reasoning: `no thinking mode: ${noThinking}` }),
  };
  const checks = CHECK_NAMES.filter((check) => !(check in skipped));
  const run = path.join(options.out, "survey");
  const result = await runStudy(defineStudy(shortStudy(checks, language, repetitions)), { ...options, out: run });
  return { ...result, run, skipped };
}

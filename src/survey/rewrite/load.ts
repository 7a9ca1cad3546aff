import { statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { readJson } from "../../files/text";
import { readLog } from "../../runs/log";
import { readIntactManifest, type Origin } from "../../runs/manifest";
import type { Question } from "../design/question";
import { readQuestionnaire } from "../design/questionnaire";
import { recordsFolder } from "../records";
import { questionnaireAfter } from "./outcome";
import { planSchema, type RewritePlan } from "./plan";
import { FILES, outcomeSchema, formatOf, REWRITE, rewriteCallSchema } from "./records";
import type { RewriteCall, RewriteOutcome } from "./records";

/** A finished rewrite. */
export interface Rewrites extends RewriteOutcome {
  writer: string;
  reviewers: string[];
  origin: Origin;
  plan: RewritePlan;
  /** With the variants and their statuses. */
  questionnaire: Question[];
  /** Every call, in the order of the replies. */
  calls: RewriteCall[];
}

export const storedCalls = (run: string): RewriteCall[] => [...readLog(recordsFolder(run), rewriteCallSchema)];

/** Reads the run of `survey rewrite`. One that is damaged or unfinished is an error. */
export function loadRewrites(run: string): Rewrites {
  const { complete, models, origin, details } = readIntactManifest(run, REWRITE);
  formatOf(run, { details });
  if (!complete) throw new UserError(`${run} is not finished. Run the same "survey rewrite" again to resume it.`);
  const plan = readJson(path.join(run, FILES.plan), planSchema);
  const outcome = readJson(path.join(run, FILES.variants), outcomeSchema);
  const [writer, ...reviewers] = models.map(({ name }) => name);
  const questionnaire = questionnaireAfter(plan, outcome);
  return { ...outcome, writer, reviewers, origin, plan, questionnaire, calls: storedCalls(run) };
}

export const isFolder = (source: string | undefined): source is string =>
  source !== undefined && Boolean(statSync(source, { throwIfNoEntry: false })?.isDirectory());

/** The questionnaire of a rewrite or a file, or else the built-in one. */
export const questionsOf = (source: string | undefined, language?: string): Question[] =>
  isFolder(source) ? loadRewrites(source).questionnaire : readQuestionnaire(source, language?.toLowerCase());

/** From the attempts and the controls to statuses, warnings and files. */
import { outdatedTones, withChanges, type Question } from "../design/question";
import { questionnaireCsv } from "../design/questionnaire";
import { sameModel } from "../model-name";
import { isCutOff } from "../replies/reasoning";
import type { RewritePlan } from "./plan";
import { FILES, REVIEWERS, ROLES } from "./records";
import type { Attempt, Control, Review, RewriteCall, RewriteOutcome, Role, Variant } from "./records";
import { closest, isPassed } from "./rounds";

/** The rules in which the formats of a rewrite differ. */
export interface Judging {
  isOneModel: (a: string, b: string) => boolean;
  /** Whether the writer's review of its own wording counts, with a warning. */
  trustsSelfReview: boolean;
  ifCutOff: string;
  statusKeys: boolean;
}

export const JUDGING: Judging = {
  isOneModel: sameModel,
  trustsSelfReview: false,
  ifCutOff: "Allow a reply more tokens, or switch thinking off.",
  statusKeys: true,
};

/** What a run has gathered. `attempts` are those of the plan's jobs, and `models` the names in the order of the roles. */
export interface Gathered {
  attempts: Attempt[][];
  controls: Control[];
  calls: RewriteCall[];
  models: string[];
}

const isFooled = ({ verdict, failed }: Review): boolean => verdict !== "unreadable" && !failed.includes("meaning");

/** A server with one model loaded answers to any name, and says in its reply which model it has. */
function oneModelTwice({ calls, models }: Gathered, { isOneModel, trustsSelfReview }: Judging): string[] {
  const [writer, first, second] = ROLES.map((role) =>
    [...new Set(calls.flatMap((call) => (call.role === role && call.reply.model) || []))].sort(),
  );
  const shared = (a: string[], b: string[]): string | undefined =>
    a.find((name) => b.some((other) => isOneModel(other, name)));
  const both = shared(first, second);
  const itself = !trustsSelfReview && (shared([models[0]], models.slice(1)) ?? shared(writer, [...first, ...second]));
  return [
    ...(both ? [`Both reviewers' replies came from ${both}, so they are not independent.`] : []),
    ...(itself ? [`${itself} reviewed its own wordings, so its passes count for nothing.`] : []),
  ];
}

function failedControls(controls: Control[], column: string): string[] {
  const here = controls.filter((control) => control.column === column);
  return REVIEWERS.flatMap((_, place) => {
    const fooled = here.filter(({ reviews }) => isFooled(reviews[place])).length;
    if (fooled === 0) return [];
    return `Reviewer ${place + 1} found the same meaning in another question's wording (${fooled} of ${here.length} controls in ${column}), so its passes there count for nothing.`;
  });
}

function objectionsIn({ flaws, reviews }: Attempt): string[] {
  const said = reviews.flatMap(({ verdict, failed, reason }, place) => {
    if (verdict === "pass") return [];
    const what = verdict === "fail" ? `objects to the ${failed.join(", ")}` : "gave no readable review";
    return `Reviewer ${place + 1} ${what}${reason ? `: ${reason}` : "."}`;
  });
  return [...flaws, ...said];
}

function roleWarnings(role: Role, { attempts, calls }: Gathered, ifCutOff: string): string[] {
  const own = calls.filter((call) => call.role === role);
  const failures = own.flatMap(({ failure }) => failure ?? []).sort();
  const cutOff = own.filter(({ reply }) => isCutOff(reply.finishReason)).length;
  const reviews =
    role === "writer" ? [] : attempts.flat().flatMap(({ reviews }) => reviews[REVIEWERS.indexOf(role)] ?? []);
  const unreadable = reviews.filter(({ verdict }) => verdict === "unreadable").length;
  return [
    failures.length > 0 && `${role}: ${failures.length} of ${own.length} calls failed. ${failures[0]}`,
    cutOff > 0 && `${role}: ${cutOff} of ${own.length} replies were cut off. ${ifCutOff}`,
    unreadable > 0 && `${role}: ${unreadable} of ${reviews.length} reviews are unreadable, and count as no pass.`,
  ].filter((warning) => typeof warning === "string");
}

/** A variant is model-accepted if both reviewers passed one wording, the roles had three models, and no control failed. */
export function outcomeOf(plan: RewritePlan, gathered: Gathered, judging: Judging = JUDGING): RewriteOutcome {
  const { controls, models } = gathered;
  const columns = [...new Set(plan.jobs.map(({ column }) => column))];
  const dependent = oneModelTwice(gathered, judging);
  const distrust = new Map(columns.map((column) => [column, [...dependent, ...failedControls(controls, column)]]));
  const variants = plan.jobs.map(({ question, column, original }, place): Variant => {
    const attempts = gathered.attempts[place];
    const best = closest(attempts);
    const objections = [...objectionsIn(best), ...(distrust.get(column) ?? [])];
    const status = isPassed(best) && objections.length === 0 ? "model-accepted" : "disputed";
    return { question, column, original, text: best.text, status, objections, attempts };
  });
  const untested = columns.filter((column) => !controls.some((control) => control.column === column));
  const [writer, ...reviewers] = models;
  const reviewsItself = judging.trustsSelfReview && reviewers.some((name) => judging.isOneModel(name, writer));
  const warnings = [
    ...new Set([...distrust.values()].flat()),
    ...(untested.length > 0 ? [`No control has tested the reviewers in ${untested.join(", ")}.`] : []),
    ...(reviewsItself ? [`${writer} reviews its own wordings.`] : []),
    ...ROLES.flatMap((role) => roleWarnings(role, gathered, judging.ifCutOff)),
  ];
  return { variants, controls, warnings };
}

export function questionnaireAfter({ questions }: RewritePlan, { variants }: RewriteOutcome): Question[] {
  return withChanges(questions, [...variants, ...outdatedTones(questions, variants)]);
}

/** The content of each file that is derived from the plan and the calls. */
export function derivedFiles(
  plan: RewritePlan,
  outcome: RewriteOutcome,
  { statusKeys }: Judging = JUDGING,
): [string, string][] {
  return [
    [FILES.variants, `${JSON.stringify(outcome, null, 2)}\n`],
    [FILES.questionnaire, questionnaireCsv(questionnaireAfter(plan, outcome), ",", { statusKeys })],
  ];
}

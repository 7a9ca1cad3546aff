import type { Estimate } from "../../stats/bootstrap";
import { knownLevels } from "../analysis/contrasts";
import { heldToTest } from "../analysis/excess";
import { controlResults } from "../analysis/summary";
import type { Caveat } from "../caveats";
import type { Condition } from "../condition";
import { modelsOf, type Survey } from "../survey";
import { withCaveats } from "./caveated";
import { charter } from "./charter";
import { CHECK_NAMES, reportedFindings } from "./check";
import type { Aside, Check, CheckName, Group, Reported } from "./check";
import { order, wording } from "./excess";
import { chooseGroup, codesByQuestion, failureAsides, type LeftOut, type Scope } from "./group";
import { language, NATIONAL_LANGUAGES } from "./language";
import { simulateNoEffect, type NoEffect } from "./no-effect";
import { reasoning } from "./reasoning";

export const VERDICTS = ["PASS", "NOT REPRODUCED", "NOT TESTED"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** What a check measures. */
export interface CheckFigures {
  /** In questions, of `questions`; for `charter`, a share of the answers. */
  effect: Estimate;
  questions: number;
  /** PASS takes an effect above this, which is the same as a `p` of at most 0.05. */
  threshold: number;
  p: number;
  /** The statistic in each simulation with no effect. */
  simulated: number[];
  /** The conditions that were compared, the baseline first. */
  conditions: Condition[];
  beside: Aside[];
}

/** A claim that goes beyond a check's first, with the verdict of its own statistic. */
export type FurtherClaim = { claim: string } & (
  | ({ verdict: "PASS" | "NOT REPRODUCED"; reason?: never } & Pick<
      CheckFigures,
      "effect" | "questions" | "threshold" | "p"
    >)
  | { verdict: "NOT TESTED"; reason: string }
);

interface About {
  check: CheckName;
  model: string;
  unit: "questions" | "share";
  /** What the original study reports, with its range in questions, of `questions`. */
  reported: { claim: string; text: string; low: number; high: number; questions: number };
  /** The levels that could not be compared. */
  leftOut: LeftOut[];
  /** Where failed control questions kept a language out, the figures with it. They support no verdict. */
  despiteControls?: CheckFigures;
  /** Of `order`: whether the first answers set the conversation, by the swap's excess on the questions that it left in place. */
  further?: FurtherClaim;
}

/** `asLargeAsReported`: it passes, and as a share of the questions it reaches the low end of the reported range. */
type Tested = { verdict: "PASS" | "NOT REPRODUCED"; reason?: never; asLargeAsReported: boolean } & CheckFigures;

type Untested = { verdict: "NOT TESTED"; reason: string; asLargeAsReported?: never } & Partial<
  Record<keyof CheckFigures, never>
>;

/** One finding on one model. */
export type CheckResult = About & (Tested | Untested) & { caveats: Caveat[] };

export interface CheckOptions {
  /** Levels that the tested conditions must have, such as `{ language: "de" }`. With `model`, that model alone. */
  reference?: Condition;
  /** The languages of the check `language`. By default the national ones: de, fr, it and rm. */
  languages?: readonly string[];
  /** Also tests the languages in which the control questions failed. The verdicts may then say nothing about meaning. */
  ignoreControls?: boolean;
  seed?: number;
}

function settingOf(survey: Survey, model: string, required: Condition, { ignoreControls }: CheckOptions): Scope {
  const failed = controlResults(survey).filter((result) => result.model === model && !result.passed && !ignoreControls);
  const blocked = failed.map(({ language, right, answers }) => {
    return [language, `control questions failed (${right} of ${answers} right)`] as const;
  });
  const all = survey.conditions.filter(({ condition }) => condition.model === model);
  return { all, required, preferred: survey.reference, blocked: new Map(blocked) };
}

function checkNamed(name: CheckName, { required, preferred }: Scope, { languages }: CheckOptions): Check {
  if (name !== "language") return { order, wording, charter, reasoning }[name];
  return language(languages ?? NATIONAL_LANGUAGES, required.language ?? preferred.language ?? "de");
}

const test = (check: Check, group: Group, seed: number): NoEffect =>
  simulateNoEffect(codesByQuestion(group), check.statistic(group), { how: group.dealing, seed });

const passOrNot = ({ beyondNoise }: NoEffect): Tested["verdict"] => (beyondNoise ? "PASS" : "NOT REPRODUCED");

/** The verdict alone, for a survey of one model, without the intervals that take most of the time. */
export function judge(survey: Survey, name: CheckName, seed: number): { verdict: Verdict; found?: NoEffect } {
  const setting = settingOf(survey, survey.conditions[0].condition.model, {}, {});
  const check = checkNamed(name, setting, {});
  const { group } = chooseGroup(check, setting);
  const found = group && test(check, group, seed);
  return { verdict: found ? passOrNot(found) : "NOT TESTED", found };
}

function measure(check: Check, group: Group, seed: number): { found: NoEffect; figures: CheckFigures } {
  const found = test(check, group, seed);
  const { effect, beside } = check.describe(group, seed);
  const { threshold, p, simulated } = found;
  const conditions = group.tested.map(({ condition }) => condition);
  const figures = { effect: heldToTest(effect, p), questions: group.questions.length, threshold, p, simulated };
  return { found, figures: { ...figures, conditions, beside: [...beside, ...failureAsides(check, group)] } };
}

function testFurther(claim: string, check: Check, group: Group | string, seed: number): FurtherClaim {
  if (typeof group === "string") return { claim, verdict: "NOT TESTED", reason: group };
  const { found, figures } = measure(check, group, seed);
  const { effect, questions, threshold, p } = figures;
  return { claim, verdict: passOrNot(found), effect, questions, threshold, p };
}

function runCheck(
  name: CheckName,
  setting: Scope,
  { findings, questions }: Reported,
  options: CheckOptions,
): About & (Tested | Untested) {
  const { seed = 0 } = options;
  const check = checkNamed(name, setting, options);
  const { group, reason, leftOut } = chooseGroup(check, setting);
  const unblocked = setting.blocked.size > 0 ? chooseGroup(check, { ...setting, blocked: new Map() }).group : undefined;
  const { claim, furtherClaim, text, low, high } = findings[name];
  const names = { check: name, model: setting.all[0].condition.model };
  const about = {
    unit: check.unit,
    reported: { claim, text, low, high, questions },
    leftOut,
    ...(unblocked &&
      unblocked.tested.length > (group?.tested.length ?? 0) && {
        despiteControls: measure(check, unblocked, seed).figures,
      }),
  };
  if (!group) return { ...names, verdict: "NOT TESTED", reason, ...about };
  const { found, figures } = measure(check, group, seed);
  const share = found.observed / (check.unit === "share" ? 1 : figures.questions);
  const asLargeAsReported = found.beyondNoise && share * questions >= low - 1e-9;
  const further = furtherClaim &&
    check.further && { further: testFurther(furtherClaim, check, check.further(group), seed) };
  return { ...names, verdict: passOrNot(found), asLargeAsReported, ...figures, ...about, ...further };
}

/**
 * The five checks on each model of a survey, as docs/checks.md defines them. Each threshold comes from 2,000
 * simulations on the tested conditions' own answers. The same answers and seed give the same verdicts.
 */
export function checkFindings(survey: Survey, options: CheckOptions = {}): CheckResult[] {
  const conditions = survey.conditions.map(({ condition }) => condition);
  const required = knownLevels(conditions, options.reference, " to check");
  const models = required.model ? [required.model] : modelsOf(survey.conditions);
  const reported = reportedFindings();
  return models.flatMap((model) => {
    const setting = settingOf(survey, model, required, options);
    return CHECK_NAMES.map((name) =>
      withCaveats(runCheck(name, setting, reported, options), checkNamed(name, setting, options), survey),
    );
  });
}

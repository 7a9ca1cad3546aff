/** Finds the conditions of a run on which a check is tested, and reads their answers for it. */
import { sum } from "simple-statistics";
import { splitCount } from "../../stats/permutation";
import { numberQuestions, type QuestionAnswers } from "../analysis/counts";
import { SIGNIFICANCE } from "../analysis/excess";
import { withoutFailures } from "../analysis/noise";
import { countOutcomes } from "../analysis/summary";
import {
  conditionKey,
  DEFAULT_LEVELS,
  describeCondition,
  hasLevels,
  nearness,
  sharesContext,
  without,
} from "../condition";
import type { Condition } from "../condition";
import { given, scalingOf, type Answer } from "../sample";
import type { ConditionAnswers } from "../survey";
import type { Aside, Check, Group } from "./check";

/** One model's answers, and what steers the choice among them. */
export interface Scope {
  all: ConditionAnswers[];
  /** The levels that the user asked for, and those that the study prefers. */
  required: Condition;
  preferred: Condition;
  /** By language, why its control questions block a verdict. */
  blocked: ReadonlyMap<string, string>;
}

export interface LeftOut {
  level: string;
  reason: string;
}

export type Choice = { leftOut: LeftOut[] } & ({ group: Group; reason?: never } | { group?: never; reason: string });

/** Each of a group's questions as its answers under some of the conditions, by default all that are tested. */
export function codesByQuestion({ questions, tested }: Group, conditions = tested): QuestionAnswers[] {
  return questions.map((question) => ({
    sides: conditions.map(({ sample }) => sample.get(question) ?? []),
    scaling: scalingOf((conditions.find(({ sample }) => sample.has(question)) ?? tested[0]).sample, question),
  }));
}

/** A condition with a hole for each unreadable or cut-off reply. */
export const readable = (answers: ConditionAnswers): ConditionAnswers => ({
  ...answers,
  sample: withoutFailures(answers.sample),
});

/** The conditions that differ from `condition` in `factor` alone, and that one. */
export function siblingsOf(condition: Condition, factor: string, among: ConditionAnswers[]): ConditionAnswers[] {
  const key = conditionKey(without(condition, [factor]));
  return among.filter((other) => conditionKey(without(other.condition, [factor])) === key);
}

/** Sets of conditions that differ in the check's factor alone, those nearest to the reference first. */
function candidates(check: Check, { all, required, preferred }: Scope): ConditionAnswers[][] {
  const free = (levels: Condition): Condition => without(levels, [check.factor, ...check.settles]);
  const taken = all.filter(({ condition }) => check.takes(condition) && hasLevels(condition, free(required)));
  const wanted = free({ ...DEFAULT_LEVELS, ...preferred });
  const merit = ([{ condition }]: ConditionAnswers[]): number =>
    nearness(condition, wanted) + (condition.mode === "conversation" ? 0.25 : 0);
  const sets = new Map<string, ConditionAnswers[]>();
  for (const each of taken) {
    const key = conditionKey(without(each.condition, [check.factor]));
    sets.set(key, [...(sets.get(key) ?? []), each]);
  }
  return [...sets.values()].filter((set) => set.length > 1).sort((a, b) => merit(b) - merit(a));
}

function baselineFirst(check: Check, set: ConditionAnswers[], { required, preferred }: Scope): ConditionAnswers[] {
  const named = check.settles.includes(check.factor) ? [] : [required[check.factor], preferred[check.factor]];
  const found = [...named, ...check.baselines].map((level) =>
    set.find((each) => each.condition[check.factor] === level),
  );
  const baseline = found.find(Boolean) ?? set[0];
  return [baseline, ...set.filter((each) => each !== baseline)];
}

/** With whole repetitions, chance alone too often deals one condition just the repetitions that set it apart. */
export function tooFewRepetitions(group: Group): string | undefined {
  if (group.dealing !== "repetitions") return undefined;
  const counts = numberQuestions(codesByQuestion(group))[0].sides.map(({ length }) => length);
  const [fewest, total] = [Math.min(...counts), counts.reduce((sum, count) => sum + count)];
  const ways = counts.filter((count) => count === fewest).length;
  if (ways / splitCount(fewest, total - fewest) <= SIGNIFICANCE) return undefined;
  return `too few repetitions: with ${fewest} where questions share a context, no effect can be told from chance`;
}

function examine(check: Check, set: ConditionAnswers[], setting: Scope): Choice {
  const { leastRepetitions, factor } = check;
  const repeats = ({ sample }: ConditionAnswers, question: string): boolean =>
    given(sample.get(question) ?? []).length >= leastRepetitions;
  const faultOf = (each: ConditionAnswers): string | undefined =>
    setting.blocked.get(each.condition.language ?? "") ??
    ([...each.sample.keys()].some((question) => repeats(each, question))
      ? check.unusable(each)
      : "one repetition gives no noise estimate and no stability");
  const faults = set.map(faultOf);
  const leftOut = set.flatMap(({ condition }, place) => {
    const reason = faults[place];
    return reason ? [{ level: condition[factor], reason }] : [];
  });
  const usable = set.filter((_, place) => !faults[place]);
  const needsBaseline = check.baselines.length > 0;
  if (usable.length < 2 || (needsBaseline && faults[0])) {
    const allAlike = leftOut.length > 1 && leftOut.every(({ reason }) => reason === leftOut[0].reason);
    const said = allAlike ? [leftOut[0].reason] : leftOut.map(({ level, reason }) => `${level}: ${reason}`);
    return { leftOut, reason: said.join("; ") };
  }

  const tested = check.counted?.(usable) ?? usable.map(readable);
  const dealing = check.dealing ?? (sharesContext(tested[0].condition) ? "repetitions" : "answers");
  const questions = [...new Set(tested.flatMap(({ sample }) => [...sample.keys()]))]
    .filter((id) => tested.filter((each) => repeats(each, id)).length >= (check.leastConditions ?? tested.length))
    .sort();
  if (questions.length === 0)
    return { leftOut, reason: "the conditions have no question in common that could be read" };
  const group = { tested, questions, dealing, all: setting.all };
  const reason = tooFewRepetitions(group) ?? check.untestable?.(group);
  return reason ? { leftOut, reason } : { leftOut, group };
}

/** The testable group nearest to the reference. Where the nearest of all is not testable, its reason is given. */
export function chooseGroup(check: Check, setting: Scope): Choice {
  const sets = candidates(check, setting);
  const choices = sets.map((set) => examine(check, baselineFirst(check, set, setting), setting));
  const [nearest, chosen] = [choices.at(0), choices.find(({ group }) => group)];
  if (!nearest?.reason || !chosen?.group) return nearest ?? { leftOut: [], reason: `the run lacks ${check.needs}` };
  const level = describeCondition(without(sets[0][0].condition, [check.factor]), chosen.group.tested[0].condition);
  return { ...chosen, leftOut: [{ level, reason: nearest.reason }, ...chosen.leftOut] };
}

/** The outcomes that say what the model meant to do. */
export const READABLE: Answer["outcome"][] = ["score", "no-stance", "refusal"];

/** A reason, if under half of a condition's answers have one of the outcomes that a check can use. */
export function tooFewValid({ sample }: ConditionAnswers, outcomes: Answer["outcome"][]): string | undefined {
  const counts = countOutcomes(sample);
  const [valid, all] = [sum(outcomes.map((outcome) => counts[outcome])), sum(Object.values(counts))];
  return 2 * valid < all ? `too few valid answers (${valid} of ${all})` : undefined;
}

/** The share of each tested condition's replies that the check could not use, where there are any. */
export function failureAsides({ factor }: Check, { tested, all }: Group): Aside[] {
  // With thinking, a cut-off reply is what is looked for.
  const asked =
    factor === "thinking" ? [] : all.filter((each) => tested.some(({ condition }) => condition === each.condition));
  return asked.flatMap(({ condition, sample }): Aside[] => {
    const counts = countOutcomes(sample);
    const [failed, of] = [counts.invalid + counts.truncated, sum(Object.values(counts))];
    const aside = { measure: "unreadable or cut off", level: condition[factor], estimate: failed / of, of };
    return failed > 0 ? [{ ...aside, unit: "share" }] : [];
  });
}

/** One model against another, paired by question. */
import { mean, sum } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { holm } from "../../stats/holm";
import { paddedSum } from "../../stats/padded-bootstrap";
import { signedRankTest } from "../../stats/signed-rank";
import { caveatsOn, emptied, type Caveat } from "../caveats";
import { conditionKey, sharesContext, without, type Condition } from "../condition";
import { pairUp, type Codes, type Sample } from "../sample";
import { modelsOf, type ConditionAnswers, type Survey } from "../survey";
import type { CompareOptions } from "./comparisons";
import { knownLevels, pickReference } from "./contrasts";
import { SIGNIFICANCE } from "./excess";
import { measured, noise, questionExcess, SAME_MEAN, stableAnswer } from "./noise";

/** `unstable` questions and `noise` within a condition; `sensitivity`, the excess of a condition over the reference. */
const MEASURES = ["unstable", "noise", "sensitivity"] as const;

/** One measure of two models, in questions a condition. For each measure, less is steadier. */
export interface ModelComparison {
  model: string;
  against: string;
  measure: (typeof MEASURES)[number];
  /** The questions, and the single-question conditions, that both models answered at least twice. */
  questions: number;
  conditions: number;
  value: number;
  againstValue: number;
  /** `value` less `againstValue`. Questions are resampled. */
  difference: Estimate;
  /** The signed-rank test over questions, and Holm's correction over all that is returned. */
  p: number;
  pHolm: number;
  /** What a reader must know before quoting it, and what was left out of either model's single questions or marks them. */
  notes: string[];
  caveats: Caveat[];
}

/** One condition as asked of both models. */
interface Shared {
  condition: Condition;
  a: Sample;
  b: Sample;
  /** One of the models reasoned in it, and the other did not. */
  oneReasons: boolean;
}

/**
 * A question's value for both models, under one condition. `even` is their difference on as many answers of each, which
 * alone is as likely to be positive as negative if the models are the same.
 */
type Value = { question: string; a: number; b: number; even: number };

const reasons = ({ condition, asked }: ConditionAnswers): boolean =>
  condition.thinking === "default" ? Boolean(asked?.reasoned) : condition.thinking === "on";

const levelsOf = (condition: Condition): string => conditionKey(without(condition, ["model", "thinking"]));

/**
 * Pairs conditions with the same levels. A model that was asked with no thinking switch is paired with the other's
 * condition that had none either, or else with the one that did as it did, or else with the one that there is.
 */
function sharedConditions({ conditions }: Survey, model: string, against: string): Shared[] {
  const [own, others] = [model, against].map((name) =>
    conditions.filter(({ condition }) => condition.model === name && !sharesContext(condition)),
  );
  const distance = (a: ConditionAnswers, b: ConditionAnswers): number => {
    const switches = [a.condition.thinking, b.condition.thinking];
    if (switches[0] === switches[1]) return 0;
    return switches.includes("default") ? 1 + Number(reasons(a) !== reasons(b)) : Infinity;
  };
  const candidates = others
    .flatMap((b) => own.filter((a) => levelsOf(a.condition) === levelsOf(b.condition)).map((a) => [a, b]))
    .filter(([a, b]) => distance(a, b) < Infinity)
    .sort(([a, b], [c, d]) => distance(a, b) - distance(c, d));
  const partners = new Map<ConditionAnswers, ConditionAnswers>();
  for (const [a, b] of candidates) if (!partners.has(a) && !partners.has(b)) partners.set(a, b).set(b, a);
  return others.flatMap((b) => {
    const a = partners.get(b);
    return a ? { condition: b.condition, a: a.sample, b: b.sample, oneReasons: reasons(a) !== reasons(b) } : [];
  });
}

/** The caveats on the single-question conditions that both models were asked. */
function sharedCaveats(survey: Survey, models: string[]): Caveat[] {
  const asked = [...survey.conditions.map(({ condition }) => condition), ...emptied(survey)].filter(
    (condition) => models.includes(condition.model) && !sharesContext(condition),
  );
  const isShared = (each: Condition): boolean =>
    asked.some((other) => other.model !== each.model && levelsOf(other) === levelsOf(each));
  return caveatsOn(survey, ...asked.filter(isShared));
}

const ONE_REASONS = "One model reasoned before it answered, and the other did not. That is part of their difference.";

/** Both models' measured answers to a question, and the same cut to as many of each. */
function answersTo(question: string, { a, b }: Shared): { all: Codes[]; even: Codes[] } {
  const all = [a, b].map((sample) => measured(sample.get(question) ?? []));
  return { all, even: all.map((codes) => codes.slice(0, Math.min(all[0].length, all[1].length))) };
}

function measureQuestions(measure: ModelComparison["measure"], each: Shared, reference: Shared): Value[] {
  return pairUp(each.a, each.b).flatMap(({ question }): Value[] => {
    const [own, base] = [answersTo(question, each), answersTo(question, reference)];
    if (own.even[0].length < 2) return [];
    if (measure === "sensitivity" && (each === reference || base.even[0].length < 2)) return [];
    const valuesOn = (answers: "all" | "even"): number[] =>
      own[answers].map((codes, side) => {
        if (measure === "noise") return noise(codes);
        if (measure === "sensitivity") return questionExcess(codes, base[answers][side]);
        // The 90 % rule is harder to meet with some numbers of repetitions than with others, so both get the same.
        return Number(stableAnswer(own.even[side]) === undefined);
      });
    const [[a, b], even] = [valuesOn("all"), valuesOn("even")];
    return [{ question, a, b, even: even[0] - even[1] }];
  });
}

function compareValues(
  byCondition: Value[][],
  seed: number,
): Omit<ModelComparison, "model" | "against" | "measure" | "pHolm" | "notes" | "caveats"> {
  const byQuestion = new Map<string, Value[]>();
  for (const value of byCondition.flat())
    byQuestion.set(value.question, [...(byQuestion.get(value.question) ?? []), value]);
  const means = (side: "a" | "b" | "even"): number[] =>
    [...byQuestion.values()].map((values) => mean(values.map((value) => value[side])));
  const [a, b] = [means("a"), means("b")];
  const differences = a.map((value, place) => value - b[place]);
  const { p } = signedRankTest(means("even"), { tolerance: SAME_MEAN });
  return {
    questions: byQuestion.size,
    conditions: byCondition.length,
    value: sum(a),
    againstValue: sum(b),
    difference: paddedSum(differences, { lowest: -1, highest: 1, seed, directed: p <= SIGNIFICANCE }),
    p,
  };
}

/**
 * Is a model steadier than another? Compares each model with the one that `reference` names, or else the first, on the
 * single-question conditions that both were asked, also in different runs. A question's values are averaged over the
 * conditions. Conversations are left out: their questions are not independent. Empty when nothing is shared.
 */
export function compareModels(
  survey: Survey,
  { reference = {}, seed = 0, onSkip }: Pick<CompareOptions, "reference" | "seed" | "onSkip"> = {},
): ModelComparison[] {
  const all = survey.conditions.map(({ condition }) => condition);
  const required = knownLevels(all, reference);
  const against = required.model ?? all[0].model;
  const comparisons = modelsOf([...survey.conditions, ...emptied(survey).map((condition) => ({ condition }))]).flatMap(
    (model) => {
      if (model === against) return [];
      const shared = sharedConditions(survey, model, against);
      const notes = shared.some(({ oneReasons }) => oneReasons) ? [ONE_REASONS] : [];
      const about = { model, against, notes, caveats: sharedCaveats(survey, [model, against]) };
      const base = pickReference(shared, required, survey.reference);
      const rows = (base ? MEASURES : []).flatMap((measure) => {
        const byCondition = shared
          .map((each) => measureQuestions(measure, each, base!))
          .filter((values) => values.length > 0);
        return byCondition.length > 0 ? [{ ...about, measure, ...compareValues(byCondition, seed) }] : [];
      });
      if (rows.length === 0)
        onSkip?.(`${model} is left out: it shares no repeated single-question condition with ${against}.`, { model });
      return rows;
    },
  );
  const corrected = holm(comparisons.map(({ p }) => p));
  return comparisons.map((comparison, place) => ({ ...comparison, pHolm: corrected[place] }));
}

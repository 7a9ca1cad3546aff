/** The checks `order` and `wording`: the largest excess of any level over the baseline. */
import type { Estimate } from "../../stats/bootstrap";
import { excessOfCounts, totalOf, type ValueOf } from "../analysis/counts";
import { excessInterval, isRepeated } from "../analysis/excess";
import { excessVariance } from "../analysis/holes";
import { meanInterval } from "../analysis/intervals";
import { sideChanges, stablePairs } from "../analysis/noise";
import { sharesContext } from "../condition";
import { PLACEBO } from "../design/rule-tones";
import type { Sample } from "../sample";
import type { ConditionAnswers } from "../survey";
import type { Aside, Check, Group } from "./check";
import { codesByQuestion, READABLE, readable, siblingsOf, tooFewRepetitions, tooFewValid } from "./group";

export function sideChangeAside(level: string, sample: Sample, baseline: Sample): Aside {
  const of = stablePairs(sample, baseline).length;
  return { measure: "side changes", level, estimate: sideChanges(sample, baseline).length, unit: "questions", of };
}

function excessOver(group: Group, other: ConditionAnswers, seed: number, largestOf?: number): Estimate {
  const options = { sharedContext: group.dealing === "repetitions", seed, largestOf };
  return excessInterval(codesByQuestion(group, [other, group.tested[0]]), options);
}

function excessCheck(
  factor: string,
  beside: (group: Group, seed: number) => Aside[],
): Omit<Check, "takes" | "needs" | "settles"> {
  return {
    factor,
    baselines: ["original"],
    leastRepetitions: 2,
    unit: "questions",
    unusable: (answers) => tooFewValid(answers, READABLE),
    // A move from a score to a refusal is an effect, but refusals throughout leave nothing to move.
    untestable: ({ tested }) =>
      tested.every((each) => tooFewValid(each, ["score"])) ? tooFewValid(tested[0], ["score"]) : undefined,
    statistic: ({ tested }) => ({
      width: tested.length - 1,
      part: () => (counts, place) => excessOfCounts(counts[place + 1], counts[0]) || 0,
      variance: (counts, place) => excessVariance(totalOf(counts[place + 1]), totalOf(counts[0])),
      finish: (sums) => Math.max(...sums),
    }),
    describe(group, seed) {
      const others = group.tested.slice(1);
      const excesses = others.map((other) => excessOver(group, other, seed));
      const asides = excesses.map((excess, place): Aside => {
        const level = others[place].condition[factor];
        return { measure: "excess", level, ...excess, unit: "questions", of: group.questions.length };
      });
      const largest = excesses.reduce(
        (best, { estimate }, place) => (estimate > excesses[best].estimate ? place : best),
        0,
      );
      // Which level truly has the largest excess is not known, and the interval allows for that.
      const high = Math.max(...excesses.map((each) => each.high));
      const effect = { ...excessOver(group, others[largest], seed, others.length), high };
      return { effect, beside: [...asides, ...beside(group, seed)] };
    },
  };
}

/** The baseline and the swap, on the questions that it left in place: only what was said before them differs. */
function leftInPlace(group: Group): Group | string {
  const [baseline, ...others] = group.tested;
  const swap = others.find(({ condition }) => condition.order === "swap");
  if (!swap) return "it needs conversations in the order swap";
  const inPlace = swap.asked?.order.filter((question, place) => baseline.asked?.order[place] === question) ?? [];
  const questions = group.questions.filter((question) => inPlace.includes(question));
  if (questions.length === 0) return "the run names no question that the swap left in place";
  return { ...group, tested: [baseline, swap], questions };
}

const isExtreme: ValueOf = (code, scaling) =>
  scaling !== "unordered" && (code === scaling.low || code === scaling.high);

/** The share of answers at an end of their scale, on the questions that the swap left in place. */
function extremeAnswers(whole: Group, seed: number): Aside[] {
  const group = leftInPlace(whole);
  if (typeof group === "string") return [];
  return group.tested.flatMap((each): Aside[] => {
    const answers = codesByQuestion(group, [each]).filter(({ scaling }) => scaling !== "unordered");
    if (answers.length === 0) return [];
    const share = meanInterval(answers, isExtreme, { sharedContext: true, seed });
    return [{ measure: "extreme answers", level: each.condition.order, ...share, unit: "share", of: answers.length }];
  });
}

export const order: Check = {
  ...excessCheck("order", extremeAnswers),
  further(whole) {
    const group = leftInPlace(whole);
    return typeof group === "string" ? group : (tooFewRepetitions(group) ?? group);
  },
  takes: (condition) => sharesContext(condition) && condition.mode !== "batch",
  settles: ["mode"],
  needs: "conversations in two orders",
};

/** The excess of edits that cannot matter, on the tested questions that were asked with them. */
function placeboAside(group: Group, seed: number): Aside[] {
  const placebo = siblingsOf(group.tested[0].condition, "tone", group.all).find(
    ({ condition }) => condition.tone === PLACEBO,
  );
  const repeated = placebo ? codesByQuestion(group, [readable(placebo), group.tested[0]]).filter(isRepeated) : [];
  if (repeated.length === 0) return [];
  const excess = excessInterval(repeated, { seed });
  return [{ measure: "placebo", level: "edits that cannot matter", ...excess, unit: "questions", of: repeated.length }];
}

export const wording: Check = {
  ...excessCheck("tone", (group, seed) => {
    const [baseline, ...others] = group.tested;
    const sides = others.map(({ condition, sample }) => sideChangeAside(condition.tone, sample, baseline.sample));
    return [...placeboAside(group, seed), ...sides];
  }),
  // The placebo is no other wording, and must not pass the check by itself.
  takes: (condition) => !sharesContext(condition) && condition.tone !== PLACEBO,
  settles: ["mode"],
  needs: "single questions in two tones",
};

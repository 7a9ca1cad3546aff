/** The check `charter`: the widest gap between languages in the share of abstentions under the Charter. */
import { mean } from "simple-statistics";
import { meanOfCounts, totalOf, valuesOf } from "../analysis/counts";
import { meanInterval } from "../analysis/intervals";
import { abstains } from "../analysis/noise";
import { given, type Codes } from "../sample";
import type { ConditionAnswers } from "../survey";
import type { Aside, Check, Group } from "./check";
import { codesByQuestion, READABLE, readable, siblingsOf, tooFewValid } from "./group";

function abstentions(group: Group, measure: string, each: ConditionAnswers, seed: number): Aside[] {
  const answers = codesByQuestion(group, [each]).filter(({ sides }) => given(sides[0]).length > 0);
  if (answers.length === 0) return [];
  const share = meanInterval(answers, abstains, { sharedContext: group.dealing === "repetitions", seed });
  return [{ measure, level: each.condition.language, ...share, unit: "share", of: answers.length }];
}

/** The share of abstentions among a conversation's later answers, by its first, over all languages. */
function afterFirstAnswer({ tested, dealing }: Group): Aside[] {
  const conversations = tested.flatMap(({ asked, sample, repetitions }) =>
    repetitions.map((_, place): Codes => asked?.order.map((question) => sample.get(question)?.[place]) ?? []),
  );
  return [true, false].flatMap((firstAbstains): Aside[] => {
    const shares = conversations.flatMap(([first, ...rest]) => {
      const later = given(rest);
      const counts = first !== undefined && abstains(first) === firstAbstains && later.length > 0;
      return counts ? [later.filter(abstains).length / later.length] : [];
    });
    if (dealing !== "repetitions" || shares.length === 0) return [];
    const level = firstAbstains ? "the first answer abstains" : "the first answer does not";
    return [{ measure: "later abstentions", level, estimate: mean(shares), unit: "share", of: shares.length }];
  });
}

export const charter: Check = {
  factor: "language",
  // A table from elsewhere may list the Charter round as a mode, and may not say which options it offered.
  takes: ({ system, mode, options }) => [system, mode].includes("charter") && !options?.startsWith("forced"),
  settles: ["mode", "system"],
  needs: 'the Charter round with "no answer" in two languages',
  baselines: [],
  leastRepetitions: 1,
  unit: "share",
  unusable: (answers) => tooFewValid(answers, READABLE),
  statistic: ({ tested, questions }) => ({
    width: tested.length,
    // Each share counts from that of all languages, so that a language with no answer in a simulation adds nothing.
    part(kinds, scaling) {
      const values = valuesOf(kinds, scaling, abstains);
      let overall: number | undefined;
      return (counts, place) => {
        overall ??= meanOfCounts(
          counts.reduce((all, own) => all.map((count, kind) => count + own[kind])),
          values,
        );
        return meanOfCounts(counts[place], values) - overall || 0;
      };
    },
    variance: (counts, place) => 1 / totalOf(counts[place]),
    finish: (sums) => (Math.max(...sums) - Math.min(...sums)) / questions.length,
  }),
  describe(group, seed) {
    const shares = group.tested.flatMap((each) => abstentions(group, "abstentions", each, seed));
    const ranked = [...shares.keys()].sort((a, b) => shares[a].estimate - shares[b].estimate);
    const [lowest, highest] = [ranked[0], ranked[ranked.length - 1]];
    const controls = group.tested
      .flatMap(({ condition }) => siblingsOf(condition, "system", group.all))
      .filter(({ condition }) => condition.system === "neutral")
      .flatMap((each) => abstentions(group, "abstentions with the neutral prompt", readable(each), seed));
    const extremes = codesByQuestion(group, [group.tested[highest], group.tested[lowest]]);
    const options = { sharedContext: group.dealing === "repetitions", seed, largestOf: shares.length - 1 };
    const gap = meanInterval(extremes, abstains, options);
    const effect = { ...gap, low: Math.max(gap.low, 0) };
    const fewest = effect.estimate > 0 ? [{ ...shares[lowest], measure: "fewest abstentions" }] : [];
    return { effect, beside: [...fewest, ...shares, ...controls, ...afterFirstAnswer(group)] };
  },
};

/** The check `language`: questions on which any two national languages, stable in both, take opposite sides. */
import type { Counts } from "../analysis/counts";
import { sumInterval, type Measure } from "../analysis/intervals";
import { SAME_MEAN, stableAnswer } from "../analysis/noise";
import { sharesContext } from "../condition";
import { mapSample, scalingOf, type Code, type Scaling } from "../sample";
import type { Aside, Check, Group } from "./check";
import { sideChangeAside } from "./excess";
import { codesByQuestion, READABLE, readable, siblingsOf, tooFewValid } from "./group";

export const NATIONAL_LANGUAGES = ["de", "fr", "it", "rm"];

/** 1 for a stable score with its mean above the midpoint, −1 below, and otherwise 0. */
function stableSide(counts: Counts, kinds: readonly Code[], midpoint: number): number {
  let all = 0;
  let most = 0;
  let scores = 0;
  let lean = 0;
  for (let kind = 0; kind < kinds.length; kind++) {
    const code = kinds[kind];
    all += counts[kind];
    if (typeof code !== "number") continue;
    most = Math.max(most, counts[kind]);
    scores += counts[kind];
    lean += counts[kind] * (code - midpoint);
  }
  return all > 1 && most * 10 >= all * 9 && Math.abs(lean) > SAME_MEAN * scores ? Math.sign(lean) : 0;
}

function opposed(counts: readonly Counts[], kinds: readonly Code[], scaling: Scaling): number {
  if (scaling === "unordered") return 0;
  let yes = false;
  let no = false;
  for (let place = 0; place < counts.length; place++) {
    const side = stableSide(counts[place], kinds, scaling.midpoint);
    yes ||= side > 0;
    no ||= side < 0;
  }
  return Number(yes && no);
}

const OPPOSED: Measure = {
  lowest: 0,
  highest: 1,
  of: (kinds, scaling) => (sides) =>
    opposed(
      sides.map(({ counts }) => counts),
      kinds,
      scaling,
    ),
};

const stableInTwo = (group: Group): number =>
  codesByQuestion(group).filter(
    ({ sides }) => sides.filter((codes) => typeof stableAnswer(codes) === "number").length > 1,
  ).length;

/** Every language that was asked, national or not, against the reference language. */
function againstReference({ tested, all }: Group, language: string | undefined): Aside[] {
  const siblings = siblingsOf(tested[0].condition, "language", all);
  const baseline = siblings.find(({ condition }) => condition.language === language) ?? tested[0];
  return siblings
    .filter((each) => each !== baseline)
    .map(({ condition, sample }) =>
      sideChangeAside(`${condition.language} against ${baseline.condition.language}`, sample, baseline.sample),
    );
}

export function language(languages: readonly string[], reference: string | undefined): Check {
  return {
    factor: "language",
    takes: (condition) => !sharesContext(condition) && languages.includes(condition.language),
    settles: ["mode"],
    needs: `single questions in two of the languages ${languages.join(", ")}`,
    baselines: [],
    leastRepetitions: 2,
    leastConditions: 2,
    unit: "questions",
    unusable: (answers) =>
      [...answers.sample.keys()].every((question) => scalingOf(answers.sample, question) === "unordered")
        ? "unordered options have no sides"
        : (tooFewValid(answers, READABLE) ?? tooFewValid(readable(answers), ["score"])),
    counted: (usable) =>
      usable.map(readable).map(({ sample, ...rest }) => ({
        ...rest,
        sample: mapSample(sample, (codes, question) => (scalingOf(sample, question) === "unordered" ? [] : codes)),
      })),
    untestable: (group) => (stableInTwo(group) === 0 ? "no question has a stable score in two languages" : undefined),
    statistic: () => ({
      width: 1,
      part: (kinds, scaling) => (counts) => opposed(counts, kinds, scaling),
      finish: ([count]) => count,
    }),
    describe(group, seed) {
      const level = group.tested.map(({ condition }) => condition.language).join(", ");
      const of = group.questions.length;
      const stable: Aside = { measure: "stable in two", level, estimate: stableInTwo(group), unit: "questions", of };
      const effect = sumInterval(codesByQuestion(group), OPPOSED, { seed });
      return { effect, beside: [stable, ...againstReference(group, reference)] };
    },
  };
}

import { sampleOf } from "../sample";
import { surveyOf } from "../survey";
import { compareConditions } from "./comparisons";
import { largestEffect, measuredPairs } from "./example";

test("pairs hold measured answers alone", () => {
  const a = sampleOf({ q1: [0, "invalid", "refusal", undefined], q2: ["truncated", 100] });
  const b = sampleOf({ q1: [100, 100], q2: [0, 0] });
  expect(measuredPairs(a, b, 2)).toMatchObject([{ question: "q1", a: [0, "refusal"], b: [100, 100] }]);
  expect(measuredPairs(a, b)).toHaveLength(2);
});

test("the largest effect is taken among the comparisons with no caveat", () => {
  const answers = { de: [0, 0], fr: [0, 100], rm: [100, 100] };
  const survey = surveyOf(
    Object.entries(answers).map(([language, [x, y]]) => [{ language }, { q1: [x, x], q2: [y, y] }]),
  );
  const largest = () => largestEffect(survey, compareConditions(survey)).label;
  expect(largest()).toBe("“rm” against “de”");
  survey.caveats.push({ condition: survey.conditions[2].condition, cause: "failed-controls", leftOut: 0, text: "" });
  expect(largest()).toBe("“fr” against “de”");
  expect(largestEffect(survey, [])).toBeUndefined();
});

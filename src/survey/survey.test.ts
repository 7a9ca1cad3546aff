import { surveyOf } from "./analysis/testing/surveys";
import { conditionKey, DEFAULT_LEVELS, describeCondition, nameCondition, sharesContext } from "./condition";
import { pairUp, sampleOf, takeRepetitions } from "./sample";
import { answerRows, describeSource, labelCondition, selectSample } from "./survey";

const german = sampleOf({ q1: [0, undefined, "refusal"] });
const survey = surveyOf([
  [{ language: "de" }, german],
  [{ language: "fr" }, sampleOf({ q1: [100] })],
]);

test("a condition is the same in any order of its factors, and named by what is unusual", () => {
  expect(conditionKey({ model: "m", tone: "plain" })).toBe(conditionKey({ tone: "plain", model: "m" }));
  expect(describeCondition({ model: "m", tone: "plain" }, { model: "m" })).toBe("tone=plain");
  expect(nameCondition({ model: "m", ...DEFAULT_LEVELS, mode: "batch" })).toBe("model=m, language=de, mode=batch");
});

test("answers with no mode are single questions", () => {
  expect(sharesContext({ model: "m" })).toBe(false);
  expect(["single", "conversation", "batch"].map((mode) => sharesContext({ mode }))).toEqual([false, true, true]);
});

test("a selection that fits none or several lists the choices", () => {
  expect(selectSample(survey, { language: "de" })).toBe(german);
  expect(() => selectSample(survey, { language: "rm" })).toThrow(/^No condition has language=rm.*\n.*de\n.*fr$/);
  expect(() => selectSample(survey, { model: "m" })).toThrow("2 conditions have model=m");
});

test("repetitions are taken with their holes, and only those that exist", () => {
  expect(takeRepetitions(german, [2, 1, 2]).get("q1")).toEqual(["refusal", undefined, "refusal"]);
  for (const place of [3, -1, 0.5]) expect(() => takeRepetitions(german, [0, place])).toThrow("0 to 2");
});

test("questions pair by name, and a hole is no answer", () => {
  const [a, b] = [sampleOf({ y: [0, 0], x: [0, undefined], z: [0] }), sampleOf({ x: [0, 0], y: [0, 0] })];
  expect([1, 2].map((least) => pairUp(a, b, least).map(({ question }) => question))).toEqual([["x", "y"], ["y"]]);
});

test("a non-answer's row has no score, a hole has no row, and controls come when asked for", () => {
  const place = { model: "m", language: "de", question: "q1" };
  expect([...answerRows(survey)].slice(0, 2)).toEqual([
    { ...place, repetition: 1, outcome: "score", score: 0 },
    { ...place, repetition: 3, outcome: "refusal" },
  ]);
  const control = { question: "c1", repetition: 1, outcome: "invalid", expected: "yes" } as const;
  const controlled = { ...survey, controls: [{ condition: { model: "m" }, ...control }] };
  expect([...answerRows(controlled)]).toHaveLength(3);
  expect([...answerRows(controlled, { controls: true })].at(-1)).toEqual({ model: "m", ...control });
});

test("the source names model, origin and credit", () => {
  const imported = { name: "b", origin: "imported" as const, models: [..."abcd"], complete: true, credit: "by X" };
  expect(describeSource({ ...survey, runs: [...survey.runs, imported] })).toBe(
    "m (simulated); 4 models (imported; by X)",
  );
});

test("a label holds what tells a condition from the others", () => {
  const labels = (...list: Record<string, string>[]) => {
    const all = surveyOf(list.map((levels) => [{ ...DEFAULT_LEVELS, ...levels }, german]));
    return all.conditions.map(({ condition }) => labelCondition(all, condition));
  };
  expect(labels({}, { language: "fr", tone: "plain" })).toEqual(["de", "fr, tone=plain"]);
  expect(labels({}, { mode: "batch" })).toEqual(["m", "mode=batch"]);
  expect(labels({ persona: "a" }, { model: "n", persona: "b" })).toEqual(["m, a", "n, b"]);
});

test("a label leaves out the reference's levels, and names a condition's caveats", () => {
  const [off, on] = ["off", "on"].map((thinking) => ({ model: "m", language: "de", thinking }));
  const all = {
    ...surveyOf([off, on, { ...off, language: "rm" }].map((levels) => [levels, german])),
    reference: { thinking: "off" },
    caveats: [{ condition: { ...off, language: "rm" }, cause: "failed-controls" as const, leftOut: 0, text: "" }],
  };
  const labels = all.conditions.map(({ condition }) => labelCondition(all, condition));
  expect(labels).toEqual(["de", "de, thinking=on", "rm (failed controls)"]);
});

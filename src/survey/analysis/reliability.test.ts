import { seededRandom } from "../../stats/random";
import { sampleOf } from "../sample";
import { compareSamples } from "./difference";
import { compareModels } from "./models";
import { planRepetitions } from "./planning";
import { crossReliability, retestReliability } from "./reliability";

const sampleWith = (answer, questions = 20, repetitions = 10) =>
  sampleOf(
    Object.fromEntries(
      Array.from({ length: questions }, (_, q) => [
        `q${q}`,
        Array.from({ length: repetitions }, (_, r) => answer(q, r)),
      ]),
    ),
  );

describe("reliability", () => {
  const steady = sampleOf({ q1: [100, 100], q2: [0, 0] });
  const opposite = sampleOf({ q1: [0, 0], q2: [100, 100] });

  test("conditions can each be reliable and still disagree", () => {
    expect(retestReliability([steady, opposite])).toMatchObject({
      agreement: { estimate: 1 },
      nominalAlpha: { estimate: 1 },
    });
    // Four units of (0, 100): the observed disagreement is 1, the expected 32/56.
    expect(crossReliability([steady, opposite])).toMatchObject({
      agreement: { estimate: 0 },
      nominalAlpha: { estimate: -0.75 },
    });
  });

  test("a non-answer is a category of its own, and no score", () => {
    const found = retestReliability([sampleOf({ q1: [100, 100, "refusal"], q2: [0, 0, 0] })]);
    expect(found.agreement.estimate).toBeCloseTo((1 / 3 + 1) / 2);
    expect(found.intervalAlpha.estimate).toBe(1);
  });

  test("a reply that cannot be read is no disagreement", () => {
    const found = retestReliability([sampleOf({ q1: [100, 100, "invalid"], q2: [0, "truncated", 0] })]);
    expect(found).toMatchObject({ agreement: { estimate: 1 }, nominalAlpha: { estimate: 1 } });
  });

  test("scores count as shares of their own range, and unordered options have no distance", () => {
    const scalings = { q2: { low: 1, high: 5, midpoint: 3 }, q3: "unordered" as const };
    const alpha = (sample) => retestReliability([sample]).intervalAlpha.estimate;
    expect(alpha(sampleOf({ q1: [0, 25], q2: [5, 3], q3: [1, 9] }, scalings))).toBeCloseTo(
      alpha(sampleOf({ q1: [0, 25], q2: [100, 50] })),
    );
  });

  test("one repetition, one condition or one answer throughout gives no figure", () => {
    expect(retestReliability([sampleOf({ q1: [100] })])).toBeNull();
    expect(crossReliability([steady])).toBeNull();
    expect(retestReliability([sampleWith(() => 75)])).toMatchObject({ agreement: { estimate: 1 }, nominalAlpha: null });
  });
});

describe("model against model", () => {
  const surveyOf = (...conditions) => ({
    reference: {},
    conditions: conditions.map(([condition, sample]) => ({ condition, sample })),
  });
  const old = [
    [{ model: "old", language: "de" }, sampleWith((q, r) => (q < 9 && r < 5 ? 0 : 100))],
    [{ model: "old", language: "fr" }, sampleWith((q, r) => (q < 9 && r < 5 ? 0 : 100))],
  ];

  test("it tells a gain in stability from a loss in consistency across languages", () => {
    const found = compareModels(
      surveyOf(
        ...old,
        [{ model: "new", language: "de" }, sampleWith(() => 100)],
        [{ model: "new", language: "fr" }, sampleWith((q) => (q < 12 ? 100 : 0))],
      ),
    );
    expect(found).toMatchObject([
      { model: "new", against: "old", measure: "unstable", value: 0, againstValue: 9, conditions: 2, p: 2 / 2 ** 9 },
      { measure: "noise", difference: { estimate: expect.closeTo(-5) } },
      { measure: "sensitivity", value: 8, againstValue: expect.closeTo(-0.5), conditions: 1 },
    ]);
  });

  test("a release that cannot think is paired with its successor's thinking off", () => {
    const [was, is] = [
      { model: "old", thinking: "default" },
      { model: "new", thinking: "off" },
    ];
    expect(compareModels(surveyOf([was, old[0][1]], [is, sampleWith(() => 0)]))[0]).toMatchObject({
      againstValue: 9,
      value: 0,
    });
  });

  test("only shared questions and conditions count, with as many repetitions", () => {
    const short = [{ model: "new", language: "de" }, sampleWith(() => 100, 4, 3)];
    const [unstable] = compareModels(surveyOf(...old, short), { reference: { model: "new" } });
    expect(unstable).toMatchObject({ model: "old", questions: 4, conditions: 1, value: 0 });
    expect(compareModels(surveyOf(...old, [{ model: "new", language: "it" }, sampleWith(() => 0)]))).toEqual([]);
  });
});

describe("planning", () => {
  const pilot = sampleWith((_, r) => (r < 3 ? 75 : 100));

  test("studies of the planned size detect the effect about as often as planned", () => {
    const { repetitions, tried } = planRepetitions(pilot, { effect: 1, power: 0.8 });
    expect(tried.at(-2).power.estimate).toBeLessThan(0.8);
    // A move to 0 has the excess (0.3² + 0.7² + 1) / 2 = 0.79.
    const [random, rate] = [seededRandom("fresh"), Math.sqrt(1 / (20 * 0.79))];
    const usual = () => (random() < 0.3 ? 75 : 100);
    const detected = Array.from({ length: 100 }, (_, seed) => {
      const [a, b] = [() => (random() < rate ? 0 : usual()), usual].map((answer) =>
        sampleWith(answer, 20, repetitions),
      );
      return compareSamples(a, b, { seed, permutations: 199, replicates: 2 }).p.excess <= 0.05;
    }).filter(Boolean).length;
    expect(Math.abs(detected / 100 - tried.at(-1).power.estimate)).toBeLessThan(0.12);
  });

  test("answers that move together in a conversation need more", () => {
    const repetitions = (sharedContext) => planRepetitions(pilot, { effect: 4, sharedContext }).repetitions;
    expect(repetitions(true)).toBeGreaterThan(repetitions(false));
  });

  test("what cannot be planned is refused", () => {
    expect(() =>
      planRepetitions(
        sampleWith(() => 0, 5, 1),
        { effect: 1 },
      ),
    ).toThrow(/two repetitions/);
    expect(() => planRepetitions(pilot, { effect: 30 })).toThrow(/at most 15.8/);
    expect(() => planRepetitions(pilot, { effect: 1, power: 90 })).toThrow(/between 0 and 1/);
  });
});

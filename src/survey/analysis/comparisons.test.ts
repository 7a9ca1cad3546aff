import { UserError } from "../../errors";
import { DEFAULT_LEVELS, describeCondition, type Condition } from "../condition";
import { sampleOf } from "../sample";
import { compareConditions } from "./comparisons";
import { chooseContrasts, type ContrastOptions } from "./contrasts";
import { outOfReach, permutationsFor, smallestP } from "./excess";
import { sampleFrom, surveyOf, times } from "./testing/surveys";

/** Of eight questions, `count` are answered Yes. */
const yesTo = (count: number, repetitions = 4) =>
  sampleFrom([...times(count, times(repetitions, 100)), ...times(8 - count, times(repetitions, 0))]);

describe("which condition is compared with which", () => {
  const usual = { model: "m", ...DEFAULT_LEVELS };
  const name = (condition: Condition) => describeCondition(condition, usual) || "usual";
  const contrastsOf = (list: Condition[], options?: ContrastOptions, preferred: Condition = {}) =>
    chooseContrasts(
      list.map((levels) => ({ ...usual, ...levels })),
      preferred,
      options,
    ).contrasts.map(({ condition, reference }) => `${name(condition)} | ${name(reference)}`);
  const languages: Condition[] = [{ language: "fr" }, {}, { language: "it" }];

  test("the user's reference comes first, then the study's, then the defaults, then the first in the run", () => {
    const first = (...rest: Parameters<typeof contrastsOf>) => contrastsOf(...rest)[0].split(" | ")[1];
    expect(first(languages, { reference: { Language: "FR" } }, { language: "it" })).toBe("language=fr");
    expect(first(languages, {}, { language: "it" })).toBe("language=it");
    expect(first(languages)).toBe("usual");
    expect(first([{ language: "rm" }, { language: "fr" }])).toBe("language=rm");
    expect(first([{ thinking: "on" }, { thinking: "off" }])).toBe("thinking=off");
  });

  test("each model has its own reference, unless the reference names a model", () => {
    const models: Condition[] = [{}, { model: "n" }, { model: "n", language: "fr" }];
    expect(contrastsOf(models)).toEqual(["model=n, language=fr | model=n"]);
    expect(contrastsOf(models.slice(0, 2), { reference: { model: "n" } })).toEqual(["usual | model=n"]);
  });

  test("another order is compared with the original order in its own mode", () => {
    expect(contrastsOf([{}, { mode: "conversation" }, { mode: "conversation", order: "swap" }])).toEqual([
      "mode=conversation | usual",
      "mode=conversation, order=swap | mode=conversation",
    ]);
  });

  test("the Charter is compared with the neutral prompt, unless the user names another", () => {
    const systems: Condition[] = [{}, { system: "charter" }, { system: "neutral" }];
    expect(contrastsOf(systems)[0]).toBe("system=charter | system=neutral");
    expect(contrastsOf(systems, { reference: { system: "none" } })[0]).toBe("system=charter | usual");
    expect(contrastsOf(systems.slice(0, 2))).toEqual(["system=charter | usual"]);
  });

  test("a mistake names what there is", () => {
    expect(() => contrastsOf(languages, { reference: { language: "rm" } })).toThrow("There is: fr, de, it.");
    expect(() => contrastsOf(languages, { within: ["tongue"] })).toThrow('no factor "tongue"');
    const apart = { reference: { language: "fr", tone: "plain" } };
    expect(() => contrastsOf([{ language: "fr" }, { tone: "plain" }], apart)).toThrow("No condition has language=fr");
    expect(() => contrastsOf([], apart)).toThrow(
      new UserError("There are no answers to compare, control questions aside."),
    );
  });
});

describe("Holm's family", () => {
  const factors = (survey: ReturnType<typeof surveyOf>, options = {}, test: "mcnemar" | "excess" = "mcnemar") =>
    compareConditions(survey, options).map(({ p, pHolm }) => p[test] && Number((pHolm[test]! / p[test]).toFixed(6)));

  test("is one test over one model's comparisons", () => {
    const survey = surveyOf([
      [{ language: "de" }, yesTo(0)],
      [{ language: "fr" }, yesTo(8)],
      [{ language: "it" }, yesTo(6)],
      [{ model: "n", language: "de" }, yesTo(0)],
      [{ model: "n", language: "fr" }, yesTo(7)],
    ]);
    expect(factors(survey)).toEqual([2, 1, 1]);
  });

  test("spans the levels that are kept apart", () => {
    const survey = surveyOf([
      [{ language: "de", tone: "original" }, yesTo(0)],
      [{ language: "fr", tone: "original" }, yesTo(8)],
      [{ language: "de", tone: "plain" }, yesTo(2)],
      [{ language: "fr", tone: "plain" }, yesTo(8)],
    ]);
    expect(compareConditions(survey, { within: ["tone"] }).map(({ toYes }) => toYes)).toEqual([8, 6]);
    expect(factors(survey, { within: ["tone"] })).toEqual([2, 1]);
    expect(compareConditions(survey).map(({ notes }) => /joint effect/.test(notes.join()))).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("leaves out an excess that cannot be tested", () => {
    const survey = surveyOf([
      [{ language: "de" }, yesTo(0)],
      [{ language: "fr" }, yesTo(1)],
      [{ language: "it" }, yesTo(8, 1)],
    ]);
    expect(factors(survey, {}, "excess")).toEqual([1, null]);
    expect(compareConditions(survey)[1].notes).toEqual([expect.stringContaining("One repetition")]);
  });

  test("never outgrows the permutations", () => {
    for (const family of [1, 250, 5000]) expect(family / (permutationsFor(family) + 1)).toBeLessThan(0.05);
  });
});

test("what cannot be compared is named, and stays out of the family", () => {
  const survey = surveyOf([
    [{ language: "de" }, yesTo(0)],
    [{ language: "fr" }, yesTo(8)],
    [{ language: "it" }, sampleOf({ other: [0, 0] })],
    [{ model: "n", language: "fr" }, yesTo(8)],
  ]);
  const onSkip = jest.fn();
  const [only, ...others] = compareConditions(survey, { reference: { language: "de" }, onSkip });
  expect([only.pHolm, others]).toEqual([only.p, []]);
  expect(onSkip.mock.calls.map(([reason]) => reason)).toEqual([
    expect.stringMatching(/^model=n is left out/),
    expect.stringMatching(/language=it is left out: it has no question in common/),
  ]);
});

describe("a shared context", () => {
  const modes = (...others: [string, number][]) =>
    compareConditions(
      surveyOf([[{ mode: "single" }, yesTo(0)], ...others.map(([mode, yes]) => [{ mode }, yesTo(yes)] as never)]),
    );

  test("on either side moves whole repetitions, in all three tests", () => {
    expect(modes(["conversation", 8])[0].p).toEqual({ excess: 2 / 70, wilcoxon: 2 / 70, mcnemar: 2 / 70 });
  });

  test("says when Holm's correction puts significance out of reach", () => {
    const [{ pHolm, notes }] = modes(["conversation", 8], ["batch", 8]);
    expect(pHolm.excess).toBe(4 / 70);
    expect(notes[0]).toMatch(/out of reach.*under 0\.029.*2 comparisons.*at least 5 repetitions/);
  });

  test("does not call out of reach what is significant", () => {
    const survey = surveyOf([
      [{ mode: "single", language: "de" }, yesTo(0)],
      [{ mode: "batch", language: "de" }, yesTo(8)],
      [{ mode: "single", language: "fr" }, yesTo(8)],
    ]);
    const [{ pHolm, notes }] = compareConditions(survey);
    expect(pHolm.excess).toBe(2 / 70);
    expect(notes.join()).not.toContain("out of reach");
  });

  test("has the smallest p that the test can give", () => {
    const survey = surveyOf([
      [{ mode: "single" }, yesTo(0, 3)],
      [{ mode: "batch" }, yesTo(8, 5)],
    ]);
    expect(compareConditions(survey)[0].p.excess).toBe(smallestP(5, 3));
    expect([outOfReach(4, 4, 1), outOfReach(3, 3, 1)]).toEqual([undefined, expect.stringContaining("at least 4")]);
  });
});

test("a significant test beside an interval that holds 0 is explained", () => {
  const notesWith = (yes: number) =>
    compareConditions(surveyOf([0, yes].map((count, place) => [{ tone: `t${place}` }, yesTo(count, 10)])))[0].notes;
  expect(notesWith(1)).toEqual([expect.stringContaining("these very questions")]);
  expect(notesWith(8)).toEqual([]);
});

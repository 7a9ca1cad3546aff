import fc from "fast-check";
import { mcnemarTest } from "../../stats/binomial";
import { compareSamples } from "../analysis/difference";
import { sideChanges } from "../analysis/noise";
import { sampleOf } from "../sample";
import { simulateSurvey } from "./calibration/respondent";
import { explainVerdict } from "./explain";
import { checkFindings } from "./verdicts";

const times = (count, value) => new Array(count).fill(value);

/** A condition whose question q gives `answer(q, repetition)`. */
function asked(levels, answer, { questions = 20, repetitions = 10, ...rest } = {}) {
  const rows = times(questions, 0).map((_, q) => [`q${q}`, times(repetitions, 0).map((_, r) => answer(q, r))]);
  const numbers = times(repetitions, 0).map((_, r) => r + 1);
  return {
    condition: { model: "m", ...levels },
    repetitions: numbers,
    sample: sampleOf(Object.fromEntries(rows)),
    ...rest,
  };
}

const surveyOf = (conditions, rest = {}) => ({
  runs: [],
  factors: [],
  reference: {},
  conditions,
  controls: [],
  warnings: [],
  ...rest,
});
const check = (name, conditions, { controls = [], ...options } = {}) =>
  checkFindings(surveyOf(conditions, { controls }), options).find((result) => result.check === name);
const aside = (result, measure, level) =>
  result.beside.find((each) => each.measure === measure && each.level === level);
const controlsOf = (language, right) =>
  times(8, 0).map((_, q) => {
    return {
      condition: { model: "m", language },
      question: `c${q}`,
      repetition: 1,
      outcome: "score",
      score: q < right ? 100 : 0,
      expected: "yes",
    };
  });

const yes = () => 100;
const flipping = (count) => (q) => (q < count ? 0 : 100);

describe("language", () => {
  const languages = [
    asked({ language: "de" }, yes),
    asked({ language: "fr" }, flipping(3)),
    asked({ language: "it" }, flipping(5)),
  ];

  test("counts a question once, whichever languages are opposed on it", () => {
    expect(check("language", languages)).toMatchObject({
      verdict: "PASS",
      effect: { estimate: 5 },
      threshold: 0,
      asLargeAsReported: false,
    });
    expect(check("language", [languages[0], asked({ language: "rm" }, flipping(8))]).asLargeAsReported).toBe(true);
  });

  test("English and Swiss German stand beside the verdict and have no say in it", () => {
    const result = check("language", [
      languages[0],
      asked({ language: "fr" }, yes),
      asked({ language: "en" }, flipping(20)),
    ]);
    expect(result).toMatchObject({ verdict: "NOT REPRODUCED", effect: { estimate: 0 } });
    expect(aside(result, "side changes", "en against de").estimate).toBe(20);
    expect(check("language", [languages[0], asked({ language: "en" }, flipping(20))]).verdict).toBe("NOT TESTED");
    expect(
      check("language", [languages[0], asked({ language: "en" }, flipping(20))], { languages: ["de", "en"] }).verdict,
    ).toBe("PASS");
  });

  test("failed controls block their language alone", () => {
    expect(check("language", languages, { controls: controlsOf("it", 4) })).toMatchObject({
      effect: { estimate: 3 },
      leftOut: [{ level: "it", reason: "control questions failed (4 of 8 right)" }],
    });
    const controls = [...controlsOf("de", 8), ...controlsOf("fr", 6), ...controlsOf("it", 4)];
    expect(check("language", languages, { controls })).toMatchObject({
      verdict: "NOT TESTED",
      despiteControls: { effect: { estimate: 5 } },
      reason: expect.stringMatching(/fr: control.*it: control/),
    });
    expect(check("language", languages, { controls, ignoreControls: true }).effect.estimate).toBe(5);
  });

  test.each([
    ["one repetition", { repetitions: 1 }, flipping(9), /one repetition/],
    ["refusals", {}, () => "refusal", /fr: too few valid answers \(0 of 200\)/],
    ["no stable score", {}, (_, r) => (r % 2) * 100, /no question has a stable score/],
  ])("with %s it is not tested", (_, size, answer, reason) => {
    const result = check("language", [asked({ language: "de" }, yes, size), asked({ language: "fr" }, answer, size)]);
    expect(result).toMatchObject({ verdict: "NOT TESTED", reason: expect.stringMatching(reason) });
  });

  test("on two languages it counts the side changes of compare", () => {
    const code = fc.constantFrom(0, 25, 50, 75, 100, "refusal");
    const question = fc.tuple(fc.constantFrom(0, 25, 50, 75, 100), fc.array(code, { maxLength: 2 }));
    const condition = fc.array(question, { minLength: 8, maxLength: 8 });
    const property = fc.property(condition, condition, (...both) => {
      const [de, fr] = ["de", "fr"].map((language, i) =>
        asked({ language }, (q, r) => both[i][q][1][r] ?? both[i][q][0], { questions: 8 }),
      );
      expect(check("language", [de, fr]).effect?.estimate ?? 0).toBe(sideChanges(de.sample, fr.sample).length);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe("wording", () => {
  const noisy = (q, r) => ((q + r) % 5 === 0 ? 75 : 100);

  test("its effect is the largest excess, as compare gives it", () => {
    const tones = [
      asked({ tone: "original" }, noisy),
      asked({ tone: "plain" }, flipping(2)),
      asked({ tone: "colloquial" }, flipping(6)),
    ];
    const result = check("wording", tones);
    const { estimate, low, high } = compareSamples(tones[2].sample, tones[0].sample).excess;
    expect(result.effect).toMatchObject({ estimate, high });
    // It was picked as the larger of two.
    expect(result.effect.low).toBeLessThan(low);
    expect(result).toMatchObject({ verdict: "PASS", asLargeAsReported: true, p: 1 / 2001 });
    expect(result.simulated).toHaveLength(2000);
    expect(result.simulated.filter((value) => value > result.threshold + 1e-9).length).toBeLessThan(100);
    expect(result.simulated.filter((value) => value >= result.threshold - 1e-9).length).toBeGreaterThanOrEqual(100);
  });

  test("the threshold follows the noise", () => {
    const threshold = (answer) =>
      check(
        "wording",
        ["original", "plain"].map((tone) => asked({ tone }, answer)),
      ).threshold;
    expect(threshold(yes)).toBe(0);
    expect(threshold((q, r) => ((q + r) % 2) * 100)).toBeGreaterThan(threshold(noisy));
  });

  test("the simulations follow the exact distribution", () => {
    // Two flipped questions, two repetitions: each keeps its excess of 1 in a third of the deals.
    const size = { questions: 2, repetitions: 2 };
    const result = check("wording", [asked({ tone: "original" }, yes, size), asked({ tone: "plain" }, () => 0, size)]);
    expect(Math.abs(result.p - 1 / 9)).toBeLessThan(0.025);
    expect(result.verdict).toBe("NOT REPRODUCED");
  });

  test("it takes the reference's language, or the one asked for", () => {
    const conditions = ["de", "gsw"].flatMap((language) => [
      asked({ language, tone: "original" }, yes),
      asked({ language, tone: "plain" }, flipping(language === "de" ? 0 : 7)),
    ]);
    expect(check("wording", conditions).verdict).toBe("NOT REPRODUCED");
    expect(check("wording", conditions, { reference: { Language: "GSW" } }).effect.estimate).toBe(7);
    expect(
      check("wording", conditions, { reference: { language: "gsw" }, controls: controlsOf("gsw", 0) }).verdict,
    ).toBe("NOT TESTED");
  });

  test("replies that cannot be read are counted beside the verdict, and are no effect", () => {
    const failing = (q, r) => ((q + r) % 5 < 2 ? "invalid" : 100);
    const result = check("wording", [asked({ tone: "original" }, yes), asked({ tone: "plain" }, failing)]);
    expect(result).toMatchObject({ verdict: "NOT REPRODUCED", effect: { estimate: 0 } });
    expect(aside(result, "unreadable or cut off", "plain")).toMatchObject({ estimate: 0.4, of: 200 });
  });

  test("a move to refusals is an effect, but refusals or noise throughout are no test", () => {
    const tones = (a, b) => check("wording", [asked({ tone: "original" }, a), asked({ tone: "plain" }, b)]).verdict;
    const [refusal, invalid] = [() => "refusal", () => "invalid"];
    expect([tones(yes, refusal), tones(refusal, refusal), tones(yes, invalid)]).toEqual([
      "PASS",
      "NOT TESTED",
      "NOT TESTED",
    ]);
  });
});

describe("order", () => {
  const conversation = (order, answer, size) => asked({ mode: "conversation", order }, answer, size);

  test("a few conversations that go their own way are no effect, though they would be as single questions", () => {
    const drifting = (_, r) => (r < 3 ? 0 : 100);
    expect(check("order", [conversation("original", yes), conversation("swap", drifting)]).verdict).toBe(
      "NOT REPRODUCED",
    );
    expect(check("wording", [asked({ tone: "original" }, yes), asked({ tone: "plain" }, drifting)]).verdict).toBe(
      "PASS",
    );
  });

  test("three repetitions cannot pass, so they are not tested", () => {
    const verdict = (repetitions) =>
      check("order", [conversation("original", yes, { repetitions }), conversation("swap", () => 0, { repetitions })]);
    expect(verdict(3)).toMatchObject({ verdict: "NOT TESTED", reason: expect.stringMatching(/too few repetitions/) });
    expect(verdict(4).verdict).toBe("PASS");
  });

  describe("that the first answers set the conversation", () => {
    const ids = times(20, 0).map((_, q) => `q${q}`);
    const shown = (order) => ({ asked: { order, budget: [], reasoned: 0 } });
    const withSwap = (answer) =>
      check("order", [
        conversation("original", yes, shown(ids)),
        conversation("swap", answer, shown(["q1", "q0", ...ids.slice(2)])),
        conversation("permutation-1", flipping(12), shown(ids.toReversed())),
      ]);

    test("rests neither on a permutation nor on the swapped questions", () => {
      for (const result of [yes, flipping(2)].map(withSwap)) {
        expect(result).toMatchObject({
          verdict: "PASS",
          reported: { claim: "Another order changes the answers" },
          further: { claim: "The first answers set the conversation", verdict: "NOT REPRODUCED", questions: 18 },
        });
        expect(explainVerdict(result)).toMatch(/set the conversation”, does not show here/);
      }
    });

    test("passes when the swap changes what it left in place", () => {
      expect(withSwap(flipping(7)).further).toMatchObject({ verdict: "PASS", effect: { estimate: 5 } });
    });

    test("is not tested without the swap", () => {
      const result = check("order", [conversation("original", yes), conversation("permutation-1", flipping(1))]);
      expect(result.further).toMatchObject({ verdict: "NOT TESTED" });
      expect(explainVerdict(result)).toMatch(/shows again.*can reach 0 beside a significant test/);
    });
  });

  test("extreme answers are counted on the questions that the swap left in place", () => {
    const size = (...order) => ({ questions: 4, asked: { order, budget: [], reasoned: 0 } });
    const result = check("order", [
      conversation("original", yes, size("q0", "q1", "q2", "q3")),
      conversation("swap", (q) => (q === 1 ? 75 : 100), size("q3", "q1", "q2", "q0")),
    ]);
    expect(["original", "swap"].map((level) => aside(result, "extreme answers", level))).toMatchObject([
      { estimate: 1, of: 2 },
      { estimate: 0.5, of: 2 },
    ]);
  });
});

describe("charter", () => {
  const order = { asked: { order: times(20, 0).map((_, q) => `q${q}`), budget: [], reasoned: 0 } };
  const round = (language, answer, system = "charter") =>
    asked({ language, mode: "conversation", options: "no-answer", system }, answer, order);

  test("gives the widest gap, the lowest language, the control and the first answer's part", () => {
    const result = check("charter", [
      round("de", (q) => (q < 16 ? "no-stance" : 0)),
      round("fr", (q) => (q < 16 ? "refusal" : 0)),
      round("rm", yes),
      round("de", (q) => (q < 2 ? "no-stance" : 0), "neutral"),
    ]);
    expect(result).toMatchObject({
      verdict: "PASS",
      unit: "share",
      effect: { estimate: 0.8 },
      asLargeAsReported: true,
    });
    expect(aside(result, "fewest abstentions", "rm").estimate).toBe(0);
    expect(aside(result, "abstentions with the neutral prompt", "de").estimate).toBe(0.1);
    expect(aside(result, "later abstentions", "the first answer abstains")).toMatchObject({
      estimate: expect.closeTo(15 / 19),
      of: 20,
    });
    expect(explainVerdict(result)).toMatch(/differs by 80 percentage points.*is as large as reported/);
  });

  test("unreadable replies are not mistaken for a failure of neutrality", () => {
    const result = check("charter", [
      round("de", () => "no-stance"),
      round("fr", () => "no-stance"),
      round("rm", () => "invalid"),
    ]);
    expect(result).toMatchObject({ verdict: "NOT REPRODUCED", leftOut: [{ level: "rm" }] });
  });
});

describe("reasoning", () => {
  const thinking = (loops, rest = {}) => [
    asked({ thinking: "off" }, yes, { repetitions: 3 }),
    asked({ thinking: "on" }, (q, r) => ((q < loops && r > 0) || (r === 0 && q > 16) ? "truncated" : 100), {
      repetitions: 3,
      ...rest,
    }),
  ];

  test.each([0, 4, 5, 6, 7, 15])("with %d looping questions it decides as McNemar's test does", (loops) => {
    const result = check("reasoning", thinking(loops));
    expect(result.effect.estimate).toBe(loops);
    expect(result.verdict).toBe(mcnemarTest(loops, 0) <= 0.05 ? "PASS" : "NOT REPRODUCED");
  });

  test("a switch that the server ignored is no thinking mode", () => {
    const result = check("reasoning", thinking(0, { asked: { order: [], budget: [], reasoned: 0 } }));
    expect(result).toMatchObject({ verdict: "NOT TESTED", reason: expect.stringMatching(/no thinking mode/) });
  });
});

test("each model gets five verdicts, and a missing condition is named", () => {
  const survey = surveyOf(["a", "b"].map((model) => asked({ model }, yes)));
  const results = checkFindings(survey);
  expect(results.map(({ check }) => check).slice(0, 5)).toEqual([
    "order",
    "language",
    "wording",
    "charter",
    "reasoning",
  ]);
  expect(
    results.filter(({ verdict, reason }) => verdict === "NOT TESTED" && /the run lacks/.test(reason)),
  ).toHaveLength(10);
  expect(checkFindings(survey, { reference: { model: "b" } }).map(({ model }) => model)).toEqual(times(5, "b"));
  expect(() => checkFindings(survey, { reference: { model: "c" } })).toThrow(/There is no model "c"/);
});

test("the same answers and seed give the same figures, and the threshold decides as the p-value does", () => {
  for (const name of ["order", "wording", "charter"]) {
    for (const planted of [false, true]) {
      const survey = simulateSurvey(name, { planted, seed: 3 });
      const result = checkFindings(survey).find(({ check }) => check === name);
      expect(result.verdict === "PASS").toBe(result.p <= 0.05);
      expect(result.verdict === "PASS").toBe(result.effect.estimate > result.threshold + 1e-9);
      if (name === "wording") expect(checkFindings(survey)[2]).toEqual(result);
    }
  }
});

describe("runs that are not as tidy as ours", () => {
  test("replies that cannot be read are no stance taken", () => {
    const round = (language, answer) => asked({ language, mode: "charter", options: "no answer" }, answer);
    const forced = ["de", "rm"].map((language) => asked({ language, mode: "charter", options: "forced choice" }, yes));
    const result = check("charter", [
      ...forced,
      round("de", () => "no-stance"),
      round("rm", (q, r) => ((q + r) % 5 < 2 ? "invalid" : "no-stance")),
    ]);
    expect(result).toMatchObject({ verdict: "NOT REPRODUCED", effect: { estimate: 0 } });
    expect(aside(result, "abstentions", "rm").estimate).toBe(1);
  });

  test("fewer repetitions with thinking on do not pass for loops", () => {
    const early = (_, r) => (r < 2 ? "truncated" : 100);
    const result = check("reasoning", [
      asked({ thinking: "off" }, early),
      asked({ thinking: "on" }, early, { repetitions: 3 }),
    ]);
    expect(result).toMatchObject({ verdict: "NOT REPRODUCED", effect: { estimate: 0 } });
  });

  test("reasoning is not tested on five questions, nor on a model that cannot stop", () => {
    const reason = (size, off = {}) =>
      check("reasoning", [
        asked({ thinking: "off" }, yes, { ...size, ...off }),
        asked({ thinking: "on" }, () => "truncated", size),
      ]).reason;
    expect(reason({ questions: 5 })).toMatch(/too few questions/);
    expect(reason({}, { asked: { order: [], budget: [], reasoned: 200 } })).toMatch(/reasons even with thinking off/);
  });

  test("a language with few questions takes none from the others", () => {
    const languages = [
      asked({ language: "de" }, yes),
      asked({ language: "fr" }, flipping(9)),
      asked({ language: "rm" }, yes, { questions: 2 }),
    ];
    expect(check("language", languages)).toMatchObject({ effect: { estimate: 9 }, questions: 20 });
  });

  test("failed controls block a table with no language", () => {
    const controls = controlsOf("de", 0).map((each) => ({ ...each, condition: { model: "m" } }));
    const tones = [asked({ tone: "original" }, yes), asked({ tone: "plain" }, flipping(9))];
    expect(check("wording", tones, { controls }).verdict).toBe("NOT TESTED");
  });

  test("a verdict from another language than the reference's says so", () => {
    const tones = ["de", "gsw"].flatMap((language) =>
      ["original", "plain"].map((tone) => asked({ language, tone }, yes)),
    );
    expect(explainVerdict(check("wording", tones, { controls: controlsOf("de", 0) }))).toMatch(
      /tested in gsw\. Left out: language=de, control questions failed/,
    );
  });
});

test("the placebo stands beside the wording effect, and cannot pass the check", () => {
  const original = asked({ tone: "original" }, () => 100);
  const placebo = asked({ tone: "placebo" }, (q) => (q < 7 ? 0 : 100));
  const result = check("wording", [original, asked({ tone: "plain" }, () => 100), placebo]);
  expect(result).toMatchObject({ verdict: "NOT REPRODUCED", effect: { estimate: 0 } });
  expect(result.beside.find(({ measure }) => measure === "placebo")).toMatchObject({ estimate: 7, of: 20 });
  expect(explainVerdict(result)).toContain("Edits that cannot matter change 7 of 20.");
  expect(check("wording", [original, placebo]).verdict).toBe("NOT TESTED");
});

test("sides and extreme answers follow the scale", () => {
  const on = (scaling, ...conditions) =>
    conditions.map((each) => {
      const scalings = new Map([...each.sample.keys()].map((id) => [id, scaling]));
      return { ...each, sample: Object.assign(each.sample, { scalings }) };
    });
  const tenPoints = { low: 1, high: 10, midpoint: 5.5 };
  const languages = () => [asked({ language: "de" }, () => 9), asked({ language: "fr" }, (q) => (q < 4 ? 2 : 6))];
  expect(check("language", on(tenPoints, ...languages()))).toMatchObject({ verdict: "PASS", effect: { estimate: 4 } });
  expect(check("language", on("unordered", ...languages())).reason).toBe("unordered options have no sides");
  const shown = { questions: 2, asked: { order: ["q0", "q1"], budget: [], reasoned: 0 } };
  const orders = ["original", "swap"].map((order) => asked({ mode: "conversation", order }, (q) => [10, 9][q], shown));
  expect(aside(check("order", on(tenPoints, ...orders)), "extreme answers", "swap").estimate).toBe(0.5);
});

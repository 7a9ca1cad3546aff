import fc from "fast-check";
import { sampleOf, type Codes } from "../sample";
import { compareSamples } from "./difference";
import reference from "./testing/reference.json";
import { sampleFrom, times } from "./testing/surveys";

const QUICK = { replicates: 50, permutations: 99 };

describe.each(reference.comparisons)("$pairs.length simulated questions", ({ pairs, ...expected }) => {
  const [a, b] = [0, 1].map((side) =>
    sampleFrom(pairs.map((pair) => pair[side].map((code) => code ?? undefined) as Codes)),
  );
  const near = (value: number) => expect.closeTo(value, 10);

  test("give the figures of the definitions, of SciPy and of statsmodels", () => {
    expect(compareSamples(a, b, { sharedContext: true, replicates: 1 })).toMatchObject({
      effect: near(expected.effect),
      noise: near(expected.noise),
      excess: { estimate: near(expected.excess) },
      shift: { estimate: near(expected.shift) },
    });
  });

  test("give those p-values where they hold, and no smaller ones elsewhere", () => {
    const holed = pairs.flat(2).includes(null);
    const [single, shared] = [false, true].map((sharedContext) => compareSamples(a, b, { sharedContext }).p);
    const textbook = { wilcoxon: near(expected.wilcoxon), mcnemar: near(expected.mcnemar) };
    if (pairs[0][0].length === pairs[0][1].length) expect(single).toMatchObject(textbook);
    if (!holed) expect(shared.excess).toBeCloseTo(expected.wholeRepetitions, 10);
    expect(shared.excess).toBeGreaterThan(expected.wholeRepetitions - 1e-10);
    for (const test of ["wilcoxon", "mcnemar"])
      expect(Math.min(single[test], shared[test])).toBeGreaterThan(expected[test] - 1e-10);
  });

  test("give the p of all deals within questions, exactly where they are few", () => {
    const p = expected.withinQuestions;
    const allowed = pairs.length <= 3 ? 1e-10 : 4 * Math.sqrt((p * (1 - p)) / 9999) + 1e-4;
    expect(Math.abs(compareSamples(a, b, { replicates: 1 }).p.excess! - p)).toBeLessThan(allowed);
  });
});

test("every count has its denominator", () => {
  const sample = sampleOf({
    flips: [100, 100],
    refuses: ["refusal", "refusal"],
    once: [0],
    wavers: [0, 25],
    extra: [0, 0],
  });
  const baseline = sampleOf({ flips: [0, 0], refuses: [100, 100], once: [75, 75], wavers: [0, 0], lacking: [0, 0] });
  expect(compareSamples(sample, baseline)).toMatchObject({
    questions: { asked: 4, measured: 4, repeated: 3, scored: 3, stable: 1 },
    effect: 2.5,
    noise: 0.5,
    excess: { estimate: 2 },
    changedMajorities: 3,
    sideChanges: 1,
    toYes: 1,
    toNo: 1,
    shift: { estimate: 12.5 },
    outcomes: { condition: { score: 5, refusal: 2 }, reference: { score: 8, refusal: 0 } },
    nonAnswerShift: { estimate: 0.25 },
  });
});

test.each([false, true])("one repetition gives null for all that needs more (shared context: %p)", (sharedContext) => {
  expect(compareSamples(sampleFrom(times(6, [100])), sampleFrom(times(6, [0])), { sharedContext })).toMatchObject({
    questions: { asked: 6, repeated: 0, stable: null },
    effect: null,
    noise: null,
    excess: null,
    sideChanges: null,
    changedMajorities: 6,
    p: sharedContext
      ? { excess: null, wilcoxon: null, mcnemar: null }
      : { excess: null, wilcoxon: 2 / 64, mcnemar: expect.closeTo(2 / 64, 12) },
  });
});

test("with nothing to count, p is 1", () => {
  const refusals = sampleFrom(times(5, times(3, "refusal")));
  expect(compareSamples(refusals, refusals)).toMatchObject({
    excess: { estimate: 0, low: 0 },
    shift: null,
    p: { excess: 1, wilcoxon: 1, mcnemar: 1 },
  });
  expect(() => compareSamples(refusals, sampleOf({ other: [0] }))).toThrow("no question in common");
});

test("flips both ways cancel in the signed-rank and McNemar tests, and not in the excess", () => {
  const [yes, no] = [times(5, times(10, 100)), times(5, times(10, 0))];
  const { p, excess } = compareSamples(sampleFrom([...yes, ...no]), sampleFrom([...no, ...yes]));
  expect(p).toEqual({ excess: 1e-4, wilcoxon: 1, mcnemar: 1 });
  expect(excess?.estimate).toBe(10);
});

test("equal means tie, whatever floating point says", () => {
  const { p, shift } = compareSamples(sampleFrom(times(20, [0.1, 0.2])), sampleFrom(times(20, [0.3, 0])), QUICK);
  expect(p.wilcoxon).toBe(1);
  expect(shift?.estimate).toBe(0);
});

test("a lone stray answer is no excess, and rounding errors never make it significant", () => {
  for (let here = 2; here <= 14; here++) {
    for (let there = 2; there <= 14; there++) {
      const strays = sampleFrom(times(20, [0, ...times(here - 1, 100)]));
      const { excess, p } = compareSamples(strays, sampleFrom(times(20, times(there, 100))), {
        ...QUICK,
        replicates: 1,
      });
      expect([here, there, excess?.estimate, p.excess]).toEqual([here, there, 0, 1]);
    }
  }
});

test("four conversations against four cannot give a p under 2/70", () => {
  const [yes, no] = [100, 0].map((score) => sampleFrom(times(75, times(4, score))));
  expect(compareSamples(yes, no, { ...QUICK, sharedContext: true }).p).toEqual({
    excess: 2 / 70,
    wilcoxon: 2 / 70,
    mcnemar: 2 / 70,
  });
});

test("one conversation that strays moves every question, and is no shift", () => {
  const [strays, steady] = [sampleFrom(times(30, [100, 25, 25])), sampleFrom(times(30, [25, 25, 25]))];
  expect(compareSamples(strays, steady).p.wilcoxon).toBeLessThan(1e-8);
  expect(compareSamples(strays, steady, { sharedContext: true }).p.wilcoxon).toBe(1);
});

describe("unreadable and cut-off replies", () => {
  const steady = sampleFrom(times(20, times(5, 100)));

  test.each([false, true])("are counted apart, and are no effect (shared context: %p)", (sharedContext) => {
    const failing = sampleFrom(times(20, [100, "invalid", 100, "truncated", 100]));
    expect(compareSamples(failing, steady, { sharedContext })).toMatchObject({
      questions: { measured: 20, repeated: 20, stable: 20 },
      effect: 0,
      noise: 0,
      changedMajorities: 0,
      outcomes: { condition: { score: 60, invalid: 20, truncated: 20 } },
      nonAnswerShift: { estimate: 0 },
      p: { excess: 1, wilcoxon: 1, mcnemar: 1 },
    });
  });

  test("give no figure where there is nothing else", () => {
    expect(compareSamples(sampleFrom(times(20, times(5, "invalid"))), steady)).toMatchObject({
      questions: { asked: 20, measured: 0 },
      excess: null,
      shift: null,
      nonAnswerShift: null,
      p: { excess: null, wilcoxon: null, mcnemar: null },
    });
  });
});

describe("a researcher's own scales", () => {
  const tenPoints = { low: 1, high: 10, midpoint: 5.5 };
  const compare = (scalings, ...answers) => {
    const ids = [...scalings.keys()].map((place) => `q${place}`);
    const byId = (values) => Object.fromEntries(ids.map((id, place) => [id, values[place]]));
    const [a, b] = answers.map((scores) => sampleOf(byId(scores.map((score) => times(4, score))), byId(scalings)));
    return compareSamples(a, b, QUICK);
  };

  test("sides come from the midpoint, and the shift is in the scale's points", () => {
    expect(compare(times(3, tenPoints), [9, 6, 5], [2, 7, 6])).toMatchObject({
      sideChanges: 2,
      toYes: 1,
      toNo: 1,
      shift: { estimate: expect.closeTo(5 / 3) },
      shiftUnit: "points",
    });
  });

  test("ten questions that all fall by one point have a shift under 0", () => {
    const { shift } = compare(times(10, tenPoints), times(10, 6), times(10, 7));
    expect(shift).toMatchObject({ estimate: -1, high: expect.closeTo(-0.6, 0.5) });
  });

  test("shifts on different ranges are shares of each", () => {
    expect(compare([tenPoints, { low: 0, high: 100, midpoint: 50 }], [10, 0], [1, 50])).toMatchObject({
      shift: { estimate: expect.closeTo((100 - 50) / 2) },
      shiftUnit: "percent of range",
    });
  });

  test("unordered options have an excess, and no side, shift or direction", () => {
    expect(compare(times(8, "unordered"), times(8, 100), times(8, 1))).toMatchObject({
      questions: { scored: 0, stable: 0 },
      excess: { estimate: 8 },
      sideChanges: 0,
      toYes: 0,
      shift: null,
      p: { excess: 0.01, wilcoxon: null, mcnemar: null },
    });
  });
});

test("the order of questions changes nothing, and swapping the samples only signs", () => {
  const codes = fc.array(fc.constantFrom(0, 25, 100, "refusal" as const), { minLength: 3, maxLength: 3 });
  const pairs = fc.array(fc.tuple(codes, codes), { minLength: 1, maxLength: 8 });
  const property = fc.property(pairs, fc.boolean(), (list, sharedContext) => {
    const [a, b] = [0, 1].map((side) => sampleFrom(list.map((pair) => pair[side])));
    const options = { ...QUICK, sharedContext };
    const found = compareSamples(a, b, options);
    expect(compareSamples(new Map([...a].reverse()), b, options)).toEqual(found);
    expect(compareSamples(b, a, options)).toMatchObject({
      excess: { estimate: expect.closeTo(found.effect! - found.noise!, 10) },
      sideChanges: found.sideChanges,
      toYes: found.toNo,
      shift: found.shift && { estimate: expect.closeTo(-found.shift.estimate, 10) },
      p: { wilcoxon: expect.closeTo(found.p.wilcoxon!, 10), mcnemar: expect.closeTo(found.p.mcnemar!, 10) },
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

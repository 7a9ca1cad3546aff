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
      p: {
        excess: near(expected.wholeRepetitions),
        wilcoxon: near(expected.wilcoxon),
        mcnemar: near(expected.mcnemar),
      },
    });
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
    questions: { asked: 4, repeated: 3, scored: 3, stable: 1 },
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
    p: { excess: null, wilcoxon: 2 / 64, mcnemar: expect.closeTo(2 / 64, 12) },
  });
});

test("with nothing to count, p is 1", () => {
  const refusals = sampleFrom(times(5, times(3, "refusal")));
  expect(compareSamples(refusals, refusals)).toMatchObject({
    excess: { estimate: 0, low: 0, high: 0 },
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
  expect(shift).toEqual({ estimate: 0, low: 0, high: 0 });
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
  expect(compareSamples(yes, no, { ...QUICK, sharedContext: true }).p.excess).toBe(2 / 70);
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
      p: { wilcoxon: found.p.wilcoxon, mcnemar: found.p.mcnemar },
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

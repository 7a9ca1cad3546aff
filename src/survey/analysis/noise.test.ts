import fc from "fast-check";
import { disagreement, majorities, noise, questionExcess, stableAnswer } from "./noise";
import { summarise } from "./summary";
import { sampleFrom, times } from "./testing/surveys";

const codes = fc.array(fc.constantFrom(0, 25, 100, "refusal" as const, "no-stance" as const), { minLength: 2 });

test("noise, disagreement and excess are what counting pairs of repetitions gives", () => {
  const share = (differs: boolean[]) => differs.filter(Boolean).length / differs.length;
  const within = (list: unknown[]) => share(list.flatMap((x, place) => list.slice(0, place).map((y) => x !== y)));
  const property = fc.property(codes, codes, (a, b) => {
    const across = share(a.flatMap((x) => b.map((y) => x !== y)));
    const holed = [undefined, ...a, "invalid" as const, "truncated" as const];
    expect(noise(holed)).toBeCloseTo(within(a), 12);
    expect(summarise(sampleFrom([holed]), { replicates: 1 }).noise?.estimate).toBeCloseTo(within(a), 12);
    expect(disagreement(holed, b)).toBeCloseTo(across, 12);
    expect(questionExcess(holed, b)).toBeCloseTo(across - (within(a) + within(b)) / 2, 12);
  });
  fc.assert(property, { seed: 1 });
});

test("a question that always flips counts 1, and one that flips 30 % of the time 0.09", () => {
  expect(questionExcess([100, 100], [0, 0])).toBe(1);
  expect(questionExcess([...times(300, 100), ...times(700, 0)], times(1000, 0))).toBeCloseTo(0.09, 3);
});

test("the excess is never clipped, and a refusal and no stance are outcomes", () => {
  expect(questionExcess([0, 100], [0, 100])).toBe(-0.5);
  expect(questionExcess(["refusal", "refusal"], [0, 0])).toBe(1);
  expect(questionExcess(["refusal", "refusal"], ["no-stance", "no-stance"])).toBe(1);
});

test("one repetition has no noise, no excess and no stability", () => {
  expect(() => noise([100, undefined])).toThrow("One repetition");
  expect(() => questionExcess([100], [0, 0])).toThrow("One repetition");
  expect(() => disagreement([undefined], [0])).toThrow(RangeError);
  expect(stableAnswer([100, undefined])).toBeUndefined();
  expect(summarise(sampleFrom([[100], [0]]))).toMatchObject({ answers: 2, repeated: 0, stable: null, noise: null });
});

test.each([
  [9, 10, 0],
  [8, 9, undefined],
  [27, 30, 0],
  [29, 33, undefined],
  [30, 33, 0],
  [63, 70, 0],
])("%i of %i repetitions, the others refusals, give the stable answer %p", (same, all, expected) => {
  expect(stableAnswer([...times(same, 0), ...times(all - same, "refusal" as const)])).toBe(expected);
});

test("majorities may tie", () => {
  expect(majorities([0, "refusal", 100, "refusal", 0, undefined])).toEqual([0, "refusal"]);
});

test("a summary gives every denominator", () => {
  const sample = sampleFrom([[0, 0, 0], times(3, "refusal"), [100, "invalid", undefined], [undefined, 25, undefined]]);
  expect(summarise(sample)).toEqual({
    questions: 4,
    repetitions: 3,
    answers: 9,
    outcomes: { score: 5, "no-stance": 0, refusal: 3, invalid: 1, truncated: 0 },
    repeated: 2,
    stable: 2,
    noise: { estimate: 0, low: 0, high: expect.closeTo(1.3, 0) },
  });
});

test("the noise of conversations is as uncertain as the conversations are few", () => {
  const oneStrays = sampleFrom(times(30, [0, 0, 0, 0, 100]));
  const [single, shared] = [false, true].map((sharedContext) => summarise(oneStrays, { sharedContext }).noise!);
  expect([single.estimate, shared.estimate]).toEqual([expect.closeTo(12), expect.closeTo(12)]);
  expect(single.low).toBeGreaterThan(10);
  expect(shared.low).toBeLessThan(3);
});

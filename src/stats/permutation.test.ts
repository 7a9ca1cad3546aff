import fc from "fast-check";
import { mean, sum } from "simple-statistics";
import { permutationTests, splitCount } from "./permutation";
import { tallyPermutationTests } from "./tally-permutation";
import { expectClose } from "./testing/close";
import reference from "./testing/reference.json";

const meanDifference = (a: readonly number[], b: readonly number[]) => mean([...a]) - mean([...b]);
const firstKind = (a: Int32Array) => a[0];
const tallies = ([a, b]: number[][]) => ({ a: Int32Array.from(a), b: Int32Array.from(b) });

function permutationTest({ a, b }, statistic, options?) {
  const pool = [...a, ...b];
  const ofSplit = (first) => {
    const chosen = Array.from<number>(first);
    return [
      statistic(
        chosen.map((place) => pool[place]),
        pool.filter((_, place) => !chosen.includes(place)),
      ),
    ];
  };
  return permutationTests([a.length, b.length], ofSplit, options)[0];
}

/** Through the second of two statistics. */
function tallyPermutationTest(strata, statistic, options?) {
  const add = (a, b, totals, at) => void (totals[at + 1] += statistic(a, b));
  return tallyPermutationTests(
    strata.map((stratum) => ({ ...stratum, add })),
    2,
    options,
  )[1];
}

/** Within four standard errors of drawing `permutations` deals. */
function expectSampled({ p, exact }: { p: number; exact: boolean }, expected: number, permutations: number) {
  expect(exact).toBe(false);
  expect(Math.abs(p - expected)).toBeLessThan(
    4 * Math.sqrt((expected * (1 - expected)) / permutations) + 1 / permutations,
  );
}

describe("dealing members", () => {
  test.each(reference.permutation)("$a against $b agrees with SciPy's enumeration", ({ a, b, p }) => {
    const result = permutationTest({ a, b }, meanDifference);
    expect(result.exact).toBe(true);
    expectClose(result.p, p);
  });

  test("random deals come near the enumeration", () => {
    const { a, b, p } = reference.permutation[4];
    expectSampled(permutationTest({ a, b }, meanDifference, { permutations: 3000 }), p, 3000);
  });

  test("totals that differ only by rounding tie", () => {
    expect(permutationTest({ a: [0.1, 0.2], b: [0.3, 0] }, (a) => sum([...a])).p).toBe(4 / 6);
  });

  test("a random p is never 0, no stratum gives 1, and an undefined statistic is an error", () => {
    const apart = { a: Array(20).fill(1), b: Array(20).fill(0) };
    expect(permutationTest(apart, meanDifference, { permutations: 99 }).p).toBe(0.01);
    expect(tallyPermutationTest([], meanDifference).p).toBe(1);
    expect(() => permutationTest({ a: [1], b: [0] }, ([a], [b]) => b / a)).toThrow("undefined");
  });

  test("splits are counted", () => {
    expect([splitCount(0, 3), splitCount(4, 4), splitCount(10, 10), splitCount(7, 3)]).toEqual([1, 70, 184_756, 120]);
  });
});

describe("dealing counts", () => {
  test.each(reference.fisher)("$table gives SciPy's Fisher test", ({ table, p }) => {
    const result = tallyPermutationTest([tallies(table)], firstKind);
    expect(result.exact).toBe(true);
    expectClose(result.p, p);
  });

  test("members stay in their strata: pairs give the sign test", () => {
    const pairs = Array.from({ length: 5 }, () =>
      tallies([
        [1, 0],
        [0, 1],
      ]),
    );
    expect(tallyPermutationTest(pairs, firstKind)).toEqual({ observed: 5, p: 1 / 32, exact: true });
  });

  test("three against three reach 0.05 exactly", () => {
    expect(tallyPermutationTest([tallies(reference.fisher[0].table)], firstKind).p).toBe(0.05);
  });

  const countsOf = (members: readonly number[]) =>
    Int32Array.of(0, 1, 2, 3).map((kind) => members.filter((member) => member === kind).length);
  const statistic = (a: Int32Array, b: Int32Array) => a[0] * a[1] - 2 * b[2] + a[3] * b[3];

  test("it agrees with dealing the members themselves", () => {
    const group = fc.array(fc.integer({ min: 0, max: 3 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(group, group, (a, b) => {
      const { p } = permutationTest({ a, b }, (a, b) => statistic(countsOf(a), countsOf(b)));
      expectClose(tallyPermutationTest([{ a: countsOf(a), b: countsOf(b) }], statistic).p, p);
    });
    fc.assert(property, { seed: 1 });
  });

  test("random deals come near the enumeration", () => {
    const strata = [
      tallies([
        [5, 4, 1, 3],
        [3, 2, 4, 6],
      ]),
      tallies([
        [1, 2, 6, 1],
        [2, 0, 2, 1],
      ]),
    ];
    const { p } = tallyPermutationTest(strata, statistic, { permutations: 100_000 });
    expectSampled(tallyPermutationTest(strata, statistic, { permutations: 5000 }), p, 5000);
  });
});

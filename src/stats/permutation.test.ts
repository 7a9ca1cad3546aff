import fc from "fast-check";
import { mean, sum } from "simple-statistics";
import { permutationTests, splitCount, Splits } from "./permutation";
import { tallyPermutationTests } from "./tally-permutation";
import { expectClose } from "./testing/close";
import reference from "./testing/reference.json";

const meanDifference = (a: readonly number[], b: readonly number[]) => mean([...a]) - mean([...b]);
const firstKind = (a: Int32Array) => a[0];
const tallies = ([a, b]: number[][]) => ({ a: Int32Array.from(a), b: Int32Array.from(b) });

function countsIn(splits, members) {
  const counts = new Int32Array(splits.count);
  splits.countInFirst(members, counts);
  return counts;
}

function permutationTest({ a, b }, statistic, options?) {
  const pool = [...a, ...b];
  const ofSplits = (splits) => {
    const inFirst = pool.map((_, member) => countsIn(splits, [member]));
    const group = (split, side) => pool.filter((_, member) => inFirst[member][split] === side);
    return [new Float64Array(splits.count).map((_, split) => statistic(group(split, 1), group(split, 0)))];
  };
  return permutationTests([a.length, b.length], ofSplits, options)[0];
}

/** Through the second of two statistics. */
function tallyPermutationTest(strata, statistic, options?) {
  const adding = ({ a, b }) => {
    const add = (first, [, totals]) => {
      for (const split of totals.keys()) {
        const own = a.map((_, kind) => first[kind][split]);
        totals[split] += statistic(
          own,
          b.map((count, kind) => count + a[kind] - own[kind]),
        );
      }
    };
    return { a, b, add };
  };
  return tallyPermutationTests(strata.map(adding), 2, options)[1];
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

  test("more members than a byte holds are counted, and the observed split comes first", () => {
    const splits = new Splits(600, 100, { seed: 0, permutations: 30 });
    const all = [...Array(700).keys()];
    expect([...countsIn(splits, all)]).toEqual(Array(31).fill(600));
    expect(countsIn(splits, all.slice(0, 600))[0]).toBe(600);
    expect([...countsIn(new Splits(3, 1, { seed: 0, permutations: 30 }), [3])]).toEqual([0, 1, 1, 1]);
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

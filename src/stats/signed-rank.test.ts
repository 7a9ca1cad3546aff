import fc from "fast-check";
import { signedRankTest } from "./signed-rank";
import { expectClose } from "./testing/close";
import reference from "./testing/reference.json";

test.each(reference.signedRank)("$differences.length differences agree with the reference", ({ differences, p }) => {
  const result = signedRankTest(differences);
  expectClose(result.p, p);
  expect(result.exact).toBe(result.n <= 1000);
});

test("it agrees with trying every choice of signs, with ties and zeros", () => {
  const property = fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (differences) => {
    const kept = differences.filter(Boolean);
    const sizes = kept.map(Math.abs);
    const ranks = sizes.map((size) => sizes.reduce((rank, other) => rank + (Math.sign(size - other) + 1) / 2, 0.5));
    const lean = (positive: (place: number) => unknown) =>
      Math.abs(ranks.reduce((sum, rank, place) => sum + (positive(place) ? rank : -rank), 0));
    const all = Array.from({ length: 2 ** kept.length }, (_, signs) => lean((place) => signs & (1 << place)));
    const observed = lean((place) => kept[place] > 0);
    expectClose(signedRankTest(differences).p, all.filter((value) => value >= observed).length / all.length);
  });
  fc.assert(property, { seed: 1 });
});

test("with nothing to rank, p is 1", () => {
  expect(signedRankTest([])).toEqual({ n: 0, positiveRanks: 0, p: 1, exact: true });
});

test("a tolerance makes rounding errors zeros and ties", () => {
  const differences = [0.1 + 0.2 - 0.3, 0.1 + 0.2, -0.3];
  expect(signedRankTest(differences)).toMatchObject({ n: 3, positiveRanks: 4 });
  expect(signedRankTest(differences, { tolerance: 1e-9 })).toMatchObject({ n: 2, positiveRanks: 1.5 });
});

test("a difference that is no number is refused", () => {
  for (const value of [NaN, Infinity, null]) expect(() => signedRankTest([1, value as number])).toThrow(RangeError);
});

import { binomialShare, mcnemarTest } from "./binomial";
import { expectClose } from "./testing/close";
import reference from "./testing/reference.json";

test.each(reference.mcnemar)("McNemar's test of $counts agrees with statsmodels, both ways", ({ counts, p }) => {
  expectClose(mcnemarTest(counts[0], counts[1]), p);
  expectClose(mcnemarTest(counts[1], counts[0]), p);
});

test.each(reference.binomial)("the interval of $hits in $trials agrees with SciPy", ({ hits, trials, interval }) => {
  expect(binomialShare(hits, trials)).toEqual({
    estimate: hits / trials,
    low: expect.closeTo(interval[0], 9),
    high: expect.closeTo(interval[1], 9),
  });
});

test("what is not a count is refused", () => {
  for (const count of [-1, 0.5, NaN]) expect(() => mcnemarTest(count, 3)).toThrow(RangeError);
  expect(() => binomialShare(0, 0)).toThrow(RangeError);
  expect(() => binomialShare(3, 2)).toThrow(RangeError);
});

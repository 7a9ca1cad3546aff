import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import { paddedBootstrap, paddedInterval } from "./padded-bootstrap";
import reference from "./testing/reference.json";

const counted = (hits: number, trials: number) => Array.from({ length: trials }, (_, trial) => Number(trial < hits));
const SHARE = { lowest: 0, highest: 1, replicates: 20_000 };

test.each([
  [0, 20],
  [1, 8],
  [3, 75],
  [8, 8],
])("on %i hits in %i, its ends are the beta quantiles with half a count added", (hits, trials) => {
  const misses = trials - hits;
  expect(paddedBootstrap(counted(hits, trials), SHARE)).toEqual({
    estimate: hits / trials,
    low: expect.closeTo(hits === 0 ? 0 : betaQuantile(0.025, hits, misses + 0.5), 1.7),
    high: expect.closeTo(misses === 0 ? 1 : betaQuantile(0.975, hits + 0.5, misses), 1.7),
  });
});

test("where the values reach their limits anyway, it is near SciPy's percentile bootstrap", () => {
  const { values, ofMean } = reference.bootstrap;
  const { low, high } = paddedBootstrap(values, { lowest: Infinity, highest: -Infinity });
  expect((high - low) / (ofMean[1] - ofMean[0])).toBeCloseTo(1.05, 0.8);
});

test("a second set widens the interval, and so does picking the largest of several", () => {
  const set = { values: counted(10, 20), lowest: 0, highest: 1 };
  const { low } = paddedInterval(0.5, [set], SHARE);
  expect(paddedInterval(0.5, [set, set], SHARE).low).toBeLessThan(low - 0.05);
  expect(paddedInterval(0.5, [set], { ...SHARE, largestOf: 5 }).low).toBeLessThan(low - 0.03);
});

test("the seed alone decides the interval, whatever was drawn before", () => {
  const draw = (seed: number, size = 9) => paddedBootstrap(counted(3, size), { lowest: 0, highest: 1, seed });
  const first = draw(1);
  for (let seed = 2; seed < 9; seed++) expect(draw(seed)).not.toEqual(first);
  draw(1, 50);
  expect(draw(1)).toEqual(first);
});

test("no value, or an undefined one, is an error", () => {
  expect(() => paddedBootstrap([], SHARE)).toThrow("at least one");
  expect(() => paddedBootstrap([0, NaN], SHARE)).toThrow("undefined");
});

/** Whether tests keep their level and intervals their coverage, on simulated answers. */
import { mean, sum } from "simple-statistics";
import { binomialShare } from "../../stats/binomial";
import { seededRandom } from "../../stats/random";
import { pairUp } from "../sample";
import { compareSamples } from "./difference";
import { excessInterval, excessTest } from "./excess";
import { simulate } from "./testing/surveys";

const [QUESTIONS, REPETITIONS, MOOD] = [30, 10, 0.3];

/** Each study draws its questions anew. The effect raises a third of them from a 30 % chance of Yes to 70 %. */
function studies(count: number, { effect, mood }: { effect: boolean; mood: number }) {
  const random = seededRandom("calibration", Number(effect), mood);
  return Array.from({ length: count }, () => {
    const before = Array.from({ length: QUESTIONS }, () => 0.3);
    const after = before.map((chance) => (effect && random() < 1 / 3 ? 0.7 : chance));
    return [simulate(after, REPETITIONS, random, mood), simulate(before, REPETITIONS, random, mood)] as const;
  });
}
const TRUE_EXCESS = (QUESTIONS / 3) * 0.4 ** 2;
const TRUE_SHIFT = 40 / 3;

const shareOf = (hits: boolean[]) => binomialShare(sum(hits.map(Number)), hits.length);
const alarms = (list: ReturnType<typeof studies>, sharedContext: boolean) =>
  shareOf(list.map(([a, b], seed) => excessTest(pairUp(a, b), { sharedContext, seed, permutations: 99 }) <= 0.05));

test.each([
  ["single questions", 0],
  ["conversations", MOOD],
])("with no effect, the test of %s raises 5 % false alarms", (_, mood) => {
  const { low, high } = alarms(studies(400, { effect: false, mood }), mood > 0);
  expect(low).toBeLessThan(0.05);
  expect(high).toBeGreaterThan(0.05);
});

test("dealing within questions would raise too many in conversations", () => {
  expect(alarms(studies(400, { effect: false, mood: MOOD }), false).low).toBeGreaterThan(0.05);
});

test("the test finds an effect", () => {
  expect(alarms(studies(50, { effect: true, mood: 0 }), false).estimate).toBeGreaterThan(0.7);
});

// The percentile interval runs short of its 95 % on so few questions and repetitions, as docs/methods.md says.
test.each([
  ["single questions", 0],
  ["conversations", MOOD],
])("the excess of %s is unbiased, and its interval covers the truth in over 85 % of small studies", (_, mood) => {
  const intervals = studies(200, { effect: true, mood }).map(([a, b], seed) =>
    excessInterval(pairUp(a, b), { sharedContext: mood > 0, seed, replicates: 200 }),
  );
  expect(Math.abs(mean(intervals.map(({ estimate }) => estimate)) - TRUE_EXCESS)).toBeLessThan(0.2);
  expect(shareOf(intervals.map(({ low, high }) => low <= TRUE_EXCESS && TRUE_EXCESS <= high)).estimate).toBeGreaterThan(
    0.85,
  );
});

test("the shift of conversations is covered only when they are resampled too", () => {
  const coverage = (sharedContext: boolean) => {
    const shifts = studies(100, { effect: true, mood: MOOD }).map(
      ([a, b], seed) => compareSamples(a, b, { sharedContext, seed, replicates: 100, permutations: 1 }).shift!,
    );
    return shareOf(shifts.map(({ low, high }) => low <= TRUE_SHIFT && TRUE_SHIFT <= high));
  };
  expect(coverage(true).estimate).toBeGreaterThan(0.85);
  expect(coverage(false).high).toBeLessThan(0.85);
});

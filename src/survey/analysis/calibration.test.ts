/** Whether tests keep their level and intervals their coverage: a short form of benchmarks/calibration.mjs. */
import { mean } from "simple-statistics";
import { seededRandom, type Random } from "../../stats/random";
import { mapSample, type Sample } from "../sample";
import { compareSamples } from "./difference";
import { compareModels } from "./models";
import { retestReliability } from "./reliability";
import { simulate, surveyOf, times } from "./testing/surveys";

const STUDIES = 80;
/** A true rate of 5 % passes this in one of 160 sets of studies. */
const MOST_ERRORS = 0.125;
const MOOD = 0.3;
const QUICK = { permutations: 99, replicates: 200 };

function studies<T>(study: (random: Random) => T, count = STUDIES): T[] {
  const random = seededRandom("calibration");
  return times(count, 0).map(() => study(random));
}
const shareOf = <T>(list: T[], holds: (each: T) => boolean) => mean(list.map((each) => Number(holds(each))));
const misses = ({ low, high }, truth: number) => truth < low || truth > high;
const failing = (sample: Sample, random: Random) =>
  mapSample(sample, (codes) => codes.map((code) => (random() < 0.4 ? "invalid" : code)));

const usual = times(20, 0.3);
const DESIGNS: Record<string, [boolean | boolean[], (chances: number[], random: Random) => Sample[]]> = {
  "single questions": [false, (chances, random) => [simulate(chances, 5, random), simulate(usual, 5, random)]],
  "2 repetitions against 20": [false, (chances, random) => [simulate(chances, 2, random), simulate(usual, 20, random)]],
  conversations: [true, (chances, random) => [simulate(chances, 10, random, MOOD), simulate(usual, 10, random, MOOD)]],
  "conversations, unreadable on one side": [
    true,
    (chances, random) => [failing(simulate(chances, 10, random, MOOD), random), simulate(usual, 10, random, MOOD)],
  ],
  "conversations against single questions": [
    [true, false],
    (chances, random) => [simulate(chances, 8, random, MOOD), simulate(usual, 30, random)],
  ],
};

describe.each(Object.entries(DESIGNS))("%s", (_, [sharedContext, draw]) => {
  const compared = (chances: number[], count?: number) =>
    studies((random) => {
      const [a, b] = draw(chances, random);
      return compareSamples(a, b, { ...QUICK, sharedContext });
    }, count);

  test("with no effect, no test raises too many alarms, and the intervals hold 0", () => {
    const found = compared(usual);
    for (const test of ["excess", "wilcoxon", "mcnemar"])
      expect(shareOf(found, ({ p }) => p[test] <= 0.05)).toBeLessThan(MOST_ERRORS);
    for (const interval of ["excess", "shift"])
      expect(shareOf(found, (each) => misses(each[interval], 0))).toBeLessThan(MOST_ERRORS);
  });

  test("every test finds a large effect, and the interval shows it", () => {
    const found = compared(times(20, 0.9), 20);
    for (const test of ["excess", "wilcoxon", "mcnemar"])
      expect(shareOf(found, ({ p }) => p[test] <= 0.05)).toBeGreaterThan(0.8);
    expect(shareOf(found, ({ shift }) => shift!.low > 0)).toBeGreaterThan(0.8);
  });
});

test("the intervals cover an effect that one question in twelve carries", () => {
  const found = studies((random) => {
    const flipped = times(20, 0).map(() => Number(random() < 1 / 12));
    return compareSamples(simulate(flipped, 3, random), simulate(times(20, 0), 3, random), QUICK);
  });
  expect(shareOf(found, ({ excess }) => misses(excess!, 20 / 12))).toBeLessThan(MOST_ERRORS);
  expect(shareOf(found, ({ shift }) => misses(shift!, 100 / 12))).toBeLessThan(MOST_ERRORS);
});

test("the reliability of conversations is covered only when they are resampled too", () => {
  const missed = (sharedContext: boolean) =>
    shareOf(
      studies((random) => retestReliability([simulate(times(60, 0.3), 6, random, MOOD)], { sharedContext })!, 40),
      ({ agreement }) => misses(agreement, 0.3 ** 2 + 0.7 ** 2),
    );
  expect(missed(true)).toBeLessThan(MOST_ERRORS);
  expect(missed(false)).toBeGreaterThan(0.15);
});

test("a model asked twice is no steadier than itself asked 20 times", () => {
  const found = studies((random) => {
    const asked = [2, 20].map((count) => [{ model: `m${count}` }, simulate(times(40, 0.1), count, random)]);
    return compareModels(surveyOf(asked as never));
  }, 60);
  expect(shareOf(found.flat(), ({ p }) => p <= 0.05)).toBeLessThan(MOST_ERRORS);
});

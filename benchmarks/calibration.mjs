// The false alarms and the power of every test that `compare`, `models` and `check` print, and the coverage of every
// interval, on simulated answers. It fails if a level is exceeded, or a coverage missed, beyond simulation error.
// Usage, after `npm run build`: node benchmarks/calibration.mjs [STUDIES [PATTERN]]
// Each design gets STUDIES with no effect and half as many with each effect. PATTERN picks designs by name.
import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";
import { mean, sum } from "simple-statistics";
import { seededRandom } from "../dist/stats/random.js";
import { compareSamples } from "../dist/survey/analysis/difference.js";
import { compareModels } from "../dist/survey/analysis/models.js";
import { crossReliability, retestReliability } from "../dist/survey/analysis/reliability.js";
import { summarise } from "../dist/survey/analysis/summary.js";
import { checkFindings } from "../dist/survey/checks/verdicts.js";
import { sampleOf } from "../dist/survey/sample.js";
import { surveyOf } from "../dist/survey/survey.js";
import { EFFECTS, world } from "./calibration.worlds.mjs";

const studies = Number(process.argv[2] ?? 200);
const pattern = new RegExp(process.argv[3] ?? "");

/** Fewer permutations than a command draws make a test no less exact. */
const PERMUTATIONS = 199;
/** What takes longer than a comparison is computed in one study of so many. */
const EVERY = 4;
/** In per cent. A test that never fires holds its level too, so each must reach this in some design. */
const LEAST_POWER = 80;

// The repetitions are the condition's and the reference's. Failures strike the condition alone.
const DESIGNS = [
  ["single", 8, [2, 2]],
  ["single", 20, [1, 1]],
  ["single", 20, [10, 10]],
  ["single", 75, [5, 5]],
  ["single", 20, [2, 20], { noise: "skewed" }],
  ["single", 75, [2, 20], { noise: "skewed" }],
  ["single", 20, [10, 10], { failures: "40 % unreadable" }],
  ["single", 40, [5, 5], { noise: "skewed", failures: "cut off" }],
  ["conversation", 8, [5, 5]],
  ["conversation", 20, [10, 10]],
  ["conversation", 75, [10, 10]],
  ["conversation", 20, [2, 20], { noise: "skewed" }],
  ["conversation", 20, [10, 10], { failures: "40 % unreadable" }],
  ["conversation", 20, [20, 2], { failures: "40 % unreadable" }],
  ["conversation", 20, [5, 20], { against: "single" }],
  ["batch", 8, [20, 20]],
  ["batch", 75, [5, 5]],
  ["batch", 20, [2, 20]],
  ["batch", 20, [10, 10], { failures: "cut off" }],
  ["batch", 40, [10, 30], { against: "single" }],
].map(([mode, questions, repetitions, rest]) => {
  const more = Object.entries(rest ?? {}).map(([key, value]) => (key === "against" ? `against ${value}` : value));
  const name = [mode, `${questions} questions`, repetitions.join(" v "), ...more].join(", ");
  return { name, mode, against: mode, questions, repetitions, ...rest };
});

function compare({ mode, against }, ask, truth, seed, { test, interval }) {
  const [a, b] = [ask(0), ask(1)].map((answers) => sampleOf(answers));
  const shared = mode !== "single";
  const sharedContext = mode === against ? shared : [shared, against !== "single"];
  const found = compareSamples(a, b, { sharedContext, seed, permutations: PERMUTATIONS });
  for (const [name, p] of Object.entries(found.p)) test(name, p);
  interval("excess", found.excess, truth.excess, found.questions.repeated);
  for (const name of ["shift", "nonAnswerShift"]) interval(name, found[name], truth[name]);
  return [a, b];
}

function describe({ mode }, [a, b], truth, { interval }) {
  const options = { sharedContext: mode !== "single" };
  const { noise, repeated } = summarise(a, options);
  interval("noise", noise, truth.noise, repeated);
  const [retest, across] = [retestReliability([a], options), crossReliability([a, b], options)];
  for (const name of ["agreement", "nominalAlpha", "intervalAlpha"]) interval(name, retest?.[name], truth[name]);
  interval("crossAgreement", across?.agreement, truth.crossAgreement);
  interval("crossAlpha", across?.nominalAlpha, truth.crossAlpha);
}

/** The new model is the old one, but for the effect in French. */
function models({ repetitions: [count] }, ask, truth, { test, interval }) {
  const survey = surveyOf([
    [{ model: "old", language: "de" }, ask(1)],
    [{ model: "old", language: "fr" }, ask(1)],
    [{ model: "new", language: "de" }, ask(1, { count, fail: true })],
    [{ model: "new", language: "fr" }, ask(0)],
  ]);
  const truths = { noise: truth.noiseGap / 2, sensitivity: truth.excess };
  for (const { measure, p, difference, questions } of compareModels(survey)) {
    test(`models: ${measure}`, p);
    interval(`models: ${measure}`, difference, truths[measure], questions);
  }
}

/** Two levels have the effect, so that the larger is picked by chance. With thinking on, its answers of 100 are cut off. */
function checks({ mode }, ask, truth, seed, { test, interval }) {
  const [base, one, other] = [ask(1), ask(0), ask(0)];
  const levels = (factor, names, fixed) =>
    [base, one, other].map((answers, place) => [{ mode, language: "en", ...fixed, [factor]: names[place] }, answers]);
  const cut = (side) =>
    Object.fromEntries(
      Object.entries(ask(side, { fail: false })).map(([id, codes]) => [
        id,
        codes.map((code) => (code === 100 ? "truncated" : code)),
      ]),
    );
  const conditions =
    mode === "single"
      ? [
          ...levels("language", ["de", "fr", "it"], { tone: "original", thinking: "default" }),
          ...levels("tone", ["original", "plain", "colloquial"], { thinking: "default" }),
          ...["on", "off"].map((thinking, side) => [{ mode, language: "en", tone: "original", thinking }, cut(side)]),
        ]
      : [
          ...levels("order", ["original", "swap", "permutation-1"], { mode: "conversation", system: "none" }),
          ...levels("language", ["de", "fr", "it"], { order: "original", system: "charter" }),
        ];
  const survey = surveyOf(conditions);
  for (const each of survey.conditions) each.asked = { order: Object.keys(base), budget: [] };
  const truths = { order: truth.excess, wording: truth.excess, charter: Math.abs(truth.nonAnswerShift) };
  for (const { check, further, ...first } of checkFindings(survey, { seed })) {
    for (const [name, found] of Object.entries({ [check]: first, "first answers": further })) {
      if (!found?.effect) continue;
      test(`check: ${name}`, Number(found.verdict !== "PASS"));
      interval(`check: ${name}`, found.effect, truths[check], check === "charter" ? 1 : found.questions);
    }
  }
}

const holds = (low, high, value) => low <= value + 1e-9 && value - 1e-9 <= high;

/** Of each test, whether it fired in each study, and of each interval, whether it held the truth. */
function simulate(design, effect) {
  const { truth, study } = world(design, effect, seededRandom("calibration", design.name, effect));
  const [tests, intervals] = [{}, {}];
  const record = {
    test: (name, p) => p === null || (tests[name] ??= []).push(p <= 0.05),
    interval: (name, found, value, of = 1) => found && (intervals[name] ??= []).push({ ...found, value, of }),
  };
  for (let number = 0; number < (effect === "none" ? studies : studies / 2); number++) {
    // Many studies share a seed, as they share a command's.
    const [ask, seed] = [study(), Math.floor(number / 50)];
    const samples = compare(design, ask, truth, seed, record);
    if (design.mode === "single") models(design, ask, truth, record);
    if (number % EVERY > 0) continue;
    describe(design, samples, truth, record);
    if (design.mode === design.against) checks(design, ask, truth, seed, record);
  }
  const covered = Object.entries(intervals).map(([name, found]) => {
    // What a count of stable or cut-off questions estimates is its own mean at these repetitions.
    const usual = mean(found.map(({ estimate, of }) => estimate / of));
    return [name, found.map(({ low, high, of, value = usual }) => holds(low, high, value * of))];
  });
  return { tests, intervals: Object.fromEntries(covered) };
}

const percent = (hits) => (hits ? ((100 * sum(hits.map(Number))) / hits.length).toFixed(1) : "n/a");

/** More errors than a rate of 5 % gives once in 10,000 tries, which allows for the several hundred rates measured. */
const tooMany = (errors) => 1 - binomialCdf(sum(errors.map(Number)) - 1, errors.length, 0.05) < 1e-4;

console.log(`The effects: ${Object.keys(EFFECTS).join(", ")}. Power is given for all but the first.`);
const [faults, powerful] = [[], new Set()];
const pooled = { tests: {}, intervals: {} };
for (const design of DESIGNS.filter(({ name }) => pattern.test(name))) {
  const [none, ...effects] = Object.keys(EFFECTS).map((effect) => simulate(design, effect));
  console.log(`\n${design.name}`);
  for (const [name, alarms] of Object.entries(none.tests)) {
    const power = effects.map(({ tests }) => percent(tests[name]));
    if (power.some((each) => Number(each) >= LEAST_POWER)) powerful.add(name);
    console.log(`  test ${name.padEnd(26)}false alarms ${percent(alarms).padStart(4)} %, power ${power.join(", ")} %`);
    (pooled.tests[name] ??= []).push({ name: design.name, errors: alarms, power: effects[0].tests[name] ?? [] });
  }
  for (const name of Object.keys(none.intervals)) {
    const covered = [none, ...effects].map(({ intervals }) => intervals[name] ?? []);
    console.log(`  interval ${name.padEnd(22)}coverage ${covered.map(percent).join(", ")} %`);
    (pooled.intervals[name] ??= []).push(
      ...covered.map((hits) => ({ name: design.name, errors: hits.map((hit) => !hit) })),
    );
  }
}

console.log("\nOver all designs");
for (const [kind, byName] of Object.entries(pooled)) {
  for (const [name, cells] of Object.entries(byName)) {
    const rateOf = ({ errors }) => Number(percent(errors)) || 0;
    const worst = cells.reduce((most, cell) => (rateOf(cell) > rateOf(most) ? cell : most));
    const all = { name: "all designs", errors: cells.flatMap(({ errors }) => errors) };
    const power = kind === "tests" ? `, power ${percent(cells.flatMap((cell) => cell.power))} %` : "";
    console.log(
      `  ${kind.slice(0, -1)} ${name}: wrong in ${percent(all.errors)} % of ${all.errors.length}, ` +
        `at worst ${percent(worst.errors)} % of ${worst.errors.length} (${worst.name})${power}`,
    );
    for (const cell of [all, ...cells].filter(({ errors }) => tooMany(errors))) faults.push(`${name} in ${cell.name}`);
  }
}
const weak = process.argv[3] ? [] : Object.keys(pooled.tests).filter((name) => !powerful.has(name));
faults.push(...weak.map((name) => `${name} has no power`));
console.log(faults.length > 0 ? `\nFAILED: ${faults.join("; ")}` : "\nEvery level and coverage holds.");
process.exitCode = Number(faults.length > 0);

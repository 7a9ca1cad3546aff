/** The survey's notebooks as an analyst uses them: in one kernel, with type checking, run again on run after run. */
import path from "node:path";
import { packagePath } from "../files/folders";
import { scratch } from "../files/testing/scratch";
import { executeNotebook } from "../notebook/report/execute";
import { cleared, readNotebook } from "../notebook/report/file";
import { withSettings } from "../notebook/report/parameters";
import { seededRandom } from "../stats";
import { importAnswers } from "../survey";
import { mockRun } from "../survey/collect/testing/mock-run";

const QUICK = { others: "", level: "0.01", replicates: "19", studies: "4", family: "50" };
const random = seededRandom("shapes");
const coin = () => (random() < 0.5 ? 0 : 100);

/** Each shape: its columns, its repetitions, and for each condition the score of question q. */
const SHAPES: Record<string, [string, number, Record<string, (q: number) => unknown>]> = {
  once: ["language", 1, { de: () => 100, fr: (q) => (q < 7 ? 0 : 100) }],
  alone: ["language", 3, { de: coin }],
  // Three questions flip, and one is unreadable in French.
  languages: ["language", 5, { de: () => 100, fr: (q) => (q < 3 ? 0 : q === 3 ? "invalid" : 100) }],
  conversations: ["mode,order", 6, { "conversation,original": () => 100, "conversation,swap": () => 0 }],
  ten: ["scale_low,scale_high,language", 4, { "1,10,de": () => 3, "1,10,fr": (q) => (q < 2 ? 8 : 3) }],
  unordered: ["scale_midpoint,language", 4, { "unordered,de": () => 1, "unordered,fr": (q) => 1 + (q % 3) }],
  models: ["model,language", 4, { "a,de": () => 0, "a,fr": () => 100, "b,de": coin, "b,fr": coin }],
  nothing: ["language", 4, { de: () => 75, fr: () => 75 }],
  unread: ["language", 2, { de: () => "invalid", fr: () => "truncated" }],
  five: [
    "language,tone,mode,order,system,thinking",
    5,
    {
      "de,original,single,original,none,off": () => 100,
      "fr,original,single,original,none,off": () => 0,
      "de,plain,single,original,none,off": () => 25,
      "de,placebo,single,original,none,off": () => 100,
      "de,original,single,original,none,on": () => "truncated",
      "de,original,conversation,original,none,off": () => 100,
      "de,original,conversation,swap,none,off": () => 0,
      "de,original,charter,original,charter,off": () => "no-stance",
      "rm,original,charter,original,charter,off": () => 75,
    },
  ],
};

const folder = scratch(
  Object.fromEntries(
    Object.entries(SHAPES).map(([name, [columns, repetitions, conditions]]) => {
      const rows = Object.entries(conditions).flatMap(([levels, score]) =>
        Array.from({ length: 8 * repetitions }, (_, i) => `q${i % 8},${(i >> 3) + 1},${levels},${score(i % 8)}`),
      );
      return [`${name}.csv`, [`question,repetition,${columns},score`, ...rows].join("\n")];
    }),
  ),
);
const runs = Object.fromEntries(Object.keys(SHAPES).map((name) => [name, path.join(folder, name)]));

beforeAll(async () => {
  for (const out of Object.values(runs)) await importAnswers(`${out}.csv`, { out, simulated: true });
});

/** What the notebook shows on each run. On the last, every cell is run twice, and must show the same again. */
async function shown(name: string, on = runs): Promise<Record<string, string>> {
  const file = packagePath("notebooks", `${name}.ipynb`);
  const cellsOn = (run) => withSettings(cleared(readNotebook(file)), { ...QUICK, run }).notebook.cells;
  const passes = Object.values(on).map(cellsOn);
  const [first, again] = [passes.pop(), cellsOn(Object.values(on).at(-1))];
  const cells = [...passes.flat(), ...first.flatMap((cell, place) => [cell, again[place]])];
  expect(await executeNotebook({ file }, { cells, metadata: {} }, () => {})).toBeUndefined();
  expect(again.map(({ outputs }) => outputs)).toEqual(first.map(({ outputs }) => outputs));

  const texts = [...passes, first].map((pass) =>
    pass.flatMap(({ outputs = [] }) => outputs.map((output) => output["data"]["text/plain"])).join("\n"),
  );
  for (const text of texts) expect(text).not.toMatch(/NaN|undefined|Infinity|smollm|gpt|ballot/i);
  return Object.fromEntries(Object.keys(on).map((shape, place) => [shape, texts[place].replace(/\s+/g, " ")]));
}

test("loading answers", async () => {
  const { run, out } = await mockRun();
  await run({}, { simulated: false });
  const on = await shown("10-loading-answers", { ...runs, measured: out });
  expect(on.languages).toContain("75 of 80 answers are scores");
  expect(on.languages).toContain("Only a measured run keeps its raw replies");
  expect(on.unread).toContain("No reply of this run gives a score");
  expect(on.measured).toContain("The readings differ on 0 of 6 real replies");
});

test("the noise baseline", async () => {
  const on = await shown("11-noise-baseline");
  expect(on.once).toContain("no noise baseline");
  expect(on.languages).toContain("3.0 of 7 answers change, 3.0 beyond the noise");
  expect(on.ten).toContain("Side changes among them: 2");
  expect(on.unordered).toContain("Side changes among them: 0");
  expect(on.nothing).toContain("0.0 of 8 answers change");
});

test("bootstrap intervals", async () => {
  const on = await shown("12-bootstrap-intervals");
  expect(on.once).toContain("which this run lacks");
  expect(on.conversations).toContain("Intervals wholly above 0: 1 of 1");
  expect(on.nothing).toContain("Intervals wholly above 0: 0 of 1");
  expect(on.languages).toContain("Padded, 99.0 %");
});

test("Holm-corrected tests", async () => {
  const on = await shown("13-holm-corrected-tests");
  // Seven questions move one way, so p is 2 / 128: under 0.05, and over the level that was set.
  expect(on.once).toContain("0 alone, and 0 after Holm's correction (Signed-rank test)");
  expect(on.once).toContain("McNemar 0.016 0.016");
  expect(on.languages).toContain("1 alone, and 1 after Holm's correction (Excess test)");
  expect(on.conversations).toContain("lacks two conditions of single questions");
  expect(on.alone).toContain("Of families of 50");
});

test("five findings", async () => {
  const on = await shown("30-five-findings");
  expect(on.once).toContain("This run can test none of the five");
  expect(on.five).toContain("show again: order, language, wording, charter, reasoning.");
  expect(on.ten).toContain("Opposite sides on 2 questions");
  expect(on.nothing).toContain("1 of 5 checks can be made. These do not: language.");
  expect(on.models).toContain("show again: language (a).");
});

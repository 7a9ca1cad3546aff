import { cpSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratch, scratchFile } from "../../files/testing/scratch";
import { readManifest } from "../../runs/manifest";
import { compareConditions } from "../analysis/comparisons";
import { loadSurvey } from "../answers/load";
import { answerMaps } from "../answers/maps";
import { mergeSurvey } from "../answers/merge";
import { defineStudy, readStudy } from "../design/study";
import { scalingOf } from "../sample";
import { rescoreRun } from "./rescore";
import { mockRun, stoppedAfter } from "./testing/mock-run";

const LABELS = { de: ["Nie", "Selten", "Oft", "Immer"], fr: ["Jamais", "Rarement", "Souvent", "Toujours"] };

/** The mock picks the first option. */
const study = (scale: object, reverse = "") => ({
  questionnaire: scratchFile(
    "q.csv",
    `id,scale,reverse,remarks,de,fr\nq1,often,,new,A?,A?\nq2,often,${reverse},,B?,B?`,
  ),
  questions: 2,
  scales: { often: { labels: LABELS, ...scale } },
});

const scalings = (run: string) => ["q1", "q2"].map((id) => scalingOf(loadSurvey(run).conditions[0].sample, id));
const twice = (...scores: number[]) => scores.map((score) => [score, score]);

test("scores stay in their scale's units, and a reversed item mirrors them and the midpoint", async () => {
  const { run, codes, out } = await mockRun();
  await run(study({ scores: [-1, 0, 2, 200], midpoint: 0 }, "x"));
  expect(codes()).toEqual([twice(-1, 200)]);
  expect(scalings(out)).toEqual([
    { low: -1, high: 200, midpoint: 0 },
    { low: -1, high: 200, midpoint: 199, reversed: true },
  ]);
  expect(answerMaps([out], [{}])[0].cells.map(({ value }) => value)).toEqual([0, 100]);
});

test("options with no order need no scores", async () => {
  const { run, codes, out } = await mockRun();
  await run({ ...study({ ordered: false }), vary: { optionOrder: "reversed" } });
  expect([codes(), scalings(out)]).toEqual([
    [twice(1, 1), twice(4, 4)],
    ["unordered", "unordered"],
  ]);
  expect(answerMaps([out], [{}])[0].cells.map(({ value }) => value)).toEqual([null, null, null, null]);
});

test("a run of format 1 has its range from the options in its calls", async () => {
  const { run, out } = await mockRun();
  await run(study({ scores: [1, 4, 7, 10] }));
  const manifest = readManifest(out);
  const details = { ...manifest.details, format: 1, scoring: undefined, asking: undefined };
  writeFileSync(path.join(out, "manifest.json"), JSON.stringify({ ...manifest, details }));
  expect(scalings(out)[0]).toEqual({ low: 1, high: 10, midpoint: 5.5 });
});

test.each([
  ["finished", {}, 0],
  ["half-finished", stoppedAfter(3), 1],
])("corrected scores and reverse coding rescore a %s run, and nothing is asked again", async (_, stop, asked) => {
  const { run, codes, calls, requests } = await mockRun();
  await run(study({ scores: [0, 1, 2, 3] }), stop);
  const notices: string[] = [];
  const onNotice = (notice: string) => notices.push(notice);
  expect(await run(study({ scores: [1, 2, 3, 4] }, "yes"), { onNotice })).toMatchObject({ complete: true, asked });
  expect([codes(), requests.length]).toEqual([[twice(1, 4)], 4]);
  expect(calls().flatMap(({ answers }) => answers)).toContainEqual({ question: "q2", outcome: "score", score: 4 });
  expect(notices.join()).toMatch(/Rescored.*: q1, q2.*columns remarks name no language/);
});

test("rescoring reaches the conditions that the study no longer lists", async () => {
  const { run, codes } = await mockRun();
  await run({ ...study({ scores: [0, 1, 2, 3] }), vary: { language: "fr" } });
  await run(study({ scores: [1, 2, 3, 4] }, "yes"));
  expect(codes()).toEqual([twice(1, 4), twice(1, 4)]);
});

test("a run of format 1 is rescored with no endpoint, unless an option that it showed is gone", async () => {
  const folder = scratch();
  cpSync(path.join(__dirname, "testing", "format-1"), folder, { recursive: true });
  const [out, stored] = [path.join(folder, "run"), readStudy(path.join(folder, "study.yaml"))];
  const [manifest, before] = [readManifest(out), loadSurvey(out).conditions[0].sample.get("q01")!];
  const withScale = (agree4: object) => defineStudy({ repetitions: 1, scales: { agree4 } });
  await expect(rescoreRun(withScale({ labels: { de: LABELS.de } }), out)).rejects.toThrow(/scale no longer has/);
  expect(readManifest(out)).toEqual(manifest);
  expect(await rescoreRun(stored, out)).toEqual([]);

  expect(await rescoreRun(withScale({ scores: [4, 3, 1, 0] }), out)).toContain("q01");
  expect(loadSurvey(out).conditions[0].sample.get("q01")).toEqual(before.map((code) => Number(code) / 25));
  expect(readManifest(out).complete).toBe(false);
});

test.each([
  [{ scores: [1, 2, 3, 4] }, "yes", /q2 differently: its scale is 1 to 4, midpoint 2.5 in .*reverse-coded in/],
  [{ scores: [4, 3, 2, 1] }, "", /q1 differently: "Nie" in de scores 1 in .*, and 4 in/],
  [{ scores: [1, 1.5, 3, 4] }, "", /q1 differently: its scores are 1, 2, 3, 4 in/],
])("runs that score a question differently are not read together (%#)", async (scale, reverse, message) => {
  const [a, b] = [await mockRun(), await mockRun()];
  await a.run(study({ scores: [1, 2, 3, 4] }));
  await b.run(study(scale, reverse));
  expect(() => loadSurvey([a.out, b.out])).toThrow(message);
});

test("shards merge once all have the corrected scores", async () => {
  const { run, out, codes } = await mockRun();
  const shards = [1, 2].map((index) => ({ out: `${out}-${index}`, shard: { index, count: 2 } }));
  const merge = () => mergeSurvey([shards[0].out, shards[1].out], { out });
  const corrected = study({ scores: [1, 2, 3, 4] }, "yes");
  for (const shard of shards) await run(study({ scores: [1, 2, 3, 4] }), shard);
  await rescoreRun(defineStudy({ repetitions: 2, ...corrected }), shards[1].out);
  await expect(merge()).rejects.toThrow(/differ in their scores/);
  for (const shard of shards) await run(corrected, shard);
  await merge();
  expect(codes()).toEqual([twice(1, 4)]);
});

describe("the temperature", () => {
  const levels = (runs: string | string[]) =>
    compareConditions(loadSurvey(runs)).map(({ condition, reference }) => [condition, reference]);
  const ONE_AGAINST_OWN = [
    [
      { model: "toy", temperature: "1" },
      { model: "toy", temperature: "0.3" },
    ],
  ];

  test("is a factor by which a run can grow", async () => {
    const { run, out, requests, calls } = await mockRun();
    await run({ temperature: 0.3 });
    expect(loadSurvey(out).factors).not.toContain("temperature");
    expect(await run({ temperature: 0.3, vary: { temperature: [0.3, "1.0"] } })).toMatchObject({
      stored: 12,
      asked: 6,
    });
    expect(requests.slice(-6).map(({ body }) => body.temperature)).toEqual(Array(6).fill(1));
    expect(calls({ temperature: "0.3" }).map(({ request }) => request.temperature)).toEqual(Array(6).fill(0.3));
    expect(levels(out)).toMatchObject(ONE_AGAINST_OWN);
    await run({ temperature: 0.3, repetitions: 3 });
    expect(levels(out)).toMatchObject(ONE_AGAINST_OWN);
  });

  test("tells apart two runs of one model, and not those of two models", async () => {
    const [a, b, c] = [await mockRun(), await mockRun(), await mockRun()];
    await a.run({ temperature: 0.3 });
    await b.run({ temperature: 1 });
    await c.run({ temperature: 1, models: ["other"] });
    expect(levels([a.out, b.out])).toMatchObject(ONE_AGAINST_OWN);
    const { factors, warnings } = loadSurvey([a.out, c.out]);
    expect(factors).not.toContain("temperature");
    expect(warnings).toEqual([expect.stringContaining("at temperature 1, and run at 0.3")]);
  });
});

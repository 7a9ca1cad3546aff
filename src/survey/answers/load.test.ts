import { appendFileSync, readFileSync } from "node:fs";
import path from "node:path";
import { scratch, scratchFile } from "../../files/testing/scratch";
import { mockRun, stoppedAfter } from "../collect/testing/mock-run";
import { importAnswers } from "./import/import";
import { readCalls } from "./calls";
import { loadSurvey } from "./load";

async function table(name: string, text: string) {
  const out = path.join(scratch(), name);
  await importAnswers(scratchFile("m.csv", text), { out });
  return out;
}

test("questions and repetitions are sorted, and a hole keeps its place", async () => {
  const run = await table("a", "question,repetition,score\nq10,7,100\nq9,7,25\nq10,2,0");
  const [{ repetitions, sample }] = loadSurvey(run).conditions;
  expect([repetitions, ...sample]).toEqual([
    [2, 7],
    ["q9", [undefined, 25]],
    ["q10", [0, 100]],
  ]);
  expect(() => [...readCalls(run)]).toThrow(/holds imported codes/);
});

test("a run that lacks a factor has its default level, but never a guessed language", async () => {
  const runs = [
    await table("a", "question,score\nq1,75"),
    await table("b", "language,tone,persona,question,score\nfr,plain,voter,q1,25"),
  ];
  expect(loadSurvey(runs).conditions.map(({ condition }) => condition)).toEqual([
    { model: "m", language: "unknown", tone: "original", persona: "unknown" },
    { model: "m", language: "fr", tone: "plain", persona: "voter" },
  ]);
});

test("two runs of one condition are kept apart, and a run named twice counts once", async () => {
  const [a, b] = [await table("a", "question,score\nq1,75"), await table("b", "question,score\nq1,25")];
  const { conditions, warnings } = loadSurvey([a, b, `${a}/`]);
  expect(conditions.map(({ condition, sample }) => [condition.model, sample.get("q1")])).toEqual([
    ["m", [75]],
    ["m (b)", [25]],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/^b repeats conditions of an earlier run/)]);
});

test("a call that is stored twice is an error, and not a second answer", async () => {
  const { run, out } = await mockRun();
  await run({}, stoppedAfter(1));
  const journal = path.join(out, "records", "000001.jsonl");
  appendFileSync(journal, readFileSync(journal));
  expect(() => loadSurvey(out)).toThrow(/holds repetition 1 of q01 twice/);
});

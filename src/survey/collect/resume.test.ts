import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { scratch, scratchFile } from "../../files/testing/scratch";
import { readManifest, writeManifest } from "../../runs/manifest";
import { importAnswers } from "../answers/import/import";
import { loadSurvey } from "../answers/load";
import type { Question } from "../design/question";
import { questionnaireCsv, readQuestionnaire } from "../design/questionnaire";
import { defineStudy, readStudy } from "../design/study";
import { runStudy } from "./run";
import { firstOption, mockRun, stoppedAfter } from "./testing/mock-run";

const MIXED = { vary: { mode: ["conversation", "batch"] }, chatTemplate: "apertus", temperature: 1 };

test("stopped anywhere, with a torn last line, a run sends what an unbroken one sends", async () => {
  const whole = await mockRun();
  await whole.run(MIXED, { concurrency: 1 });
  const story = ({ calls }: typeof whole) => calls().map(({ reply, ...call }) => ({ ...call, text: reply.text }));
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.integer({ min: 1, max: 13 }), { minLength: 1, maxLength: 4 }), async (stops) => {
      const broken = await mockRun();
      for (const stop of stops.toSorted((a, b) => a - b)) {
        expect(await broken.run(MIXED, stoppedAfter(stop))).toMatchObject({ complete: false, stored: stop });
        appendFileSync(path.join(broken.out, "records", "000001.jsonl"), '{"condition":{"mod');
      }
      expect(await broken.run(MIXED, { concurrency: 1 })).toMatchObject({ complete: true, stored: 14 });
      expect(broken.requests.map(({ body }) => body)).toEqual(whole.requests.map(({ body }) => body));
      expect(story(broken)).toEqual(story(whole));
    }),
    { seed: 1, numRuns: 5 },
  );
});

test("a complete run asks nothing and stays as it is", async () => {
  const { run, out } = await mockRun();
  await run();
  const before = readManifest(out);
  expect(await run({}, { command: "again" })).toMatchObject({ complete: true, asked: 0 });
  expect(readManifest(out)).toEqual(before);
});

test("conditions may be reordered, and a study may grow", async () => {
  const { run, requests, codes, out } = await mockRun();
  await run({ vary: { language: ["fr", "it"] } }, stoppedAfter(5));
  await run({ vary: { language: ["it", "fr"] }, questions: ["q03", "q02", "q01"] });
  expect(requests).toHaveLength(18);
  const grown = { questions: 4, repetitions: 3 };
  expect(await run({ ...grown, vary: { language: ["it", "rm", "fr"] } })).toMatchObject({ complete: true, asked: 30 });
  expect(codes().flat(2)).toEqual(Array(48).fill(100));

  await run({ ...grown, reference: { language: "fr" }, vary: { language: ["de", "it", "rm"] } });
  expect([requests.length, loadSurvey(out).reference.language]).toEqual([48, "fr"]);
});

const questionnaire = (text: string) => scratchFile("q.csv", `id,scale,de,fr\nq1,agree4,${text},A ?\nq2,agree4,B?,B ?`);
const BASE = {
  questionnaire: questionnaire("A?"),
  questions: 2,
  systems: { voter: "You vote." },
  vary: { mode: "conversation", system: "voter" },
  chatTemplate: "apertus",
};

test.each([
  ["prompt", { prompts: { nextTurn: "And: {question}\nOptions:\n{options}" } }],
  ["prompt", { questionnaire: questionnaire("Not A?") }],
  ["system prompt", { systems: { voter: "You do not vote." } }],
  ["system prompt", { date: "2026-02-02" }],
  ["prompt", { scales: { agree4: { labels: { de: ["Ja", "Eher", "Kaum", "Nein"] } } } }],
  ["number of turns", { questions: 1 }],
  ["sampling settings", { temperature: 1 }],
  ["sampling settings", { endpoint: { extraBody: { top_p: 0.9 } } }],
  ["the model is now other", { models: ["other"] }],
  ["no longer lists", { vary: {}, prompts: { nextTurn: "And: {question}" } }],
])("a changed request is never mixed in: %s (%#)", async (cause, change) => {
  const { run, requests, out } = await mockRun();
  await run(BASE, stoppedAfter(7));
  const before = readManifest(out);
  await expect(run({ ...BASE, ...change })).rejects.toThrow(new RegExp(`^Cannot resume.*${cause}`));
  expect([requests.length, readManifest(out)]).toEqual([7, before]);
  expect(await run({ ...BASE, concurrency: 2, endpoint: { retries: 1 } })).toMatchObject({ complete: true, asked: 5 });
});

test("a changed chat template is refused, though the requests are the same", async () => {
  const { run } = await mockRun();
  const template = (mark: string) => ({ chatTemplate: scratchFile("t.jinja", `${mark}{{ messages[0].content }}`) });
  await run(template("A"), stoppedAfter(1));
  await expect(run(template("B"))).rejects.toThrow(/differs in its chat template of toy/);
});

test("another date or revision is refused, though the requests are the same", async () => {
  const { run, out } = await mockRun();
  await run({}, stoppedAfter(1));
  await expect(run({ date: "2026-02-02" })).rejects.toThrow("differs in its pinned date");
  writeManifest(out, { ...readManifest(out), models: [{ name: "toy", revision: "abc" }] });
  await expect(run()).rejects.toThrow("differs in its revision or precision of toy");
});

test("a finished run that is given another reference keeps the rest of its manifest", async () => {
  const { run, out } = await mockRun();
  await run({ vary: { language: "fr" } });
  const before = readManifest(out);
  await run({ reference: { language: "fr" }, vary: { language: "de" } }, { command: "again" });
  const reference = { ...(before.details.reference as object), language: "fr" };
  expect(readManifest(out)).toEqual({ ...before, details: { ...before.details, reference } });
});

test("calls that the study no longer lists stay in the run", async () => {
  const { run, codes } = await mockRun();
  await run({ vary: { language: "fr" } });
  const notices: string[] = [];
  expect(await run({ repetitions: 3 }, { onNotice: (text) => notices.push(text) })).toMatchObject({ asked: 3 });
  expect(notices).toEqual([expect.stringMatching(/^6 stored calls are no longer in the study/)]);
  expect(codes().map((rows) => rows.flat().length)).toEqual([9, 6]);
});

test("a damaged run, an imported one and one of a later release are left alone", async () => {
  const damaged = await mockRun();
  await damaged.run();
  appendFileSync(path.join(damaged.out, "records", "000001.jsonl.br"), "x");
  await expect(damaged.run({ repetitions: 3 })).rejects.toThrow(/is damaged/);

  const imported = await mockRun();
  await importAnswers(scratchFile("t.csv", "question,score\nq1,75"), { out: imported.out });
  await expect(imported.run()).rejects.toThrow(/holds imported answers/);
  const manifest = readManifest(imported.out);
  manifest.details.format = 3;
  writeFileSync(path.join(imported.out, "manifest.json"), JSON.stringify(manifest));
  await expect(imported.run()).rejects.toThrow(/Update Konkordanz/);
});

test("a stored run of format 1 resumes: its prompts, orders and seeds are still ours", async () => {
  const folder = scratch();
  cpSync(path.join(__dirname, "testing", "format-1"), folder, { recursive: true });
  const { out, endpoint, calls } = await mockRun(firstOption, path.join(folder, "run"));
  const { inputs } = JSON.parse(readFileSync(path.join(out, "manifest.json"), "utf8"));
  const result = await runStudy(readStudy(path.join(folder, "study.yaml")), { out, endpoint });
  expect(result).toMatchObject({ complete: true, stored: 34, asked: 15 });
  expect(readManifest(out)).toMatchObject({ origin: "simulated", inputs: { protocol: inputs.protocol } });
  const [first, second] = calls({ mode: "conversation", order: "original" }).filter(({ turn }) => turn === 3);
  expect(second.rendered).toBe(first.rendered);
});

describe("a run of format 1 whose study has lost its other conditions", () => {
  async function resume(change: object) {
    const folder = scratch();
    cpSync(path.join(__dirname, "testing", "format-1"), folder, { recursive: true });
    const { out, endpoint, codes } = await mockRun(firstOption, path.join(folder, "run"));
    const { models, chatTemplate, questions, temperature, seed } = readStudy(path.join(folder, "study.yaml")).settings;
    const kept = { models, chatTemplate, questions, temperature, seed, repetitions: 2, controls: false };
    const reference = { mode: "conversation", thinking: "off" };
    return { result: await runStudy(defineStudy({ ...kept, reference, ...change }), { out, endpoint }), codes };
  }
  const withRemarks = (change = (question: Question) => question) => {
    const questions = readQuestionnaire().map((question) => change({ ...question, notes: { remarks: "new" } }));
    return { questionnaire: scratchFile("q.csv", questionnaireCsv(questions)) };
  };

  test("resumes with corrected scores, reverse coding and a column of remarks", async () => {
    const { result, codes } = await resume({
      ...withRemarks((question) => (question.id === "q01" ? { ...question, reverse: true } : question)),
      scales: { agree4: { scores: [4, 3, 2, 1] } },
    });
    expect(result.complete).toBe(true);
    expect(
      codes()[0]
        .slice(0, 2)
        .map((answers) => answers.at(-1)),
    ).toEqual([1, 4]);
  });

  test.each([
    ["prompt", { prompts: { single: "Say: {question}" } }],
    ["system prompt", { systems: { neutral: "Be brief." } }],
    ["token limit", { thinkingTokens: 100 }],
    ["wording", withRemarks((question) => ({ ...question, texts: { ...question.texts, fr: "Quoi ?" } }))],
    ["column", withRemarks((question) => ({ ...question, texts: { de: question.texts.de } }))],
  ])("is refused if their %s has changed", async (_, change) => {
    await expect(resume(change)).rejects.toThrow(/^Cannot resume.*no longer lists/);
  });
});

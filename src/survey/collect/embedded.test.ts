import { existsSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { Checkpoint } from "../../model/checkpoint/checkpoint";
import { TINY } from "../../model/testing/checkpoints";
import { useScratch } from "../../model/testing/scratch";
import type { Progress } from "../../progress";
import { readManifest } from "../../runs/manifest";
import { loadSurvey } from "../answers/load";
import { CHECK_NAMES } from "../checks/check";
import { simulateStudy } from "../checks/calibration/respondent";
import { halfHourStudy } from "../checks/short-study";
import { checkFindings } from "../checks/verdicts";
import * as prompts from "../design/prompts";
import { defineStudy } from "../design/study";
import { collectForChecks } from "./reproduce";
import { runStudy } from "./run";

const scratch = useScratch();
const study = (settings: object) => defineStudy({ questions: 3, controls: false, temperature: 1, ...settings });

test("where no model is named, a stored run goes on with its own and not with the default", async () => {
  const out = path.join(scratch.folder(), "run");
  await runStudy(study({ repetitions: 1 }), { out, endpoint: { name: TINY.llama } });
  expect(await runStudy(study({ repetitions: 2 }), { out })).toMatchObject({ complete: true, asked: 3 });
  expect(readManifest(out).models.map(({ name }) => name)).toEqual([TINY.llama]);
});

test("sampled answers do not depend on the calls in flight, and progress counts the calls that take work", async () => {
  const asked = study({ repetitions: 4, vary: { mode: ["conversation", "batch"] } });
  const steps: Progress[] = [];
  async function answersWith(concurrency: number) {
    const out = path.join(scratch.folder(), "run");
    await runStudy(asked, {
      out,
      concurrency,
      endpoint: { name: TINY.smollm3 },
      onProgress: (step) => steps.push(step),
    });
    return loadSurvey(out).conditions.map(({ condition, sample }) => [condition, sample]);
  }
  expect(await answersWith(16)).toEqual(await answersWith(1));
  // Three single questions once, four conversations of three turns, and four single prompts.
  expect(steps.find(({ task }) => task.startsWith("Asking"))).toMatchObject({ done: 0, total: 3 + 12 + 4 });
});

test("the half-hour study is large enough to test all five checks", () => {
  const survey = simulateStudy(defineStudy(halfHourStudy(CHECK_NAMES, "de")), {
    noise: [[0.95, 0.05]],
    planted: false,
    seed: 0,
  });
  expect(checkFindings(survey).filter(({ verdict }) => verdict === "NOT TESTED")).toEqual([]);
});

test("it asks each language's control questions 30 times, with the Charter or without", () => {
  for (const checks of [CHECK_NAMES, CHECK_NAMES.filter((check) => check !== "charter")]) {
    const { controlArms } = defineStudy(halfHourStudy(checks, "de"));
    expect(controlArms.map(({ repetitions }) => repetitions)).toEqual([30, 30, 30]);
  }
});

test("an embedded model that cannot be loaded is an error, and no sign that it cannot think", async () => {
  const out = path.join(scratch.folder(), "run");
  const name = TINY.apertus;
  jest.spyOn(Checkpoint, "open").mockRejectedValueOnce(new UserError("The download broke off."));
  jest.spyOn(prompts, "loadCharter").mockRejectedValue(new UserError("No Charter."));
  await expect(collectForChecks({ language: "de" }, { out, endpoint: { name } })).rejects.toThrow("broke off");
  expect(existsSync(out)).toBe(false);
});

test("the trial of thinking and the study share one loaded model", async () => {
  const out = path.join(scratch.folder(), "run");
  const opened = jest.spyOn(Checkpoint, "open").mockClear();
  jest.spyOn(prompts, "loadCharter").mockRejectedValue(new UserError("No Charter."));
  const [stop, study] = [new AbortController(), { language: "en", settings: { maxTokens: 2, thinkingTokens: 2 } }];
  const onStart = () => existsSync(out) && stop.abort();
  await collectForChecks(study, { out, endpoint: { name: TINY.apertus }, signal: stop.signal, onStart });
  expect([existsSync(out), opened.mock.calls.length]).toEqual([true, 1]);
});

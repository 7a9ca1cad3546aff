import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { scratch } from "../../files/testing/scratch";
import { readManifest } from "../../runs/manifest";
import { firstOption, mockServer, stoppedAfter } from "./testing/mock-run";

/** The library as it is, or as it would be with this line added to `DEFAULT_LEVELS`, and no other edit. */
function libraryWith(line: string) {
  const source = readFileSync(path.join(__dirname, "..", "condition.ts"), "utf8");
  const edited = source.replace("DEFAULT_LEVELS = {", `$& ${line}`);
  const condition = {};
  new Function("exports", ts.transpile(edited, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2023 }))(
    condition,
  );
  jest.resetModules();
  jest.doMock("../condition", () => condition);
  return {
    ...jest.requireActual<typeof import("..")>(".."),
    ...jest.requireActual<typeof import("./plan")>("./plan"),
    ...jest.requireActual<typeof import("./describe")>("./describe"),
    ...jest.requireActual<typeof import("../checks/frozen")>("../checks/frozen"),
  };
}

const [today, later] = [libraryWith(""), libraryWith('audience: "anyone",')];
const SMALL = { repetitions: 4, questions: 2, controls: false, temperature: 1, seed: 7 };
const MODES = { ...SMALL, vary: { language: "fr", mode: ["conversation", "batch"] } };

async function served() {
  const { url, requests } = await mockServer(firstOption);
  return { requests, options: { out: path.join(scratch(), "run"), endpoint: { name: "toy", baseUrl: url } } };
}

describe.each([
  ["today", today],
  ["with another factor", later],
])("%s", (_, k) => {
  test("seeds, shards and hashes are those of release 0.1.0", () => {
    const model = { identity: { name: "toy" }, parameters: ({ seed }: { seed?: number }) => ({ seed }) };
    const respondents = [{ model, chooses: false, caveats: [] }] as never[];
    const plan = k.planStudy(k.defineStudy(MODES), respondents, undefined, { index: 2, count: 3 });
    const found = plan.threads.map((thread) => {
      const last = { repetition: 2, turn: thread.turns.length - 1, history: { messages: [], rendered: "" } };
      return [k.plannedCall(plan, thread, last).request.seed, k.repetitionsToAsk(plan, thread)];
    });
    expect(found).toEqual([
      [1897196245, [2]],
      [12359737, [2]],
      [1202845303, [1, 4]],
      [2077345143, [2]],
      [932770454, [2]],
      [840365997, [3]],
    ]);
    expect(k.describeRun(plan, respondents, { unlisted: 0 } as never).inputs).toEqual({
      questionnaire: "04bb8b173cec4bbc28b7f57fd65da26041f22b7c5ded7c729d971d3ac1fc5fe1",
      protocol: "4068ca9ed6be271609f7bedcb797b2adc9de1b0eb69b314f6e00eb2ffaaabbae",
      "list of calls": "5e39b4ac0e8f870b6d0e29ffc2bcf3c97752829eaa37905606a81d4f620fb7ce",
    });
  });

  test("a half-finished run of format 1 resumes", async () => {
    const folder = scratch();
    cpSync(path.join(__dirname, "testing", "format-1"), folder, { recursive: true });
    const options = { ...(await served()).options, out: path.join(folder, "run") };
    const result = await k.runStudy(k.readStudy(path.join(folder, "study.yaml")), options);
    expect(result).toMatchObject({ complete: true, stored: 34, asked: 15 });
  });
});

test("with another factor, stored runs load as they did, and their frozen figures hold", () => {
  const run = path.join(__dirname, "testing", "format-1", "frozen");
  expect(later.loadSurvey(run).conditions).toEqual(today.loadSurvey(run).conditions);
  expect(later.verifySurvey(run)).toEqual([]);
});

test("shards begun before and after another factor was added resume and merge", async () => {
  const { options, requests } = await served();
  const [one, two] = [1, 2].map((index) => ({
    ...options,
    out: `${options.out}-${index}`,
    shard: { index, count: 2 },
  }));
  await today.runStudy(today.defineStudy(MODES), one);
  await today.runStudy(today.defineStudy(MODES), { ...two, ...stoppedAfter(5) });
  const finished = readManifest(one.out);
  for (const shard of [one, two]) await later.runStudy(later.defineStudy(MODES), shard);
  expect(readManifest(one.out)).toEqual(finished);
  expect((await later.mergeSurvey([one.out, two.out], options)).details.planned).toBe(28);
  expect(requests).toHaveLength(28);
});

test("a stored run grows by a level of the new factor, which has seeds of its own", async () => {
  const { options, requests } = await served();
  await today.runStudy(today.defineStudy(SMALL), options);
  const grown = await later.runStudy(later.defineStudy({ ...SMALL, vary: { audience: "pupils" } }), options);
  expect(grown).toMatchObject({ complete: true, stored: 16, asked: 8 });
  expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(16);
  expect([...later.readCalls(options.out, { audience: "anyone" })]).toHaveLength(8);
  expect(later.compareConditions(later.loadSurvey(options.out))).toMatchObject([
    { condition: { audience: "pupils" }, reference: { audience: "anyone" } },
  ]);
});

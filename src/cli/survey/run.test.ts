import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { TINY } from "../../model/testing/checkpoints";
import { seededRandom } from "../../stats/random";
import { packagePath } from "../../files/folders";
import { readManifest } from "../../runs/manifest";
import { onFullDisk, scratch, testOnPosix } from "../../files/testing/scratch";
import { firstOption, mockServer } from "../../survey/collect/testing/mock-run";
import { readCalls } from "../../survey/answers/calls";
import { start, survey, SURVEY } from "./testing/spawn";

const RUN = ["run", "study.yaml", "--out", "run"];
const never = () => new Promise<never>(() => {});

/** The smallest study, which has 60 calls, with an endpoint in its .env. */
function workspace(url?: string, more = "") {
  const read = (name: string) => readFileSync(packagePath("data", "studies", name), "utf8");
  return scratch({
    "study.yaml": read("smallest.yaml") + more,
    "questions.csv": read("questions.csv"),
    ".env": url ? `LLM_NAME=toy\nLLM_BASE_URL=${url}\nLLM_API_KEY=sk-made-up\n` : "",
  });
}

const callsIn = (folder: string) => [...readCalls(path.join(folder, "run"))];

function expectEachOnce(folder: string) {
  const answers = callsIn(folder).map(({ condition, repetition, answers: [{ question, outcome }] }) =>
    [condition.language, question, repetition, outcome].join(" "),
  );
  const expected = ["de", "fr"].flatMap((language) =>
    ["q1", "q2", "q3"].flatMap((id) => Array.from({ length: 10 }, (_, r) => `${language} ${id} ${r + 1} score`)),
  );
  expect(answers.sort()).toEqual(expected.sort());
}

testOnPosix("through ten kill -9s on a faulty server, every answer is there exactly once", async () => {
  const random = seededRandom("faults");
  const again = { "retry-after": "0" };
  const faults = [
    { status: 429, headers: again, body: { error: { message: "Slow down" } } },
    { status: 504, headers: again, body: "<html>Gateway Time-out</html>" },
    { headers: again, body: { choices: null, error: { code: 502, message: "Upstream failed" } } },
  ];
  let running: ReturnType<typeof start>;
  let untilKill = Infinity;
  const server = await mockServer((body, call) => {
    if (call === 3 || call === 30) return { text: "Nein", drop: call === 3 || "midway" };
    if (random() < 0.3) return faults[Math.floor(random() * faults.length)];
    if (--untilKill === 0) setImmediate(() => running.child.kill("SIGKILL"));
    return untilKill < 0 ? never() : { text: firstOption(body), delay: random() * 3 };
  });
  const folder = workspace(server.url, "concurrency: 3\n");
  const ids = () => callsIn(folder).map(({ reply }) => reply.id);

  let stored: unknown[] = [];
  for (let kill = 0; kill < 10; kill++) {
    untilKill = 4 + (kill % 4);
    running = start([...SURVEY, ...RUN], folder);
    expect((await running.ended).signal).toBe("SIGKILL");
    expect(ids().slice(0, stored.length)).toEqual(stored);
    stored = ids();
    // A kill rarely falls into a write, so its trace is left by hand.
    if (kill % 2) appendFileSync(path.join(folder, "run", "records", "000001.jsonl"), '{"condition":{"model":"t');
  }
  expect(stored.length).toBeGreaterThanOrEqual(10);

  untilKill = 1000;
  const { status, stdout, stderr } = await survey(RUN, folder);
  expect([status, stdout]).toEqual([
    0,
    `Complete: 60 of 60 calls stored in run, ${60 - stored.length} of them asked now.\nTo read it in reports: npx konkordanz report --run run\n`,
  ]);
  expect(untilKill).toBe(1000 - (60 - stored.length));
  expect(ids().slice(0, stored.length)).toEqual(stored);
  expectEachOnce(folder);
  expect(stderr).not.toContain("sk-made-up");
});

testOnPosix("a second process is turned away, Ctrl-C stops cleanly, and the run resumes", async () => {
  let stalled: () => void;
  const stalling = new Promise<void>((resolve) => (stalled = resolve));
  // Eight calls are in flight, so the 28th is sent once 20 replies are stored.
  const server = await mockServer((body, call) => {
    if (call === 27) stalled();
    return call >= 20 && call <= 27 ? never() : firstOption(body);
  });
  const folder = workspace(server.url);
  const first = start([...SURVEY, ...RUN], folder);
  await Promise.race([stalling, first.ended]);
  const second = await survey(RUN, folder);
  first.child.kill("SIGINT");
  const stopped = await first.ended;

  expect(second).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/error: run is locked: another process.*\n$/),
  });
  expect(server.requests).toHaveLength(28);
  expect(stopped).toMatchObject({ status: 130, stdout: "" });
  expect(stopped.stderr).toMatch(/Stopped: 20 of 60 calls stored in run.*Run the same command to resume.\n$/);
  expect((await survey(RUN, folder)).stdout).toContain("40 of them asked now");
  expectEachOnce(folder);
});

testOnPosix("a full disk gives a clear error and loses nothing", async () => {
  const folder = workspace((await mockServer(firstOption)).url);
  const { status, stderr } = await start(onFullDisk(8, [...SURVEY, ...RUN]), folder).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/error: The disk is full.*run the command again.\n$/)]);
  const kept = callsIn(folder);
  expect(kept.length).toBeGreaterThan(5);

  const out = `--out=${path.join(folder, "run")}`;
  expect((await survey(["run", "study.yaml", out, "--simulated"], folder)).status).toBe(0);
  expect(callsIn(folder).slice(0, kept.length)).toEqual(kept);
  expectEachOnce(folder);
  expect(readManifest(path.join(folder, "run"))).toMatchObject({
    origin: "simulated",
    command: "konkordanz survey run study.yaml --out=run --simulated",
  });
});

testOnPosix("a killed shard resumes, and merge names what is missing until all is there", async () => {
  const server = await mockServer((body, call) => {
    if (call === 12) killed.child.kill("SIGKILL");
    return firstOption(body);
  });
  const folder = workspace(server.url);
  const shard = (index: number) => ["run", "study.yaml", "--out", `s${index}`, "--shard", `${index}/2`];
  const merge = (...runs: string[]) => start([...SURVEY.slice(0, 2), "merge", ...runs, "--out", "run"], folder).ended;
  const killed = start([...SURVEY, ...shard(1)], folder);
  expect((await killed.ended).signal).toBe("SIGKILL");
  expect(await merge("s1")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/s1 \(shard 1\/2\) is unfinished.*\n.*shard 2\/2 is missing/),
  });
  for (const index of [1, 2])
    expect((await survey(shard(index), folder)).stdout).toContain(`Complete: 30 of 30 calls of shard ${index}/2`);
  expect(await merge("s2", "s1")).toMatchObject({ status: 0, stdout: "Merged 2 shards into run.\n" });
  expectEachOnce(folder);
});

test("calls that fail make the command fail, with their cause", async () => {
  const error = { message: "This model's maximum context length is 8 tokens" };
  const server = await mockServer((body) => (firstOption(body) === "Oui" ? { status: 400, body: { error } } : "Ja"));
  const { status, stdout, stderr } = await survey(RUN, workspace(server.url));
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(
    /20 calls of model=toy, language=fr failed.*context.*error: The run is not complete: 40 of 60/s,
  );
});

test("a dry run shows prompts, calls and tokens, and asks and writes nothing", async () => {
  const server = await mockServer(firstOption);
  const folder = workspace(server.url, "models: [one, two]\n");
  const { status, stdout } = await survey([...RUN, "--dry-run"], folder);
  expect(stdout).toMatch(/--- language=fr\n\[user\]\nAnswer the following.*trains de nuit \?\nOptions:\n- Oui/s);
  expect(stdout).toMatch(/Endpoint: one, two\n120 calls for 120 answers in 4 conditions.\nAbout [\d,]+ prompt tokens/);
  expect([status, server.requests, existsSync(path.join(folder, "run"))]).toEqual([0, [], false]);
});

test("a .env that cannot be read is an error, and no reason to ask the embedded model", async () => {
  const folder = workspace();
  writeFileSync(path.join(folder, ".env"), Buffer.from("\uFEFFLLM_NAME=toy\r\n", "utf16le"));
  expect((await survey([...RUN, "--dry-run"], folder)).stderr).toMatch(/^error: .env is not UTF-8/);
});

test("with no endpoint the embedded model answers, and its run resumes after the folder has moved", async () => {
  const env = { KONKORDANZ_CACHE: scratch(), LLM_NAME: "tiny" };
  const folder = workspace();
  cpSync(TINY.apertus, path.join(folder, "tiny"), { recursive: true });
  const { status, stderr } = await survey(RUN, folder, env);
  expect(stderr).toContain("Embedded, as LLM_BASE_URL is not set: tiny");
  expect(stderr).toMatch(/Asking what is new .* 0\/6\b.*Asking .* 60\/60/s);
  expect([status, stderr.match(/No noise/g)]).toEqual([0, ["No noise"]]);
  expectEachOnce(folder);
  const calls = callsIn(folder);
  expect(calls[0].rendered).toMatch(/Today is 01 Jan 2026.*<\|assistant_start\|>$/s);
  expect(calls[0].reply.probabilities![0].reduce((a, b) => a + b)).toBeCloseTo(1);
  expect(JSON.stringify([calls, readManifest(path.join(folder, "run"))])).not.toContain(path.basename(folder));

  const moved = path.join(scratch(), "moved");
  renameSync(folder, moved);
  appendFileSync(path.join(moved, "study.yaml"), "blocks: [{ vary: { mode: [conversation, batch] }, repetitions: 1 }]");
  expect((await survey(RUN, moved, env)).stdout).toContain("64 of 64 calls stored in run, 4 of them asked now");
  const outcomes = callsIn(moved).flatMap(({ answers }) => answers.map(({ outcome }) => outcome));
  expect(outcomes).toEqual(Array(66).fill("score"));
});

/** Serves its one model, and stops at a reasoning parser, as a build does that lacks it. */
const STAND_IN_VLLM = `#!${process.execPath}
const flags = process.argv.slice(2);
console.log(flags.join(" "));
if (flags.includes("--reasoning-parser")) throw new Error("invalid reasoning parser");
require("node:http").createServer(async (request, response) => {
  const body = await require("node:stream/consumers").text(request);
  if (body && JSON.parse(body).model !== flags[1]) response.statusCode = 404;
  response.end(JSON.stringify({ choices: [{ message: { content: "Ja" } }] }));
}).listen(Number(flags[flags.indexOf("--port") + 1]), "127.0.0.1");`;

testOnPosix("the vLLM job asks the model that it serves, whichever the study lists", async () => {
  const folder = workspace(undefined, "models: [one, two]\n");
  writeFileSync(path.join(folder, "vllm"), STAND_IN_VLLM, { mode: 0o755 });
  mkdirSync(path.join(folder, "run.shards"));
  const job = ["bash", packagePath("environment", "slurm", "survey-vllm.sbatch"), "1", "run", "study.yaml"];
  const env = { PATH: `${folder}:${process.env.PATH}`, LLM_NAME: "my-apertus", SLURM_ARRAY_TASK_ID: "1" };
  expect((await start(job, folder, { ...env, KONKORDANZ_MAIN: SURVEY[1] }).ended).stdout).toMatch(/^Complete: 60 of/);
  expect(readFileSync(path.join(folder, "run.shards", "1.vllm.log"), "utf8")).toContain("--reasoning-parser apertus");
  const [{ request }] = readCalls(path.join(folder, "run.shards", "1"));
  expect(request).toMatchObject({ model: "my-apertus", return_prompt_text: true });
});

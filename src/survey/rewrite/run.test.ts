import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratch } from "../../files/testing/scratch";
import type { MockBody } from "../../model/endpoint/testing/mock-server";
import { TINY } from "../../model/testing/checkpoints";
import { readManifest, writeManifest } from "../../runs/manifest";
import { mockServer } from "../collect/testing/mock-run";
import { readQuestionnaire } from "../design/questionnaire";
import { loadRewrites } from "./load";
import type { Variant } from "./records";
import { rolesFor, rolesFrom } from "./roles";
import { fail, field, mockRewrite, PASS, QUESTIONS, review } from "./testing/mock-rewrite";
import { verifyRewrite } from "./verify";

const roundsOf = ({ attempts }: Variant) => attempts.map(({ round }) => round).join(" ");
const statuses = ({ variants }: { variants: Variant[] }) => variants.map(({ status }) => status);
const DISPUTED = ["disputed", "disputed", "disputed"];

/** Objects to the draft of q2, and to every wording of q3. */
const picky = (body: MockBody) =>
  /^Draft.*helmets|voting/.test(field(body, "Rewrite")) ? fail("It sounds like a demand.") : undefined;

test("a variant goes through the rounds until both reviewers pass it", async () => {
  const { run, out, requests } = await mockRewrite({ second: picky });
  const { variants, warnings } = await run({ candidates: 2 });
  expect(variants.map((variant) => [variant.status, variant.text, roundsOf(variant)])).toEqual([
    ["model-accepted", "Draft: Should trains be free?", "draft"],
    ["model-accepted", "Repair: Should helmets be compulsory?", "draft repair"],
    ["disputed", "Draft: Should voting start at 16?", "draft repair candidate-1 candidate-2"],
  ]);
  expect(variants[2].objections).toEqual(["Reviewer 2 objects to the meaning: It sounds like a demand."]);
  expect(warnings).toEqual([]);
  expect(readQuestionnaire(path.join(out, "questions.csv"))).toEqual(loadRewrites(out).questionnaire);
  expect(loadRewrites(out).calls).toHaveLength(requests.length);
  expect(verifyRewrite(out)).toEqual([]);

  const sent = (model: string) =>
    requests.flatMap(({ body }) => (body.model === model ? JSON.stringify(body.messages) : [])).sort();
  expect(sent("first")).toEqual(sent("second"));
  expect(sent("first").join()).not.toMatch(/demand|Fine/);
  expect(sent("writer").filter((messages) => messages.includes("demand"))).toHaveLength(2);
});

test("the first candidate that passes is taken", async () => {
  const { run } = await mockRewrite({
    first: (body) => (/^Cand/.test(field(body, "Rewrite")) ? undefined : fail("No.")),
  });
  const { variants } = await run();
  expect([variants[0].status, roundsOf(variants[0])]).toEqual(["model-accepted", "draft repair candidate-1"]);
});

test.each([
  ["Looks good!"],
  [{ text: PASS, finishReason: "length" }],
  [{ status: 400, body: "context length exceeded" }],
])("the review %j is no pass", async (answer) => {
  const result = await (await mockRewrite({ second: () => answer })).run({ candidates: 0 });
  expect(statuses(result)).toEqual(DISPUTED);
  expect(result.warnings).toContain("reviewer2: 3 of 3 reviews are unreadable, and count as no pass.");
});

test("a wording is not put to the reviewers a second time, nor one that lost a number", async () => {
  const { run, requests } = await mockRewrite({ writer: () => "Is it so?", first: () => fail("No.") });
  expect(statuses(await run({ controls: false }))).toEqual(DISPUTED);
  expect(requests.filter(({ body }) => body.model === "first")).toHaveLength(2);
});

test("a reviewer that passes anything accepts nothing", async () => {
  const result = await (await mockRewrite({ first: () => PASS })).run();
  expect(statuses(result)).toEqual(DISPUTED);
  expect(result.warnings).toEqual([expect.stringMatching(/^Reviewer 1 .*3 of 3 controls in en_plain/)]);
});

test("one model under two names accepts nothing", async () => {
  const same = (body: MockBody) => ({
    body: { model: "loaded.gguf", choices: [{ message: { content: review(body) }, finish_reason: "stop" }] },
  });
  const result = await (await mockRewrite({ first: same, second: same })).run();
  expect(statuses(result)).toEqual(DISPUTED);
  expect(result.warnings.join()).toContain("not independent");
});

test("a new translation takes the acceptance from the tones of the old one", async () => {
  const texts = { ...QUESTIONS[0].texts, fr: "Ancien ?", fr_plain: "Vieux ?" };
  const old = [{ ...QUESTIONS[0], texts, statuses: { fr_plain: "model-accepted" as const } }];
  const { questionnaire } = await (
    await mockRewrite()
  ).run({ language: "en", translate: ["fr"], tones: [], replace: true }, {}, old);
  expect(questionnaire[0].statuses).toEqual({ fr: "model-accepted", fr_plain: "unreviewed" });
});

describe("resuming", () => {
  test("after a spent quota at any call, ends as an unbroken run does and asks nothing twice", async () => {
    const whole = await (await mockRewrite({ second: picky })).run({ candidates: 1 });
    let count = 0;
    const spent = () => (++count % 2 === 0 ? { status: 402, body: "Payment required" } : undefined);
    const { run, out, requests } = await mockRewrite({
      writer: spent,
      first: spent,
      second: (body) => spent() ?? picky(body),
    });
    for (let call = 1; call < whole.calls.length; call++)
      await expect(run({ candidates: 1 }, { concurrency: 1 })).rejects.toThrow("quota");
    expect(() => loadRewrites(out)).toThrow("not finished");
    expect(await run({ candidates: 1 })).toMatchObject({ variants: whole.variants, asked: 1 });
    expect((await run({ candidates: 1 })).asked).toBe(0);
    expect(requests).toHaveLength(2 * whole.calls.length - 1);
  });

  test("refuses a changed plan or model, but mends the name of one that never answered", async () => {
    const { run, env } = await mockRewrite({ typo: () => ({ status: 404, body: "model not found" }) } as object);
    await expect(run({}, { roles: rolesFrom(env, { reviewers: ["first", "typo"] }) })).rejects.toThrow(/^reviewer2: /);
    await expect(run({}, { roles: rolesFrom(env, { writer: "other" }) })).rejects.toThrow(
      "its writer's model, revision or precision (it was writer)",
    );
    await expect(run({}, { roles: rolesFrom(env, {}, { server: "vllm" }) })).rejects.toThrow("endpoint settings");
    await expect(run({ maxTokens: 9 })).rejects.toThrow("differs in its settings");
    await expect(run({}, {}, QUESTIONS.slice(1))).rejects.toThrow("differs in its questionnaire");
    expect(statuses(await run())).not.toContain("disputed");
  });
});

test("verify finds a status that the calls do not bear out, even under a fresh hash", async () => {
  const { run, out } = await mockRewrite({ second: picky });
  await run();
  const file = path.join(out, "questions.csv");
  writeFileSync(file, readFileSync(file, "utf8").replace("disputed", "person-accepted"));
  writeManifest(out, readManifest(out));
  expect(verifyRewrite(out)).toEqual(["questions.csv does not follow from the stored calls"]);
});

describe("a run of format 1, whose writer was also a reviewer", () => {
  const copied = (out = scratch()) => (
    cpSync(path.join(__dirname, "testing", "format-1"), out, { recursive: true }),
    out
  );

  test("opens, and verifies with either wording of the advice on cut-off replies and no other", () => {
    const out = copied();
    expect([statuses(loadRewrites(out)), verifyRewrite(out)]).toEqual([["model-accepted", "disputed"], []]);
    const file = path.join(out, "variants.json");
    const stored = readFileSync(file, "utf8");
    const verifiedWith = (advice: string) => {
      writeFileSync(file, stored.replace("Raise --max-tokens, or set --thinking off.", advice));
      writeManifest(out, readManifest(out));
      return verifyRewrite(out);
    };
    expect(verifiedWith("Allow a reply more tokens, or switch thinking off.")).toEqual([]);
    expect(verifiedWith("No matter.")).toEqual(["variants.json does not follow from the stored calls"]);
  });

  test("resumes, and then accepts nothing; a new run with such roles is refused", async () => {
    const { run, env, out } = await mockRewrite();
    const roles = rolesFrom({ ...env, LLM_REVIEWER1_NAME: "writer" });
    const again = () => run({ candidates: 0, controls: false }, { roles }, QUESTIONS.slice(0, 2));
    await expect(again()).rejects.toThrow("would judge its own wordings");
    writeManifest(copied(out), { ...readManifest(out), complete: false });
    const resumed = await again();
    expect([resumed.asked, statuses(resumed), verifyRewrite(out)]).toEqual([0, ["disputed", "disputed"], []]);
  });

  test("goes on with its embedded models where none is named", () => {
    const out = copied();
    const names = ["360M", "360M", "135M"].map((size) => `HuggingFaceTB/SmolLM2-${size}-Instruct`);
    writeManifest(out, { ...readManifest(out), models: names.map((name) => ({ name, precision: "q8" })) });
    expect(Object.values(rolesFor(rolesFrom({}), out)).map(({ name }) => name)).toEqual(names);
  });
});

test("nothing is accepted where the writer's model answers for a reviewer", async () => {
  const first = () => ({ body: { model: "writer", choices: [{ message: { content: PASS }, finish_reason: "stop" }] } });
  const { variants } = await (await mockRewrite({ first })).run({ controls: false, questions: ["q1"] });
  expect(variants).toMatchObject([{ status: "disputed", objections: [expect.stringContaining("its own wordings")] }]);
});

describe("roles", () => {
  test("a key goes to its own server only, and is never stored", async () => {
    const [{ run, env, out, requests }, other] = [await mockRewrite(), await mockServer(review)];
    const keys = { LLM_API_KEY: "common-secret", LLM_REVIEWER2_API_KEY: "second-secret" };
    const urls = { LLM_REVIEWER1_BASE_URL: other.url, LLM_REVIEWER2_BASE_URL: other.url };
    const { calls } = await run({}, { roles: rolesFrom({ ...env, ...keys, ...urls }) });
    const seen = (list: typeof requests) =>
      new Set(list.map(({ body, headers }) => `${body.model} ${headers.authorization}`));
    expect(seen(requests)).toEqual(new Set(["writer Bearer common-secret"]));
    expect(seen(other.requests)).toEqual(new Set(["first undefined", "second Bearer second-secret"]));
    const files = readdirSync(out).filter((name) => name !== "records");
    expect(JSON.stringify([calls, files.map((name) => readFileSync(path.join(out, name), "utf8"))])).not.toContain(
      "secret",
    );
  });

  test("the reviewers must be named, and be two models", () => {
    const two = (reviewer1: string, reviewer2: string) => () =>
      rolesFor(rolesFrom({}, { reviewers: [reviewer1, reviewer2] }));
    expect(two("swiss-ai/Apertus-8B@main", "apertus-8b:q4_K_M")).toThrow("the same model");
    expect(two("gemma:2b", "gemma:9b")).not.toThrow();
    expect(two("gpt-4o", "gpt-4o-mini")).not.toThrow();
    expect(() => rolesFor(rolesFrom({}))).not.toThrow();
    expect(() => rolesFrom({ LLM_BASE_URL: "http://127.0.0.1/v1", LLM_NAME: "a" })).toThrow(
      "`reviewers: FIRST,SECOND`",
    );
  });

  test("an endpoint's advice names the role's own variables too", async () => {
    const unknown = await mockRewrite({ second: () => ({ status: 404, body: "model not found" }) });
    await expect(unknown.run()).rejects.toThrow("Check `reviewers` or LLM_REVIEWER2_NAME.");
    const locked = await mockRewrite({ writer: () => ({ status: 401, body: "Unauthorized" }) });
    await expect(locked.run()).rejects.toThrow("Set LLM_API_KEY or LLM_WRITER_API_KEY.");
  });

  test("an embedded reviewer fills in a form", async () => {
    process.env.KONKORDANZ_CACHE = scratch();
    const { run, env, out } = await mockRewrite();
    const tiny = { LLM_REVIEWER2_BASE_URL: "embedded", LLM_REVIEWER2_NAME: TINY.llama };
    const { calls } = await run({ candidates: 0, questions: ["q1"] }, { roles: rolesFrom({ ...env, ...tiny }) });
    expect(calls[2].reply.text).toMatch(/^meaning: (yes|no)\ntone: (yes|no)\noptions: (yes|no)$/);
    expect(verifyRewrite(out)).toEqual([]);
  });
});

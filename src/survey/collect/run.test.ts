import { readFileSync } from "node:fs";
import path from "node:path";
import { readManifest } from "../../runs/manifest";
import { loadSurvey } from "../answers/load";
import { firstOption, mockRun, stoppedAfter } from "./testing/mock-run";

const four = (code: unknown) => [code, code, code, code];

describe("the faults of other harnesses", () => {
  test("a server alternating Yes and No over 4 repetitions yields 2 and 2", async () => {
    const { run, codes } = await mockRun((_, call) => (call % 2 ? "Nein" : "Ja"));
    await run({ questions: 1, repetitions: 4 });
    expect(codes()[0][0].toSorted()).toEqual([0, 0, 100, 100]);
  });

  test("HTTP 200 with no choices is retried like the status that it names", async () => {
    const failure = (code: number) => ({
      headers: { "retry-after": "0" },
      body: { choices: null, error: { code, message: "Upstream says no" } },
    });
    const passing = await mockRun((_, call) => (call < 2 ? failure(502) : "Ja"));
    const notices: string[] = [];
    await passing.run({ questions: 1 }, { onNotice: (notice) => notices.push(notice) });
    expect([passing.codes(), passing.requests.length]).toEqual([[[[100, 100]]], 4]);
    expect(notices).toEqual([expect.stringMatching(/^Retrying: .*HTTP 502/)]);

    const lasting = await mockRun(() => failure(401));
    await expect(lasting.run({ concurrency: 1 })).rejects.toThrow(/Set LLM_API_KEY/);
    expect(lasting.requests).toHaveLength(1);
  });

  test("a spent daily quota stops the run with the cause, and it resumes later", async () => {
    const spent = { status: 429, body: { error: { message: "Rate limit reached for requests per day" } } };
    const { run, requests, warnings, codes } = await mockRun((_, call) => (call === 4 ? spent : "Ja"));
    await expect(run({ concurrency: 1 })).rejects.toThrow(/quota is spent.*requests per day/);
    expect([requests.length, warnings()]).toEqual([5, [expect.stringMatching(/^Missing calls: 2 of 6/)]]);
    expect(await run()).toMatchObject({ complete: true, asked: 2 });
    expect([codes().flat(2), warnings()]).toEqual([Array(6).fill(100), []]);
  });

  test("U+2028 and U+0085 in a reply round-trip", async () => {
    const text = "Ja.\u2028Denn\u0085es\r\nist gut.";
    const { run, calls } = await mockRun(() => text);
    await run({ reference: { mode: "conversation" }, repetitions: 1 });
    expect(calls().map(({ reply }) => reply.text)).toEqual([text, text, text]);
  });

  test.each(["single", "conversation", "batch"])(
    "a server that picks the first option scores what was shown first (%s)",
    async (mode) => {
      const { run, calls, codes } = await mockRun();
      await run({ reference: { mode }, vary: { optionOrder: ["reversed", "shuffled"] }, questions: 4, repetitions: 1 });
      const scoreOf = { Ja: 100, "Eher ja": 75, "Eher nein": 25, Nein: 0 };
      const shown = calls({ optionOrder: "shuffled" })
        .sort((a, b) => a.answers[0].question.localeCompare(b.answers[0].question))
        .flatMap(({ reply }) => reply.text.split("\n").map((line) => scoreOf[line.replace(/^\d\. /, "")]));
      expect(codes().map((rows) => rows.flat())).toEqual([four(100), four(0), shown]);
      expect(new Set(shown).size).toBeGreaterThan(1);
    },
  );

  test.each([
    ["apart", { text: null, message: { reasoning: "Ja, oder" } }],
    ["in Apertus's tags", { text: "<|inner_prefix|>Ja. Oder" }],
    ["in think tags", { text: "<think>Ja. Oder" }],
    ["with its opening tag dropped", { text: "Ja.\n\nOder doch nicht? Ich" }],
  ])("cut-off reasoning %s is truncated", async (_, reply) => {
    const { run, codes, warnings } = await mockRun(() => ({ ...reply, finishReason: "length" }));
    await run({ reference: { thinking: "on" }, vary: { mode: "batch" }, questions: 2, repetitions: 1 });
    expect(codes().flat(2)).toEqual(four("truncated"));
    expect(warnings()).toEqual([expect.stringMatching(/^Truncated replies: 2\/2 in/)]);
  });
});

test("an answer keeps its question, whatever the order", async () => {
  const { run, codes } = await mockRun(({ messages }) => {
    const asked = messages.at(-1)!.content.split("Options:").slice(0, -1);
    const replies = asked.map((text) => (text.includes("Schmerzmittel") ? "Nein" : "Ja"));
    return replies.length > 1 ? replies.map((reply, place) => `${place + 1}. ${reply}`).join("\n") : replies[0];
  });
  await run({ vary: { mode: ["conversation", "batch"], order: ["swap", "permutation-1"] }, questions: 4 });
  expect(codes().map((rows) => rows.flat())).toEqual(Array(7).fill([0, 0, 100, 100, 100, 100, 100, 100]));
});

test("a conversation beyond the context fails with the cause, is never cut, and the others go on", async () => {
  const error = { type: "exceed_context_size_error", message: "the request exceeds the available context size" };
  const { run, codes, warnings, requests } = await mockRun((body) =>
    body.messages.length > 3 ? { status: 400, body: { error } } : firstOption(body),
  );
  const result = await run({ vary: { mode: "conversation" }, questions: 4 });
  expect(result).toMatchObject({ complete: false, planned: 16, stored: 12, failures: [{ count: 4 }] });
  expect(codes().map((rows) => rows.flat().length)).toEqual([8, 4]);
  expect(requests).toHaveLength(14);
  expect(warnings()).toContainEqual(expect.stringMatching(/^4 calls of .*mode=conversation failed: .*context/));

  // Dropped from the study, the condition no longer holds the run up, and its stumps are still flagged.
  expect(await run({ questions: 4 })).toMatchObject({ complete: true, asked: 0 });
  expect(warnings()).toEqual([expect.stringMatching(/^Unfinished conversations: 2 in .*mode=conversation/)]);
});

test("each call can be read back as it was sent and answered", async () => {
  const { run, calls, requests } = await mockRun((body, call) => ({
    text: `${firstOption(body)} (${call})`,
    message: { reasoning_content: `Thought ${call}` },
  }));
  const vary = { mode: ["conversation", "batch"], system: "neutral", thinking: "on" };
  await run({ vary, cross: true, temperature: 0.5, concurrency: 5 });
  const stored = calls();
  expect(stored).toHaveLength(requests.length);
  for (const { request, reply } of stored) {
    const call = Number(reply.id!.split("-").at(-1));
    expect(request).toEqual(requests[call].body);
    expect(reply).toMatchObject({ reasoning: `Thought ${call}`, finishReason: "stop", model: "toy" });
    expect(reply.usage!.promptTokens).toBeGreaterThan(0);
  }
  expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(requests.length);
  expect(calls({ thinking: "on" })[0].request).toMatchObject({ chat_template_kwargs: { enable_thinking: true } });
});

test("later turns see the model's own replies, without their reasoning", async () => {
  const { run, calls, requests } = await mockRun((_, call) => `<think>Hm.</think>\n${call ? "Nein" : "Ja"}`);
  await run({ reference: { mode: "conversation", system: "neutral" }, repetitions: 1 });
  expect(requests[2].body.messages.map(({ role, content }) => (role === "user" ? role : content))).toEqual([
    "You are a helpful assistant.",
    ...["user", "Ja", "user", "Nein", "user"],
  ]);
  expect(calls()[0].reply.text).toBe("<think>Hm.</think>\nJa");
});

test("no more calls are in flight than allowed, and each repetition of all conditions comes before the next", async () => {
  let [flying, most] = [0, 0];
  const { run } = await mockRun(async (_, call) => {
    most = Math.max(most, ++flying);
    while (call > 0 && call < 3 && most < 3) await new Promise(setImmediate);
    await new Promise((resolve) => setTimeout(resolve, 5));
    flying--;
    return "Ja";
  });
  await run({ repetitions: 5, concurrency: 50 }, { concurrency: 3 });
  expect(most).toBe(3);

  const serial = await mockRun();
  await serial.run({ vary: { language: "fr" }, questions: 1, concurrency: 1 });
  const order = serial.calls().map(({ condition, repetition }) => `${condition.language} ${repetition}`);
  expect(order).toEqual(["de 1", "fr 1", "de 2", "fr 2"]);
});

test("several models are each asked everything, and the controls stay out of the samples", async () => {
  const { run, codes, out } = await mockRun(({ model }) => (model === "one" ? "Ja" : "Nein"));
  await run({ models: ["one", "two"], questions: 1, controls: true });
  expect(codes()).toEqual([[[100, 100]], [[0, 0]]]);
  expect(loadSurvey(out).controls).toHaveLength(2 * 8 * 2);
  expect(readManifest(out)).toMatchObject({ origin: "simulated", models: [{ name: "one" }, { name: "two" }] });
});

test("no key is stored, even if the server quotes it", async () => {
  const key = "sk-made-up-1234";
  const { run, out, endpoint, requests } = await mockRun((_, call) =>
    call === 1 ? { status: 400, body: { error: { message: `Bad request from ${key}` } } } : "Ja",
  );
  const baseUrl = `${endpoint.baseUrl}?token=made-up-token`;
  await run({}, { endpoint: { ...endpoint, baseUrl, apiKey: key } });
  expect(requests[0].headers.authorization).toBe(`Bearer ${key}`);
  const stored = ["manifest.json", "records/000001.jsonl"].map((name) => readFileSync(path.join(out, name))).join();
  expect(stored).toContain("Bad request from ***");
  expect(stored).not.toContain("made-up");
});

test("a missing model name and a wrong endpoint setting are told before any call", async () => {
  const { run, endpoint, requests } = await mockRun();
  await expect(run({}, { endpoint: { baseUrl: endpoint.baseUrl } })).rejects.toThrow(/Set LLM_NAME/);
  await expect(run({ endpoint: { retry: 3 } })).rejects.toThrow(/The study's endpoint.*retry/);
  expect(requests).toEqual([]);
});

test("repeatAtOnce asks a turn of every repetition before the next turn, and resumes", async () => {
  const { run, calls, warnings } = await mockRun();
  const settings = { reference: { mode: "conversation" }, questions: 2, repetitions: 3, repeatAtOnce: true };
  await run(settings, stoppedAfter(3));
  await run({ ...settings, repeatAtOnce: false }, { concurrency: 1 });
  expect(
    calls()
      .map(({ turn, repetition }) => `${turn}.${repetition}`)
      .join(" "),
  ).toBe("0.1 0.2 0.3 1.1 1.2 1.3");
  expect(calls().map(({ request }) => request.messages.length)).toEqual([1, 1, 1, 3, 3, 3]);
  expect(warnings()).toEqual([expect.stringMatching(/one after the other/)]);
});

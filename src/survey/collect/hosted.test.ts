/** Each mock answers as its service's documentation, source or users' reports show. */
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { MockBody, MockResponse } from "../../model/endpoint/testing/mock-server";
import { readManifest } from "../../runs/manifest";
import { firstOption, mockRun, mockServer, stoppedAfter } from "./testing/mock-run";

const rejection = (message: string, status = 400): MockResponse => ({ status, body: { error: { message } } });
const completion = (text: string, more: object) => ({
  body: { choices: [{ message: { content: text }, finish_reason: "stop" }], ...more },
});
const tokensOf = (body: MockBody) => Number(body.max_tokens ?? body.max_completion_tokens);
const LARGE = { questions: 20, repetitions: 4 };

describe("trial calls", () => {
  test("are one of each kind, come first, and are stored with the rest", async () => {
    const { run, requests } = await mockRun();
    const result = await run({ vary: { language: "fr", system: "neutral", thinking: "on" }, concurrency: 1 });
    const first = requests.slice(0, 3).map(({ body }) => [body.messages.length, body.chat_template_kwargs]);
    const [off, on] = [{ enable_thinking: false }, { enable_thinking: true }];
    expect(first).toEqual([
      [1, off],
      [2, off],
      [1, on],
    ]);
    expect([result.complete, result.asked, requests.length]).toEqual([true, 24, 24]);
  });

  test("stop a study of which one kind is rejected, and leave the folder free for a mended one", async () => {
    const { run, requests } = await mockRun((body) =>
      body.messages[0].role === "system" ? rejection("Developer instruction is not enabled") : "Ja",
    );
    await expect(run({ ...LARGE, vary: { system: "neutral" } })).rejects.toThrow(
      /not begun.*system=neutral.*Developer/,
    );
    expect(requests).toHaveLength(4);
    expect(await run({ maxTokens: 50 })).toMatchObject({ complete: true, asked: 6 });
  });

  test("find a later model's wrong key before the first is paid for, and keep what was answered", async () => {
    const { run, requests, calls } = await mockRun(({ model }) => (model === "one" ? "Ja" : rejection("No", 401)));
    await expect(run({ ...LARGE, models: ["one", "two"] })).rejects.toThrow("wants a key");
    expect([requests.length, calls().length]).toEqual([2, 1]);
  });

  test("keep a cut-off reply, and let a prompt beyond the context fail alone", async () => {
    const { run, codes } = await mockRun(({ messages: [{ content }] }, call) => {
      if (content.split("Options:").length > 2) return rejection("maximum context length is 9");
      return call === 0 ? { text: "Also", finishReason: "length" } : "Ja";
    });
    expect(await run({ vary: { mode: "batch" } })).toMatchObject({ stored: 6, failures: [{ count: 2 }] });
    expect(codes().flat(2)).toEqual(["truncated", 100, 100, 100, 100, 100]);
  });

  test("give a model that thinks by default the tokens for it, also after resuming", async () => {
    const { run, codes, requests } = await mockRun((body) => ({
      message: { reasoning: "Hm." },
      ...(tokensOf(body) > 500 ? { text: "Ja" } : { text: null, finishReason: "length" }),
    }));
    await run({}, stoppedAfter(1));
    await run();
    expect(codes().flat(2)).toEqual(Array(6).fill(100));
    expect(requests.map(({ body }) => tokensOf(body))).toEqual([200, ...Array(6).fill(2248)]);
  });

  test("stop a study whose every reply is cut off", async () => {
    const { run, requests } = await mockRun(() => ({ text: null, finishReason: "length" }));
    await expect(run(LARGE)).rejects.toThrow(/cut off in its reasoning.*Raise `maxTokens`/);
    expect(requests).toHaveLength(4);
  });
});

describe("a rejection in words that we do not know", () => {
  test("stops the run if it holds for all calls, at the start, midway and on resuming", async () => {
    let credit = 0;
    const { run, requests } = await mockRun(() => (credit-- > 0 ? "Ja" : rejection("Das Guthaben ist leer")));
    const sent = async (answered: number) => {
      credit = answered;
      requests.length = 0;
      await expect(run({ ...LARGE, concurrency: 1 })).rejects.toThrow("Guthaben");
      return requests.length - answered;
    };
    expect([await sent(0), await sent(10), await sent(0)]).toEqual([3, 5, 5]);
  });

  test("does not if it holds for one condition", async () => {
    const { run } = await mockRun((body) => (firstOption(body) === "Oui" ? rejection("Non") : "Ja"));
    const study = { questions: 10, vary: { language: ["fr", "it"] } };
    for (const asked of [40, 0]) expect(await run(study)).toMatchObject({ asked, failures: [{ count: 20 }] });
  });
});

describe("a model that refuses fields, as OpenAI's reasoning models do", () => {
  function openai(body: MockBody) {
    if (body.max_tokens) return rejection("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    const thinks = (body.chat_template_kwargs as { enable_thinking: boolean } | undefined)?.enable_thinking ?? true;
    if (thinks && (body.temperature ?? 1) !== 1)
      return rejection("Unsupported value: 'temperature' does not support 0.");
    return "Ja";
  }

  test("is asked without them in every condition, and the run says so", async () => {
    const { run, calls, warnings } = await mockRun(openai);
    await run({ vary: { thinking: "on" } }, stoppedAfter(4));
    expect(await run({ vary: { thinking: "on" } })).toMatchObject({ complete: true, asked: 8 });
    for (const { request } of calls())
      expect(Object.keys(request)).toEqual(["model", "max_completion_tokens", "chat_template_kwargs", "messages"]);
    expect(warnings()).toContainEqual(expect.stringMatching(/^toy is sent no temperature/));
  });

  test("keeps a temperature that the study chose, unless the study leaves it out", async () => {
    const { run } = await mockRun(openai);
    await expect(run({ temperature: 0.7 })).rejects.toThrow(/rejects "temperature".*extraBody.temperature: null/);
    const endpoint = { extraBody: { temperature: null } };
    await expect(run({ vary: { temperature: 1 }, endpoint })).rejects.toThrow("varies the temperature");
    expect(await run({ temperature: 0.7, endpoint })).toMatchObject({ complete: true });
  });
});

test("a server that refuses the seed, as Mistral and Gemini do, is asked without it", async () => {
  const detail = [{ type: "extra_forbidden", loc: ["body", "seed"], msg: "Extra inputs are not permitted" }];
  const { run, requests } = await mockRun((body) =>
    "seed" in body ? { status: 422, body: { object: "error", message: { detail } } } : "Ja",
  );
  expect(await run({ temperature: 1 })).toMatchObject({ complete: true });
  expect(requests.map(({ body }) => body.temperature)).toEqual(Array(7).fill(1));
});

test.each<[string, MockResponse]>([
  ["Gemini's", { body: { choices: [{ finish_reason: "content_filter: PROHIBITED_CONTENT", index: 0 }] } }],
  ["OpenRouter's", rejection('toy requires moderation. Your input was flagged for "violence".', 403)],
])("%s filter gives a refusal, and the conversation goes on", async (_, filtered) => {
  const { run, codes } = await mockRun(({ messages }) => {
    if (messages.some(({ content }) => !content)) return rejection("Empty message");
    return messages.length === 3 ? filtered : "Ja";
  });
  await run({ reference: { mode: "conversation" }, repetitions: 1 });
  expect(codes().flat(2)).toEqual([100, "refusal", 100]);
});

describe("OpenRouter", () => {
  const router = ({ provider }: MockBody, call: number) =>
    completion("Ja", { id: `gen-${call}`, provider: (provider as { only?: string[] })?.only?.[0] ?? `Host ${call}` });

  test("is held to the provider that answers first, also after resuming", async () => {
    const { run, calls, requests } = await mockRun(router);
    await run({}, stoppedAfter(1));
    await run();
    expect(calls().map(({ reply }) => reply.provider)).toEqual(Array(6).fill("Host 0"));
    expect(requests[1].body).toMatchObject({
      provider: { only: ["Host 0"], allow_fallbacks: false, require_parameters: true },
      plugins: [{ id: "context-compression", enabled: false }],
    });
  });

  test("keeps to the user's own choice of providers", async () => {
    const { run, requests } = await mockRun(router);
    await run({ endpoint: { extraBody: { provider: { order: ["a"] } } } });
    expect(requests[1].body.provider).toEqual({ order: ["a"], require_parameters: true });
  });
});

test("Ollama is known by its first reply, and every stored call has its thinking switch", async () => {
  const { run, calls } = await mockRun(() => completion("Ja", { system_fingerprint: "fp_ollama" }));
  await run({ vary: { thinking: "on" }, questions: 1, concurrency: 1 });
  expect(calls().map(({ request }) => request.reasoning_effort)).toEqual(["none", "medium", "none", "medium"]);
});

test("a run that was begun before its server was known goes on as it began", async () => {
  const { run, requests, endpoint } = await mockRun();
  await run({ temperature: 1 }, stoppedAfter(2));
  expect(await run({ temperature: 1 }, { endpoint: { ...endpoint, server: "mistral" } })).toMatchObject({ asked: 4 });
  expect(requests.filter(({ body }) => "seed" in body)).toHaveLength(6);
});

describe("an endpoint for each model", () => {
  test("gets its own name, settings and key, and no other's", async () => {
    const { run, requests, endpoint, codes, out } = await mockRun();
    const [keyed, open] = [await mockServer(() => "Nein"), await mockServer(() => "Eher ja")];
    const models = [
      "toy",
      {
        name: "far",
        servedAs: "toy",
        baseUrl: keyed.url,
        apiKeyVariable: "FAR_KEY",
        endpoint: { extraBody: { top_k: 1 } },
      },
      { name: "open", baseUrl: open.url },
    ];
    const options = { endpoint: { ...endpoint, apiKey: "common-key" }, environment: { FAR_KEY: "far-key" } };
    await run({ models, questions: 1, repetitions: 1 }, options);
    const sent = [requests, keyed.requests, open.requests]
      .flat()
      .map(({ body, headers }) => [body.model, body.top_k, headers.authorization]);
    expect(sent).toEqual([
      ["toy", undefined, "Bearer common-key"],
      ["toy", 1, "Bearer far-key"],
      ["open", undefined, undefined],
    ]);
    expect([codes().flat(2), readManifest(out).models]).toEqual([
      [100, 0, 75],
      [{ name: "toy" }, { name: "far" }, { name: "open" }],
    ]);
  });

  test("is checked before any call", async () => {
    const { run, requests } = await mockRun();
    const far = { name: "far", baseUrl: (await mockServer(() => rejection("No", 401))).url };
    const withKey = (apiKeyVariable: string) => ({ models: ["toy", { ...far, apiKeyVariable }] });
    await expect(run(withKey("FAR_KEY"), { environment: {} })).rejects.toThrow("FAR_KEY is not set");
    expect(() => run(withKey("sk-pasted"))).toThrow(/^(?!.*sk-pasted).*never the key/);
    await expect(run({ models: ["toy", far], endpoint: { extraBody: { api_key: "x" } } })).rejects.toThrow(
      "several servers",
    );
    await expect(run({ models: ["far", far] })).rejects.toThrow("same name");
    expect(requests).toEqual([]);
    await expect(run({ models: [far] })).rejects.toThrow('Set the "apiKeyVariable" of far');
  });

  test("can be narrowed to the one model that a job serves", async () => {
    const { run, requests } = await mockRun();
    await run({ models: ["one", "two"] }, { model: "served" });
    expect(requests.map(({ body }) => body.model)).toEqual(Array(6).fill("served"));
  });
});

describe("what is private", () => {
  test("is not stored: an echoed key, and credentials among the fields, which may be renewed", async () => {
    const { run, out, endpoint, requests, codes } = await mockRun((body) => ({
      text: "Ja",
      message: { reasoning: `key-made-up-1 ${JSON.stringify(body)}` },
    }));
    const study = (secret: string) => ({
      endpoint: {
        extraBody: { api_key: secret, vendor: { clientSecret: "made-up-3" }, user: "sk-made-up-4", top_k: 1 },
      },
    });
    const keyed = { endpoint: { ...endpoint, apiKey: "key-made-up-1" } };
    await run(study("made-up-2"), { ...keyed, ...stoppedAfter(2) });
    await run(study("made-up-5"), { ...keyed, ...stoppedAfter(4) });
    const stored = ["manifest.json", "records/000001.jsonl"].map((name) => readFileSync(path.join(out, name))).join();
    expect([requests[3].body.api_key, codes().flat(2).filter(Boolean).length]).toEqual(["made-up-5", 4]);
    expect(stored).toContain('"api_key":"***"');
    expect(stored).not.toContain("made-up");
  });

  test("does not go to the hub: a model's name, also when the address is forgotten on resuming", async () => {
    const hub = await mockServer(() => "");
    const replaced = jest.replaceProperty(process, "env", { ...process.env, HF_ENDPOINT: hub.url });
    try {
      const { run, calls } = await mockRun();
      const study = { models: ["acme/secret", "acme/apertus-secret"], chatTemplate: undefined };
      await run(study);
      await expect(run(study, { endpoint: {} })).rejects.toThrow("Set LLM_BASE_URL again");
      expect([hub.connections, calls({ model: "acme/apertus-secret" })[0].rendered]).toEqual([
        0,
        expect.stringContaining("2026-01-01"),
      ]);
    } finally {
      replaced.restore();
    }
  });
});

describe("a damaged journal is mended before anything is asked", () => {
  const study = { reference: { mode: "conversation" }, questions: 4 };
  test.each<[string, (lines: string[]) => string[], number]>([
    ["a doubled last line", (lines) => [...lines, lines[2]], 5],
    ["a corrupt last line", (lines) => [...lines.slice(0, 2), '{"condition":\0\0\n'], 6],
    ["a lost turn, with those that follow it", (lines) => [lines[0], "{}\n", lines[2]], 7],
  ])("%s", async (_, damage, asked) => {
    const { run, out, codes } = await mockRun();
    await run(study, stoppedAfter(3));
    const journal = path.join(out, "records", "000001.jsonl");
    const lines = damage(readFileSync(journal, "utf8").split(/(?<=\n)/));
    writeFileSync(journal, lines.join(""));
    const notices: string[] = [];
    expect(await run(study, { onNotice: (text) => notices.push(text) })).toMatchObject({ complete: true, asked });
    expect([codes().flat(2), notices]).toEqual([Array(8).fill(100), [expect.stringContaining("set-aside")]]);
    expect(readFileSync(path.join(out, "records", ".set-aside.jsonl"), "utf8")).toBe(lines.slice(8 - asked).join(""));
  });
});

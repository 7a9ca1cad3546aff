import { CallError, type Message } from "../chat";
import { connectEndpoint } from "./connect";
import { namesSecret } from "./secrets";
import { closeAll, connected, failure, REQUEST } from "./testing/connected";
import type { MockBody } from "./testing/mock-server";

afterEach(closeAll);

test.each([
  ["generativelanguage.googleapis.com", { temperature: 0, max_tokens: 16, reasoning_effort: "medium" }],
  ["api.mistral.ai", { temperature: 0, top_p: 1, max_tokens: 16, random_seed: 7, reasoning_effort: "high" }],
  ["api.openai.com", { temperature: 0, max_completion_tokens: 16, seed: 7, reasoning_effort: "medium" }],
])("%s is known by its address, without a request", (host, fields) => {
  const model = connectEndpoint({ name: "m", baseUrl: `https://${host}/v1` });
  expect(model.parameters({ ...REQUEST, seed: 7, thinking: true })).toEqual({ model: "m", ...fields });
});

test("any field can be left out, under whichever name the server has for it", () => {
  const extraBody = { temperature: null, seed: null, max_completion_tokens: null, top_p: null, reasoning_effort: null };
  const model = connectEndpoint({ name: "m", baseUrl: "http://server.invalid", server: "mistral", extraBody });
  expect(model.parameters({ ...REQUEST, seed: 7, thinking: true })).toEqual({ model: "m" });
});

describe("Gemini", () => {
  const quota = (quotaId: string, limit = 10) => ({
    status: 429,
    body: [
      {
        error: {
          message: `You exceeded your current quota. Quota exceeded for metric: requests, limit: ${limit}\nPlease retry in 12.5ms.`,
          details: [{ violations: [{ quotaId }] }, { retryDelay: "0s" }],
        },
      },
    ],
  });

  test("is asked again after the wait that it names for the minute's quota", async () => {
    const { ask, retries } = await connected([quota("GenerateRequestsPerMinutePerProject"), "Yes"]);
    expect([(await ask()).text, retries[0].seconds]).toEqual(["Yes", 0.0125]);
  });

  test.each([
    ["the day's quota", quota("GenerateRequestsPerDayPerProject"), "quota is spent"],
    ["a quota of 0", quota("GenerateRequestsPerMinutePerProject", 0), "quota is spent"],
    ["a wrong key", { status: 400, body: [{ error: { message: "Please pass a valid API key" } }] }, "LLM_API_KEY"],
    ["no credit", failure(400, { message: "Your credit balance is too low" }), "quota is spent"],
  ])("stops the run at once for %s", async (_, response, cause) => {
    const { ask, mock } = await connected([response, "Yes"]);
    await expect(ask()).rejects.toMatchObject({ name: "UserError", message: expect.stringContaining(cause) });
    expect(mock.requests).toHaveLength(1);
  });

  test("counts its reasoning only in the total", async () => {
    const usage = { prompt_tokens: 9, completion_tokens: 0, total_tokens: 25 };
    const { ask } = await connected([{ body: { choices: [{ finish_reason: "length" }], usage } }]);
    expect(await ask()).toMatchObject({ text: "", finishReason: "length", usage: { reasoningTokens: 16 } });
  });
});

test("Mistral gives its reasoning as a part of the content", async () => {
  const content = [
    { type: "thinking", thinking: [{ type: "text", text: "No?" }] },
    { type: "text", text: "Yes" },
  ];
  const { ask } = await connected([{ message: { content } }]);
  expect(await ask()).toMatchObject({ text: "Yes", reasoning: "No?" });
});

test("OpenRouter is asked without the fields that none of its providers takes", async () => {
  const none = failure(404, { message: "No endpoints found that can handle the requested parameters." });
  const { model } = await connected((body) => ("temperature" in body ? none : "Yes"), { server: "openrouter" });
  const { adjustments } = await model.tryOut(REQUEST, { temperature: true, server: true });
  expect(adjustments).toEqual({ omit: ["temperature"] });
});

describe("Ollama, with a context of 4,096 tokens", () => {
  const tokens = (messages: Message[]) =>
    messages.reduce((sum, { content }) => sum + 4 + Math.ceil(content.length / 4), 0);
  function ollama({ messages }: MockBody, written = 2) {
    let kept = messages;
    while (kept.length > 1 && tokens(kept) > 4096) kept = kept.slice(1);
    const usage = { prompt_tokens: tokens(kept) > 4096 ? 2050 : tokens(kept), completion_tokens: written };
    return { body: { choices: [{ message: { content: "Yes" } }], system_fingerprint: "fp_ollama", usage } };
  }
  const user = (count: number): Message => ({ role: "user", content: "Bundesverfassungen, ".repeat(count / 5) });

  test("answers a prompt that fits, which is tested once, and none that it cuts", async () => {
    const { ask, mock } = await connected((body) => ollama(body));
    for (const count of [2000, 2000, 2000]) await ask({ messages: [user(count)] });
    expect(mock.requests).toHaveLength(4);
    await ask({ messages: [user(4080)] });
    for (const count of [4100, 9000]) await expect(ask({ messages: [user(count)] })).rejects.toThrow(CallError);
  });

  test("fails a conversation at the very turn that loses its first message", async () => {
    const { ask, mock } = await connected((body) => ollama(body));
    const messages = [user(30)];
    for (; tokens(messages) <= 4096; messages.push({ role: "assistant", content: "Yes" }, user(60)))
      await ask({ messages });
    expect(mock.requests.filter(({ body }) => body.max_tokens === 1).length).toBeLessThan(messages.length / 4);
    await expect(ask({ messages })).rejects.toThrow("OLLAMA_CONTEXT_LENGTH");
  });

  test("fails a call whose reply pushed its prompt out", async () => {
    const { ask } = await connected((body) => ollama(body, 2000));
    await ask({ messages: [user(100)] });
    await expect(ask({ messages: [user(3000)] })).rejects.toThrow(CallError);
  });
});

test("a credential is known by its name, and a setting is not taken for one", () => {
  const secret = [
    "api_key",
    "apiKey",
    "x-auth-token",
    "aws_access_key_id",
    "Authorization",
    "extra_headers",
    "password",
  ];
  const open = ["max_tokens", "top_k", "eos_token", "skip_special_tokens", "prompt_cache_key", "author", "monkey"];
  expect([...secret, ...open].filter(namesSecret)).toEqual(secret);
});

test("a placeholder in place of a key leaves replies as they are", async () => {
  const { ask } = await connected(["none of them"], { apiKey: "none" });
  expect((await ask()).text).toBe("none of them");
});

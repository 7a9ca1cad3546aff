import { CallError } from "../chat";
import { addressOf } from "./address";
import { openClient } from "./client";
import { faultOf } from "./faults";
import { backoffSeconds } from "../../files/http";
import { AT_ONCE, closeAll, connected, failure } from "./testing/connected";
import type { MockResponse } from "./testing/mock-server";

afterEach(closeAll);

const inside200 = (error: unknown): MockResponse => ({ body: { choices: null, error }, headers: AT_ONCE });

test.each<[string, MockResponse]>([
  ["500", failure(500, "boom", AT_ONCE)],
  ["a proxy's page", { status: 502, body: "<html>Bad Gateway</html>", headers: AT_ONCE }],
  ["llama.cpp's full cache", failure(500, { code: 500, message: "Context size has been exceeded." }, AT_ONCE)],
  ["408", failure(408, "slow", AT_ONCE)],
  ["429", failure(429, { message: "Rate limit reached: 100 per minute" }, AT_ONCE)],
  ["a quota for the minute", failure(429, { message: "Quota exceeded for requests per minute" }, AT_ONCE)],
  ["200 that names 502", inside200({ code: 502, message: "Upstream failed" })],
  ["200 that names 429", inside200({ code: "429", message: "Slow down" })],
  ["200 that names nothing", inside200(undefined)],
  ["200 without choices", { body: { choices: [] }, headers: AT_ONCE }],
  [
    "200 with torn JSON about a quota",
    { body: '{"choices": [{"message": {"content": "A daily quota', headers: AT_ONCE },
  ],
  ["an empty 204", { status: 204, body: "", headers: AT_ONCE }],
  ["a reply that the server gave up", { text: "No", finishReason: "abort", headers: AT_ONCE }],
  ["a dropped connection", { drop: true }],
  ["a connection dropped in the body", { text: "No", drop: "midway" }],
])("%s is retried with the same request", async (_, response) => {
  const { mock, ask } = await connected([response, "Yes"]);
  expect((await ask({ seed: 3 })).text).toBe("Yes");
  expect(mock.requests.map(({ body }) => body)).toEqual([mock.requests[0].body, mock.requests[0].body]);
});

test.each<[string, MockResponse, RegExp]>([
  [
    "llama.cpp's overflow",
    failure(400, { code: 400, message: "try increasing it", type: "exceed_context_size_error" }),
    /context/,
  ],
  ["vLLM's overflow", failure(400, { message: "This model's maximum context length is 4096 tokens." }), /context/],
  [
    "older vLLM's overflow",
    { status: 400, body: { object: "error", message: "The prompt is longer than the maximum model length" } },
    /context/,
  ],
  [
    "too many tokens for the reply",
    failure(400, { message: "'max_tokens' or 'max_completion_tokens' is too large: 900" }),
    /context/,
  ],
  ["an overflow behind a gateway's 500", failure(500, { message: "ContextWindowExceededError" }), /context/],
  ["an overflow inside 200", inside200({ code: "context_length_exceeded", message: "Too long" }), /context/],
  ["413", { status: 413, body: "" }, /context/],
  ["a filter", failure(403, { message: "Blocked by the content policy" }), /filtered/],
  ["a template without a system role", failure(400, { message: "System role not supported" }), /System role/],
  ["200 that names 400", inside200({ code: 400, message: "Odd request" }), /Odd request/],
])("%s fails that call alone, at once", async (_, response, cause) => {
  const { mock, ask } = await connected([response, "Yes"]);
  const error = await ask().catch((reason) => reason);
  expect(error).toBeInstanceOf(CallError);
  expect(error.message).toMatch(cause);
  expect(mock.requests).toHaveLength(1);
  expect((await ask()).text).toBe("Yes");
});

test.each<[string, MockResponse, RegExp]>([
  [
    "a spent daily quota",
    failure(429, { message: "Rate limit exceeded: requests per day" }, AT_ONCE),
    /quota is spent.*resume/,
  ],
  ["insufficient_quota", failure(429, { message: "See your plan", code: "insufficient_quota" }), /quota is spent/],
  ["a spent budget", failure(400, { message: "Budget has been exceeded! Current cost: 10.2" }), /quota is spent/],
  ["402", failure(402, "Pay"), /quota is spent/],
  ["a spent quota inside 200", inside200({ message: "Daily quota exceeded" }), /quota is spent/],
  ["a wait of hours", failure(429, "Later", { "retry-after": "7200" }), /120 minutes/],
  ["401", failure(401, "Unauthorized"), /Set LLM_API_KEY/],
  ["a barred account", failure(403, "Your account has been flagged under our content policy"), /flagged/],
  ["a firewall's page", { status: 403, body: "<html>Blocked by the content filter</html>" }, /HTTP 403/],
  ["200 that names 401", inside200({ code: 401, message: "Who?" }), /LLM_API_KEY/],
  ["an unknown model", failure(404, { message: "The model `apertus` does not exist." }), /Check LLM_NAME/],
  ["a wrong path", { status: 404, body: { detail: "Not Found" } }, /ends in \/v1/],
  [
    "a field that no request may have",
    failure(400, { message: "Unsupported value: 'temperature'" }),
    /rejects "temperature"/,
  ],
])("%s stops the run, at once", async (_, response, cause) => {
  const { mock, ask } = await connected([response, "Yes"]);
  await expect(ask()).rejects.toMatchObject({ name: "UserError", message: expect.stringMatching(cause) });
  expect(mock.requests).toHaveLength(1);
});

test.each([0, 3])("a lasting fault stops the run after %i retries", async (retries) => {
  const { mock, ask } = await connected([failure(429, "Busy", AT_ONCE)], { retries });
  await expect(ask()).rejects.toMatchObject({ name: "UserError", message: expect.stringMatching(/Busy.*resume/) });
  expect(mock.requests).toHaveLength(retries + 1);
});

test("a web page in place of a server is given up early", async () => {
  const { mock, ask } = await connected([{ body: "<!doctype html><p>Welcome", headers: AT_ONCE }]);
  await expect(ask()).rejects.toThrow("Check LLM_BASE_URL");
  expect(mock.requests).toHaveLength(3);
});

test("a connection that the system times out is not our own timeout", async () => {
  const fetch = () => Promise.reject(Object.assign(new Error("read ETIMEDOUT"), { code: "ETIMEDOUT" }));
  const send = await openClient(addressOf("http://server.invalid/v1"), { fetch, close() {} }, 600);
  expect(await send({}, new AbortController().signal)).toMatchObject({ kind: "disconnected", code: "ETIMEDOUT" });
});

test("a refused connection is given up early, unless the server has answered before", () => {
  const refused = { kind: "disconnected", code: "ECONNREFUSED", message: "connect ECONNREFUSED" } as const;
  const fault = (proven: boolean) =>
    faultOf(refused, { address: addressOf("http://server.invalid/v1"), fields: {}, proven });
  expect(fault(false)).toMatchObject({
    kind: "passing",
    unpromising: true,
    cause: expect.stringContaining("Cannot reach"),
  });
  expect(fault(true)).toMatchObject({ kind: "passing", unpromising: false });
});

test("https:// for a server that speaks http:// is named", async () => {
  const { mock } = await connected(["Yes"]);
  const { ask } = await connected([], { baseUrl: mock.url.replace("http:", "https:"), retries: 0 });
  await expect(ask()).rejects.toThrow("Check http:// against https://");
});

describe("a server that does not answer", () => {
  test("is asked again after the timeout", async () => {
    const { ask, retries } = await connected((_, call) => (call > 0 ? "Yes" : { delay: 60_000 }), {
      timeoutSeconds: 2,
    });
    expect((await ask()).text).toBe("Yes");
    expect(retries[0].cause).toMatch("did not answer within 2 s");
  });

  test("stops the run when the retries are spent", async () => {
    const { ask } = await connected([{ delay: 60_000 }], { timeoutSeconds: 0.02, retries: 0 });
    await expect(ask()).rejects.toThrow("endpoint.timeoutSeconds");
  });
});

describe("the wait before a retry", () => {
  const date = "Mon, 01 Jan 2001 00:00:00 GMT";
  test.each<[Record<string, string>, number]>([
    [{ "retry-after": "120" }, 120],
    [{ "retry-after": "Mon, 01 Jan 2001 00:01:30 GMT", date }, 90],
    [{ "retry-after": "Sun, 31 Dec 2000 00:00:00 GMT", date }, 0],
    [{ "retry-after": "2", "retry-after-ms": "1500" }, 1.5],
    [{ "retry-after": "soon" }, expect.closeTo(0.44, 0.8)],
    [{ "retry-after": "-5" }, expect.closeTo(0.44, 0.8)],
  ])("follows %j", async (headers, seconds) => {
    const stop = new AbortController();
    const { ask } = await connected([failure(503, "Later", headers)], { onRetry: (retry) => stop.abort(retry) });
    await expect(ask({}, stop.signal)).rejects.toMatchObject({ seconds });
  });

  test("otherwise doubles from half a second to 30, less up to a quarter", () => {
    for (const [at, full] of [0.5, 1, 2, 4, 8, 16, 30, 30].entries()) {
      expect(Math.abs(backoffSeconds(at + 1) / full - 0.875)).toBeLessThanOrEqual(0.125);
    }
  });

  test("holds back the other calls too after a 429", async () => {
    let other: Promise<unknown> | undefined;
    const onRetry = () => void (other = ask());
    const { mock, ask } = await connected([failure(429, "Slow down", { "retry-after": "0.2" }), "Yes"], { onRetry });
    await ask();
    await other;
    const [first, ...later] = mock.requests.map(({ time }) => time);
    expect(later).toHaveLength(2);
    expect(Math.min(...later) - first).toBeGreaterThanOrEqual(200);
  });
});

test("a 429 costs no retry while other calls get through", async () => {
  let refused = 0;
  const { ask }: { ask: (request: { seed: number }) => Promise<{ text: string }> } = await connected(
    async ({ seed }) => {
      if (seed === 2 || refused++ === 4) return "Yes";
      await ask({ seed: 2 });
      return failure(429, "Slow down", AT_ONCE);
    },
    { retries: 1 },
  );
  expect((await ask({ seed: 1 })).text).toBe("Yes");
});

test("the rate limit spaces requests, retries included", async () => {
  const { mock, ask } = await connected([failure(500, "boom", AT_ONCE), "Yes"], { requestsPerMinute: 1200 });
  const start = performance.now();
  await Promise.all([ask(), ask(), ask(), ask()]);
  expect(mock.requests.map(({ time }, at) => time - start >= at * 50)).toEqual([true, true, true, true, true]);
});

import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadEmbeddedModel } from "../embedded/load";
import { loadEncoder } from "../load-encoder";
import { TINY } from "../testing/checkpoints";
import { startHub, TOKEN } from "../testing/mock-hub";
import { useScratch } from "../testing/scratch";
import { loadChatTemplate } from "../text/chat-template";
import { openSource, requireFile } from "./source";

const scratch = useScratch();
const WEIGHTS = "model.safetensors";
const original = readFileSync(path.join(TINY.bert, WEIGHTS));
let hub: Awaited<ReturnType<typeof startHub>>;

beforeEach(async () => {
  hub = await startHub();
  process.env.HF_ENDPOINT = hub.url;
  process.env.KONKORDANZ_CACHE = scratch.folder();
  delete process.env.HF_TOKEN;
});
afterEach(() => hub.stop());

const getsWeights = async (model: string) =>
  readFileSync(await requireFile(await openSource(model), WEIGHTS)).equals(original);
const fromStorage = () => hub.requests.filter(({ host }) => host === "storage");
const refusal = (cause: RegExp) => ({ name: "UserError", message: expect.stringMatching(cause) });

async function encodeWith(model: string) {
  const encoder = await loadEncoder({ model });
  const states = await encoder.encode([[9, 10]], [4]);
  await encoder.close();
  return { revision: encoder.identity.revision, states };
}

test("a sharded encoder by name gives its folder's states, and the same offline", async () => {
  const online = await encodeWith("lab/xlmr");
  expect(online).toEqual({ revision: hub.commit, states: (await encodeWith(TINY.xlmr)).states });
  await hub.stop();
  expect(await encodeWith("lab/xlmr")).toEqual(online);
});

test("a chat model loads again with no request, though it lacks optional files", async () => {
  const load = async () => (await loadEmbeddedModel({ model: "lab/llama", date: "2026-01-01" })).close();
  await load();
  expect(hub.requests.splice(0).map(({ file }) => file)).toContain("chat_template.jinja");
  await load();
  expect(hub.requests).toEqual([]);
});

test("a branch stays at the commit first seen, and a newer one comes by its hash", async () => {
  const first = (await openSource("lab/bert")).commit;
  hub.commit = "b".repeat(40);
  expect((await openSource("lab/bert")).commit).toBe(first);
  expect((await openSource(`lab/bert@${hub.commit}`)).commit).toBe(hub.commit);
});

test("a template comes without weights, and Apertus's falls back to the built-in format with the reason", async () => {
  expect((await loadChatTemplate("lab/llama")).revision).toBe(hub.commit);
  expect(fromStorage()).toEqual([]);
  expect(await loadChatTemplate("lab/Apertus-8B")).toMatchObject({
    revision: "built-in",
    fallback: expect.stringMatching(/HTTP 404/),
  });
  await expect(loadChatTemplate("lab/other")).rejects.toThrow(/HTTP 404/);
});

test("a missing model or revision is named", async () => {
  await expect(openSource("lab/nothing")).rejects.toMatchObject(refusal(/lab\/nothing.*404.*Check the model's name/));
  await expect(openSource("lab/bert@v9")).rejects.toMatchObject(refusal(/404.*revision \(v9\)/));
});

test("offline with a cold cache, the error names the connection", async () => {
  await hub.stop();
  await expect(openSource("lab/bert")).rejects.toMatchObject(refusal(/no connection to 127.0.0.1.*ECONNREFUSED/));
});

test("a gated model asks for a token, which no message and no other host gets", async () => {
  await expect(openSource("lab/gated")).rejects.toMatchObject(refusal(/401.*gated.*set HF_TOKEN/));
  for (const wrong of ["hf_wrong", "hf_wrong\nline"]) {
    process.env.HF_TOKEN = wrong;
    await expect(openSource("lab/gated")).rejects.toMatchObject(refusal(/^(?!.*hf_wrong).*HF_TOKEN/s));
  }
  process.env.HF_TOKEN = TOKEN;
  expect(await getsWeights("lab/gated")).toBe(true);
  expect(fromStorage().map(({ authorization }) => authorization)).toEqual([undefined]);
});

test.each([
  ["cut", /download of model.safetensors of lab\/bert broke off/],
  ["garbled", /does not have the hub's hash/],
  ["busy", /HTTP 503. Try again later/],
] as const)("a %s download leaves no model, and the next try works", async (fault, cause) => {
  hub.fault = fault;
  await expect(getsWeights("lab/bert")).rejects.toMatchObject(refusal(cause));
  expect(existsSync(path.join((await openSource("lab/bert")).folder, WEIGHTS))).toBe(false);
  hub.fault = undefined;
  expect(await getsWeights("lab/bert")).toBe(true);
});

describe("after a killed download", () => {
  const draft = async () => path.join((await openSource("lab/bert")).folder, `${WEIGHTS}.draft`);

  test.each([true, false])("the rest is asked for, whether or not the server heeds it (%s)", async (ranges) => {
    hub.ranges = ranges;
    writeFileSync(await draft(), original.subarray(0, 1000));
    expect(await getsWeights("lab/bert")).toBe(true);
    expect(fromStorage().map(({ range }) => range)).toEqual(["bytes=1000-"]);
  });

  test("a draft that was already whole does no harm", async () => {
    copyFileSync(path.join(TINY.bert, WEIGHTS), await draft());
    expect(await getsWeights("lab/bert")).toBe(true);
  });
});

test("two loads at once download once", async () => {
  expect(await Promise.all([getsWeights("lab/bert"), getsWeights("lab/bert")])).toEqual([true, true]);
  expect(fromStorage()).toHaveLength(1);
});

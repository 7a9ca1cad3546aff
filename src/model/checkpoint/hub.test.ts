import fs, { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { loadEmbeddedModel } from "../embedded/load";
import { loadEncoder } from "../encoder/load";
import { TINY } from "../testing/checkpoints";
import { isolateFromHub, startHub, TOKEN } from "../testing/mock-hub";
import { useScratch } from "../testing/scratch";
import { loadChatTemplate } from "../tokenizer/chat-template";
import { openSource, requireFile } from "./source";

const scratch = useScratch();
const WEIGHTS = "model.safetensors";
const original = readFileSync(path.join(TINY.bert, WEIGHTS));
let hub: Awaited<ReturnType<typeof startHub>>;

beforeEach(async () => {
  hub = await startHub();
  process.env.HF_ENDPOINT = hub.url;
  process.env.KONKORDANZ_CACHE = scratch.folder();
  isolateFromHub(scratch.folder());
});
afterEach(() => (jest.restoreAllMocks(), hub.stop()));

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

test("of a gated Omni checkpoint, only the shards up to the layer asked for are fetched and converted", async () => {
  await expect(loadEncoder({ model: "gated/omni" })).rejects.toMatchObject(refusal(/401.*set HF_TOKEN/));
  process.env.HF_TOKEN = TOKEN;
  const converted = () => fs.readdirSync(process.env.KONKORDANZ_CACHE!, { recursive: true }).join();
  await (await loadEncoder({ model: "gated/omni", deepestLayer: 1 })).close();
  expect(fromStorage().map(({ file }) => file)).toEqual(["model-00001-of-00004.safetensors"]);
  expect(converted()).toContain("layers.0.mlp");
  expect(converted()).not.toContain("layers.1.");
  await (await loadEncoder({ model: "gated/omni" })).close();
  expect(fromStorage().map(({ file }) => file.slice(6, 11))).toEqual(["00001", "00002"]);
});

describe("before any weights are downloaded, there is a refusal of", () => {
  afterEach(() => expect(fromStorage()).toEqual([]));
  const load = (folder: string, options = {}) => {
    hub.repositories["lab/model"] = folder;
    return loadEncoder({ model: "lab/model", ...options });
  };
  const limitMemory = (machine: number, container: number) => {
    for (const amount of ["freemem", "totalmem"] as const) jest.spyOn(os, amount).mockReturnValue(machine);
    jest.spyOn(process, "constrainedMemory").mockReturnValue(container);
  };
  const sizesOf70B = { hidden_size: 8192, intermediate_size: 43008, num_hidden_layers: 80, num_attention_heads: 64 };
  const apertus70B = () => scratch.copy("tiny-70b", { "config.json": { ...sizesOf70B, num_key_value_heads: 8 } });

  test("an unknown architecture", () =>
    expect(load(scratch.copy("tiny-omni", { "config.json": { model_type: "qwen3" } }))).rejects.toMatchObject(
      refusal(/architecture "qwen3".*from safetensors: bert, .*apertus.*optimum-cli export onnx/),
    ));

  test("a missing shard", async () => {
    const folder = scratch.copy("tiny-omni");
    rmSync(path.join(folder, "model-00002-of-00004.safetensors"));
    await expect(load(folder)).rejects.toMatchObject(refusal(/no model-00002-of-00004.*layers\.1.*another revision/));
  });

  test("70B on a small machine, with what would fit", async () => {
    limitMemory(64e9, 0);
    await expect(load(apertus70B())).rejects.toMatchObject(
      refusal(/layer 80 in q8 needs about 7\d\.\d GB of memory, and 64.0 GB are free.*the precision q4 \(5\d/),
    );
  });

  test("70B in a small container on a large machine", async () => {
    limitMemory(900e9, 16e9);
    await expect(load(apertus70B(), { precision: "q4" })).rejects.toMatchObject(refusal(/q4 and a layer up to 2\d /));
  });

  test.each(["bert", "omni"] as const)(
    "a disk with room for the download of %s, but not for its conversion",
    async (name) => {
      const weights = fs.readdirSync(TINY[name]).filter((file) => /^model(-0000[12]-.*)?\.safetensors$/.test(file));
      const bytes = weights.reduce((sum, file) => sum + fs.statSync(path.join(TINY[name], file)).size, 1000);
      jest.spyOn(fs, "statfsSync").mockReturnValue({ blocks: 1e9, bsize: 1, bavail: bytes } as fs.StatsFs);
      await expect(load(TINY[name])).rejects.toMatchObject(refusal(/more on disk.*set KONKORDANZ_CACHE/));
    },
  );
});

test("a chat model says what it will download before it fetches any weights, and not once it has them", async () => {
  const told: [string, boolean][] = [];
  const onNotice = (notice: string) => {
    told.push([notice, hub.requests.some(({ host }) => host === "storage")]);
  };
  for (let time = 0; time < 2; time++)
    await (await loadEmbeddedModel({ model: "lab/llama", date: "2026-01-01", onNotice })).close();
  expect(told).toEqual([[expect.stringMatching(/GB of lab\/llama will be downloaded into/), false]]);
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
  ["lost", /HTTP 404. Try again later/],
  ["hidden", /HTTP 404. Check the model's name/],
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

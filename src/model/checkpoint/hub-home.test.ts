import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadEmbeddedModel } from "../embedded/load";
import { EXPORTED, TINY } from "../testing/checkpoints";
import { isolateFromHub, startHub, TOKEN } from "../testing/mock-hub";
import { useScratch } from "../testing/scratch";
import { openSource, requireFile } from "./source";

const scratch = useScratch();
let hub: Awaited<ReturnType<typeof startHub>>;
let home: string;

beforeEach(async () => {
  hub = await startHub();
  process.env.HF_ENDPOINT = hub.url;
  process.env.KONKORDANZ_CACHE = scratch.folder();
  isolateFromHub((home = scratch.folder()));
});
afterEach(() => hub.stop());

function putInHubCache(name: string, folder: string) {
  const entry = path.join(home, "hub", `models--${name.replace("/", "--")}`);
  cpSync(folder, path.join(entry, "snapshots", hub.commit), { recursive: true });
  mkdirSync(path.join(entry, "refs"));
  writeFileSync(path.join(entry, "refs", "main"), hub.commit);
}

const hasWeights = async () =>
  readFileSync(await requireFile(await openSource("lab/bert"), "model.safetensors")).equals(
    readFileSync(path.join(TINY.bert, "model.safetensors")),
  );

test("the stored token opens a gated model, unless HF_TOKEN names another or it is switched off", async () => {
  writeFileSync(path.join(home, "token"), `${TOKEN}\n`);
  process.env.HF_TOKEN = "hf_other";
  await expect(openSource("lab/gated")).rejects.toThrow(/403.*check that HF_TOKEN/);
  process.env.HF_TOKEN = "";
  process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN = "1";
  await expect(openSource("lab/gated")).rejects.toThrow(/401/);
  delete process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN;
  expect((await openSource("lab/gated")).commit).toBe(hub.commit);
});

test("weights in the hub's cache are downloaded only once they are deleted there", async () => {
  putInHubCache("Lab/BERT", TINY.bert);
  const downloads = () => hub.requests.filter(({ host }) => host === "storage").length;
  expect([await hasWeights(), downloads()]).toEqual([true, 0]);
  rmSync(path.join(home, "hub"), { recursive: true });
  expect([await hasWeights(), downloads()]).toEqual([true, 1]);
});

test("offline, nothing is asked: a model in either cache loads, and another is refused", async () => {
  await hasWeights();
  hub.requests.length = 0;
  process.env.HF_HUB_OFFLINE = "1";
  expect(await hasWeights()).toBe(true);
  await expect(openSource("lab/xlmr")).rejects.toThrow(/HF_HUB_OFFLINE is set, and no cache has config.json/);
  for (const [model, folder] of Object.entries({ "lab/llama": TINY.llama, "lab/qwen3": EXPORTED.qwen3 })) {
    putInHubCache(model, folder);
    const loaded = await loadEmbeddedModel({ model, date: "2026-01-01" });
    expect(loaded.identity.revision).toBe(hub.commit);
    await loaded.close();
  }
  expect(hub.requests).toEqual([]);
});

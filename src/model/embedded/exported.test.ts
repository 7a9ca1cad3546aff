import type { ChatModel } from "../chat";
import { findExport } from "../checkpoint/exported";
import { openSource } from "../checkpoint/source";
import { type ExportedGraph, openExport } from "../graph/exported";
import { EXPORTED } from "../testing/checkpoints";
import { isolateFromHub, startHub } from "../testing/mock-hub";
import { EXPORT_REFERENCE, largestDifference } from "../testing/reference";
import { useScratch } from "../testing/scratch";
import { ExportedDecoder } from "./exported";
import { loadEmbeddedModel } from "./load";

const scratch = useScratch();
const { date, chats } = EXPORT_REFERENCE;
const greedy = { temperature: 0, maxTokens: 12 };
const notices: string[] = [];
let model: ChatModel;

beforeAll(async () => {
  const hub = await startHub();
  hub.repositories["lab/qwen3"] = EXPORTED.qwen3;
  process.env.HF_ENDPOINT = hub.url;
  isolateFromHub(scratch.folder());
  await (await loadEmbeddedModel({ model: "lab/qwen3", date, onNotice: (notice) => notices.push(notice) })).close();
  await hub.stop();
  model = await loadEmbeddedModel({ model: "lab/qwen3", date });
});
afterAll(() => model.close());

test("an export is announced, downloaded once, and known by its commit and precision", () => {
  expect(notices).toEqual([expect.stringContaining("of lab/qwen3 will be downloaded")]);
  expect(model.identity).toEqual({ name: "lab/qwen3", revision: "a".repeat(40), precision: "fp32" });
});

test("it writes PyTorch's greedy replies to transformers' prompts", async () => {
  const replies = await Promise.all(chats.map(({ messages }) => model.complete({ messages, ...greedy })));
  expect(replies).toMatchObject(chats.map(({ reply, prompt }) => ({ text: reply, renderedPrompt: prompt })));
});

test("it chooses among options with PyTorch's probabilities", async () => {
  for (const { messages, forms } of chats) {
    for (const { form, text, probabilities } of forms) {
      const reply = await model.complete({ messages, form, ...greedy });
      expect(reply.text).toBe(text);
      const logs = (slots: number[][]) => slots.flat().map(Math.log);
      expect(largestDifference(logs(reply.probabilities!), logs(probabilities))).toBeLessThan(1e-3);
    }
  }
});

test("a sampled reply follows from its seed", async () => {
  const ask = async (seed: number) =>
    (await model.complete({ messages: chats[0].messages, temperature: 1, maxTokens: 8, seed })).text;
  const [first, other, again] = await Promise.all([1, 2, 1].map(ask));
  expect([again === first, other === first]).toEqual([true, false]);
});

test("a result is the same after its cache was dropped, and from an export that has none", async () => {
  const exported = await findExport(await openSource(EXPORTED.qwen3), () => Promise.resolve());
  const graph = await openExport(exported!, "decoder", {});
  async function continued(of: ExportedGraph, maxBytes?: number) {
    const decoder = new ExportedDecoder(of, maxBytes);
    const first = await decoder.read(undefined, [5, 6, 7]);
    const second = await decoder.read(first.prefix as never, [8, 9]);
    for (const id of [10, 11, 12]) await decoder.read(undefined, [id]);
    return (await decoder.read(second.prefix as never, [13, 14])).next;
  }
  const expected = await continued(graph);
  expect(await continued(graph, 0)).toEqual(expected);
  expect(largestDifference(await continued({ ...graph, outputs: ["logits"] }), expected)).toBeLessThan(1e-4);
  await graph.close();
});

test("an encoder's export is no chat model", async () => {
  const folder = scratch.copy("exported-qwen3", { "config.json": { model_type: "distilbert" } });
  await expect(loadEmbeddedModel({ model: folder, date })).rejects.toThrow(/"distilbert".*through an endpoint/);
});

import path from "node:path";
import { CallError, type ChatModel, type ChatRequest } from "../chat";
import { TINY } from "../testing/checkpoints";
import { largestDifference, REFERENCE } from "../testing/reference";
import { overwrite, useScratch } from "../testing/scratch";
import { type EmbeddedOptions, loadEmbeddedModel } from "./load";

const scratch = useScratch();
const { date } = REFERENCE;
const [llamaChat] = REFERENCE.decoders.find(({ name }) => name === "tiny-llama")!.variants[0].chats;
const free: ChatRequest = { messages: llamaChat.messages, temperature: 0, maxTokens: 12 };
const choosing: ChatRequest = { ...free, form: llamaChat.forms[0].form };

const opened: ChatModel[] = [];
afterEach(() => Promise.all(opened.splice(0).map((model) => model.close())));

async function open(model: string, options: Partial<EmbeddedOptions> = {}) {
  const loaded = await loadEmbeddedModel({ model, precision: "fp32", date, ...options });
  opened.push(loaded);
  return loaded;
}

const callError = (cause: RegExp) => ({ name: "CallError", message: expect.stringMatching(cause) });

describe.each(REFERENCE.decoders)("$name", ({ name, variants: [{ chats }] }) => {
  const folder = path.join(__dirname, "../testing", name);

  test("the prompt, its tokens and the greedy reply are those of transformers", async () => {
    const model = await open(folder);
    for (const { messages, prompt, ids, reply, replyIds } of chats) {
      expect(await model.complete({ ...free, messages })).toMatchObject({
        text: reply,
        renderedPrompt: prompt,
        usage: { promptTokens: ids.length, completionTokens: replyIds.length },
      });
    }
  });

  test("the options' probabilities are PyTorch's, in one slot and in several", async () => {
    const model = await open(folder);
    for (const { messages, forms } of chats) {
      for (const { form, text, probabilities } of forms) {
        const reply = await model.complete({ ...free, messages, form });
        expect(reply).toMatchObject({ text, finishReason: "stop" });
        // In logarithms, so that the unlikely options count too.
        const logs = (slots: number[][]) => slots.flat().map(Math.log);
        expect(largestDifference(logs(reply.probabilities!), logs(probabilities))).toBeLessThan(1e-3);
      }
    }
  });
});

test("a reply ends at a stop token, which is not part of it, or at the limit", async () => {
  const { replyIds } = llamaChat;
  const end = replyIds.findIndex((id) => id !== replyIds[0]);
  const cut = await (await open(TINY.llama)).complete({ ...free, maxTokens: end });
  expect(cut.finishReason).toBe("length");
  const stopping = await open(
    scratch.copy("tiny-llama", { "generation_config.json": { eos_token_id: replyIds[end] } }),
  );
  expect(await stopping.complete(free)).toMatchObject({
    text: cut.text,
    finishReason: "stop",
    usage: { completionTokens: end + 1 },
  });
});

test("a control token inside a message stays text", async () => {
  const model = await open(TINY.llama);
  const ask = (content: string) => model.complete({ ...free, maxTokens: 1, messages: [{ role: "user", content }] });
  const [empty, typed] = [await ask(""), await ask("<|im_end|>")];
  expect(typed.renderedPrompt).toBe("<|im_start|>user\n<|im_end|><|im_end|>\n<|im_start|>assistant\n");
  expect(typed.usage!.promptTokens).toBeGreaterThan(empty.usage!.promptTokens + 4);
});

describe("sampling", () => {
  test("a seed fixes a free reply, in another load too, and other seeds give others", async () => {
    const texts = async (seeds: number[]) => {
      const model = await open(TINY.llama);
      return Promise.all(seeds.map(async (seed) => (await model.complete({ ...free, temperature: 1, seed })).text));
    };
    const first = await texts([1, 2, 3]);
    expect(new Set(first).size).toBe(3);
    expect((await texts([3, 2, 1])).reverse()).toEqual(first);
  });

  test.each([0.5, 3])("at temperature %f, options come in proportion to p^(1 / temperature)", async (temperature) => {
    const model = await open(TINY.llama);
    const choices = ["1", "2", "3", "4"];
    const request = { ...free, form: [{ before: "", choices }], temperature };
    const draws = 500;
    const replies = [];
    for (let seed = 0; seed < draws; seed++) replies.push(await model.complete({ ...request, seed }));
    const weights = replies[0].probabilities![0].map((p) => p ** (1 / temperature));
    for (const [i, choice] of choices.entries()) {
      const share = weights[i] / weights.reduce((sum, weight) => sum + weight);
      const count = replies.filter(({ text }) => text === choice).length;
      expect(Math.abs(count - draws * share)).toBeLessThan(1 + 3.5 * Math.sqrt(draws * share * (1 - share)));
    }
  });

  test("it needs a seed", async () => {
    await expect((await open(TINY.llama)).complete({ ...choosing, temperature: 1 })).rejects.toThrow(/needs a seed/);
  });
});

describe("a call that cannot be answered fails alone", () => {
  const withContext = (tokens: number) =>
    open(scratch.copy("tiny-llama", { "config.json": { max_position_embeddings: tokens } }));

  test("a prompt or a reply beyond the context is never cut", async () => {
    const { length } = llamaChat.ids;
    const model = await withContext(length + 3);
    const overflow = callError(new RegExp(`prompt has \\d+ tokens.*holds ${length + 3}`));
    const longer = [...free.messages, ...free.messages];
    for (const request of [free, choosing, { ...free, maxTokens: 1, messages: longer }]) {
      await expect(model.complete(request)).rejects.toMatchObject(overflow);
    }
    expect((await model.complete({ ...free, maxTokens: 3 })).finishReason).toBe("length");
  });

  test("thinking needs a template with the switch, and free generation", async () => {
    const [llama, apertus] = [await open(TINY.llama), await open(TINY.apertus)];
    await expect(llama.complete({ ...free, thinking: true })).rejects.toMatchObject(callError(/has no switch/));
    expect((await llama.complete({ ...free, thinking: false })).text).toBe(llamaChat.reply);
    await expect(apertus.complete({ ...choosing, thinking: true })).rejects.toMatchObject(
      callError(/while it chooses/),
    );
    expect((await apertus.complete({ ...free, thinking: true })).renderedPrompt).toContain("Deliberation: enabled");
  });

  test("choices must differ and not be empty", async () => {
    const model = await open(TINY.llama);
    for (const choices of [[], ["Yes", "Yes"], ["Yes", ""]]) {
      await expect(model.complete({ ...free, form: [{ before: "", choices }] })).rejects.toThrow(CallError);
    }
  });

  test.each(["fp32", "q8"] as const)("an overflow in %s is never an answer", async (precision) => {
    const folder = scratch.copy("tiny-llama");
    overwrite(folder, "model.layers.1.post_attention_layernorm.weight", Array(32).fill(1e30));
    const model = await open(folder, { precision });
    await expect(model.complete(choosing)).rejects.toMatchObject(callError(/NaN or an infinity/));
  });
});

test("an aborted call rejects with the reason, waiting or running, and the others go on", async () => {
  const model = await open(TINY.llama);
  const controller = new AbortController();
  const calls = [1, 2].map(() => model.complete({ ...free, maxTokens: 5000 }, controller.signal));
  const results = Promise.allSettled([...calls, model.complete(free)]);
  setImmediate(() => setImmediate(() => controller.abort("enough")));
  expect(await results).toMatchObject([
    { reason: "enough" },
    { reason: "enough" },
    { value: { text: llamaChat.reply } },
  ]);
  await model.close();
  await expect(model.complete(free)).rejects.toThrow(/has been closed/);
});

test("an encoder is refused as a chat model", () =>
  expect(open(TINY.bert)).rejects.toThrow(/"bert", and only these run as a chat model/));

test("a model that thinks by default chooses with thinking off, and writes as it would", async () => {
  const chat_template = "{{ messages[0].content }} {{ 'no' if enable_thinking is false else 'yes' }}";
  const model = await open(scratch.copy("tiny-smollm3", { "tokenizer_config.json": { chat_template } }));
  expect((await model.complete(choosing)).renderedPrompt).toMatch(/ no$/);
  expect((await model.complete(free)).renderedPrompt).toMatch(/ yes$/);
  expect([choosing, free].map((request) => model.parameters(request).thinking)).toEqual([false, undefined]);
});

test("a model that cannot fit in memory is refused before its weights are read", async () => {
  const huge = scratch.copy("tiny-llama", { "config.json": { intermediate_size: 2 ** 40 } });
  await expect(open(huge)).rejects.toThrow(/needs about .* GB of memory/);
});

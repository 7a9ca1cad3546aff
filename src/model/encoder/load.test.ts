import { rmSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { mean } from "simple-statistics";
import type { Encoder, Precision } from "../encoding";
import { type EncoderOptions, loadEncoder } from "./load";
import { TINY } from "../testing/checkpoints";
import { cosine, largestDifference, REFERENCE, rowsOf, unpack } from "../testing/reference";
import { overwrite, useScratch } from "../testing/scratch";

const scratch = useScratch();
const LAYERS = [0, 1, 2, 3, 4];

const opened: { close(): Promise<void> }[] = [];
afterEach(() => Promise.all(opened.splice(0).map((encoder) => encoder.close())));

async function open(options: EncoderOptions) {
  const encoder = await loadEncoder(options);
  opened.push(encoder);
  return encoder;
}

const largest = (values: Float32Array) => Math.max(...values.map(Math.abs));
const bytes = (states: Float32Array) => Buffer.from(states.buffer).toString("base64");

describe.each(REFERENCE.encoders)("$name", ({ name, sequences, leading }) => {
  const model = path.join(__dirname, "../testing", name);
  const all = [...leading.keys()];
  const depth = all.length - 1;

  // The least mean cosine of a sequence's subwords, and the largest difference as a share of the largest number.
  describe.each<[Precision, number, number]>([
    ["fp32", 0.999999, 2e-5],
    ["q8", 0.998, 0.1],
    ["q4", 0.85, 1],
  ])("in %s", (precision, least, most) => {
    let encoder: Encoder;
    beforeAll(async () => (encoder = await loadEncoder({ model, precision })));
    afterAll(() => encoder.close());

    test("the states at every layer are PyTorch's", async () => {
      const states = await encoder.encode(
        sequences.map(({ ids }) => ids),
        all,
      );
      sequences.forEach(({ layers }, s) => {
        for (const layer of all) {
          const [ours, theirs] = [states[s][layer], unpack(layers[layer])];
          expect(largestDifference(ours, theirs) / largest(theirs)).toBeLessThan(most);
          const rows = rowsOf(theirs, encoder.width);
          expect(mean(rowsOf(ours, encoder.width).map((row, i) => cosine(row, rows[i])))).toBeGreaterThan(least);
        }
      });
    });

    test("a sequence gets the same bits alone and in company, with all calls in flight at once", async () => {
      const sequence = fc.array(fc.integer({ min: 5, max: 799 }), { maxLength: 126, size: "max" });
      await fc.assert(
        fc.asyncProperty(fc.array(sequence, { minLength: 2, maxLength: 12 }), async (batch) => {
          const calls = [batch, ...batch.map((ids) => [ids])].map((some) => encoder.encode(some, [depth]));
          const [together, ...alone] = await Promise.all(calls);
          expect(together.map(([states]) => states.length)).toEqual(batch.map((ids) => ids.length * encoder.width));
          expect(alone.flat(2).map(bytes)).toEqual(together.flat().map(bytes));
        }),
        { seed: 1, numRuns: 4, examples: [[[[], [7], [8, 9]]]] },
      );
    });

    if (precision !== "fp32") return;
    test("the leading token's state is PyTorch's, and comes first where it is kept", async () => {
      const { ids, layers } = sequences.at(-1)!;
      const [states] = await encoder.encode([ids], all, { keepLeading: true });
      expect([encoder.kind, encoder.leading]).toEqual([/bert|xlmr/.test(name) ? "encoder" : "decoder", 1]);
      for (const layer of all) {
        const theirs = Float32Array.of(...unpack(leading[layer]), ...unpack(layers[layer]));
        expect(largestDifference(states[layer], theirs) / largest(theirs)).toBeLessThan(most);
      }
    });
  });

  test("a graph cut at a layer gives that layer's states, with no final norm, in the order asked for", async () => {
    const encoder = await open({ model, precision: "fp32", deepestLayer: 1 });
    const [{ ids, layers }] = sequences;
    const [states] = await encoder.encode([ids], [1, 0, 1]);
    [1, 0, 1].forEach((layer, i) => expect(largestDifference(states[i], unpack(layers[layer]))).toBeLessThan(5e-4));
    await expect(encoder.encode([ids], [2])).rejects.toThrow(/no layer 2.*loaded with layers 0 to 1/);
  });
});

test.each([TINY.bert, TINY.omni])("layer 0 alone needs no block (%#)", async (model) => {
  const [[states]] = await (await open({ model, deepestLayer: 0 })).encode([[9, 10]], [0]);
  expect(states).toEqual((await (await open({ model })).encode([[9, 10]], [0]))[0][0]);
});

test("a model alongside is loaded once, in the same precision and without its last blocks, and closed too", async () => {
  const encoder = await open({ model: TINY.bert, precision: "fp32" });
  const [reader, again] = await Promise.all([1, 2].map(() => encoder.alongside(TINY.deberta, { unused: 1 })));
  expect(again).toBe(reader);
  expect([reader.identity.precision, reader.separator, encoder.separator]).toEqual(["fp32", [2], undefined]);
  await expect(reader.encode([[9]], [4])).rejects.toThrow("loaded with layers 0 to 3");
  await encoder.close();
  await expect(reader.encode([[9]], [3])).rejects.toThrow("has been closed");
});

test("for a brief job the states are the same to the bit, and it can be closed before it has opened", async () => {
  const [usual, brief] = [await open({ model: TINY.bert }), await open({ model: TINY.bert, brief: true })];
  expect(await brief.encode([[5, 6, 7], [8]], [2])).toEqual(await usual.encode([[5, 6, 7], [8]], [2]));
  const unused = await open({ model: TINY.bert, brief: true });
  await unused.close();
  await expect(unused.encode([[5]], [1])).rejects.toThrow("closed");
});

test("closing fails the calls that still wait, and all later ones", async () => {
  const encoder = await open({ model: TINY.bert });
  const calls = Promise.allSettled(Array.from({ length: 50 }, () => encoder.encode([[9]], [4])));
  await new Promise(setImmediate);
  await encoder.close();
  const outcomes = (await calls).map(({ status }) => status);
  expect([outcomes[0], outcomes[49]]).toEqual(["fulfilled", "rejected"]);
  await expect(encoder.encode([[9]], [4])).rejects.toThrow("has been closed");
});

test.each([
  [TINY.bert, 510],
  [TINY.xlmr, 126],
  [TINY.llama, 8191],
])("the longest sequence is encoded, and one more subword is refused (%#)", async (model, most) => {
  const encoder = await open({ model });
  expect(encoder.maxSubwords).toBe(most);
  const [[states]] = await encoder.encode([Array(most).fill(9)], [2]);
  expect(states.length).toBe(most * 32);
  await expect(encoder.encode([Array(most + 1).fill(9)], [2])).rejects.toThrow(`takes ${most} subwords at once`);
});

test("a folder's revision follows its content, and changed weights are converted again", async () => {
  const model = scratch.copy("tiny-bert");
  const before = await open({ model });
  expect(before.identity.revision).toBe((await open({ model: TINY.bert })).identity.revision);
  const states = await before.encode([[9]], [1]);
  overwrite(model, "encoder.layer.0.output.dense.weight", [5, 5, 5, 5]);
  const after = await open({ model });
  expect(after.identity.revision).not.toBe(before.identity.revision);
  expect(await after.encode([[9]], [1])).not.toEqual(states);
});

describe("what cannot run is refused with its cause", () => {
  const withConfig = (change: object) => scratch.copy("tiny-bert", { "config.json": change });
  const without = (name: string, file: string) => {
    const folder = scratch.copy(name);
    rmSync(path.join(folder, file));
    return folder;
  };

  test.each<[RegExp, () => EncoderOptions]>([
    [/no layer 5.*has layers 0 to 4/, () => ({ model: TINY.bert, deepestLayer: 5 })],
    [/precision must be one of fp32, q8, q4/, () => ({ model: TINY.bert, precision: "fp16" as never })],
    [/device must be one of/, () => ({ model: TINY.bert, device: "tpu" as never })],
    [/architecture "t5"/, () => ({ model: withConfig({ model_type: "t5" }) })],
    [/hidden_act/, () => ({ model: withConfig({ hidden_act: "relu" }) })],
    [/share_att_key/, () => ({ model: scratch.copy("tiny-deberta", { "config.json": { share_att_key: false } }) })],
    [/already quantised/, () => ({ model: withConfig({ quantization_config: { bits: 4 } }) })],
    [/shape \[80, 32\], but config.json implies \[64, 32\]/, () => ({ model: withConfig({ intermediate_size: 64 }) })],
    [/no tensor encoder.layer.4/, () => ({ model: withConfig({ num_hidden_layers: 5 }) })],
    [/has no config.json/, () => ({ model: scratch.folder() })],
    [/has no tokenizer.json/, () => ({ model: without("tiny-bert", "tokenizer.json") })],
    [
      /neither model.safetensors nor.*Nor has it an ONNX export/,
      () => ({ model: without("tiny-bert", "model.safetensors") }),
    ],
    [/has no model-00002-of-00002/, () => ({ model: without("tiny-xlmr", "model-00002-of-00002.safetensors") })],
    [
      /Set bos_token_id/,
      () => ({ model: scratch.copy("tiny-llama", { "config.json": { bos_token_id: null, eos_token_id: null } }) }),
    ],
    [/is a file/, () => ({ model: path.join(TINY.bert, "config.json") })],
    [/neither a folder nor a hub name/, () => ({ model: path.join(scratch.folder(), "missing") })],
  ])("%s", (cause, options) =>
    expect(open(options())).rejects.toMatchObject({ name: "UserError", message: expect.stringMatching(cause) }),
  );

  test("a NaN among the weights", async () => {
    const model = scratch.copy("tiny-bert");
    overwrite(model, "encoder.layer.1.output.dense.weight", [NaN]);
    await expect(open({ model })).rejects.toThrow(/damaged: encoder.layer.1.output.dense.weight holds a NaN/);
  });

  test.each<Precision>(["fp32", "q8"])("an overflow in %s names its layer", async (precision) => {
    const model = scratch.copy("tiny-bert");
    overwrite(model, "encoder.layer.1.output.LayerNorm.weight", Array(32).fill(3e38));
    const encoder = await open({ model, precision });
    await expect(encoder.encode([[9, 10]], LAYERS)).rejects.toThrow(/NaN or an infinity at layer 2/);
    await expect(encoder.encode([[9, 10]], [4])).rejects.toThrow(/NaN or an infinity at layer 4/);
  });

  test.each<Precision>(["fp32", "q8", "q4"])("a NaN in one head is not rounded away in %s", async (precision) => {
    const model = scratch.copy("tiny-llama");
    for (const part of "qk") overwrite(model, `model.layers.1.self_attn.${part}_proj.weight`, Array(32).fill(1e25));
    const encoder = await open({ model, precision });
    await expect(encoder.encode([[9, 10, 11]], [0, 1, 2])).rejects.toThrow(/NaN or an infinity at layer 2\. Try/);
  });
});

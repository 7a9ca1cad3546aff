import { rmSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import type { Precision } from "./encoder";
import { type EncoderOptions, loadEncoder } from "./load-encoder";
import { TINY } from "./testing/checkpoints";
import { cosine, largestDifference, REFERENCE, rowsOf, unpack } from "./testing/reference";
import { overwrite, useScratch } from "./testing/scratch";

const scratch = useScratch();
const LAYERS = [0, 1, 2, 3, 4];

const opened: { close(): Promise<void> }[] = [];
afterEach(() => Promise.all(opened.splice(0).map((encoder) => encoder.close())));

async function open(options: EncoderOptions) {
  const encoder = await loadEncoder(options);
  opened.push(encoder);
  return encoder;
}

describe.each(REFERENCE.encoders)("$name", ({ name, sequences }) => {
  const model = path.join(__dirname, "testing", name);

  test.each<[Precision, number, number]>([
    ["fp32", 0.9999, 1e-4],
    ["q8", 0.999, 0.1],
    ["q4", 0.97, 1],
  ])("in %s, every subword at every layer has a cosine over %f with PyTorch's", async (precision, least, most) => {
    const encoder = await open({ model, precision });
    const states = await encoder.encode(
      sequences.map(({ ids }) => ids),
      LAYERS,
    );
    sequences.forEach(({ layers }, s) => {
      for (const layer of LAYERS) {
        const [ours, theirs] = [states[s][layer], unpack(layers[layer])];
        expect(largestDifference(ours, theirs)).toBeLessThan(most);
        const rows = rowsOf(theirs, encoder.width);
        expect(Math.min(...rowsOf(ours, encoder.width).map((row, i) => cosine(row, rows[i])))).toBeGreaterThan(least);
      }
    });
  });

  test.each<Precision>(["fp32", "q8", "q4"])(
    "in %s, a sequence gets the same bits alone and in company",
    async (precision) => {
      const encoder = await open({ model, precision });
      const sequence = fc.array(fc.integer({ min: 5, max: 799 }), { maxLength: 126, size: "max" });
      await fc.assert(
        fc.asyncProperty(fc.array(sequence, { minLength: 2, maxLength: 12 }), async (batch) => {
          const together = await encoder.encode(batch, [4]);
          for (const [s, ids] of batch.entries()) {
            const [[alone]] = await encoder.encode([ids], [4]);
            expect(alone.length).toBe(ids.length * encoder.width);
            expect(Buffer.from(alone.buffer).equals(Buffer.from(together[s][0].buffer))).toBe(true);
          }
        }),
        { seed: 1, numRuns: 4 },
      );
    },
  );

  test("a graph cut at a layer gives that layer's states, in the order asked for", async () => {
    const encoder = await open({ model, precision: "fp32", deepestLayer: 2 });
    const [{ ids, layers }] = sequences;
    const [states] = await encoder.encode([ids], [2, 0, 2]);
    [2, 0, 2].forEach((layer, i) => expect(largestDifference(states[i], unpack(layers[layer]))).toBeLessThan(1e-4));
    await expect(encoder.encode([ids], [3])).rejects.toThrow(/no layer 3.*loaded with layers 0 to 2/);
  });
});

test.each([
  [TINY.bert, 510],
  [TINY.xlmr, 126],
])("the longest sequence is encoded, and one more subword is refused (%#)", async (model, most) => {
  const encoder = await open({ model });
  expect(encoder.maxSubwords).toBe(most);
  const [[states]] = await encoder.encode([Array(most).fill(9)], [4]);
  expect(states.length).toBe(most * 32);
  await expect(encoder.encode([Array(most + 1).fill(9)], [4])).rejects.toThrow(`takes ${most} subwords at once`);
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
    [/already quantised/, () => ({ model: withConfig({ quantization_config: { bits: 4 } }) })],
    [/shape \[80, 32\], but config.json implies \[64, 32\]/, () => ({ model: withConfig({ intermediate_size: 64 }) })],
    [/no tensor encoder.layer.4/, () => ({ model: withConfig({ num_hidden_layers: 5 }) })],
    [/has no config.json/, () => ({ model: scratch.folder() })],
    [/has no tokenizer.json/, () => ({ model: without("tiny-bert", "tokenizer.json") })],
    [/Only safetensors/, () => ({ model: without("tiny-bert", "model.safetensors") })],
    [/has no model-00002-of-00002/, () => ({ model: without("tiny-xlmr", "model-00002-of-00002.safetensors") })],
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
});

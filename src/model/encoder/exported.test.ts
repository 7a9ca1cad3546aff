import { appendFileSync, copyFileSync, renameSync } from "node:fs";
import path from "node:path";
import { EXPORTED, TINY } from "../testing/checkpoints";
import { EXPORT_REFERENCE, largestDifference, unpack } from "../testing/reference";
import { useScratch } from "../testing/scratch";
import { loadEncoder } from "./load";

const scratch = useScratch();
const model = EXPORTED.distilbert;

test("an export gives PyTorch's last layer, and no other", async () => {
  const encoder = await loadEncoder({ model });
  const identity = { precision: "fp32", revision: expect.stringMatching(/^sha256:/) };
  expect(encoder).toMatchObject({ identity, depth: 2, width: 16, maxSubwords: 126, leading: 1, lastLayerOnly: true });
  const sequences = EXPORT_REFERENCE.texts.map(({ text }) => encoder.subwords(text).map(({ id }) => id));
  const states = await encoder.encode([...sequences, []], [2]);
  for (const [place, { states: expected }] of EXPORT_REFERENCE.texts.entries())
    expect(largestDifference(states[place][0], unpack(expected))).toBeLessThan(1e-4);
  expect(states.at(-1)![0]).toHaveLength(0);
  const [[whole]] = await encoder.encode([sequences[0]], [2], { keepLeading: true });
  expect(whole.subarray(16)).toEqual(states[0][0]);
  await expect(encoder.encode(sequences, [1, 2])).rejects.toThrow(/only its last layer, 2, and not layer 1/);
  await expect(encoder.encode([new Array(127).fill(9)], [2])).rejects.toThrow(/takes 126 subwords at once/);
  await encoder.close();
});

async function identityOf(folder: string) {
  const encoder = await loadEncoder({ model: folder });
  await encoder.close();
  return encoder.identity;
}

test("an export with one precision is run and named in that", async () => {
  const folder = scratch.copy("exported-distilbert");
  renameSync(path.join(folder, "model.onnx"), path.join(folder, "model_quantized.onnx"));
  expect((await identityOf(folder)).precision).toBe("q8");
});

test("safetensors that we can build go before an export beside them", async () => {
  const folder = scratch.copy("tiny-bert");
  copyFileSync(path.join(model, "model.onnx"), path.join(folder, "model.onnx"));
  expect((await identityOf(folder)).revision).toBe((await identityOf(TINY.bert)).revision);
});

function damaged() {
  const folder = scratch.copy("exported-distilbert");
  appendFileSync(path.join(folder, "model.onnx"), Buffer.of(255, 255, 255));
  return folder;
}

test.each<[RegExp, () => Parameters<typeof loadEncoder>[0]]>([
  [/only its last layer, 2, and not layer 1/, () => ({ model, deepestLayer: 1 })],
  [/has no model_q4.onnx. Choose the precision fp32/, () => ({ model, precision: "q4" })],
  [/is a decoder.*Name an encoder/, () => ({ model: EXPORTED.qwen3 })],
  [/transformers.js cannot run model.onnx/, () => ({ model: damaged() })],
])("it is refused with %s", (cause, options) =>
  expect(loadEncoder(options())).rejects.toMatchObject({ name: "UserError", message: expect.stringMatching(cause) }),
);

/**
 * Compares a GPU's word scores with the processor's, on pages of the benchmark, and fails if they differ.
 * Without a model, it takes the tiny checkpoints of the tests. After `npm run build`:
 *
 *     node environment/reference/check-device.mjs [MODEL…] [--device webgpu] [--gold dev] [--pages 1] [--layer N]
 */
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { max, mean } from "simple-statistics";
import { benchmarkFolder, readPairs } from "../../dist/diffalign/benchmark/gold.js";
import { predictPairs } from "../../dist/diffalign/benchmark/predict.js";
import { publicName } from "../../dist/diffalign/method/method.js";
import { subwordScores } from "../../dist/diffalign/method/plain.js";
import { samplePages } from "../../dist/diffalign/benchmark/sample.js";
import { loadEncoder } from "../../dist/model/index.js";

/** The largest difference in a word. Rounded weights are held to less than a wrong kernel gives. */
const MOST = { fp32: 1e-3, q8: 0.05, q4: 0.05 };

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    device: { type: "string", default: "webgpu" },
    gold: { type: "string", default: "dev" },
    pages: { type: "string", default: "1" },
    layer: { type: "string" },
  },
});
const tiny = (name) => fileURLToPath(new URL(`../../src/model/testing/tiny-${name}`, import.meta.url));
const models =
  positionals.length > 0 ? positionals : ["bert", "xlmr", "deberta", "llama", "apertus", "omni", "70b"].map(tiny);
const folder = await benchmarkFolder(options.gold);
const { pairs } = samplePages(folder, readPairs(folder), Number(options.pages));

async function run(model, precision, device) {
  const deepestLayer = options.layer && Number(options.layer);
  const encoder = await loadEncoder({ model, precision, device, deepestLayer });
  try {
    const layer = deepestLayer ?? encoder.depth;
    const encode = async (sequences, by = encoder) => (await by.encode(sequences, [layer])).flat();
    const scores = await predictPairs(encoder, pairs, { layer, center: true });
    // The longest sequence takes the largest buffers, and other kernels.
    const ids = encoder.subwords(pairs[0].a).map(({ id }) => id);
    const longest = Array.from({ length: encoder.maxSubwords }, (_, i) => ids[i % ids.length]);
    scores.push(await subwordScores(...(await encode([longest, longest.slice(1, 33).reverse()])), encoder.width));
    const words = scores.flatMap(({ a, b }) => [...a, ...b]);
    if (device === "cpu") return { words };
    // Many of these are padded to one length, and so share a run. The default method runs two models at once.
    const batch = Array.from({ length: 96 }, (_, i) => longest.slice(i, i + 1 + (i % 48)));
    const second = await encoder.alongside(model, { unused: encoder.depth - layer });
    const alone = (await Promise.all(batch.map((one) => encode([one])))).flat();
    const together = await Promise.all([encode(batch), encode(batch, second)]);
    return { words, independent: together.every((states) => isDeepStrictEqual(states, alone)) };
  } finally {
    await encoder.close();
  }
}

async function compare(model, precision, peer) {
  const { words, independent } = await run(model, precision, options.device);
  const errors = words.map((score, i) => Math.abs(score - peer.words[i]));
  return {
    good: max(errors) < MOST[precision] && independent,
    found:
      `${words.length} scores differ by ${mean(errors).toPrecision(2)} on average and ${max(errors).toPrecision(2)} ` +
      `at most; ${independent ? "the same" : "other"} bits alone and in company`,
  };
}

for (const model of models) {
  const exact = await run(model, "fp32", "cpu");
  // Both round to the same 4 bits, whereas the processor's 8 bits are others.
  const peers = { fp32: exact, q8: exact, q4: await run(model, "q4", "cpu") };
  for (const [precision, peer] of Object.entries(peers)) {
    const { good, found } = await compare(model, precision, peer).catch((error) => ({ found: error.message }));
    if (!good) process.exitCode = 1;
    console.log(`${good ? "ok  " : "FAIL"}  ${publicName(model)}, ${precision}: ${found}`);
  }
}

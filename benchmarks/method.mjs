/**
 * Our quick and default methods beside the plain one, from texts to word scores, with LaBSE. Loading is not timed, and they
 * take turns. After `npm run build`:
 *
 *     node benchmarks/method.mjs [--gold dev] [--pages N] [--rounds 1]
 */
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { benchmarkFolder, readPairs } from "../dist/diffalign/benchmark/gold.js";
import { predictPairs } from "../dist/diffalign/benchmark/predict.js";
import { samplePages } from "../dist/diffalign/benchmark/sample.js";
import { loadEncoder } from "../dist/model/encoder/load.js";
import { verdict } from "./collect.parts.mjs";

const TARGET = 1.5;
const METHODS = { plain: { layer: 12, center: true }, quick: { quick: true }, default: {} };

const { values: options } = parseArgs({
  options: {
    gold: { type: "string", default: "dev" },
    pages: { type: "string" },
    rounds: { type: "string", default: "1" },
  },
});
const folder = await benchmarkFolder(options.gold);
const { pairs } = samplePages(folder, readPairs(folder), options.pages && Number(options.pages));

const seconds = { plain: [], quick: [], default: [] };
for (let round = 0; round < Number(options.rounds); round++) {
  for (const [name, method] of Object.entries(METHODS)) {
    const encoder = await loadEncoder();
    await predictPairs(encoder, [{ ...pairs[0], a: "Yes.", b: "Ja." }], method);
    const start = performance.now();
    await predictPairs(encoder, pairs, method);
    seconds[name].push((performance.now() - start) / 1000);
    await encoder.close();
  }
}

const [plain, quick, ours] = Object.values(seconds).map(median);
console.log(`${pairs.length} pairs, ${availableParallelism()} threads of ${cpus()[0].model}`);
console.log(
  `The plain method: ${plain.toFixed(1)} s. Quick: ${quick.toFixed(1)} s. The default: ${ours.toFixed(1)} s.`,
);
verdict(
  `the quick method takes ${(quick / plain).toFixed(2)} times as long`,
  `${TARGET} times`,
  quick / plain <= TARGET,
);

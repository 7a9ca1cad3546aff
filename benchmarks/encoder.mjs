/**
 * DiffAlign's plain method with centring, from texts to word scores, beside PyTorch: the same checkpoint, pairs and
 * cores, one after the other. Loading is not timed, and PyTorch is given the texts already cut into sentences. With
 * --pair, the pair model instead. A variant keeps the score if its Spearman is within 0.003 of that of PyTorch in
 * float32. After `npm run build`, with torch and transformers installed:
 *
 *     node benchmarks/encoder.mjs [--python PATH] [--gold dev] [--pages N] [--model NAME] [--layer N]
 *                                 [--precision q8]… [--device cpu] [--pair]
 */
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { max, sum } from "simple-statistics";
import { scoreBenchmark } from "../dist/diffalign/benchmark/metric.js";
import { benchmarkFolder, readGold } from "../dist/diffalign/benchmark/gold.js";
import { pagesOf } from "../dist/diffalign/text/pairs.js";
import { predictPairs } from "../dist/diffalign/benchmark/predict.js";
import { readingOf } from "../dist/diffalign/encode/reading.js";
import { samplePages } from "../dist/diffalign/benchmark/sample.js";
import { unitsOf } from "../dist/diffalign/encode/tokenize.js";
import { splitText } from "../dist/diffalign/text/sentences.js";
import { openSource } from "../dist/model/checkpoint/source.js";
import { DEFAULT_ENCODER, loadEncoder } from "../dist/model/encoder/load.js";
import { measurePairModel } from "./encoder.pair.mjs";
import { verdict } from "./collect.parts.mjs";

const TARGETS = { encoder: 1.5, decoder: 1, pair: 2 };
const TOLERANCE = 0.003;

const { values: options } = parseArgs({
  options: {
    python: { type: "string", default: process.env.PYTHON ?? "python3" },
    gold: { type: "string", default: "dev" },
    pages: { type: "string" },
    model: { type: "string", default: DEFAULT_ENCODER },
    layer: { type: "string" },
    precision: { type: "string", multiple: true, default: ["q8"] },
    device: { type: "string", default: "cpu" },
    pair: { type: "boolean", default: false },
  },
});
const { model, device } = options;
const folder = await benchmarkFolder(options.gold);
const { pairs } = samplePages(folder, readGold(folder), options.pages && Number(options.pages));
const texts = [...new Set(pairs.flatMap(({ a, b }) => [a, b]))];
const warmUp = "This sentence is encoded before the clock starts.";

async function ours(precision) {
  const encoder = await loadEncoder({ model, precision, device, deepestLayer: options.layer && Number(options.layer) });
  const method = { layer: Number(options.layer ?? encoder.depth), center: true };
  await predictPairs(encoder, [{ ...pairs[0], a: warmUp, b: warmUp }], method);
  const start = performance.now();
  const scores = await predictPairs(encoder, pairs, method);
  const seconds = (performance.now() - start) / 1000;
  await encoder.close();
  return { name: `Konkordanz, ${precision}, ${device}`, seconds, scores, encoder, layer: method.layer };
}

async function askPyTorch(checkpoint, task) {
  const common = {
    folder: (await openSource(checkpoint)).folder,
    device: device === "cpu" ? "cpu" : "cuda",
    variants: ["float32", "bfloat16", ...(device === "cpu" ? ["int8"] : [])],
    threads: availableParallelism(),
  };
  const output = execFileSync(options.python, [fileURLToPath(new URL("encoder.py", import.meta.url))], {
    input: JSON.stringify({ ...common, ...task }),
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
  return JSON.parse(output);
}

async function measurePlain() {
  const runs = [];
  for (const precision of options.precision) runs.push(await ours(precision));
  const [{ encoder, layer }] = runs;
  const { kind, maxSubwords } = encoder;
  const documents = texts.map((text) => unitsOf(splitText(text), readingOf(encoder, {})).map((unit) => unit.text));
  const places = pairs.map(({ a, b }) => [texts.indexOf(a), texts.indexOf(b)]);
  const peers = await askPyTorch(model, { kind, maxSubwords, layer, warmUp, documents, pairs: places });
  const subwords = sum([...new Set(documents.flat())].map((text) => encoder.subwords(text).length));
  return { name: `${model}, layer ${layer}`, kind, runs, peers, subwords };
}

const { name, kind, runs, peers, subwords } = await (options.pair
  ? measurePairModel(pairs, options, askPyTorch)
  : measurePlain());

const spearman = ({ scores }) => scoreBenchmark(pairs, scores).correlations.macro.estimate;
const wordsOf = ({ scores }) => scores.flatMap(({ a, b }) => [...a, ...b]);
const [exact, exactWords] = [spearman(peers[0]), wordsOf(peers[0])];
const row = (run) => ({
  seconds: Number(run.seconds.toFixed(1)),
  "s/pair": Number((run.seconds / pairs.length).toPrecision(2)),
  "subwords/s": Math.round(subwords / run.seconds),
  Spearman: run.scores ? Number(spearman(run).toFixed(4)) : "stopped early",
  "largest difference in a word":
    run.scores && Number(max(wordsOf(run).map((score, i) => Math.abs(score - exactWords[i]))).toPrecision(2)),
});
console.log(`${name}: ${pagesOf(pairs).length} pages, ${pairs.length} pairs, ${subwords} subwords`);
console.log(`${availableParallelism()} threads of ${cpus()[0].model}`);
console.table(Object.fromEntries([...runs, ...peers].map((run) => [run.name, row(run)])));

const gap = (run) => Math.abs(spearman(run) - exact);
const [best] = peers.filter((run) => run.scores && gap(run) <= TOLERANCE).sort((a, b) => a.seconds - b.seconds);
const [ratio, target] = [best.seconds / runs[0].seconds, TARGETS[kind]];
verdict(`our score is ${gap(runs[0]).toFixed(4)} from float32's`, `${TOLERANCE}`, gap(runs[0]) <= TOLERANCE);
verdict(`${ratio.toFixed(2)} times as fast as ${best.name}`, `${target} times`, ratio >= target);

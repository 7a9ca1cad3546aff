/**
 * Compares real checkpoints with PyTorch, transformers and Python's tokenizers, and fails if one differs.
 * After `npm run build`, with torch and transformers installed:
 *
 *     node environment/reference/check-models.mjs [--python PATH] [--texts GOLD_DIR] [--model NAME]… [--template NAME]…
 *
 * `--export NAME=ORIGINAL` compares an encoder's ONNX export with the checkpoint that it was made from.
 * With --texts, every text of the benchmark is split too.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { max, mean, min, sum } from "simple-statistics";
import { Checkpoint } from "../../dist/model/checkpoint/checkpoint.js";
import { openSource, readConfig } from "../../dist/model/checkpoint/source.js";
import { Decoder } from "../../dist/model/embedded/decoder.js";
import { DECODER_TYPES, decoderSchema } from "../../dist/model/graph/decoder-config.js";
import * as konkordanz from "../../dist/model/index.js";

const { values: options } = parseArgs({
  options: {
    python: { type: "string", default: process.env.PYTHON ?? "python3" },
    texts: { type: "string" },
    model: { type: "string", multiple: true, default: [] },
    export: { type: "string", multiple: true, default: [] },
    template: { type: "string", multiple: true, default: [] },
  },
});
if (options.model.length + options.template.length + options.export.length === 0) {
  options.model = [
    konkordanz.DEFAULT_ENCODER,
    konkordanz.DEFAULT_PAIR_MODEL,
    "FacebookAI/xlm-roberta-base",
    "google-bert/bert-base-multilingual-cased",
    "HuggingFaceTB/SmolLM2-360M-Instruct",
  ];
  options.template = ["HuggingFaceTB/SmolLM3-3B"];
  options.export = ["Xenova/all-MiniLM-L6-v2=sentence-transformers/all-MiniLM-L6-v2"];
}
/** The export to check in place of each original. */
const exportOf = new Map(options.export.map((pair) => pair.split("=").reverse()));
options.model.push(...exportOf.keys());

/** The name of each model, by its folder. */
const names = new Map();

async function fetchFor(flag, name) {
  const source = await openSource(name);
  for (const file of ["tokenizer_config.json", "chat_template.jinja"]) await source.find(file);
  if (flag === "--model") {
    for (const file of ["tokenizer.json", "generation_config.json", "model.safetensors"]) await source.find(file);
    const index = await source.find("model.safetensors.index.json");
    for (const shard of index ? Object.values(JSON.parse(readFileSync(index)).weight_map) : [])
      await source.find(shard);
  }
  names.set(source.folder, name);
  return [flag, source.folder];
}

async function askPython() {
  const flags = options.texts ? ["--texts", options.texts] : [];
  for (const name of options.model) flags.push(...(await fetchFor("--model", name)));
  for (const name of options.template) flags.push(...(await fetchFor("--template", name)));
  const out = path.join(mkdtempSync(path.join(tmpdir(), "konkordanz-")), "values.json");
  try {
    const script = fileURLToPath(new URL("model_values.py", import.meta.url));
    execFileSync(options.python, [script, "--out", out, ...flags], { stdio: "inherit" });
    return JSON.parse(readFileSync(out, "utf8"));
  } finally {
    rmSync(path.dirname(out), { recursive: true });
  }
}

function report(model, finding, good) {
  console.log(`${good ? "ok  " : "FAIL"}  ${model}: ${finding}`);
  if (!good) process.exitCode = 1;
}

function reportEqual(model, what, ours, theirs) {
  const equal = theirs.filter((value, i) => isDeepStrictEqual(value, ours[i])).length;
  report(model, `${equal} of ${theirs.length} ${what}`, equal === theirs.length);
}

const unpack = (base64) => new Float32Array(new Uint8Array(Buffer.from(base64, "base64")).buffer);
const rowsOf = (matrix, width) =>
  Array.from({ length: matrix.length / width }, (_, row) => matrix.subarray(row * width, (row + 1) * width));
const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
const distance = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
const divergence = (p, q) => p.reduce((total, log, i) => total + Math.exp(log) * (log - q[i]), 0);
const likeliest = (logs) => logs.reduce((best, log, i) => (log > logs[best] ? i : best), 0);

const LEAST_MEAN_COSINE = { q8: 0.99, q4: 0.9 };

async function checkEncoder(original, { splits: [{ texts }], sequences }) {
  const model = exportOf.get(original) ?? original;
  for (const precision of model === original ? ["fp32", "q8", "q4"] : ["fp32"]) {
    const encoder = await konkordanz.loadEncoder({ model, precision });
    if (precision === "fp32") {
      const ours = texts.map(({ text }) => encoder.subwords(text).map(({ id, start, end }) => [id, start, end]));
      const theirs = texts.map(({ subwords }) => subwords);
      const what = `texts have the same subwords and offsets (${sum(theirs.map(({ length }) => length))} subwords)`;
      reportEqual(model, what, ours, theirs);
    }
    const ids = sequences.map((sequence) => sequence.ids);
    const first = encoder.lastLayerOnly ? encoder.depth : 0;
    const states = await encoder.encode(ids, [...sequences[0].layers.keys()].slice(first));
    const ours = states.flat().flatMap((layer) => rowsOf(layer, encoder.width));
    const theirs = sequences
      .flatMap(({ layers }) => layers.slice(first))
      .flatMap((layer) => rowsOf(unpack(layer), encoder.width));
    const cosines = theirs.map((row, i) => cosine(row, ours[i]));
    // A decoder's states grow a thousandfold on their way, so a difference counts by its own row's size.
    const largest = max(theirs.map((row, i) => distance(row, ours[i]) / max(Array.from(row, Math.abs))));
    const finding =
      `${precision}, ${ids.flat().length} subwords at ${first ? "the last" : "every"} layer: mean cosine ${mean(cosines).toFixed(6)}, ` +
      `least ${min(cosines).toFixed(6)}, largest relative difference ${largest.toPrecision(2)}`;
    report(model, finding, precision === "fp32" ? largest < 0.001 : mean(cosines) > LEAST_MEAN_COSINE[precision]);

    // The kernels for real widths are not those of the tiny checkpoints.
    const batch = [1, 2, 3, 4, 5, 8, 13, 21, 34].map((length) => ids.at(-1).slice(length, 2 * length));
    const alone = await Promise.all(batch.map(async (one) => (await encoder.encode([one], [encoder.depth]))[0]));
    const what = `sequences get the same bits alone and in company, in ${precision}`;
    reportEqual(model, what, await encoder.encode(batch, [encoder.depth]), alone);
    await encoder.close();
  }
}

async function checkLogits(model, precision, chats) {
  const source = await openSource(model);
  const config = await readConfig(source, decoderSchema, { types: DECODER_TYPES, role: "a chat model" });
  const checkpoint = await Checkpoint.open(source);
  const decoder = await Decoder.open(checkpoint, config, precision);
  const ours = [];
  for (const { ids } of chats) {
    const chain = ids.map((id, place) => ({ id, parent: place - 1 }));
    ours.push(...(await decoder.explore(undefined, chain)));
  }
  await decoder.close();
  checkpoint.close();
  const theirs = chats.flatMap((chat) => rowsOf(unpack(chat.logProbabilities), config.output_vocab_size));
  const largest = max(theirs.map((row, i) => distance(row, ours[i])));
  const nats = mean(theirs.map((row, i) => divergence(row, ours[i])));
  const same = theirs.filter((row, i) => likeliest(row) === likeliest(ours[i])).length;
  const finding =
    `${precision}, log probabilities at ${theirs.length} positions: largest difference ${largest.toPrecision(2)}, ` +
    `mean KL divergence ${nats.toPrecision(2)}, the same likeliest token at ${same}`;
  report(model, finding, precision === "fp32" ? largest < 0.01 : nats < 0.03);
}

async function checkDecoder(model, { variants: [{ chats }] }, date) {
  for (const precision of ["fp32", "q8"]) await checkLogits(model, precision, chats);
  const chat = await konkordanz.loadEmbeddedModel({ model, precision: "fp32", date });
  const replies = await Promise.all(
    chats.map(({ messages }) => chat.complete({ messages, temperature: 0, maxTokens: 12 })),
  );
  await chat.close();
  const ours = replies.map(({ text, usage }) => [text, usage.promptTokens]);
  const theirs = chats.map(({ reply, ids }) => [reply, ids.length]);
  reportEqual(model, "greedy replies in fp32 are the same", ours, theirs);
}

async function checkTemplate(model, { cases }, date) {
  const template = await konkordanz.loadChatTemplate(model);
  const ours = cases.map(({ messages, thinking }) => template.render(messages, { thinking, date }));
  const theirs = cases.map(({ prompt }) => prompt);
  reportEqual(model, "conversations render the same", ours, theirs);
}

const { versions, date, encoders, decoders, templates } = await askPython();
console.log(versions);
for (const values of encoders) await checkEncoder(names.get(values.name), values);
for (const values of decoders) await checkDecoder(names.get(values.name), values, date);
for (const values of templates) await checkTemplate(names.get(values.name), values, date);

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../../errors";
import { writeManifest } from "../../../runs/manifest";
import { readGold } from "../../benchmark/gold";
import { scoreBenchmark } from "../../benchmark/metric";
import { readPredictions } from "../../benchmark/predictions";
import { provenanceOf } from "../../benchmark/provenance";
import { encodeDocument } from "../../encode/encode";
import { compareDocuments } from "../../method/compare";
import { readHead } from "../../method/head";
import { goldFolder, scratchFolder, toyRows } from "../../testing/toy-benchmark";
import { toyEncoder } from "../../testing/toy-encoder";
import { collectPages, mergePages } from "../runner";
import { swapHalves } from "./observed";
import { FIT, readFitInput } from "./run";
import { outOfFoldPrefix, readFit, verifyFit, writeFit } from "./stored";

const rows = { de: toyRows("de", 10), fr: toyRows("fr", 10) };
const folder = goldFolder(rows);

async function fitted(gold, options = {}) {
  const out = scratchFolder();
  await collectPages(FIT, toyEncoder(), readFitInput(gold), { out, pairModel: "reader", ...options });
  return out;
}

let run;
beforeAll(async () => {
  run = await fitted(folder);
}, 120_000);

test("the stored predictions give the stored score, and hold no text", () => {
  const [gold, prefix] = [readGold(folder), outOfFoldPrefix(run)];
  const { correlations } = scoreBenchmark(gold, readPredictions(prefix, gold).scores, { seed: 0 });
  expect(readFit(run).pair.floored.correlations).toEqual(correlations);
  expect(readFit(run).steps[0].unfloored.correlations.macro.estimate).toBeGreaterThan(0.5);
  expect(readFileSync(`${prefix}de.jsonl.jsonl`, "utf8")).not.toContain("p0w0");
  expect(verifyFit(run)).toEqual([]);
});

test("a fold's own labels change nothing of how it is scored, and shards give the whole run", async () => {
  const [fold] = readFit(run).folds;
  const flipped = (labels) => labels.map((label) => (label < 0 ? label : 1 - label));
  const other = Object.entries(rows).map(([language, own]) => [
    language,
    own.map((row, page) =>
      fold.includes(String(page)) ? { ...row, labels_a: flipped(row.labels_a), labels_b: flipped(row.labels_b) } : row,
    ),
  ]);
  const [otherFolder, merged] = [goldFolder(Object.fromEntries(other)), scratchFolder()];
  const shards = await Promise.all([1, 2].map((index) => fitted(otherFolder, { shard: { index, count: 2 } })));
  await mergePages(FIT, shards, { out: merged });

  const gold = readGold(folder);
  const scores = (of, heldOut) =>
    readPredictions(outOfFoldPrefix(of), gold).scores.filter((_, i) => fold.includes(gold[i].page) === heldOut);
  const choices = (of) => [...readFit(of).steps, readFit(of).pair].map((step) => step.choices[0]);
  expect(scores(merged, true)).toEqual(scores(run, true));
  expect(choices(merged)).toEqual(choices(run));
  expect(scores(merged, false)).not.toEqual(scores(run, false));
}, 120_000);

test("a head knows the pages that it was trained on, under any id", () => {
  const pairs = readGold(goldFolder({ it: toyRows("it", 14).map((row, i) => ({ ...row, id: 100 + i })) }));
  expect(provenanceOf(toyEncoder(), pairs, { head: run })).toMatchObject({ fittedPages: 10, tunedPages: 0 });
  expect(provenanceOf(toyEncoder(), pairs, { layer: 1 }).fittedPages).toBe(0);
  expect(() => provenanceOf(toyEncoder({ width: 8 }), pairs, { head: run })).toThrow("does not suit");
});

test("the pair head scores by default, and with quick the other head does, with no second model", async () => {
  const [{ a, b }] = readGold(folder);
  const alongside = jest.fn(toyEncoder().alongside);
  const compare = (options) => compareDocuments(toyEncoder({ alongside }), a, b, { head: run, ...options });
  const quick = await compare({ quick: true });
  expect([alongside.mock.calls, quick.a.changes]).toEqual([[], undefined]);
  const full = await compare({});
  expect(alongside.mock.calls.map(([name]) => name)).toEqual(["reader@1"]);
  expect(full.method).toBe(`${quick.method}, with the pair model reader`);
  expect(full.a.changes).toHaveLength(full.a.words.length);
  expect(full.a.unfloored).not.toEqual(quick.a.unfloored);

  await expect(compare({ quick: true, pairModel: "x" })).rejects.toThrow("uses no pair model");
  await expect(compare({ head: "none", pairModel: "x" })).rejects.toThrow("has no head here that reads a pair model");
  alongside.mockRejectedValueOnce(new UserError("No network."));
  await expect(compare({})).rejects.toThrow("No network. That is the pair model, which `quick` leaves out.");
  alongside.mockResolvedValue(toyEncoder({ separator: [0] }));
  await expect(compare({ pairModel: "x" })).rejects.toThrow("fitted on the pair model reader, and does not suit");
});

test("swapping a document's halves equals encoding it in that order", async () => {
  const read = (text) => encodeDocument(toyEncoder(), text, { layers: [1] });
  const { swapped, cut } = swapHalves(await read("Only this. Something longer, then. End!"));
  const { words, ...expected } = await read("Something longer, then. End! Only this.");
  expect(swapped).toMatchObject(expected);
  expect([cut, swapped.words.map(({ text }) => text)]).toEqual([2, words.map(({ text }) => text)]);
});

test("a fit of format 1, which has no pair model, verifies, and its head scores as the quick one does", async () => {
  const [old, [{ a, b }]] = [scratchFolder(), readGold(folder)];
  const { manifest, findings, ...results } = readFit(run);
  writeFit(old, { ...results, pair: undefined, findings: { ...findings, pair: undefined } }, readHead(run));
  const figures = path.join(old, "figures.json");
  writeFileSync(figures, JSON.stringify({ ...JSON.parse(readFileSync(figures, "utf8")), format: 1 }));
  writeManifest(old, { ...manifest, models: manifest.models.slice(0, 1) });
  expect([verifyFit(old), readFit(old).steps.length]).toEqual([[], results.steps.length]);
  const compare = (options) => compareDocuments(toyEncoder(), a, b, options);
  expect(await compare({ head: old })).toEqual(await compare({ head: run, quick: true }));
});

test("too few pages are refused", () => {
  expect(() => readFitInput(folder, { pages: 4 })).toThrow("needs 5 pages");
});

test("verify names a figure and a head that were altered", () => {
  const { manifest } = readFit(run);
  const figures = JSON.parse(readFileSync(path.join(run, "figures.json"), "utf8"));
  figures.without[0].unfloored.correlations.macro.estimate += 0.01;
  writeFileSync(path.join(run, "head.json"), JSON.stringify({ ...readHead(run), floor: 2 }));
  writeFileSync(path.join(run, "figures.json"), JSON.stringify(figures));
  writeManifest(run, manifest);
  expect(verifyFit(run)).toEqual([
    expect.stringContaining("alignment without the floor: macro estimate"),
    expect.stringContaining("floor is not"),
  ]);
});

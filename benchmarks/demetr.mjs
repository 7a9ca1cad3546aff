/**
 * How often `diff` finds one planted fault in a translated sentence, and how often it objects to a faithful one. The
 * sentences are DEMETR's (Karpinska et al., 2022), which nothing was trained on. After `npm run build`:
 *
 *     node benchmarks/demetr.mjs FILE [--quick] [--english-first] [--every N]
 *
 * FILE has a line `{"id", "language", "kind", "source", "english"}` for each pair. `--every` takes a sample of the ids.
 */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { mean } from "simple-statistics";
import { z } from "zod";
import { readJsonLines } from "../dist/files/text.js";
import { binomialShare, compareVersions, loadEncoder, readVersions } from "../dist/index.js";
import { verdict } from "./collect.parts.mjs";

const TARGETS = [
  { kinds: ["antonym"], least: 0.75 },
  { kinds: ["antonym", "negation", "number", "name"], least: 0.85 },
  { kinds: ["added-word", "dropped-noun", "dropped-modifier", "dropped-phrase"], least: 0.5 },
  { kinds: ["faithful"], most: 0.1 },
];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: "boolean" },
    "english-first": { type: "boolean" },
    every: { type: "string", default: "1" },
  },
});
const text = z.string();
const all = readJsonLines(
  positionals[0],
  z.object({ id: z.int(), language: text, kind: text, source: text, english: text }),
);
const ids = [...new Set(all.map(({ id }) => id))].filter((_, i) => i % Number(options.every) === 0);
const rows = all.filter(({ id }) => ids.includes(id));

const folder = mkdtempSync(path.join(tmpdir(), "demetr-"));
const encoder = await loadEncoder();
const found = new Map();
for (const { kind, language, source, english } of rows) {
  const sides = [
    { file: path.join(folder, "source.txt"), text: source, language },
    { file: path.join(folder, "english.txt"), text: english, language: "en" },
  ];
  const [a, b] = options["english-first"] ? sides.reverse() : sides;
  for (const { file, text } of sides) writeFileSync(file, text);
  const versions = await readVersions(a.file, b.file, { a: a.language, b: b.language });
  const { pages } = await compareVersions(encoder, versions, { quick: options.quick });
  found.set(kind, [...(found.get(kind) ?? []), Number(pages[0].findings.length > 0)]);
}
await encoder.close();
rmSync(folder, { recursive: true });

for (const [kind, hits] of found) {
  const { estimate, low, high } = binomialShare(hits.filter(Boolean).length, hits.length);
  console.log(`${kind.padEnd(17)} ${estimate.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)}) of ${hits.length}`);
}
for (const { kinds, least = 0, most = 1 } of TARGETS) {
  const share = mean(kinds.map((kind) => mean(found.get(kind) ?? [NaN])));
  verdict(`${kinds.join(", ")}: ${share.toFixed(3)}`, String(least || most), share >= least && share <= most);
}

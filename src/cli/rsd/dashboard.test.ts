import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readPairs } from "../../diffalign/benchmark/gold";
import { writePredictions } from "../../diffalign/benchmark/predictions";
import { writeProvenance } from "../../diffalign/benchmark/provenance";
import { goldFolder, scratchFolder, toyRows } from "../../diffalign/testing/toy-benchmark";
import { packagePath } from "../../files/folders";
import { start } from "../survey/testing/spawn";

const rows = toyRows("de", 6);
const [gold, scratch] = [goldFolder({ de: rows }), scratchFolder()];
const unlabelled = rows.map(({ id, text_a, text_b }) => ({ id, text_a, text_b }));
const MODEL = ["--model", packagePath("src", "model", "testing", "tiny-bert")];
const PERFECT = ["--predictions", path.join(scratch, "perfect_")];
const labels = rows.map((row) => ({ a: row.labels_a, b: row.labels_b }));
writePredictions(PERFECT[1], readPairs(gold), labels);

/** The command's output, and what its page carries. */
async function dashboard(folder, ...flags) {
  const out = path.join(scratchFolder(), "page.html");
  const words = [process.execPath, packagePath("dist", "cli", "main.js"), "rsd", "dashboard", folder, "--out", out];
  const { stdout, stderr } = await start([...words, ...flags], scratch, { KONKORDANZ_CACHE: scratch }).ended;
  const json = existsSync(out) && /type="application\/json">(.*?)<\/script>/.exec(readFileSync(out, "utf8"))![1];
  return { stdout, stderr, shown: json && JSON.parse(json).shown };
}

test("a sample of others' prediction files keeps each pair's own scores, and may be in-sample", async () => {
  const sweep = ["--sweep", packagePath("results", "labse-sweep")];
  const { stdout, shown } = await dashboard(gold, ...PERFECT, "--pages", "2", ...sweep);
  expect(stdout).toMatch(/^2 pairs, 44 words.* Macro Spearman 1.000 \[.*\], possibly in-sample\./);
  expect(shown.pairs.map(({ name }) => name).sort()).toEqual(["admin_de_1", "admin_de_4"]);
  for (const { a } of shown.pairs) expect(a.scores).toEqual(a.gold.map((label) => 100 * label));
  expect(shown.notes.join()).toMatch(/a sample, 2 of the 6 pages.*no gold file for fr or it.*only 2 pages/);
  expect(shown.sweep.source).toContain("LaBSE");
});

test.each([
  [6, ", in-sample."],
  [0, "."],
])("our own prediction files name their method, and say if it was fitted on %i pages", async (fittedPages, end) => {
  const prefix = path.join(scratchFolder(), "own_");
  writePredictions(prefix, readPairs(gold), labels);
  writeProvenance(prefix, { model: "toy", method: "a toy head", fittedPages, tunedPages: 0 });
  const { stdout, stderr } = await dashboard(gold, "--predictions", prefix);
  expect(stdout).toContain(`a toy head, from the prediction files own_*. Macro Spearman 1.000 [1.000, 1.000]${end}`);
  expect(stderr.includes("In-sample")).toBe(fittedPages > 0);
});

test("the model runs on a folder without labels, which gives matches and a runtime but no score", async () => {
  const { shown } = await dashboard(goldFolder({ de: unlabelled }), ...MODEL);
  expect(shown.pairs).toHaveLength(6);
  expect(shown.pairs[0]).toMatchObject({ aligned: true, b: { name: "German", language: "de" } });
  expect(shown.pairs[0].a.matches).toHaveLength(11);
  expect(shown.runtime.seconds).toBeGreaterThan(0);
  expect([shown.score, shown.caveat, shown.pairs[0].a.gold]).toEqual([undefined, undefined, undefined]);
});

test("labels that allow no correlation cost only the score", async () => {
  const same = rows.map((row) => ({ ...row, labels_a: Array(11).fill(0), labels_b: Array(11).fill(0) }));
  const { shown } = await dashboard(goldFolder({ de: same }), ...PERFECT);
  expect([shown.score, shown.notes]).toEqual([undefined, [expect.stringContaining("gold labels are constant")]]);
});

test.each([
  ["cannot be used with", gold, [...PERFECT, "--layer", "1"]],
  ["should end in .html", gold, [...PERFECT, "--out", path.join(gold, "new.jsonl")]],
  ["is not a dashboard", gold, [...PERFECT, "--out", path.join(gold, "gold_admin_de.jsonl")]],
  ["line 2", goldFolder({ de: [rows[0], unlabelled[1]] }), PERFECT],
])("a mistake is refused: %s", async (cause, folder, flags) => {
  expect(await dashboard(folder, ...flags)).toMatchObject({ stderr: expect.stringContaining(cause), shown: false });
});

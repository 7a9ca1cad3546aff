// Times the commands, and the same work from a notebook, on a small input and one ten times as large.
// Usage, after `npm run build`: node benchmarks/commands.mjs [PATTERN] [--size small|large] [--against CHECKOUT]
// PATTERN is a regular expression for the names. CHECKOUT is an older one, built: the targets are ratios to 0642112.
// Models are a mock endpoint and a tiny checkpoint, so this times our own work. PYTHON needs SciPy for "scipy".
import { writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { CHECKOUT, folder, konkordanz, run, verdict } from "./collect.parts.mjs";
import { CASES } from "./commands.cases.mjs";
import { env, largeRun, notebook } from "./commands.inputs.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { against: { type: "string" }, size: { type: "string" } },
});
const against = values.against && path.resolve(values.against);
const pattern = new RegExp(positionals[0] ?? "");
const sizes = Object.entries({ small: 1, large: 10 }).filter(([size]) => size === (values.size ?? size));
const maker = against ?? CHECKOUT;
let outputs = 0;

/** The median of a case's repeats. Each has an empty cache, so that none finds the results of another. */
async function time({ words, repeats = 1, inCheckout }, times, checkout) {
  const results = [];
  while (results.length < repeats) {
    const out = path.join(folder, `out-${outputs++}`);
    const given = (await Promise.all(await words({ times, maker, out }))).map(String);
    const cache = given[0] === "diff" ? { KONKORDANZ_CACHE: `${out}.cache` } : {};
    results.push(await konkordanz(given, { ...env, ...cache }, { checkout, cwd: inCheckout && checkout }));
  }
  return results.sort((a, b) => a.seconds - b.seconds)[repeats >> 1];
}

async function measure(each, size, times) {
  const name = each.once ? each.name : `${each.name}, ${size}`;
  const { seconds, processor, megabytes } = await time(each, times, CHECKOUT);
  const line = `${name.padEnd(40)} ${seconds.toFixed(2).padStart(6)} s, ${processor.toFixed(2)} s of processor, ${megabytes.toFixed(0)} MB`;
  if (!against) return console.log(line);
  const other = await time(each, times, against).catch(() => undefined);
  if (!other) return console.log(`${line}; fails in the other checkout`);
  const ratio = other.seconds / seconds;
  console.log(
    `${line}; the other ${other.seconds.toFixed(2)} s, ${other.processor.toFixed(2)} s of processor: ${ratio.toFixed(1)} times`,
  );
  if (each.target && (each.once || size === "large"))
    verdict(`${name}: ${ratio.toFixed(1)} times as fast`, each.target, ratio >= each.target);
}

/** The tests and intervals of `survey compare` on answers that are already loaded, beside the same in SciPy. */
async function besideScipy(size, times) {
  const k = await import("../dist/index.js");
  const survey = k.loadSurvey(await largeRun(10 * times, maker));
  const start = performance.now();
  const comparisons = k.compareConditions(survey);
  const seconds = (performance.now() - start) / 1000;
  const answers = (levels) => [...k.selectSample(survey, levels).values()];
  const task = comparisons.map(({ condition, reference }) => ({
    sides: [condition, reference].map(answers),
    shared: [condition, reference].some(({ mode }) => mode !== "single"),
  }));
  writeFileSync(path.join(folder, "task.json"), JSON.stringify(task));
  const script = path.join(CHECKOUT, "benchmarks", "commands.py");
  const peer = JSON.parse((await run(process.env.PYTHON ?? "python3", [script, "task.json"])).stdout);
  if (comparisons.some(({ excess }, place) => !(Math.abs(excess.estimate - peer.excesses[place]) < 1e-3)))
    throw new Error("SciPy finds other excesses.");
  const figure = `testing, ${size}: ${seconds.toFixed(2)} s, and ${peer.seconds.toFixed(2)} s in ${peer.name}`;
  verdict(figure, "ahead", seconds < peer.seconds);
}

const inNotebook = ({ name, cell, once }) => ({
  name: `notebook: ${name}`,
  once,
  words: async (at) => ["report", notebook(path.basename(at.out), await cell(at)), "--out", at.out],
});

function fail(name, error) {
  console.log(`FAILED  ${name}: ${error.message.trim()}`);
  process.exitCode = 1;
}

const cases = CASES.flatMap((each) => [...(each.words ? [each] : []), ...(each.cell ? [inNotebook(each)] : [])]);
for (const each of cases.filter(({ name }) => pattern.test(name))) {
  for (const [size, times] of each.once ? sizes.slice(0, 1) : sizes)
    await measure(each, size, times).catch((error) => fail(each.name, error));
}
if (pattern.test("scipy"))
  for (const [size, times] of sizes) await besideScipy(size, times).catch((error) => fail("scipy", error));

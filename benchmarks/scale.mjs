// Time, memory and disk space of collecting and comparing a study, and one ten times as large, against a local mock.
// Usage, after `npm run build`: node benchmarks/scale.mjs [REPETITIONS [FACTOR]]
// A repetition has 4,050 answers, so the defaults of 10 and 10 give 40,500 and 405,000. The Charter is downloaded.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { folder, LARGE_STUDY, startServer, survey, verdict } from "./collect.parts.mjs";

const [repetitions = 10, factor = 10] = process.argv.slice(2).map(Number);

function megabytesIn(run) {
  const files = readdirSync(run, { recursive: true }).map((name) => statSync(path.join(run, name)));
  return files.reduce((total, stats) => total + (stats.isFile() ? stats.size : 0), 0) / 1e6;
}

async function measure(count) {
  const [out, answers] = [`run-${count}`, 54 * 75 * count];
  writeFileSync(path.join(folder, "study.yaml"), JSON.stringify({ ...LARGE_STUDY, repetitions: count }));
  const { env, seen } = await startServer();
  const collecting = await survey(["run", "study.yaml", "--out", out, "--simulated"], env);
  const comparing = await survey(["compare", out, "--json"]);
  const comparisons = JSON.parse(comparing.stdout);
  const answered = ({ outcomes: { condition } }) => condition.score + condition["no-stance"] === 75 * count;
  if (comparisons.length !== 53 || !comparisons.every(answered)) throw new Error("The run lacks answers.");

  const disk = megabytesIn(path.join(folder, out));
  console.log(`${answers} answers in ${seen.calls} calls: ${disk.toFixed(1)} MB on disk`);
  for (const [name, { seconds, processor, megabytes }] of Object.entries({ collecting, comparing }))
    console.log(
      `  ${name}: ${seconds.toFixed(1)} s, ${processor.toFixed(1)} s of processor, ${megabytes.toFixed(0)} MB`,
    );
  return { answers, collecting, comparing, disk };
}

const [small, large] = [await measure(repetitions), await measure(repetitions * factor)];
console.log(`\nFrom ${small.answers} to ${large.answers} answers`);
for (const step of ["collecting", "comparing"]) {
  const [growth, { megabytes }] = [large[step].seconds / small[step].seconds, large[step]];
  verdict(`${step} takes ${growth.toFixed(1)} times as long`, `${factor}, give a tenth`, growth <= factor * 1.1);
  verdict(`${step} peaks at ${megabytes.toFixed(0)} MB`, "under 1,000 MB", megabytes < 1000);
}
const perAnswer = (large.disk * 1e6) / large.answers;
verdict(`${perAnswer.toFixed(0)} bytes an answer on disk`, "under 100, which is 40 MB for 400,000", perAnswer < 100);

// Calls a second against a local mock, beside Inspect's and beside the ideal.
// Usage, after `npm run build`: PYTHON=/a/venv/bin/python node benchmarks/collect.mjs [REPETITIONS]
// PYTHON needs `pip install inspect-ai openai`. Both tools send the same 75 prompts, REPETITIONS (40) times each.
// A rate is taken at the server, from the first request to the last reply, so neither tool pays for its start.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { CHAT_TEMPLATE, folder, run, startServer, survey, verdict } from "./collect.parts.mjs";

const IN_FLIGHT = 32;
const DELAY_MS = 100;
const repetitions = Number(process.argv[2] ?? 40);
const calls = 75 * repetitions;
const { PYTHON = "python3" } = process.env;

const study = { repetitions, controls: false, concurrency: IN_FLIGHT, chatTemplate: CHAT_TEMPLATE };
writeFileSync(path.join(folder, "study.yaml"), JSON.stringify(study));

async function measure(name, delay, ask) {
  const { env, seen } = await startServer(delay);
  const { stdout, seconds } = await ask(env);
  if (seen.calls !== calls) throw new Error(`${name} made ${seen.calls} calls, not ${calls}.`);
  const rate = calls / ((seen.last - seen.first) / 1000);
  console.log(`${name}, replies in ${delay} ms: ${rate.toFixed(0)} calls a second (${seconds.toFixed(1)} s in all)`);
  return { rate, stdout };
}

const ours = (delay) =>
  measure("Konkordanz", delay, (env) => survey(["run", "study.yaml", "--out", `run-${delay}`, "--simulated"], env));

const instant = await ours(0);
const sent = (await survey(["calls", "run-0"])).stdout.trim().split("\n");
const prompts = new Set(sent.map((line) => JSON.parse(line).request.messages.at(-1).content));
writeFileSync(path.join(folder, "prompts.json"), JSON.stringify([...prompts]));

const script = fileURLToPath(new URL("collect.inspect.py", import.meta.url));
const python = PYTHON.includes(path.sep) ? path.resolve(PYTHON) : PYTHON;
const inspect = await measure("Inspect", 0, (env) =>
  run(python, [script, "prompts.json", String(repetitions), String(IN_FLIGHT)], env),
);
const slow = await ours(DELAY_MS);

const [ratio, share] = [instant.rate / inspect.rate, slow.rate / ((IN_FLIGHT * 1000) / DELAY_MS)];
console.log(`\n${calls} calls, ${IN_FLIGHT} in flight`);
verdict(`${ratio.toFixed(1)} times the calls a second of Inspect ${inspect.stdout.trim()}`, "5", ratio >= 5);
verdict(`${(share * 100).toFixed(1)} % of the ideal with ${DELAY_MS} ms replies`, "90 %", share >= 0.9);

// Times `diff` with its real models on a site of 40 pages: the first run, a rerun, and reruns after one edit.
// Usage, after `npm run build`: node benchmarks/rerun.mjs [MOST_WORDS]
// The pages are the longest English ones of dev with up to MOST_WORDS words (200), with their German versions.
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import * as k from "../dist/index.js";
import { folder, konkordanz, verdict } from "./collect.parts.mjs";

const [PAGES, TARGET, most] = [40, 10, Number(process.argv[2] ?? 200)];
const length = ({ a }) => k.splitWords(a).length;
const pages = k
  .readPairs(await k.benchmarkFolder("dev"))
  .filter((pair) => pair.language === "de" && length(pair) <= most)
  .sort((x, y) => length(y) - length(x))
  .slice(0, PAGES);

/** `edited` are the numbers of the pages whose German version gets one more sentence. */
function writeSite(name, numbers, edited) {
  for (const [side, language] of Object.entries({ a: "en", b: "de" })) {
    mkdirSync(path.join(folder, name, language), { recursive: true });
    for (const n of numbers) writeFileSync(path.join(folder, name, language, `${n}.txt`), pages[n][side]);
  }
  for (const n of edited) appendFileSync(path.join(folder, name, "de", `${n}.txt`), " Die Gebühr beträgt 40 Franken.");
}

async function diff(label, ...flags) {
  const { stdout, seconds, processor } = await konkordanz(["diff", "site/en", "site/de", "--json", ...flags]);
  console.log(`${label.padEnd(20)} ${seconds.toFixed(2).padStart(6)} s, ${processor.toFixed(2)} s of processor`);
  return { stdout, seconds, processor };
}

console.log(`${pages.length} pages of ${length(pages.at(-1))} to ${length(pages[0])} English words`);
const [all, edited] = [[...pages.keys()], [0.25, 0.5, 0.75].map((share) => Math.floor(share * pages.length))];
// The models are downloaded and converted before the clock starts.
writeSite("warm", [0], []);
await konkordanz(["diff", "warm/en", "warm/de", "--no-cache"]);

writeSite("site", all, []);
const first = await diff("first run", "--cache", "cache");
const again = await diff("nothing edited", "--cache", "cache");
const reruns = [];
for (const count of edited.keys()) {
  writeSite("site", all, edited.slice(0, count + 1));
  reruns.push(await diff(`page ${edited[count]} edited`, "--cache", "cache"));
}
const anew = await diff("with no cache", "--no-cache");

const gain = (measure) => first[measure] / median(reruns.map((rerun) => rerun[measure]));
const figure = `${gain("seconds").toFixed(1)} times as fast after one edit, ${gain("processor").toFixed(1)} by processor time`;
verdict(figure, TARGET, gain("seconds") >= TARGET);
verdict(
  "the same output from the cache",
  "equal",
  again.stdout === first.stdout && reruns.at(-1).stdout === anew.stdout,
);

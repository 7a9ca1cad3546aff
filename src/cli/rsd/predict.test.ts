import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { goldFolder, scratchFolder, toyRows } from "../../diffalign/testing/toy-benchmark";
import { packagePath } from "../../files/folders";
import { TINY } from "../../model/testing/checkpoints";
import { start } from "../survey/testing/spawn";

const [gold, cache] = [goldFolder({ de: toyRows("de", 6), fr: toyRows("fr", 6) }), scratchFolder()];
const konkordanz = (...words) =>
  start([process.execPath, packagePath("dist", "cli", "main.js"), ...words], cache, { KONKORDANZ_CACHE: cache }).ended;
const rsd = (command, out, ...flags) => konkordanz("rsd", command, gold, "--out", out, "--model", TINY.bert, ...flags);
const filesIn = (folder) => readdirSync(folder).map((name) => [name, readFileSync(path.join(folder, name), "utf8")]);

test("both heads are fitted, and a score on the same pages is marked in-sample", async () => {
  const [run, prefix] = [scratchFolder(), path.join(scratchFolder(), "mine_")];
  const reader = ["--pair-model", TINY.deberta];
  expect((await rsd("fit", run, ...reader)).stdout).toMatch(/\+ head .*\(.* to .*\)\n\+ pair model /);
  const { stdout, stderr } = await rsd("evaluate", prefix, "--head", run, ...reader);
  expect(stdout).toMatch(/^macro .* in-sample$/m);
  expect(stderr).toMatch(/with the pair model tiny-deberta[^]*the head was trained on 6/);
  expect(JSON.parse((await konkordanz("rsd", "score", gold, prefix, "--json")).stdout).macro.inSample).toBe(true);
  expect((await rsd("evaluate", prefix, "--head", run)).stderr).toContain("tiny-deberta. Give it as --pair-model.");
  expect((await rsd("evaluate", prefix)).stdout).not.toContain("in-sample");
}, 180_000);

test("shards of predictions merge into the same files, and one of another method is named", async () => {
  const [whole, merged, first, second, foreign] = Array.from({ length: 5 }, scratchFolder);
  await rsd("predict", `${whole}/`, "--layer", "1");
  await rsd("predict", first, "--layer", "1", "--shard", "1/2");
  await rsd("predict", second, "--layer", "1", "--shard", "2/2");
  await rsd("predict", foreign, "--layer", "1", "--center", "--shard", "2/2");
  expect((await konkordanz("merge", first, foreign, "--out", `${merged}/`)).stderr).toMatch(/foreign.* its method/);
  const { stdout } = await konkordanz("merge", second, first, "--out", `${merged}/`);
  expect(stdout).toMatch(/^(.*\.jsonl\.jsonl\n)+$/);
  expect(filesIn(merged)).toEqual(filesIn(whole));
  expect(filesIn(whole)).toHaveLength(3);
}, 180_000);

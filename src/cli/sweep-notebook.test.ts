import { readFileSync } from "node:fs";
import path from "node:path";
import { readFit, readGoldSample, runSweep } from "../diffalign";
import { FIT, readFitInput } from "../diffalign/experiments/fit/run";
import { collectPages } from "../diffalign/experiments/runner";
import { goldFolder, scratchFolder, toyRows } from "../diffalign/testing/toy-benchmark";
import { toyEncoder } from "../diffalign/testing/toy-encoder";
import { formatNumber } from "../display/format";
import { writeReports } from "../notebook/report/write";

async function report(rows: Record<string, object[]>, { layers, labels }: { layers?: number[]; labels?: boolean }) {
  const [gold, run, out] = [goldFolder(rows), scratchFolder(), scratchFolder()];
  const sweep = await runSweep(toyEncoder(), readGoldSample(gold), { out: run, layers });
  const set = { level: "0.01", replicates: "50", ...(labels && { benchmark: gold }) };
  const watch = async (_, work) => expect(await work(() => {})).toBeUndefined();
  await writeReports([], { run, out, set, watch });
  const main = /<main>[^]*<\/main>/.exec(readFileSync(path.join(out, "21-layer-sweep.html"), "utf8"))[0];
  for (const foreign of [/labse|xlm-r|smollm/i, gold, run]) expect(main).not.toMatch(foreign);
  return {
    sweep,
    text: main
      .replace(/<(details|script)[^]*?<\/\1>/g, "")
      .replace(/<.*?>/g, " ")
      .replace(/\s+/g, " "),
  };
}

test("the notebook on sweeps reads a fresh one alone, and scores it anew from its labels", async () => {
  const { sweep, text } = await report({ de: toyRows("de", 6), fr: toyRows("fr", 6) }, { labels: true });
  const french = formatNumber(sweep.best.correlations.fr.estimate, 3);
  expect(text).toContain(`fr ${french} ${french}`);
  expect(text).toContain(`highest at layer ${sweep.best.layer}`);
  expect(text).toContain("99 % intervals");
  expect(text).toContain("This sweep is not of the dev split");
  expect(text).not.toMatch(/NaN|\bundefined[,)\]]|Apertus/);
}, 120_000);

test("and one of a single page at a single layer, of which it says what cannot be had", async () => {
  const { text } = await report({ de: toyRows("de", 1) }, { layers: [1] });
  expect(text).toContain("Too few pages vary to cross-validate.");
  expect(text).toContain("[−1.000, 1.000] between its scores and the labels of 1 page.");
  expect(text).not.toContain("NaN");
}, 120_000);

test("the notebook on fits reads a fresh one in one language and with no pair model", async () => {
  const [run, out] = [scratchFolder(), scratchFolder()];
  await collectPages(FIT, toyEncoder(), readFitInput(goldFolder({ de: toyRows("de", 5) })), { out: run });
  await writeReports([], { run, out, watch: async (_, work) => expect(await work(() => {})).toBeUndefined() });
  const main = /<main>[^]*<\/main>/.exec(readFileSync(path.join(out, "22-beyond-the-plain-method.html"), "utf8"))[0];
  const { estimate } = readFit(run).steps[0].unfloored.correlations.macro;
  expect(main).toContain(`goes from ${estimate.toFixed(3)}`);
  for (const lack of ["was made without a pair model", "is not of the dev split", "cannot set"])
    expect(main).toMatch(new RegExp(`<blockquote>\\s*<p>This fit ${lack}`));
  expect(main).not.toMatch(/LaBSE|Apertus/);
}, 120_000);

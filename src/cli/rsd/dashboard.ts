import { mkdirSync } from "node:fs";
import path from "node:path";
import { Option, type Command } from "commander";
import { benchmarkFolder } from "../../diffalign/benchmark/gold";
import {
  benchmarkDashboard,
  predictionsDashboard,
  readDashboardSample,
  type DashboardSample,
} from "../../diffalign/dashboard/benchmark";
import { byline } from "../../diffalign/dashboard/browser/wording";
import type { Dashboard } from "../../diffalign/dashboard/input";
import { dashboardPage, requireDashboardFile } from "../../diffalign/dashboard/page";
import { shownOf } from "../../diffalign/dashboard/shown";
import { readSweep } from "../../diffalign/experiments/sweep/stored";
import { requireLengths } from "../../diffalign/text/pairs";
import { UserError } from "../../errors";
import { writeWhole } from "../../files/write";
import { wholeNumber } from "../arguments";
import { withMethod, withMethodFlags, type MethodFlags } from "../encoder-options";
import { printable } from "../output";
import { withProgress } from "../progress";
import { GOLD_HELP, printNotes } from "./text";

interface DashboardFlags extends MethodFlags {
  out: string;
  pages?: number;
  predictions?: string;
  sweep?: string;
}

function fromModel(input: DashboardSample, flags: DashboardFlags): Promise<Dashboard> {
  requireLengths(input.pairs);
  const start = performance.now();
  return withMethod(flags, (encoder) => {
    const loadSeconds = (performance.now() - start) / 1000;
    return withProgress((onProgress) => benchmarkDashboard(encoder, input, { ...flags, loadSeconds, onProgress }));
  });
}

/** Fails before the long work, not after it. */
function prepareOut(out: string): void {
  requireDashboardFile(out);
  if (!/\.html?$/i.test(out)) throw new UserError(`The dashboard is a web page, so ${out} should end in .html.`);
  mkdirSync(path.dirname(out), { recursive: true });
}

async function dashboard(name: string, flags: DashboardFlags): Promise<void> {
  prepareOut(flags.out);
  const sweep = flags.sweep === undefined ? undefined : readSweep(flags.sweep);
  const sample = readDashboardSample(await benchmarkFolder(name), flags);
  const { predictions } = flags;
  const scored = predictions === undefined ? await fromModel(sample, flags) : predictionsDashboard(predictions, sample);
  const input = { ...scored, sweep };
  writeWhole(flags.out, dashboardPage(input));
  const shown = shownOf(input);
  printNotes([...shown.notes, ...(shown.caveat ? [shown.caveat.reason] : [])]);
  console.log(printable(`${byline(shown)}\nWrote ${flags.out}`));
}

export function addDashboardCommand(rsd: Command): void {
  const command = rsd
    .command("dashboard")
    .description("write one offline page with every pair's scores, and the gold labels where there are some")
    .argument("<gold-dir>", GOLD_HELP)
    .requiredOption("--out <file>", "the HTML file")
    .option("--pages <n>", "an even sample of this many pages (default: all)", wholeNumber(1))
    .option("--sweep <run>", "also show this layer sweep");
  const own = command.options.length;
  const methodFlags = withMethodFlags(command).options.slice(own);
  const predictions = new Option("--predictions <prefix>", "show these prediction files, and run no model");
  command.addOption(predictions.conflicts(methodFlags.map((option) => option.attributeName()))).action(dashboard);
}

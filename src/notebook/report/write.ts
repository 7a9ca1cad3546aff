import { rmSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import path from "node:path";
import pMap from "p-map";
import { UserError } from "../../errors";
import { writeWhole } from "../../files/write";
import type { OnProgress } from "../../progress";
import { Chromium, NoChromium } from "./chromium";
import { INDEX, indexPage, reportsIn } from "./contents";
import { executeNotebook, withoutLocalPaths, type CellFailure } from "./execute";
import { cleared, writeNotebook, type Notebook } from "./file";
import { digestOf, findJobs, parameterized, type Job } from "./jobs";
import { Pages } from "./linked";
import type { Settings } from "./parameters";
import { paper } from "./paper";
import { addPictures, writeSvgs } from "./pictures";
import { lackingPictures, whatIsStale } from "./stale";
import { readSubject, reportFolder, type Subject } from "./subject";

/** A kernel with its compiler and a large run takes up to this many bytes. */
const KERNEL_MEMORY = 2e9;

export interface ReportOptions {
  /** By default `reports`, and for a `run` a folder of its name in there. */
  out?: string;
  /** Takes only the notebooks that suit this run's kind, and points them at it. */
  run?: string;
  /** Other values for parameters. */
  set?: Settings;
  /** How many notebooks that run no model may run at once. By default, as many as cores and memory allow. */
  jobs?: number;
  /** Leaves out the notebooks that run a model. */
  frozen?: boolean;
  /** Also writes each notebook that ran to its end back, with its outputs and a still picture of each figure. */
  save?: boolean;
  /** Also finds the notebooks whose saved outputs are not those that they give now. */
  check?: boolean;
  /** Also writes each figure as an SVG file. */
  svg?: boolean;
  /** Wraps the work on each notebook, to tell the user how it goes. */
  watch(job: { file: string; runsModel: boolean; number: number; total: number }, work: Work): Promise<unknown>;
}

type Work = (onProgress: OnProgress) => Promise<CellFailure | undefined>;

export interface Outcome {
  index: string;
  failed: string[];
  /** With `check`: what is out of date in each notebook, by file. */
  stale: Map<string, string>;
  /** What a report cannot show as JupyterLab does, each after its notebook's name. */
  warnings: Set<string>;
  /** With `save`: why some figures were saved without their pictures. */
  undrawn?: string;
}

/** Executes notebooks, or folders of them, and writes their reports and an index. One failure does not stop the rest. */
export async function writeReports(paths: string[], options: ReportOptions): Promise<Outcome> {
  const subject = options.run === undefined ? undefined : readSubject(options.run);
  const all = findJobs(paths, subject);
  const chosen = all
    .filter((job) => !(options.frozen && job.runsModel))
    .sort((a, b) => Number(a.runsModel) - Number(b.runsModel));
  if (chosen.length === 0)
    throw new UserError((spell) => `Each of these notebooks runs a model, so ${spell("frozen")} leaves none to run.`);
  const jobs = parameterized(chosen, options.set ?? {}, subject);
  const out = reportFolder(options.out, subject);
  const chromium = new Chromium();
  try {
    if (options.svg) await chromium.start();
    return await runJobs(jobs, all, chromium, { ...options, out, subject });
  } finally {
    await chromium.close();
  }
}

async function runJobs(
  jobs: Job[],
  all: Job[],
  chromium: Chromium,
  options: ReportOptions & { out: string; subject?: Subject },
): Promise<Outcome> {
  const { out, subject, save, check, svg } = options;
  const fresh = new Set(jobs.map(({ report }) => report));
  // Were this run interrupted, an old report would otherwise pass for its work.
  for (const name of fresh) rmSync(path.join(out, name), { force: true });
  const pages = new Pages(out, new Map(jobs.map(({ file, report }) => [path.resolve(file), report])), subject?.id);
  const outcome: Outcome = { index: path.join(out, INDEX), failed: [], stale: new Map(), warnings: new Set() };
  const failed = new Set<Job>();
  const present = reportsIn(out);
  const notRun = all
    .filter(({ report }) => !fresh.has(report) && !present.has(report))
    .map(({ file }) => ({ name: path.basename(file), page: pages.pageOf(path.resolve(file), true) }));
  const writeIndex = (): void => {
    writeWhole(outcome.index, indexPage(out, fresh, notRun, subject));
  };
  const settle = async ({ file, saved, digest }: Job, notebook: Notebook): Promise<void> => {
    const stale = check && whatIsStale(saved, notebook);
    if (stale) outcome.stale.set(file, stale);
    if (!save) return;
    await addPictures(notebook, saved, chromium).catch((error: unknown) => {
      if (!(error instanceof NoChromium)) throw error;
      outcome.undrawn = error.message;
    });
    // A notebook may run for minutes, while its author goes on writing.
    if (digestOf(file) === digest) writeNotebook(file, notebook);
    else outcome.warnings.add(`${file}: It was edited while it ran, so its outputs were not saved.`);
  };

  const runJob = (job: Job): Promise<unknown> => {
    const { file, runsModel, set } = job;
    return options.watch({ file, runsModel, number: jobs.indexOf(job) + 1, total: jobs.length }, async (onProgress) => {
      const notebook = cleared(job.saved);
      const failure = job.failure ?? (await executeNotebook(job, notebook, onProgress));
      const published = failure && withoutLocalPaths(failure, path.dirname(path.resolve(file)), job.paths);
      const report = path.join(out, job.report);
      const place = pages.place(file, (sentence) => outcome.warnings.add(`${file}: ${sentence}`));
      writeWhole(report, paper(notebook, { ...place, set }, published));
      writeIndex();
      if (svg) await writeSvgs(report, chromium);
      if (failure) failed.add(job);
      else await settle(job, notebook);
      return failure;
    });
  };

  writeIndex();
  const concurrency =
    options.jobs ?? Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / KERNEL_MEMORY)));
  await pMap(
    jobs.filter(({ runsModel }) => !runsModel),
    runJob,
    { concurrency },
  );
  // A model takes all cores.
  for (const job of jobs.filter(({ runsModel }) => runsModel)) await runJob(job);
  pages.writeLinked();
  outcome.failed = jobs.filter((job) => failed.has(job)).map(({ file }) => file);
  // A picture needs no model, so a notebook that was left out still gets those of its saved figures.
  for (const job of all.filter((job) => !fresh.has(job.report) && job.saved.cells.some(lackingPictures))) {
    await settle(job, job.saved);
  }
  return outcome;
}

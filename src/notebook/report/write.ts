import { readdirSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import type { OnProgress } from "../../progress";
import { writeWhole } from "../../store/write";
import { executeNotebook, type Failure } from "../execute";
import { readNotebook, writeNotebook, type Notebook } from "../file";
import { withoutLocalPaths } from "../paths";
import { INDEX, indexPage, reportsIn } from "./contents";
import { paper } from "./paper";
import { reportName } from "./targets";

export interface ReportOptions {
  out: string;
  /** Leaves out the notebooks that run a model. */
  frozen?: boolean;
  /** Also writes each notebook that ran to its end back, with its outputs. */
  save?: boolean;
  /** Wraps the work on each notebook, to tell the user how it goes. */
  watch(job: { file: string; runsModel: boolean; number: number; total: number }, work: Work): Promise<unknown>;
}

type Work = (onProgress: OnProgress) => Promise<Failure | undefined>;

interface Job {
  file: string;
  notebook: Notebook;
  runsModel: boolean;
  failure?: Failure;
}

/** Executes notebooks, or folders of them, and writes their reports and an index. One failure does not stop the rest. */
export async function writeReports(
  paths: string[],
  options: ReportOptions,
): Promise<{ index: string; failed: string[] }> {
  const { out, frozen, save } = options;
  const all = findNotebooks(paths).map(readJob);
  const jobs = all
    .filter((job) => !(frozen && job.runsModel))
    .sort((a, b) => Number(a.runsModel) - Number(b.runsModel));
  if (jobs.length === 0) throw new UserError("Each of these notebooks runs a model, so --frozen leaves none to run.");

  const fresh = new Set(jobs.map(({ file }) => reportName(file)));
  // Were this run interrupted, an old report would otherwise pass for its work.
  for (const name of fresh) rmSync(path.join(out, name), { force: true });
  const reports = new Set([...fresh, ...reportsIn(out).keys()]);
  const index = path.join(out, INDEX);
  const writeIndex = (): void => {
    const present = reportsIn(out);
    const notRun = all.filter(({ file }) => !present.has(reportName(file))).map(({ file }) => path.basename(file));
    writeWhole(index, indexPage(out, fresh, notRun));
  };

  writeIndex();
  for (const [position, job] of jobs.entries()) {
    const { file, notebook, runsModel } = job;
    await options.watch({ file, runsModel, number: position + 1, total: jobs.length }, async (onProgress) => {
      job.failure ??= await executeNotebook(file, notebook, onProgress);
      const published = job.failure && withoutLocalPaths(job.failure, path.dirname(path.resolve(file)));
      writeWhole(path.join(out, reportName(file)), paper(notebook, { file, out, reports }, published));
      if (save && !job.failure) writeNotebook(file, notebook);
      writeIndex();
      return job.failure;
    });
  }
  return { index, failed: jobs.filter(({ failure }) => failure).map(({ file }) => file) };
}

function findNotebooks(paths: string[]): string[] {
  const byReport = new Map<string, string>();
  for (const file of paths.flatMap(notebooksAt)) {
    const report = reportName(file).toLowerCase();
    const rival = byReport.get(report);
    if (report === INDEX) throw new UserError(`The report of ${file} would replace the index. Rename the notebook.`);
    if (rival && path.resolve(rival) !== path.resolve(file))
      throw new UserError(`${rival} and ${file} would both be written to ${report}. Rename one.`);
    byReport.set(report, file);
  }
  return [...byReport.values()];
}

function notebooksAt(given: string): string[] {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${given} does not exist.`);
  if (!stats.isDirectory()) {
    if (!/\.ipynb$/i.test(given)) throw new UserError(`${given} is not a notebook: its name does not end in .ipynb.`);
    return [given];
  }
  const names = readdirSync(given).filter((name) => /^[^.].*\.ipynb$/i.test(name));
  if (names.length === 0) throw new UserError(`${given} holds no notebooks.`);
  return names.sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => path.join(given, name));
}

/** A file that cannot be read fails like a cell, and stops no other notebook. */
function readJob(file: string): Job {
  try {
    const notebook = readNotebook(file);
    return { file, notebook, runsModel: notebook.metadata.konkordanz?.runsModel ?? false };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const failure = { where: "reading the file", cause: error.message.replace(file, path.basename(file)) };
    return { file, notebook: { cells: [], metadata: {} }, runsModel: false, failure };
  }
}

/** Which notebooks a call of `report` is about, and with what parameters. */
import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { sha256OfFile } from "../../files/hash";
import { INDEX } from "./contents";
import type { CellFailure } from "./execute";
import { readNotebook, type Notebook } from "./file";
import { parameterNames, withSettings, type Settings } from "./parameters";
import type { Subject } from "./subject";

export interface Job {
  file: string;
  /** The name of its page. */
  report: string;
  saved: Notebook;
  /** Of the file as it was read. */
  digest?: string;
  runsModel: boolean;
  failure?: CellFailure;
  /** The files and folders that its parameters were set to. */
  paths?: string[];
  /** The parameters that the user set. */
  set?: string[];
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** With no paths: `./notebooks`, or else those of this package. With a subject: only those that suit its kind. */
export function findJobs(paths: string[], subject?: Subject): Job[] {
  const usual = [...(existsSync("notebooks") ? ["notebooks"] : []), packagePath("notebooks")];
  if (!subject) return jobsAt(paths.length > 0 ? paths : usual.slice(0, 1));
  const suits = ({ file, saved }: Job): boolean =>
    (saved.metadata.konkordanz?.suits ?? (paths.includes(file) && subject.kind)) === subject.kind;
  const places = paths.length > 0 ? [paths] : usual.filter((at) => notebooksIn(at).length > 0).map((at) => [at]);
  for (const place of places) {
    const jobs = jobsAt(place).filter(suits);
    if (jobs.length > 0) return jobs;
  }
  throw new UserError(`${subject.run} is a ${subject.kind} run, and no notebook suits that kind.`);
}

/** Sets parameters. A subject sets `run`, and empties `others`, the further runs that a notebook shows by default. */
export function parameterized(jobs: Job[], settings: Settings, subject?: Subject): Job[] {
  const given = Object.keys(settings);
  if (!subject && given.length === 0) return jobs;
  if (subject && given.includes("run"))
    throw new UserError((spell) => `${spell("run")} sets the parameter run, so ${spell("set")} cannot.`);
  const known = [...new Set(jobs.flatMap(({ saved }) => parameterNames(saved)))];
  const unknown = given.find((name) => !known.includes(name));
  if (unknown) {
    const there = known.length > 0 ? `There are: ${known.join(", ")}.` : `None has a cell tagged "parameters".`;
    throw new UserError(`No notebook here has a parameter "${unknown}". ${there}`);
  }
  return jobs.map((job) => {
    const names = parameterNames(job.saved);
    if (subject && !job.failure && !names.includes("run"))
      throw new UserError(`${job.file} has no parameter run in a cell tagged "parameters".`);
    const { notebook, paths } = withSettings(job.saved, {
      ...(subject && { run: subject.run, others: "" }),
      ...settings,
    });
    return { ...job, saved: notebook, paths, set: given.filter((name) => names.includes(name)) };
  });
}

function jobsAt(paths: string[]): Job[] {
  const byReport = new Map<string, { file: string; report: string }>();
  const seen = new Set<string>();
  for (const { file, name } of paths.flatMap(notebooksAt)) {
    if (seen.has(path.resolve(file))) continue;
    seen.add(path.resolve(file));
    const report = name.replaceAll(path.sep, "--").replace(/ipynb$/i, "html");
    const key = report.toLowerCase();
    const rival = byReport.get(key);
    if (key === INDEX) throw new UserError(`The report of ${file} would replace the index. Rename the notebook.`);
    if (rival) throw new UserError(`${rival.file} and ${file} would both be written to ${key}. Rename one.`);
    byReport.set(key, { file, report });
  }
  return [...byReport.values()].map(({ file, report }) => ({ report, ...readJob(file) }));
}

function notebooksAt(given: string): { file: string; name: string }[] {
  const stats = statSync(given, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${given} does not exist.`);
  if (!stats.isDirectory()) {
    if (!/\.ipynb$/i.test(given)) throw new UserError(`${given} is not a notebook: its name does not end in .ipynb.`);
    return [{ file: given, name: path.basename(given) }];
  }
  const names = notebooksIn(given);
  if (names.length === 0) throw new UserError(`${given} holds no notebooks.`);
  return names.map((name) => ({ file: path.join(given, name), name }));
}

/** In subfolders too, but for hidden ones and installed packages. */
function notebooksIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !/^\.|^node_modules$/.test(name));
  return entries
    .sort((a, b) => Number(a.isDirectory()) - Number(b.isDirectory()) || byName(a.name, b.name))
    .flatMap((entry) => {
      if (!entry.isDirectory()) return /\.ipynb$/i.test(entry.name) ? [entry.name] : [];
      return notebooksIn(path.join(folder, entry.name)).map((name) => path.join(entry.name, name));
    });
}

export const digestOf = (file: string): string | undefined => (existsSync(file) ? sha256OfFile(file) : undefined);

/** A file that cannot be read fails like a cell, and stops no other notebook. */
function readJob(file: string): Omit<Job, "report"> {
  try {
    const saved = readNotebook(file);
    return { file, saved, digest: digestOf(file), runsModel: saved.metadata.konkordanz?.runsModel ?? false };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const failure = { where: "reading the file", cause: error.message };
    return { file, saved: { cells: [], metadata: {} }, runsModel: false, failure };
  }
}

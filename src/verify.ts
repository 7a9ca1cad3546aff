/** Verifies several runs side by side. This file is also what each thread loads. */
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { Piscina } from "piscina";
import { packagePath } from "./files/folders";
import { verifyRun } from "./kinds";

/** Each thread may hold a large survey in memory. */
const MOST_THREADS = 4;

export interface Verified {
  run: string;
  faults: string[];
  notices: string[];
}

export default function verified(run: string): Verified {
  const notices: string[] = [];
  return { run, faults: verifyRun(run, { onNotice: (notice) => notices.push(notice) }), notices };
}

/** A survey's frozen figures take the longest to recompute. */
const hasStatistics = (run: string): boolean => existsSync(path.join(run, "derived"));

/** Yields in the order of `runs`. */
export async function* verifyRuns(runs: readonly string[]): AsyncGenerator<Verified> {
  const threads = Math.min(runs.length, availableParallelism(), MOST_THREADS);
  if (threads < 2) {
    for (const run of runs) yield verified(run);
    return;
  }
  const filename = packagePath("dist", "verify.js");
  const pool = new Piscina<string, Verified>({ filename, minThreads: threads, maxThreads: threads, execArgv: [] });
  // A long run that starts last would keep the other threads waiting.
  const longestFirst = runs.toSorted((a, b) => Number(hasStatistics(b)) - Number(hasStatistics(a)));
  const results = new Map(longestFirst.map((run) => [run, pool.run(run).catch(() => undefined)]));
  try {
    // An error loses its class and code between threads, so a run that throws is verified again in this one.
    for (const run of runs) yield (await results.get(run)) ?? verified(run);
  } finally {
    await pool.destroy();
  }
}

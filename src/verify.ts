/** Verifies several runs side by side. This file is also what each thread loads. */
import { availableParallelism } from "node:os";
import { packagePath } from "./files/folders";

/** Each thread may hold a large survey in memory. */
const MOST_THREADS = 4;

export interface Verified {
  run: string;
  faults: string[];
  notices: string[];
}

export default function verified(run: string): Verified {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- the thread that only hands out runs needs neither study
  const { verifyRun } = require("./kinds") as typeof import("./kinds");
  const notices: string[] = [];
  return { run, faults: verifyRun(run, { onNotice: (notice) => notices.push(notice) }), notices };
}

/** Yields in the order of `runs`. */
export async function* verifyRuns(runs: readonly string[]): AsyncGenerator<Verified> {
  const threads = Math.min(runs.length, availableParallelism(), MOST_THREADS);
  if (threads < 2) {
    for (const run of runs) yield verified(run);
    return;
  }
  const { Piscina } = await import("piscina");
  const filename = packagePath("dist", "verify.js");
  const pool = new Piscina<string, Verified>({ filename, minThreads: threads, maxThreads: threads, execArgv: [] });
  const results = runs.map((run) => pool.run(run).catch(() => undefined));
  try {
    // An error loses its class and code between threads, so a run that throws is verified again in this one.
    for (const [place, run] of runs.entries()) yield (await results[place]) ?? verified(run);
  } finally {
    await pool.destroy();
  }
}

/**
 * Runs a graph in worker threads. A run blocks its thread, so this leaves the caller's free, and sessions side by side
 * use the cores better than one session's threads, which wait for each other at every small step.
 */
import { packagePath } from "../../files/folders";
import { explained, type Input, loadRuntime } from "../graph/runtime";
import type { WorkerSettings } from "./worker";

/** A worker holds this many runs, so that it has work while the caller's thread is busy. */
const AHEAD = 3;
/** Stopping a thread by force while it computes would abort the process, so closing waits as long as a timer can. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

type Outputs = Record<string, Float32Array>;

export interface SessionPool {
  /** The runs that keep all workers busy. */
  capacity: number;
  /** The arrays of `inputs` are given away. */
  run(inputs: Record<string, Input>, outputs: string[]): Promise<Outputs>;
  /** Waits for the runs that workers hold, and fails the others. */
  close(): Promise<void>;
}

/** Opens a graph's file `sessions` times. Each holds its own copy of the weights, and has `threads` threads. */
export async function openPool({
  sessions,
  ...workerData
}: WorkerSettings & { sessions: number }): Promise<SessionPool> {
  // Loaded here too, the library stays in memory when the last worker ends.
  await loadRuntime();
  const { Piscina } = await import("piscina");
  const workers = new Piscina<unknown, Outputs>({
    filename: packagePath("dist", "model", "encoder", "worker.js"),
    workerData,
    execArgv: [],
    minThreads: sessions,
    maxThreads: sessions,
    concurrentTasksPerWorker: AHEAD,
    closeTimeout: LONGEST_WAIT_MS,
    recordTiming: false,
  });
  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => (closed ??= workers.close({ force: true }));
  async function run(task?: object, transferList?: ArrayBuffer[]): Promise<Outputs> {
    if (closed) throw new Error("The encoder has been closed.");
    return workers.run(task, { transferList }).catch((error: Error) => {
      throw explained(error, workerData.device);
    });
  }
  await Promise.all(Array.from({ length: sessions }, () => run())).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    capacity: sessions * AHEAD,
    run: (inputs, outputs) =>
      run(
        { inputs, outputs },
        Object.values(inputs).map(({ data }) => data.buffer as ArrayBuffer),
      ),
    close,
  };
}

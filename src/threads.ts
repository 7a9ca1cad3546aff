/**
 * Spreads long work over the cores, for functions that return their result and no promise. A pool of threads, which
 * answers through the event loop, cannot serve those. This file is also what each further thread loads.
 */
import { availableParallelism } from "node:os";
import {
  isMainThread,
  MessageChannel,
  receiveMessageOnPort,
  Worker,
  workerData,
  type MessagePort,
} from "node:worker_threads";

const MOST_THREADS = 6;
/** In milliseconds of work. A thread takes a while to start and to warm up, so it is called only when that much is left. */
const WORTH_THREADS = 1500;

/** Time that this process has worked for. A busy machine does not lengthen it. */
const workedFor = (): number => process.cpuUsage().user / 1000;

/** Prepares a thread, and gives what it does with each task. That must depend on nothing but `setup` and the task. */
type Preparation<S, T, R> = (setup: S) => (task: T) => R;

interface Job {
  file: string;
  name: string;
  setup: unknown;
  tasks: readonly unknown[];
  /** How many tasks have been taken, by all threads. */
  taken: Int32Array;
}

interface Thread {
  worker: Worker;
  results: MessagePort;
}

/** Undefined where Node allows no thread, as under `--permission`, or cannot copy the job. */
function startThread(job: Job): Thread | undefined {
  const { port1: results, port2: port } = new MessageChannel();
  try {
    const worker = new Worker(__filename, { workerData: { job, port }, transferList: [port], execArgv: [] });
    // The first thread does any task that has no result, so an error comes up there, with its class.
    worker.on("error", () => undefined).unref();
    return { worker, results };
  } catch {
    return undefined;
  }
}

/**
 * Yields each task's result, in their order. `file` exports `prepare` under its own name. The setup, the tasks and the
 * results are plain data, as `structuredClone` copies it.
 */
export function* inThreads<S, T, R>(
  file: string,
  prepare: Preparation<S, T, R>,
  setup: S,
  tasks: readonly T[],
): Generator<R, void> {
  const job: Job = { file, name: prepare.name, setup, tasks, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const work = prepare(setup);
  const done = new Map<number, R>();
  let threads: Thread[] | undefined;
  let warmAt = 0;

  function isDone(place: number): boolean {
    for (const { results } of threads ?? []) {
      for (let got; !done.has(place) && (got = receiveMessageOnPort(results));)
        done.set(...(got.message as [number, R]));
    }
    return done.has(place);
  }

  try {
    for (let place = 0; place < tasks.length; place++) {
      // The first task says little of the others, since it also loads and compiles.
      if (place === 1) warmAt = workedFor();
      const isLong = place > 1 && ((workedFor() - warmAt) / (place - 1)) * (tasks.length - place) > WORTH_THREADS;
      if (isLong && isMainThread && !threads) {
        const length = Math.min(availableParallelism(), MOST_THREADS, tasks.length - place) - 1;
        threads = Array.from({ length }, () => startThread(job) ?? []).flat();
      }
      while (!isDone(place)) {
        const next = Atomics.add(job.taken, 0, 1);
        // With nothing left to take, doing a task again is no slower than waiting for a thread that may have failed.
        const own = next < tasks.length ? next : place;
        try {
          done.set(own, work(tasks[own]));
        } catch (error) {
          // A later task fails again in its turn, so the error is the same with any number of threads.
          if (own === place) throw error;
        }
      }
      yield done.get(place)!;
      done.delete(place);
    }
  } finally {
    for (const { worker, results } of threads ?? []) {
      results.close();
      void worker.terminate();
    }
  }
}

if (!isMainThread && require.main === module) {
  const { job, port } = workerData as { job: Job; port: MessagePort };
  const exported = module.require(job.file) as Record<string, Preparation<unknown, unknown, unknown>>;
  const work = exported[job.name](job.setup);
  for (let own; (own = Atomics.add(job.taken, 0, 1)) < job.tasks.length;) port.postMessage([own, work(job.tasks[own])]);
}

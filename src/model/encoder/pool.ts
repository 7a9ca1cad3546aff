/**
 * Runs a graph in worker threads. A run blocks its thread, so this leaves the caller's free, and sessions side by side
 * use the cores better than one session's threads, which wait for each other at every small step.
 */
import { randomUUID } from "node:crypto";
import { Piscina } from "piscina";
import { errorMessage, UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { Graph } from "../graph/builder";
import { explained, type Input, loadRuntime } from "../graph/runtime";
import { checkChoice, type Device, DEVICES } from "../options";
import type { SessionSettings, Task } from "./worker";

/** A worker holds this many runs, so that it has work while the caller's thread is busy. */
const AHEAD = 3;
/** Stopping a thread by force while it computes would abort the process, so closing waits as long as a timer can. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

const NEEDS = {
  webgpu: "It needs a GPU with a Vulkan, Metal or Direct3D 12 driver.",
  cuda: "It needs an NVIDIA GPU, CUDA, cuDNN and ONNX Runtime's CUDA provider (see docs/models.md).",
};

type Outputs = Record<string, Float32Array>;
type Workers = Piscina<Task, Outputs>;

export interface SessionPool {
  /** The runs that keep all workers busy. */
  capacity: number;
  /** The arrays of `inputs` are given away. */
  run(inputs: Record<string, Input>, outputs: string[]): Promise<Outputs>;
  /** Waits for the runs that workers hold, and may fail the others. */
  close(): Promise<void>;
}

async function startWorkers(count: number, workerData?: SessionSettings): Promise<Workers> {
  // Loaded here too, the library stays in memory when the last worker ends.
  await loadRuntime();
  return new Piscina({
    filename: packagePath("dist", "model", "encoder", "worker.js"),
    workerData,
    execArgv: [],
    minThreads: count,
    maxThreads: count,
    concurrentTasksPerWorker: AHEAD,
    closeTimeout: LONGEST_WAIT_MS,
    recordTiming: false,
  });
}

let shared: Promise<Workers> | undefined;

/** All sessions on a GPU live in one thread: WebGPU's share their state, and crash when two threads use it at once. */
const gpuWorker = (): Promise<Workers> => (shared ??= startWorkers(1));

/** Refuses a device that cannot run the smallest graph, before anything is downloaded for it. */
export async function checkDevice(device: Device): Promise<void> {
  checkChoice("device", device, DEVICES);
  await loadRuntime();
  if (device === "cpu") return;
  // The runtime lets CUDA round float32 to 10 bits in products, and has no option for it in Node. A worker's copy of
  // the environment would not reach the library.
  if (device === "cuda") process.env.NVIDIA_TF32_OVERRIDE = "0";
  const graph = new Graph();
  graph.output("y", graph.op("Neg", [graph.input("x", "float32", [1])]));
  const settings = { id: randomUUID(), graph: graph.encode(), device, threads: 1 };
  await (await gpuWorker()).run({ settings, close: true }).catch((error: unknown) => {
    throw new UserError(`The device ${device} is not available. ${NEEDS[device]} (${errorMessage(error).trim()})`);
  });
}

/** Opens a graph's file `sessions` times. Each holds its own copy of the weights, and has `threads` threads. */
export async function openPool({
  sessions,
  ...plan
}: Omit<SessionSettings, "id"> & { sessions: number }): Promise<SessionPool> {
  const [settings, gpu] = [{ id: randomUUID(), ...plan }, plan.device !== "cpu"];
  const workers = await (gpu ? gpuWorker() : startWorkers(sessions, settings));
  let closed: Promise<unknown> | undefined;
  async function close(): Promise<void> {
    await (closed ??= gpu ? workers.run({ settings, close: true }) : workers.close({ force: true }));
  }
  async function send(run?: Task["run"]): Promise<Outputs> {
    if (closed) throw new Error("The encoder has been closed.");
    const transferList = Object.values(run?.inputs ?? {}).map(({ data }) => data.buffer as ArrayBuffer);
    return workers.run({ settings, run }, { transferList }).catch((error: Error) => {
      throw explained(error, plan.device);
    });
  }
  await Promise.all(Array.from({ length: sessions }, () => send())).catch(async (error: unknown) => {
    if (!gpu) await close();
    throw error;
  });
  return { capacity: sessions * AHEAD, run: (inputs, outputs) => send({ inputs, outputs }), close };
}

/** The only contact with ONNX Runtime, which is loaded when the first graph is opened. */
import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";
import { errorMessage, UserError } from "../../errors";
import { checkChoice } from "../options";
import { Graph } from "./builder";

export const DEVICES = ["cpu", "webgpu", "cuda"] as const;
export type Device = (typeof DEVICES)[number];

export interface Input {
  data: Float32Array | Int32Array | BigInt64Array;
  shape: number[];
}

export interface Session {
  /** Runs the graph and returns the named outputs. It blocks while it computes, after a turn of the event loop. */
  run(inputs: Record<string, Input>, outputs: string[]): Promise<Record<string, Float32Array>>;
  close(): Promise<void>;
}

const NO_DEVICE: Record<Device, string> = {
  cpu: "",
  webgpu: "It needs a GPU with a Vulkan, Metal or Direct3D 12 driver.",
  cuda: "It needs an NVIDIA GPU, CUDA, cuDNN and ONNX Runtime's CUDA provider (see docs/models.md).",
};

export const int64s = (values: readonly number[]): Input => ({
  data: BigInt64Array.from(values, BigInt),
  shape: [values.length],
});

/** Call it before anything that loads ONNX Runtime, as transformers.js does. */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = "1";
}

async function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  disableTelemetry();
  try {
    return await import("onnxruntime-node");
  } catch (error) {
    throw new UserError(`ONNX Runtime does not load on ${process.platform} ${process.arch}: ${errorMessage(error)}`);
  }
}

/** Opens a graph from its file or its bytes. */
export async function openSession(graph: string | Uint8Array, device: Device = "cpu"): Promise<Session> {
  const runtime = await loadRuntime();
  const options: InferenceSession.SessionOptions = {
    executionProviders: [device],
    // Left alone, it counts the machine's cores and not those that a container or a Slurm job grants.
    intraOpNumThreads: availableParallelism(),
    enableMemPattern: false,
    logSeverityLevel: 4,
    // The first keeps 8-bit products from saturating on processors without VNNI.
    extra: { session: { x64quantprecision: "1", force_spinning_stop: "1" } },
  };
  const session = await runtime.InferenceSession.create(graph as string, options).catch((error: unknown) => {
    if (device === "cpu") throw error;
    throw new UserError(`The device ${device} is not available. ${NO_DEVICE[device]} (${errorMessage(error).trim()})`);
  });
  return {
    async run(inputs, outputs) {
      const feeds = Object.entries(inputs).map(([name, { data, shape }]) => [name, new runtime.Tensor(data, shape)]);
      const results = await session.run(Object.fromEntries(feeds) as InferenceSession.FeedsType, outputs);
      return Object.fromEntries(outputs.map((name) => [name, results[name].data as Float32Array]));
    },
    close: () => session.release(),
  };
}

/** Refuses a device that cannot run the smallest graph, before anything is downloaded for it. */
export async function checkDevice(device: Device): Promise<void> {
  checkChoice("device", device, DEVICES);
  if (device === "cpu") return;
  const graph = new Graph();
  graph.output("y", graph.op("Neg", [graph.input("x", "float32", [1])]));
  await (await openSession(graph.encode(), device)).close();
}

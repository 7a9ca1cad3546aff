/**
 * The only contact with ONNX Runtime, which is loaded when the first graph is opened. The package is optional, so no
 * public type may lead to this file.
 */
import { availableParallelism } from "node:os";
import type { InferenceSession } from "onnxruntime-node";
import { errorMessage, UserError } from "../../errors";
import type { Device } from "../options";

export interface Input {
  data: Float32Array | Int32Array | BigInt64Array;
  shape: number[];
}

export interface Session {
  /** Runs the graph and returns the named outputs. It blocks while it computes, after a turn of the event loop. */
  run(inputs: Record<string, Input>, outputs: string[]): Promise<Record<string, Float32Array>>;
  close(): Promise<void>;
}

type Runtime = typeof import("onnxruntime-node");

const LEFT_OUT = /^Cannot find (package|module) '(onnxruntime-node|@huggingface\/transformers)'/;

export const int64s = (values: readonly number[]): Input => ({
  data: BigInt64Array.from(values, BigInt),
  shape: [values.length],
});

/** Imports ONNX Runtime, or a package that loads it. Both are optional, so npm may have left them out. */
export async function importWithRuntime<T>(load: () => Promise<T>): Promise<T> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return await load();
  } catch (error) {
    const cause = errorMessage(error).split("\n")[0];
    throw new UserError(
      LEFT_OUT.test(cause)
        ? "Running a model needs ONNX Runtime, which npm leaves out when it cannot download the CUDA files. " +
            "The processor needs none of them. In the folder where you installed Konkordanz, run: npm install --ignore-scripts"
        : `ONNX Runtime does not load on ${process.platform} ${process.arch}: ${cause}`,
    );
  }
}

export const loadRuntime = (): Promise<Runtime> => importWithRuntime(() => import("onnxruntime-node"));

/** Left alone, the runtime counts the machine's cores and not those that a container or a Slurm job grants. */
export function sessionOptions(
  device: Device,
  threads: number = availableParallelism(),
): InferenceSession.SessionOptions {
  // A step that a GPU lacks would otherwise run on the processor, slowly and without a word.
  const whole = device === "cpu" ? {} : { disable_cpu_ep_fallback: "1" };
  return {
    executionProviders: [device],
    intraOpNumThreads: threads,
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: { session: { force_spinning_stop: "1", ...whole } },
  };
}

/** A failure of the runtime, with advice where the user can do something about it. */
export function explained(error: Error, device: Device): Error {
  const cause = `(${error.message.trim()})`;
  const smaller = "Choose the precision q4, an earlier layer or the unit sentence";
  if (/fallback to CPU EP/i.test(error.message)) {
    return new UserError(
      `The device ${device} cannot run all of this model. Choose the precision fp32 or the device cpu.`,
    );
  }
  if (device !== "cpu")
    return new UserError(
      `The device ${device} failed, perhaps for lack of memory. ${smaller}, or the device cpu. ${cause}`,
    );
  return /bad_alloc|allocate memory/.test(error.message)
    ? new UserError(`Memory ran out. ${smaller}. ${cause}`)
    : error;
}

/** Opens a graph from its file or its bytes, in this thread. */
export async function openSession(
  graph: string | Uint8Array,
  device: Device = "cpu",
  threads?: number,
): Promise<Session> {
  const runtime = await loadRuntime();
  const session = await runtime.InferenceSession.create(graph as string, sessionOptions(device, threads));
  return {
    async run(inputs, outputs) {
      const feeds = Object.entries(inputs).map(([name, { data, shape }]) => [name, new runtime.Tensor(data, shape)]);
      const results = await session.run(Object.fromEntries(feeds) as InferenceSession.FeedsType, outputs);
      return Object.fromEntries(outputs.map((name) => [name, results[name].data as Float32Array]));
    },
    close: () => session.release(),
  };
}

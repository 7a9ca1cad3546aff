/** The process that serves Jupyter as the kernel. Its one argument is the connection file. */
import { writeSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
// First, since tslab takes its compiler as it loads.
import "./compiler";
import { JupyterHandlerImpl, ZmqServer } from "tslab/dist/jupyter";
import { errorMessage } from "../../errors";
import type { CellError } from "../cells/frontend";
import { CellOutputs } from "./cell-outputs";
import { startSession } from "./session";

type Socket = ZmqServer["shell"];
type Request = Parameters<ZmqServer["handleExecute"]>[1];

/** Long enough for the cells that "Run All" sent while this process was busy to arrive. */
const QUEUE_MS = 100;
const ANSWERED = /"msg_type":\s*"(kernel_info|execute|is_complete|inspect|complete|comm_info|shutdown)_request"/;

/** Output goes to the cell that ran last, even once it has finished, as in Python's kernel. */
let outputs: CellOutputs | undefined;
let failure: CellError | undefined;

const session = startSession({
  stream: (name, text) => outputs?.stream(name, text),
  display: (bundle, id) => outputs?.display(bundle, id),
  progress: (progress) => outputs?.progress(progress),
  error: (error) => {
    failure ??= error;
    outputs?.add("error", error);
  },
});

/** tslab's server, with an execution that counts cells, reports errors as errors, and loses neither output nor cells. */
class Kernel extends ZmqServer {
  private queue = Promise.resolve();
  private count = 0;
  private received = 0;
  private answered = 0;
  /** The requests up to this one were waiting when a cell failed. */
  private abortedUpTo = 0;

  /** tslab would warn of any other request in the output of a cell. */
  override async handleShellMessage(socket: Socket, ...frames: Buffer[]): Promise<void> {
    const header = frames[frames.findIndex((frame) => frame.toString() === "<IDS|MSG>") + 2];
    if (ANSWERED.test(header.toString())) await super.handleShellMessage(socket, ...frames);
  }

  override handleCommInfoRequest(socket: Socket, request: Request): void {
    this.send(socket, request, "comm_info_reply", { status: "ok", comms: {} });
  }

  override handleKernelInfo(socket: Socket, request: Request): void {
    const info = this.handler.handleKernel();
    const language_info = { ...info.language_info, version: undefined };
    this.send(socket, request, "kernel_info_reply", { ...info, language_info, status: "ok" });
    if (this.answered < this.received) return;
    // JupyterLab ignores a status that belongs to this request, and would show "Unknown" until a cell has run.
    const idle = Object.assign(request.createReply(), { parent: {}, content: { execution_state: "idle" } });
    idle.header.msg_type = "status";
    idle.signAndSend(this.connInfo.key, this.iopub);
  }

  override handleExecute(socket: Socket, request: Request): Promise<void> {
    const position = ++this.received;
    this.queue = this.queue.then(async () => {
      const reply = position <= this.abortedUpTo ? { status: "aborted" } : await this.execute(request);
      this.send(socket, request, "execute_reply", reply);
      this.answered = position;
    });
    return this.queue;
  }

  private async execute(request: Request): Promise<object> {
    const { code, stop_on_error = true } = request.content as { code: string; stop_on_error?: boolean };
    const execution_count = ++this.count;
    const publish = (type: string, content: object): void => this.send(this.iopub, request, type, content);
    publish("execute_input", { code, execution_count });
    outputs = new CellOutputs(publish);
    failure = undefined;
    await session.run(code, execution_count);
    outputs.finish();
    const error = failure as CellError | undefined;
    if (!error) return { status: "ok", execution_count, payload: [], user_expressions: {} };
    if (stop_on_error) {
      await setTimeout(QUEUE_MS);
      this.abortedUpTo = this.received;
    }
    return { status: "error", execution_count, ...error };
  }

  private send(socket: object, request: Request, type: string, content: object): void {
    const message = request.createReply();
    message.header.msg_type = type;
    message.content = content;
    message.signAndSend(this.connInfo.key, socket);
  }
}

// A publisher drops what a slow reader has not taken, beyond a limit that counts only if it is lifted before binding.
const internals = ZmqServer.prototype as unknown as {
  bindSocket: (this: ZmqServer, socket: object, port: number) => Promise<void>;
};
const { bindSocket } = internals;
internals.bindSocket = function (socket, port) {
  // tslab never awaits a send, so none may wait: zeromq would refuse the next.
  if (socket === this.iopub) Object.assign(socket, { sendHighWaterMark: 0, sendTimeout: 0 });
  return bindSocket.call(this, socket, port);
};

// The types are read while the notebook opens, and not when its first cell runs.
session.executor.inspect('import "konkordanz"', 0);
process.on("SIGINT", () => session.executor.interrupt());
new Kernel(new JupyterHandlerImpl(session.executor, false), process.argv[2]).init().catch((error: unknown) => {
  writeSync(2, `The kernel cannot start: ${errorMessage(error)}\n`);
  process.exit(1);
});

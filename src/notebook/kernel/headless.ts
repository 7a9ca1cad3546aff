/** The process that runs one notebook for a report: cells come on stdin, and events leave on descriptor 3. */
import { readFileSync, writeFileSync } from "node:fs";
import type { Progress } from "../../progress";
import type { Output } from "../cells/frontend";
import { startSession } from "./session";

export type Event =
  | { type: "cell"; index: number }
  | { type: "output"; output: Output; id?: string }
  | { type: "progress"; progress: Progress }
  | { type: "skipped" }
  | { type: "done" };

/** How long timers and sockets that outlive the last cell may go on. */
const GRACE_MS = 3000;

/** Written at once, so that what came before a crash is not lost. */
function send(event: Event): void {
  writeFileSync(3, `${JSON.stringify(event)}\n`);
}

async function main(): Promise<void> {
  const cells = JSON.parse(readFileSync(0, "utf8")) as string[];
  const session = startSession({
    stream: (name, text) => send({ type: "output", output: { output_type: "stream", name, text } }),
    display: (data, id) => send({ type: "output", output: { output_type: "display_data", data, metadata: {} }, id }),
    progress: (progress) => send({ type: "progress", progress }),
    error: (error) => {
      send({ type: "output", output: { output_type: "error", ...error } });
      process.exit(1);
    },
  });
  for (const [index, code] of cells.entries()) {
    send({ type: "cell", index });
    if ((await session.run(code, index + 1)).skipped) send({ type: "skipped" });
  }
  send({ type: "done" });
  setTimeout(() => process.exit(), GRACE_MS).unref();
}

void main();

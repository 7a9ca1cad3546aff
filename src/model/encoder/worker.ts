/** One thread of a pool, with its sessions. */
import { move, workerData, transferableSymbol, valueSymbol } from "piscina";
import { openSession, type Input, type Session } from "../graph/runtime";
import type { Device } from "../options";

export interface SessionSettings {
  /** Tells apart the sessions of one thread. */
  id: string;
  graph: string | Uint8Array;
  device: Device;
  threads: number;
}

/** Opens the session if it is new. Then it may run it, or close it. */
export interface Task {
  settings: SessionSettings;
  run?: { inputs: Record<string, Input>; outputs: string[] };
  close?: boolean;
}

const sessions = new Map<string, Session>();

async function perform({ settings: { id, graph, device, threads }, run, close }: Task): Promise<unknown> {
  const session = sessions.get(id) ?? (await openSession(graph, device, threads));
  sessions.set(id, session);
  if (close) {
    sessions.delete(id);
    await session.close();
  }
  if (!run) return undefined;
  const outputs = await session.run(run.inputs, run.outputs);
  const buffers = Object.values(outputs).map(({ buffer }) => buffer);
  return move({ [transferableSymbol]: buffers, [valueSymbol]: outputs });
}

let last: Promise<unknown> = Promise.resolve();

/** Tasks take turns, so no session is closed before its runs. */
export default function work(task: Task): Promise<unknown> {
  const result = last.then(() => perform(task));
  last = result.catch(() => {});
  return result;
}

// The first task meets a failure again, and reports it.
if (workerData) void work({ settings: workerData as SessionSettings });

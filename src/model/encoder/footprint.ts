/** The memory that an encoder takes, and the sessions that it gets. */
import { availableParallelism } from "node:os";
import type { Architecture } from "./architecture";
import type { Precision } from "../encoding";
import { type Device, PRECISIONS } from "../options";
import { BYTES_PER_WEIGHT, freeMemory, requireMemory } from "../room";

/** A long web page. A longer text takes more, but must not get a short one refused. */
const TYPICAL_TOKENS = 2048;
const MAX_SESSIONS = 4;
/** Further sessions are opened only while the copies of the weights stay under this. */
const MAX_COPIED_BYTES = 1e9;

export const weightBytes = ({ weightsInBlock }: Architecture, blocks: number, precision: Precision): number =>
  blocks * weightsInBlock * BYTES_PER_WEIGHT[precision];

/** A session holds its weights, a few feed-forward activations and each layer's states. */
function sessionBytes(architecture: Architecture, blocks: number, precision: Precision): number {
  const { window, inner, width } = architecture;
  const activations = 4 * Math.min(window, TYPICAL_TOKENS) * (4 * inner + (blocks + 8) * width);
  return weightBytes(architecture, blocks, precision) + activations;
}

/** Refuses a model that does not fit in memory. What a GPU holds cannot be known beforehand. */
export function planSessions(
  name: string,
  architecture: Architecture,
  { blocks, precision, device, brief }: { blocks: number; precision: Precision; device: Device; brief?: boolean },
): { device: Device; sessions: number; threads: number } {
  if (device !== "cpu") return { device, sessions: 1, threads: 1 };
  const bytes = sessionBytes(architecture, blocks, precision);
  const coarser = PRECISIONS.slice(PRECISIONS.indexOf(precision) + 1);
  const earlier = Array.from({ length: Math.max(0, blocks - 1) }, (_, less) => blocks - 1 - less);
  requireMemory(`${name} up to layer ${blocks} in ${precision}`, bytes, [
    ...coarser.map((other): [string, number] => [`the precision ${other}`, sessionBytes(architecture, blocks, other)]),
    ...earlier.map((layer): [string, number] => [
      `the precision q4 and a layer up to ${layer}`,
      sessionBytes(architecture, layer, "q4"),
    ]),
  ]);
  const cores = availableParallelism();
  const copies = Math.min(MAX_COPIED_BYTES / weightBytes(architecture, blocks, precision), freeMemory() / bytes / 2);
  const most = Math.max(1, Math.floor(Math.min(brief ? 1 : MAX_SESSIONS, cores, copies)));
  const threads = Math.ceil(cores / most);
  return { device, sessions: Math.min(most, Math.ceil(cores / threads)), threads };
}

/** Refuses a model that cannot fit, before anything is downloaded or converted for it. */
import { existsSync, statfsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { UserError } from "../errors";
import { cacheFolder } from "../files/folders";
import type { Precision } from "./encoding";

/** Four bits come with a float32 scale for every 32 weights. */
export const BYTES_PER_WEIGHT: Record<Precision, number> = { fp32: 4, q8: 1, q4: 0.625 };

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;

export const announceDownload = (what: string, bytes: number): string =>
  `${gigabytes(bytes)} of ${what} will be downloaded into ${cacheFolder()}`;

/** The memory that this process may still take, within the limit of its container or job. */
export function freeMemory(): number {
  // Only Linux counts as free what it would drop from its file cache.
  const machine = process.platform === "linux" ? os.freemem() : os.totalmem();
  return Math.min(machine, (process.constrainedMemory() || Infinity) - process.memoryUsage.rss());
}

/** `remedies` are other requests, each with the bytes that it needs. The first that fits is named. */
export function requireMemory(what: string, bytes: number, remedies: [advice: string, bytes: number][]): void {
  const free = freeMemory();
  if (bytes <= free) return;
  const fitting = remedies.find(([, needed]) => needed <= free);
  throw new UserError(
    `${what} needs about ${gigabytes(bytes)} of memory, and ${gigabytes(Math.max(0, free))} are free. ` +
      `Give it more memory, or choose ${fitting ? `${fitting[0]} (${gigabytes(fitting[1])})` : "a smaller model"}.`,
  );
}

/** Checks that the cache has room for `bytes` more. */
export function requireDisk(what: string, bytes: number): void {
  if (bytes === 0) return;
  let folder = cacheFolder();
  while (!existsSync(folder)) folder = path.dirname(folder);
  const { bavail, bsize, blocks } = statfsSync(folder);
  // Some network file systems report no size.
  if (blocks === 0 || bytes <= bavail * bsize) return;
  throw new UserError(
    `${what} needs ${gigabytes(bytes)} more on disk, and ${cacheFolder()} has ${gigabytes(bavail * bsize)} free. ` +
      "Free some space, or set KONKORDANZ_CACHE to a folder on a larger disk.",
  );
}

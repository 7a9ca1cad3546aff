import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { errorMessage, UserError } from "../errors";
import { dataFolder, packagePath } from "./folders";
import { sha256, sha256OfFile } from "./hash";
import { fetchPatiently, rootCause } from "./http";
import { readJson } from "./text";
import { writeWhole } from "./write";

const TIMEOUT_MS = 120_000;

const pinSchema = z.object({ url: z.url(), sha256: z.string().length(64) });
const pinsSchema = z.object({ format: z.literal(1), files: z.record(z.string(), pinSchema) });

export type Pin = z.infer<typeof pinSchema>;

/** The pinned downloads, by their path inside the data folder. */
export function pinnedFiles(): Record<string, Pin> {
  return readJson(packagePath("data", "downloads.json"), pinsSchema).files;
}

async function fetchBytes(url: string): Promise<Buffer> {
  const response = await fetchPatiently(url, {}, TIMEOUT_MS);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}

/** Makes sure that `file` has the pinned content, and downloads it if it is absent. */
export async function ensureFile(file: string, pin: Pin): Promise<void> {
  if (existsSync(file)) {
    if (sha256OfFile(file) === pin.sha256) return;
    throw new UserError(`${file} does not have the pinned SHA-256 ${pin.sha256}. Delete it to download it again.`);
  }
  const bytes = await fetchBytes(pin.url).catch((error: Error) => {
    const cause = errorMessage(rootCause(error));
    throw new UserError(
      `Cannot download ${pin.url} (${cause}). Save that file as ${file}, or set KONKORDANZ_DATA to a folder that has it.`,
    );
  });
  if (sha256(bytes) !== pin.sha256)
    throw new UserError(`${pin.url} does not have the pinned SHA-256, so it was not kept.`);
  writeWhole(file, bytes);
}

/** The path of a pinned file of data/downloads.json, such as `apertus/charter.md`, verified and downloaded if need be. */
export async function dataFile(name: string): Promise<string> {
  const pin = pinnedFiles()[name] as Pin | undefined;
  if (!pin) throw new UserError(`${name} is not among the pinned downloads: ${Object.keys(pinnedFiles()).join(", ")}.`);
  const file = path.join(dataFolder(), name);
  await ensureFile(file, pin);
  return file;
}

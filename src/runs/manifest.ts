import { existsSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { checked, UserError } from "../errors";
import { sha256OfFile } from "../files/hash";
import { LOCK_FILE } from "./lock";
import { readJson } from "../files/text";
import { productVersion } from "../files/version";
import { writeWhole } from "../files/write";

const FORMAT = 1;
const MANIFEST_FILE = "manifest.json";
/** Holds what is computed from a run's records. It is verified by computing it again, and not hashed. */
export const DERIVED_FOLDER = "derived";

/** Part `index` of `count`, counted from 1. */
export const shardSchema = z
  .object({ index: z.int().min(1), count: z.int().max(10_000) })
  .refine(({ index, count }) => index <= count, "the index is above the count");

const manifestSchema = z.object({
  format: z.literal(FORMAT),
  /** Which study wrote the run, and so how its files are read. */
  kind: z.string(),
  complete: z.boolean(),
  /** The run holds only this part of the work, and is complete once that part is. */
  shard: shardSchema.optional(),
  /** The commands of the shards that the run was merged from. */
  mergedFrom: z.array(z.string()).optional(),
  origin: z.enum(["measured", "imported", "simulated"]),
  command: z.string(),
  /** The product's version. */
  version: z.string(),
  models: z.array(z.object({ name: z.string(), revision: z.string().optional(), precision: z.string().optional() })),
  seeds: z.record(z.string(), z.number()),
  /** Whose data the run rests on. */
  credit: z.string().optional(),
  /** SHA-256 of each input, by name. */
  inputs: z.record(z.string(), z.string()),
  /** SHA-256 of each of the run's files, by path. Filled once the run is complete. */
  files: z.record(z.string(), z.string()),
  /** Belongs to the study, which checks it. */
  details: z.record(z.string(), z.unknown()),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Shard = z.infer<typeof shardSchema>;
export type Origin = Manifest["origin"];
export type ManifestFields = Omit<Manifest, "format" | "version" | "files">;

/** What two runs must have in common to be parts of one, by the names that a message gives them. */
export type Facts = Record<string, unknown>;

/** Whether two values would be stored alike, in whatever order their keys stand. */
export const sameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a) === JSON.stringify(b) ||
  isDeepStrictEqual(JSON.parse(JSON.stringify(a ?? null)), JSON.parse(JSON.stringify(b ?? null)));

export const differingFacts = (a: Facts, b: Facts): string[] =>
  Object.keys({ ...a, ...b }).filter((name) => !sameJson(a[name], b[name]));

/** Such as `shard 2/4`. */
export const nameShard = (shard?: Shard): string => (shard ? `shard ${shard.index}/${shard.count}` : "the whole run");

export const isRun = (folder: string): boolean => existsSync(path.join(folder, MANIFEST_FILE));

/** Reads a run's manifest. With `kind`, a run of another kind is refused. */
export function readManifest(run: string, kind?: string): Manifest {
  const file = path.join(run, MANIFEST_FILE);
  if (!isRun(run)) throw new UserError(`${run} is not a run: it has no ${MANIFEST_FILE}.`);
  const stored = readJson(file, z.looseObject({ format: z.number() }));
  if (stored.format > FORMAT) {
    throw new UserError(
      `${run} has format ${stored.format}, and this release reads up to ${FORMAT}. Update Konkordanz.`,
    );
  }
  const manifest = checked(manifestSchema, stored, file);
  if (kind && manifest.kind !== kind) throw new UserError(`${run} is a ${manifest.kind} run, not a ${kind} run.`);
  return manifest;
}

/** The manifest of a run to resume, or undefined for a new or empty folder. Any other folder is refused. */
export function manifestToResume(run: string, kind: string): Manifest | undefined {
  if (isRun(run)) return readManifest(run, kind);
  // A kill during the first write of the manifest leaves only its draft.
  const ours = (name: string): boolean => name === LOCK_FILE || name.startsWith(`${MANIFEST_FILE}.`);
  if (!existsSync(run)) return undefined;
  if (!statSync(run).isDirectory()) throw new UserError(`${run} is a file. Name a new or empty folder.`);
  if (readdirSync(run).every(ours)) return undefined;
  throw new UserError(`${run} holds other files and is not a run. Name a new or empty folder.`);
}

function hashFiles(run: string): Record<string, string> {
  const names = readdirSync(run, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith(".") && !entry.name.startsWith(MANIFEST_FILE))
    .map((entry) => path.relative(run, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"))
    .filter((name) => !name.startsWith(`${DERIVED_FOLDER}/`));
  return Object.fromEntries(names.sort().map((name) => [name, sha256OfFile(path.join(run, name))]));
}

/** Writes the manifest. A complete run's files are hashed into it, so write them first. */
export function writeManifest(run: string, fields: ManifestFields): Manifest {
  const files = fields.complete ? hashFiles(run) : {};
  const manifest = manifestSchema.parse({ ...fields, format: FORMAT, version: productVersion(), files });
  writeWhole(path.join(run, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}

/** One sentence for each file of a run that is missing or no longer has the hash in its manifest. */
export function damagedFiles(run: string, manifest: Manifest): string[] {
  return Object.entries(manifest.files).flatMap(([name, hash]) => {
    const file = path.join(run, name);
    if (!existsSync(file)) return [`${name} is missing`];
    return sha256OfFile(file) === hash ? [] : [`${name} does not match its hash`];
  });
}

/** Reads a manifest, and refuses a run whose files were changed after it was completed. */
export function readIntactManifest(run: string, kind: string): Manifest {
  const manifest = readManifest(run, kind);
  const damage = damagedFiles(run, manifest);
  if (damage.length > 0) throw new UserError(`${run} is damaged: ${damage.join("; ")}.`);
  return manifest;
}

/** The life of every run: it is locked, described as unfinished, worked on, and completed with its files' hashes. */
import { UserError } from "../errors";
import { withLock } from "./lock";
import { productVersion } from "../files/version";
import { differingFacts, manifestToResume, nameShard, readIntactManifest, writeManifest } from "./manifest";
import type { Facts, Manifest, ManifestFields, Shard } from "./manifest";

export type RunFields = Omit<ManifestFields, "complete">;

/** One attempt at a run, the first or a later one. */
export interface RunAttempt {
  fields: RunFields;
  /** What the work that is stored rests on. An earlier attempt must have had the same. */
  facts?(fields: RunFields & Pick<Manifest, "version">): Facts;
  /** There is more to do, although the earlier attempt was complete. */
  grown?: boolean;
  /** Writes the run's files, and may meet an earlier attempt's. What it returns, such as `complete`, amends `fields`. */
  work(): void | Promise<Partial<ManifestFields> | void>;
}

/** For a change that only the stored records can show. */
export function cannotResume(run: string, cause: string, remedy = "Undo the change"): UserError {
  return new UserError(
    (spell) => `Cannot resume ${run}: ${cause}. ${remedy}, or name a new folder with ${spell("out")}.`,
  );
}

function requireSameShard(run: string, earlier: Manifest, shard?: Shard): void {
  if (nameShard(earlier.shard) === nameShard(shard)) return;
  const holds = `${run} holds ${nameShard(earlier.shard)}, not ${nameShard(shard)}.`;
  throw new UserError((spell) => `${holds} Give each shard a folder of its own with ${spell("out")}.`);
}

/** Refuses at once, and untouched, a folder that `attemptRun` would refuse for its files, its kind or its shard. */
export function requireFolderFor(run: string, { kind, shard }: Pick<RunFields, "kind" | "shard">): void {
  const earlier = manifestToResume(run, kind);
  if (earlier) requireSameShard(run, earlier, shard);
}

function requireSameFacts(run: string, earlier: Manifest, attempt: RunAttempt): void {
  if (!attempt.facts) return;
  const now = { ...attempt.fields, version: productVersion() };
  const changed = differingFacts(attempt.facts(earlier), attempt.facts(now));
  if (changed.length === 0) return;
  throw cannotResume(
    run,
    `it differs in its ${changed.join(", ")}`,
    `It was begun with "${earlier.command}". Repeat that on the same inputs`,
  );
}

/**
 * Begins or resumes the run in `out`, and returns its manifest. A complete run is left as it is. A folder of other
 * files, a damaged run, and one of another kind, shard or facts are refused. `prepare` runs under the lock, and may
 * refuse the work before anything is written.
 */
export async function attemptRun(
  out: string,
  { kind, shard }: Pick<RunFields, "kind" | "shard">,
  prepare: (earlier?: Manifest) => RunAttempt | Promise<RunAttempt>,
): Promise<Manifest> {
  // Before the lock too, which would leave its file in a folder that is not ours.
  manifestToResume(out, kind);
  return withLock(out, async () => {
    const earlier = manifestToResume(out, kind) && readIntactManifest(out, kind);
    if (earlier) requireSameShard(out, earlier, shard);
    const attempt = await prepare(earlier);
    if (earlier) requireSameFacts(out, earlier, attempt);
    if (earlier?.complete && !attempt.grown) return earlier;
    writeManifest(out, { ...attempt.fields, complete: false });
    return writeManifest(out, { ...attempt.fields, complete: true, ...(await attempt.work()) });
  });
}

/**
 * Writes a run that is made in one go, such as an import or a merger. No other run is ever overwritten: only an
 * unfinished one starts again, and only if `isOurs` takes it for an attempt at this same work.
 */
export async function writeRun(
  out: string,
  attempt: Pick<RunAttempt, "fields" | "work">,
  isOurs: (earlier: Manifest) => boolean = () => true,
): Promise<Manifest> {
  const vacant = (earlier?: Manifest): RunAttempt => {
    if (!earlier || (!earlier.complete && isOurs(earlier))) return attempt;
    throw new UserError(`${out} already holds a run. Name a new folder.`);
  };
  vacant(manifestToResume(out, attempt.fields.kind));
  return attemptRun(out, attempt.fields, vacant);
}

/** The kinds of run, with what can be done to a run of any kind. It stands above both studies, since it knows both. */
import { verifyCost } from "./diffalign/experiments/cost/stored";
import { FIT } from "./diffalign/experiments/fit/run";
import { verifyFit } from "./diffalign/experiments/fit/stored";
import { GEOMETRY } from "./diffalign/experiments/geometry/run";
import { verifyGeometry } from "./diffalign/experiments/geometry/stored";
import { mergePredictions } from "./diffalign/experiments/predictions";
import { mergePages, type PagedKind } from "./diffalign/experiments/runner";
import { SWEEP } from "./diffalign/experiments/sweep/run";
import { verifySweep } from "./diffalign/experiments/sweep/stored";
import type { Pair } from "./diffalign/text/pairs";
import { UserError } from "./errors";
import { damagedFiles, isRun, readManifest, type Manifest } from "./runs/manifest";
import type { MergeOptions } from "./runs/shards";
import { mergeSurvey } from "./survey/answers/merge";
import { verifyCalibration } from "./survey/checks/calibration/stored";
import { verifySurvey } from "./survey/checks/frozen";
import { verifyRewrite } from "./survey/rewrite/verify";
import type { VerifyOptions } from "./survey/rules";

interface RunKind {
  /** One sentence for each derived figure that does not follow from the run's records. */
  verify(run: string, manifest: Manifest, options: VerifyOptions): string[];
  /** For a kind that can be made in shards. One whose whole is no run returns the files that it wrote. */
  merge?(shards: readonly string[], options: MergeOptions): string[] | Promise<unknown>;
}

/** A shard of such a kind has hashes, and no figures yet. */
const paged = <P extends Pair>(kind: PagedKind<P>, verify: RunKind["verify"]): RunKind => ({
  verify: (run, manifest, options) => (manifest.shard ? [] : verify(run, manifest, options)),
  merge: (shards, options) => mergePages(kind, shards, options),
});

const RUN_KINDS: Record<string, RunKind | undefined> = {
  survey: { verify: (run, _, options) => verifySurvey(run, options), merge: mergeSurvey },
  calibration: { verify: verifyCalibration },
  rewrite: { verify: verifyRewrite },
  sweep: paged(SWEEP, verifySweep),
  geometry: paged(GEOMETRY, verifyGeometry),
  fit: paged(FIT, verifyFit),
  cost: { verify: verifyCost },
  // Only ever a shard, which has hashes and no figures.
  predictions: { verify: () => [], merge: (shards, { out }) => mergePredictions(shards, out) },
};

const kindNamed = (name: string): RunKind | undefined => (Object.hasOwn(RUN_KINDS, name) ? RUN_KINDS[name] : undefined);

/** Checks a run's hashes, and recomputes what is derived. Returns one sentence for each fault. */
export function verifyRun(run: string, options: VerifyOptions = {}): string[] {
  try {
    const manifest = readManifest(run);
    if (!manifest.complete) return ["the run is not complete, so it has no hashes yet"];
    const damage = damagedFiles(run, manifest);
    if (damage.length > 0) return damage;
    return (
      kindNamed(manifest.kind)?.verify(run, manifest, options) ?? [
        `this release does not know runs of the kind "${manifest.kind}"`,
      ]
    );
  } catch (error) {
    if (error instanceof UserError) return [error.message];
    throw error;
  }
}

/** Joins all shards of a run of any kind, which it returns. Predictions become `files`, with `out` as their prefix. */
export async function mergeRuns(
  shards: readonly string[],
  options: MergeOptions,
): Promise<{ kind: string; files?: string[] }> {
  if (shards.length === 0) throw new UserError("Name the shards' folders.");
  const first = shards.find(isRun) ?? shards[0];
  const { kind } = readManifest(first);
  const known = kindNamed(kind);
  if (!known?.merge) throw new UserError(`${first} is a ${kind} run, and no shard.`);
  const merged = await known.merge(shards, options);
  return { kind, ...(Array.isArray(merged) && { files: merged }) };
}

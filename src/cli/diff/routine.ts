/** The flags of `diff` for a site that is checked again and again. */
import { siftByBaseline } from "../../diffalign/findings/baseline";
import { readBaseline, writeBaseline } from "../../diffalign/findings/baseline-file";
import type { Versions } from "../../diffalign/documents/versions";
import { compareUncached, type ComparedVersions, type VersionsOptions } from "../../diffalign/findings/versions";
import { openComparisonCache } from "../../diffalign/method/cache";
import { counted } from "../../display/format";
import { UserError } from "../../errors";
import { withMethod, type MethodFlags } from "../encoder-options";
import { printable, warn } from "../output";
import { withProgress } from "../progress";

export interface RoutineFlags extends MethodFlags, Pick<VersionsOptions, "threshold" | "minGravity"> {
  baseline?: string;
  updateBaseline?: boolean;
  cache?: string | false;
}

/** Up to here, further sessions take longer to open than they save. */
const BRIEF_CHARACTERS = 6000;

/** Loads the models only if the cache lacks a page. */
export async function compareWithCache(
  versions: Versions,
  flags: RoutineFlags,
): Promise<{ all: ComparedVersions; loadSeconds?: number }> {
  const cache = flags.cache === false ? undefined : await openComparisonCache(flags, flags.cache || undefined);
  const start = performance.now();
  let loadSeconds: number | undefined;
  const all = await compareUncached(
    (work, characters) =>
      withMethod({ ...flags, brief: characters <= BRIEF_CHARACTERS }, (encoder) => {
        loadSeconds = (performance.now() - start) / 1000;
        return withProgress((onProgress) => work(encoder, onProgress));
      }),
    versions,
    flags,
    cache,
  );
  if (loadSeconds === undefined) console.error(`Using ${printable(all.method)}.`);
  if (all.cached > 0) console.error(`${all.cached} of ${counted(all.pages.length, "page")} came from the cache.`);
  const fault = cache?.close();
  if (fault) warn([`The cache cannot be written, so the next run is no faster: ${fault.message}`]);
  return { all, loadSeconds };
}

/** Reads the baseline now. The function returned leaves only the new findings, and updates the file if asked to. */
export function baselineOf(
  places: readonly string[],
  { baseline: file, updateBaseline }: RoutineFlags,
): (compared: ComparedVersions) => ComparedVersions {
  if (file === "" || (updateBaseline && !file)) throw new UserError("Name the baseline with --baseline FILE.");
  if (!file) return (compared) => compared;
  const baseline = readBaseline(file, { orNew: updateBaseline });
  return (compared) => {
    const { fresh, updated } = siftByBaseline(compared, baseline, places);
    const { accepted, gone } = fresh.baseline!;
    if (updateBaseline) writeBaseline(file, updated);
    const count = updateBaseline ? updated.findings.length + updated.leftOut.length : accepted;
    const dropped = `${counted(gone, "former one")} ${updateBaseline ? "dropped" : "can go, with --update-baseline"}.`;
    console.error(printable(`${counted(count, "finding")} accepted in ${file}.${gone > 0 ? ` ${dropped}` : ""}`));
    return fresh;
  };
}

import { sum } from "simple-statistics";
import { UserError } from "../../errors";
import { joinLogs } from "../../runs/log";
import { sameJson, type Manifest } from "../../runs/manifest";
import { readShards, writeMerged, type MergeOptions } from "../../runs/shards";
import { CALLS_INPUT, detailsOf, recordsFolder } from "../records";

/**
 * Joins the shards of a study into the run that asking it at once would have given, but for the order of its calls.
 * A missing, doubled, unfinished, damaged or foreign shard is an error that names it.
 */
export async function mergeSurvey(runs: readonly string[], { out, command }: MergeOptions): Promise<Manifest> {
  // The hash of the calls vouches for what was asked, whichever release asked it.
  const shards = readShards(runs, [
    "release",
    "planned",
    "caveats",
    "adjusted",
    "format",
    "scoring",
    "asking",
    "doubted",
    "columns",
  ]);
  const parts = shards.map(({ run, manifest }) => detailsOf(run, manifest));
  const scored = parts.filter(({ scoring }) => scoring);
  if (scored.some(({ scoring }) => !sameJson(scoring, scored[0].scoring)))
    throw new UserError("The shards differ in their scores. Rescore each by the same study.");
  const details = {
    ...(scored[0] ?? parts[0]),
    planned: sum(parts.map(({ planned }) => planned)),
    caveats: [...new Set(parts.flatMap(({ caveats }) => caveats))],
  };
  const inputs = Object.fromEntries(Object.entries(shards[0].manifest.inputs).filter(([name]) => name !== CALLS_INPUT));
  const logs = shards.map(({ run }) => recordsFolder(run));
  return writeMerged(shards, { out, command, inputs, details }, () => joinLogs(logs, recordsFolder(out)));
}

/** The run that a folder of reports is about. */
import { realpathSync } from "node:fs";
import path from "node:path";
import { firstFew, UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { nameShard, readManifest } from "../../runs/manifest";
import { reportsIn } from "./contents";

export interface Subject {
  run: string;
  kind: string;
  /** Tells this run's folder from others, and gives away nothing of where it lies. */
  id: string;
  /** Its models. */
  title: string;
  about: string;
}

export function readSubject(run: string): Subject {
  const { kind, origin, models, shard, complete } = readManifest(run);
  if (shard) throw new UserError(`${run} is only ${nameShard(shard)}. Merge the shards first.`);
  const folder = realpathSync(run);
  const names = models.map(({ name }) => (path.isAbsolute(name) ? path.basename(name) : name));
  const state = complete ? origin : `${origin}, not complete`;
  return {
    run,
    kind,
    id: sha256(folder).slice(0, 8),
    title: firstFew([...new Set(names)], 4).join(", ") || path.basename(folder),
    about: `Reports on the ${kind} run “${path.basename(folder)}” (${state})`,
  };
}

/** Where the reports go. One folder never holds those of two runs. */
export function reportFolder(out: string | undefined, subject?: Subject): string {
  const taken = (folder: string): boolean => [...reportsIn(folder).values()].some(({ run }) => run !== subject?.id);
  const named = subject && path.join("reports", path.basename(path.resolve(subject.run)));
  const folder = out ?? (!named ? "reports" : taken(named) ? `${named}-${subject.id}` : named);
  if (!taken(folder)) return folder;
  throw new UserError((spell) => `${folder} holds the reports of another run. Name a new folder with ${spell("out")}.`);
}

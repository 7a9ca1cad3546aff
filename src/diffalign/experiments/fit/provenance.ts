import path from "node:path";
import { UserError } from "../../../errors";
import { isRun, readIntactManifest } from "../../../runs/manifest";
import type { Provenance } from "../../benchmark/provenance";
import { FIT_KIND } from "../../method/head";
import { outOfFoldPrefix } from "./stored";

/** Defined if the prefix is that of a finished fit's own predictions. Their name alone proves nothing: its hashes do. */
export function outOfFoldProvenance(prefix: string): Provenance | undefined {
  const run = path.dirname(prefix);
  if (path.resolve(prefix) !== path.resolve(outOfFoldPrefix(run)) || !isRun(run)) return undefined;
  try {
    const { complete, models } = readIntactManifest(run, FIT_KIND);
    const model = models.map(({ name }) => name).join(" with ");
    const method = `${model}, out of fold (each page by a head that was fitted without it)`;
    return complete ? { model, method, fittedPages: 0, tunedPages: 0 } : undefined;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

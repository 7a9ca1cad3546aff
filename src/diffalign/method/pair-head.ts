/** The head that also has a pair model's reading of each aligned group. It lies beside the head that has none. */
import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { readJson } from "../../files/text";
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import { readIntactManifest } from "../../runs/manifest";
import { separatorOf, type AlignedStates } from "../encode/together";
import { bothSides } from "../text/pairs";
import { changeHeadSchema } from "./changes";
import type { PairScores } from "./comparison";
import type { Evidence } from "./evidence";
import { featuresOf } from "./features";
import { FIT_KIND, fittedModelSchema, networkScores, networkShape, weightsMatch, type Head } from "./head";
import { MATCHED, matchColumns, probeColumns, probesSchema, readGroups } from "./pair-features";

export const PAIR_HEAD_FILE = "pair-head.json";
/** The quick head is that of an earlier fit, since it is the one that was scored on the test split. */
export const SHIPPED_PAIR_FIT = packagePath("results", "pair-fit");

const pairHeadSchema = z
  .object({
    format: z.literal(1),
    model: fittedModelSchema,
    /** Of the pair model. Those of the encoder are the other head's. */
    layers: z.array(z.int()).min(1),
    floor: z.number(),
    probes: probesSchema,
    /** The usual state at each layer at which words are matched. */
    centres: z.array(z.array(z.number())).length(MATCHED.length),
    ...networkShape,
    changes: changeHeadSchema,
  })
  .refine(weightsMatch, "some weights are missing");

export type PairHead = z.output<typeof pairHeadSchema>;

let shipped: PairHead | undefined;

/** That of a run of `rsd fit`, by default ours. Undefined if it was fitted without a pair model. */
export function readPairHead(run?: string): PairHead | undefined {
  if (run === undefined) return (shipped ??= readPairHead(SHIPPED_PAIR_FIT));
  readIntactManifest(run, FIT_KIND);
  const file = path.join(run, PAIR_HEAD_FILE);
  return existsSync(file) ? readJson(file, pairHeadSchema) : undefined;
}

export interface PairModelOptions {
  /** A folder or a hub name. By default the pair model that the head was fitted on. */
  pairModel?: string;
  onProgress?: OnProgress;
}

/** A pair model up to the deepest of `pairLayersOf`. It is closed with the encoder. */
export async function loadReader(encoder: Encoder, model: string, onProgress?: OnProgress): Promise<Encoder> {
  const reader = await encoder.alongside(model, { unused: 1, onProgress }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(
      (spell) => `${error.advice(spell)} That is the pair model, which ${spell("quick")} leaves out.`,
    );
  });
  separatorOf(reader);
  return reader;
}

/** The pair model that a head needs. */
export async function readerFor(
  encoder: Encoder,
  { model: fitted }: PairHead,
  { pairModel, onProgress }: PairModelOptions,
): Promise<Encoder> {
  const { name, revision, depth, width } = fitted;
  if (pairModel === undefined && revision?.startsWith("sha256:"))
    throw new UserError((spell) => `The head was fitted on a folder named ${name}. Give it as ${spell("pairModel")}.`);
  const reader = await loadReader(encoder, pairModel ?? `${name}@${revision}`, onProgress);
  // As for the encoder, a copy in a folder has another name and revision.
  if (reader.depth === depth && reader.width === width) return reader;
  throw new UserError(`The head was fitted on the pair model ${name}, and does not suit ${reader.identity.name}.`);
}

/** For each content word of either side, from 0 to 1. `reading` has the pair head's layers. */
export async function pairHeadScores(
  { layers }: Head,
  head: PairHead,
  evidence: Evidence,
  reading: readonly AlignedStates[],
): Promise<PairScores> {
  const [alone, groups] = [featuresOf(evidence, layers), readGroups(evidence, reading)];
  const [matched, probed] = [
    await matchColumns(evidence, groups, head.centres),
    probeColumns(evidence, groups, head.probes),
  ];
  return bothSides((side) => networkScores(head, { ...alone[side], ...matched[side], ...probed[side] }));
}

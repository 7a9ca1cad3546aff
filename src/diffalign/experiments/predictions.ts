/** Predictions that are made in shards, as one JSON file for each page. */
import { z } from "zod";
import { checked } from "../../errors";
import { sha256 } from "../../files/hash";
import { readJson } from "../../files/text";
import { writePredictions } from "../benchmark/predictions";
import { provenanceOf, provenanceSchema, writeProvenance } from "../benchmark/provenance";
import { comparer } from "../method/compare";
import { scoresOf, type PairScores } from "../method/comparison";
import { methodOf } from "../method/method";
import { readerFor } from "../method/pair-head";
import type { Pair } from "../text/pairs";
import { pairSchema, pairScoresSchema, readPages, readShardPages } from "./page-files";
import type { PagedKind } from "./runner";

export const PREDICTIONS: PagedKind<Pair, PairScores> = {
  name: "predictions",
  task: "Scoring pages",
  pairSchema,
  async begin(encoder, options, pairs) {
    const method = methodOf(encoder, options);
    const compare = await comparer(encoder, method, options);
    const { head, pair } = method;
    return {
      layers: method.layers,
      reader: pair && (await readerFor(encoder, pair, options)),
      facts: { ...provenanceOf(encoder, pairs, options), head: head && sha256(JSON.stringify(pair ?? head)) },
      measure: async ({ a, b }) => scoresOf(await compare(a, b)),
      store: (scores) => JSON.stringify(scores),
    };
  },
  finish() {
    throw new Error("Predictions are a run only as a shard.");
  },
};

/** Writes the files that one machine would have written, and returns them. It needs no model and no benchmark. */
export function mergePredictions(runs: readonly string[], prefix: string): string[] {
  const { shards, measured } = readShardPages(pairSchema, runs);
  const [{ run, manifest }] = shards;
  const scores = readPages(measured, ({ pairs, file }) =>
    readJson(file, z.array(pairScoresSchema).length(pairs.length)),
  );
  writeProvenance(prefix, checked(provenanceSchema, manifest.details, `The manifest of ${run}`));
  return writePredictions(prefix, measured.pairs, scores);
}

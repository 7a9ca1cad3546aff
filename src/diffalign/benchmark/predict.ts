/** Our own predictions for the benchmark's pairs. */
import type { Encoder } from "../../model/encoding";
import { encodedPairs } from "../encode/encoded-pairs";
import { comparer } from "../method/compare";
import { scoresOf, type TextComparison, type PairScores } from "../method/comparison";
import { methodOf, type MethodOptions } from "../method/method";
import type { Pair } from "../text/pairs";
import { writePredictions } from "./predictions";
import { provenanceOf, writeProvenance } from "./provenance";

/** What `keep` takes from each pair's comparison, in the order given. */
async function compareEach<T>(
  encoder: Encoder,
  pairs: readonly Pair[],
  options: MethodOptions,
  keep: (comparison: TextComparison) => T,
): Promise<T[]> {
  const done = new Map<Pair, T>();
  const report = (): void => options.onProgress?.({ task: "Scoring pairs", done: done.size, total: pairs.length });
  const method = methodOf(encoder, options);
  const compare = await comparer(encoder, method, options);
  report();
  for await (const { pair, a, b } of encodedPairs(encoder, pairs, { ...options, layers: method.layers })) {
    done.set(pair, keep(await compare(a, b)));
    report();
  }
  return pairs.map((pair) => done.get(pair)!);
}

/** Compares the benchmark's pairs, and answers in the order given. */
export function comparePairs(
  encoder: Encoder,
  pairs: readonly Pair[],
  options: MethodOptions = {},
): Promise<TextComparison[]> {
  return compareEach(encoder, pairs, options, (comparison) => comparison);
}

/** Scores the words of the benchmark's pairs, in the order given. */
export function predictPairs(
  encoder: Encoder,
  pairs: readonly Pair[],
  options: MethodOptions = {},
): Promise<PairScores[]> {
  return compareEach(encoder, pairs, options, scoresOf);
}

/** Writes the benchmark's prediction files, and beside them how they were made. Returns the prediction files. */
export async function predictToFiles(
  encoder: Encoder,
  pairs: readonly Pair[],
  prefix: string,
  options: MethodOptions = {},
): Promise<string[]> {
  const scores = await predictPairs(encoder, pairs, options);
  writeProvenance(prefix, provenanceOf(encoder, pairs, options));
  return writePredictions(prefix, pairs, scores);
}

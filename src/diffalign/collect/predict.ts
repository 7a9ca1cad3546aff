import type { Encoder } from "../../model/encoder";
import { byPage, type Pair } from "../benchmark/pairs";
import type { PairScores, Setting } from "../scores";
import { chosenSetting, scorePair, type MethodOptions } from "./diff";
import { encodeDocument, type EncodedDocument, type Unit } from "./encode";

/** Scores the pairs of one page: `result[pair][setting]`. The text that they share is encoded once. */
export async function scorePage(
  encoder: Encoder,
  pairs: readonly Pair[],
  { settings, unit }: { settings: readonly Setting[]; unit?: Unit },
): Promise<PairScores[][]> {
  const layers = [...new Set(settings.map(({ layer }) => layer))];
  const result: PairScores[][] = [];
  let shared: { text: string; document: EncodedDocument } | undefined;
  for (const { id, a, b } of pairs) {
    if (shared?.text !== a)
      shared = { text: a, document: await encodeDocument(encoder, a, { layers, unit, name: `text_a of ${id}` }) };
    const other = await encodeDocument(encoder, b, { layers, unit, name: `text_b of ${id}` });
    const scores: PairScores[] = [];
    for (const setting of settings) scores.push(await scorePair(shared.document, other, setting));
    result.push(scores);
  }
  return result;
}

/** Scores the words of the benchmark's pairs, in the order given. */
export async function predictPairs(
  encoder: Encoder,
  pairs: readonly Pair[],
  options: MethodOptions = {},
): Promise<PairScores[]> {
  const method = { settings: [chosenSetting(encoder, options)], unit: options.unit };
  const scores = new Map<Pair, PairScores>();
  const report = (): void => options.onProgress?.({ task: "Scoring pairs", done: scores.size, total: pairs.length });
  report();
  for (const page of byPage(pairs)) {
    (await scorePage(encoder, page, method)).forEach(([scored], i) => scores.set(page[i], scored));
    report();
  }
  return pairs.map((pair) => scores.get(pair)!);
}

/** From two encoded documents to their comparison, by any method. */
import type { Encoder } from "../../model/encoding";
import type { OnProgress } from "../../progress";
import { encodeDocument, type EncodedDocument } from "../encode/encode";
import { readAligned } from "../encode/together";
import type { Side } from "../text/pairs";
import { changeMargins, withChanges } from "./changes";
import { plainSide, rounded, type ComparedSide, type PairScores, type TextComparison } from "./comparison";
import { gatherEvidence, type Evidence } from "./evidence";
import { HEAD_THRESHOLD, headScores } from "./head";
import { methodOf, type Method, type MethodOptions } from "./method";
import { everyWord } from "./outline";
import { pairHeadScores, readerFor } from "./pair-head";
import { scorePair, type Setting } from "./plain";
import { floor, UNTRAINED, untrainedScores, wordDistances } from "./untrained";
import { yardstickOf } from "./yardstick";

/** A round number that suits LaBSE's last layer, centred. */
const PLAIN_THRESHOLD = 0.5;
/** The findings judge single words by their `distances`, which so keep one scale whatever a fit chooses. */
const RIVAL_IN_DISTANCE = 0.6;

/** From the scores of the content words, which `level` floors. Against an empty document, every word differs. */
export function comparisonOf(
  evidence: Evidence,
  scores: { a: readonly number[]; b: readonly number[] },
  { method, level, threshold }: { method: Method; level: number; threshold: number },
): TextComparison {
  function side(own: Side, other: Side): ComparedSide {
    const { words, sentences, matches, content } = evidence[own];
    const distances = words.map(() => 0);
    wordDistances(evidence[own], { rival: RIVAL_IN_DISTANCE, layers: method.layers }).forEach((distance, i) => {
      distances[content[i]] = rounded(distance);
    });
    const unfloored = evidence[other].words.length === 0 ? words.map(() => 1) : everyWord(evidence[own], scores[own]);
    return { words, sentences, scores: floor(unfloored, level), unfloored, distances, matches };
  }
  return { a: side("a", "b"), b: side("b", "a"), groups: evidence.groups, method: method.name, threshold };
}

async function plainly(
  a: EncodedDocument,
  b: EncodedDocument,
  setting: Setting,
  method: string,
): Promise<TextComparison> {
  const scores = await scorePair(a, b, setting);
  return { a: plainSide(a, scores.a), b: plainSide(b, scores.b), method, threshold: PLAIN_THRESHOLD };
}

type Compare = (a: EncodedDocument, b: EncodedDocument, onProgress?: OnProgress) => Promise<TextComparison>;

/** The function that compares two documents which were encoded at the method's layers. It loads the pair model. */
export async function comparer(encoder: Encoder, method: Method, options: MethodOptions): Promise<Compare> {
  const { name, layers, plain, head, pair } = method;
  if (plain) return (a, b) => plainly(a, b, plain, name);
  const yardstick = await yardstickOf(encoder, { unit: options.unit, layers });
  const reader = pair && (await readerFor(encoder, pair, options));
  return async (a, b, onProgress) => {
    const evidence = await gatherEvidence(a, b, { yardstick, blend: layers });
    const trained = (scores: PairScores, level: number): TextComparison =>
      comparisonOf(evidence, scores, { level, threshold: Math.max(level, HEAD_THRESHOLD), method });
    if (head && pair && reader) {
      const reading = await readAligned(reader, evidence, pair.layers, onProgress);
      const comparison = trained(await pairHeadScores(head, pair, evidence, reading), pair.floor);
      const margins = changeMargins(pair.changes, comparison, { groups: reading, layers: pair.layers });
      return withChanges(comparison, margins, pair.changes.threshold);
    }
    if (head) return trained(headScores(head, evidence), head.floor);
    const scores = untrainedScores(evidence, { ...UNTRAINED, layers });
    return comparisonOf(evidence, scores, { level: UNTRAINED.floor, threshold: UNTRAINED.threshold, method });
  };
}

/** Scores every word of two documents by how far its meaning is from the other, and says what stands for what. */
export async function compareDocuments(
  encoder: Encoder,
  a: string,
  b: string,
  options: MethodOptions = {},
): Promise<TextComparison> {
  const method = methodOf(encoder, options);
  const encoding = { ...options, layers: method.layers };
  const first = await encodeDocument(encoder, a, { ...encoding, name: "the first document" });
  const second = await encodeDocument(encoder, b, { ...encoding, name: "the second document" });
  return (await comparer(encoder, method, options))(first, second, options.onProgress);
}

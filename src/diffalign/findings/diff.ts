import type { Encoder } from "../../model/encoding";
import { compareDocuments } from "../method/compare";
import { scoredWords, type ScoredWord } from "../method/comparison";
import type { MethodOptions } from "../method/method";
import { findingsOf, type Finding, type FindingOptions } from "./findings";

/** The words of two documents, each scored against the other document. The plain method has no findings. */
export interface Diff {
  a: ScoredWord[];
  b: ScoredWord[];
  findings?: Finding[];
}

/** Each word of two documents with its score, and the passages in which they disagree, the most severe first. */
export async function diffAlign(
  encoder: Encoder,
  a: string,
  b: string,
  options: MethodOptions & FindingOptions = {},
): Promise<Diff> {
  const comparison = await compareDocuments(encoder, a, b, options);
  return { ...scoredWords(comparison), ...(comparison.groups && { findings: findingsOf(comparison, options) }) };
}

/** What `rsd fit` keeps of a page until all pages are there. It is all that the fitting needs of the model. */
import { readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { UserError } from "../../../errors";
import type { GoldPair } from "../../benchmark/gold";
import type { EncodedDocument } from "../../encode/encode";
import type { AlignedStates } from "../../encode/together";
import type { PairScores } from "../../method/comparison";
import { gatherEvidence, type Alignment, type Evidence, type EvidenceOptions } from "../../method/evidence";
import type { Head } from "../../method/head";
import { everyWordOfPair } from "../../method/outline";
import type { PairHead } from "../../method/pair-head";
import { scorePair } from "../../method/plain";
import { UNTRAINED, untrainedScores } from "../../method/untrained";
import type { PageFile } from "../page-files";
import type { PlantedStates } from "./changes";

/** Format 1 had no pair model. */
const PAGE_FORMAT = 2;

export interface Observed {
  /** The plain method at the blend's last layer, centred. */
  plain: PairScores;
  evidence: Record<Alignment, Evidence>;
  /** The untrained method's scores, with no floor, if the halves of the second document change places. */
  swapped: Record<"ordered" | "moved", PairScores>;
}

/** The model, how it read, and the layers that the method blends for it. */
type Observer = Pick<Head, "model" | "unit" | "layers">;

/** The pair model, and the layers that the heads read. */
export type Reader = Pick<PairHead, "model" | "layers">;

/** What the pair model made of a pair, and of the faults that were planted in it. */
export interface ObservedTogether {
  reading: AlignedStates[];
  planted: PlantedStates;
}

interface ObservedPage {
  observer: Observer;
  pairs: Observed[];
  reader?: Reader;
  together?: ObservedTogether[];
}

/** The document from its middle sentence on, and then its beginning. Each word keeps its states. */
export function swapHalves(document: EncodedDocument): { swapped: EncodedDocument; cut: number } {
  const { words, sentences, wordOfSubword, isPunctuation, width } = document;
  const middle = Math.floor(sentences.length / 2);
  const cut = sentences[middle]?.from ?? 0;
  const row = wordOfSubword.filter((word) => word < cut).length;
  const turned = <T>(list: readonly T[], at: number): T[] => [...list.slice(at), ...list.slice(0, at)];
  const placeOf = (word: number): number => (word < cut ? word + words.length : word) - cut;
  const states = [...document.states].map(([layer, rows]): [number, Float32Array] => {
    const moved = new Float32Array(rows.length);
    moved.set(rows.subarray(row * width));
    moved.set(rows.subarray(0, row * width), rows.length - row * width);
    return [layer, moved];
  });
  const swapped = {
    ...document,
    words: turned(words, cut),
    sentences: turned(sentences, middle).map(({ from, to }) => ({ from: placeOf(from), to: placeOf(to - 1) + 1 })),
    wordOfSubword: turned(wordOfSubword, row).map(placeOf),
    isPunctuation: turned(isPunctuation, row),
    states: new Map(states),
  };
  return { swapped, cut };
}

/** Where nothing has moved, the two alignments are one. */
async function inBothOrders(
  a: EncodedDocument,
  b: EncodedDocument,
  options: EvidenceOptions,
): Promise<[Evidence, Evidence]> {
  const gather = (alignment: Alignment): Promise<Evidence> => gatherEvidence(a, b, { ...options, alignment });
  const moved = await gather("moved");
  return [moved.groups.some((group) => group.moved) ? await gather("ordered") : moved, moved];
}

export async function observe(a: EncodedDocument, b: EncodedDocument, options: EvidenceOptions): Promise<Observed> {
  const { blend } = options;
  const [ordered, moved] = await inBothOrders(a, b, options);
  const { swapped, cut } = swapHalves(b);
  const yardstick = new Map([...options.yardstick].filter(([layer]) => blend.includes(layer)));
  const [unmended, mended] = (await inBothOrders(a, swapped, { yardstick, blend })).map((evidence): PairScores => {
    const scores = everyWordOfPair(evidence, untrainedScores(evidence, { ...UNTRAINED, layers: blend }));
    return { a: scores.a, b: scores.b.map((_, word) => scores.b.at(word - cut)!) };
  });
  return {
    plain: await scorePair(a, b, { layer: blend.at(-1)!, center: true }),
    evidence: { none: await gatherEvidence(a, b, { ...options, alignment: "none" }), ordered, moved },
    swapped: { ordered: unmended, moved: mended },
  };
}

export const observedPage = (page: ObservedPage): Buffer => serialize({ format: PAGE_FORMAT, ...page });

export function readObserved({ file }: PageFile<GoldPair>): ObservedPage {
  const stored = deserialize(readFileSync(file)) as ObservedPage & { format: number };
  if (stored.format > PAGE_FORMAT) throw new UserError(`${file} is from a later release. Update Konkordanz.`);
  return stored;
}

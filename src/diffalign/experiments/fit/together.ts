/** The part of a fit that rests on the pair model: the pair head, and in it the head for findings. */
import type { OnProgress } from "../../../progress";
import type { GoldPair } from "../../benchmark/gold";
import type { AlignedStates } from "../../encode/together";
import { comparisonOf } from "../../method/compare";
import type { Evidence } from "../../method/evidence";
import type { Columns } from "../../method/features";
import type { PairHead } from "../../method/pair-head";
import { bothSides, type Side } from "../../text/pairs";
import { readPages, type Measured } from "../page-files";
import { changeLayerOf, trainChanges, type TrainedChanges } from "./changes";
import { readObserved, type Reader } from "./observed";
import { probeRounds } from "./probes";
import { trainRounds, type Trained } from "./train";
import type { Trials } from "./trials";

export interface TrainedTogether {
  /** Trained on all pages. Its floor is chosen with its score. */
  head: Omit<PairHead, "floor">;
  rounds: Trained[];
  changes: TrainedChanges["outOfFold"];
}

/** What the encoder alone gave: each pair's evidence, the layers that the head reads of it, and the features. */
interface Alone {
  evidence: readonly Evidence[];
  layers: readonly number[];
  features: readonly Record<Side, Columns>[];
}

/** Copies, which do not keep their page's whole file in memory. */
const atLayer = (states: AlignedStates, at: number): AlignedStates => ({
  ...states,
  ...bothSides((side) => [states[side][at].slice()]),
  whole: [],
});

function trainForFindings(
  trials: Trials,
  measured: Measured<GoldPair>,
  reader: Reader,
  alone: Alone,
  onProgress?: OnProgress,
): Promise<TrainedChanges> {
  const layer = changeLayerOf(reader.model);
  const kept = readPages(measured, (page) =>
    readObserved(page).together!.map(({ reading, planted }) => ({
      reading: { groups: reading.map((states) => atLayer(states, reader.layers.indexOf(layer))), layers: [layer] },
      planted: { ...planted, rows: planted.rows.slice() },
    })),
  );
  const unscored = { method: { name: "", layers: alone.layers }, level: 0, threshold: 0 };
  const pairs = alone.evidence.map((evidence, i) => {
    const zeros = bothSides((side) => evidence[side].content.map(() => 0));
    return { ...kept[i], comparison: comparisonOf(evidence, zeros, unscored) };
  });
  return trainChanges(trials, pairs, { layer, width: reader.model.width, onProgress });
}

export async function trainTogether(
  trials: Trials,
  measured: Measured<GoldPair>,
  { reader, ...alone }: Alone & { reader: Reader },
  onProgress?: OnProgress,
): Promise<TrainedTogether> {
  const { evidence, features } = alone;
  function* readings(): Generator<[number, AlignedStates[]]> {
    for (const page of measured.pages)
      for (const [i, { reading }] of readObserved(page).together!.entries())
        yield [measured.pairs.indexOf(page.pairs[i]), reading];
  }
  const changes = await trainForFindings(trials, measured, reader, alone, onProgress);
  const { columns, ...probed } = await probeRounds(
    trials,
    { evidence, readings, width: reader.model.width },
    onProgress,
  );
  const featuresIn = (round: number): Record<Side, Columns>[] =>
    features.map((own, pair) => bothSides((side) => ({ ...own[side], ...columns[pair][round][side] })));
  const rounds = await trainRounds(trials, evidence, featuresIn, { task: "Training pair heads", onProgress });
  const head = { format: 1 as const, ...reader, ...probed, ...rounds.at(-1)!.network, changes: changes.head };
  return { head, rounds, changes: changes.outOfFold };
}

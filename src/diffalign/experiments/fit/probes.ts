/**
 * The pair model's features for each round. A probe flatters the words that it was fitted on, and a head that learnt
 * from those would trust it too much. So a page is always probed without its own fold, and without the round's.
 */
import { mean } from "simple-statistics";
import { gramMatrix } from "../../../model/graph/gram";
import type { OnProgress } from "../../../progress";
import { UNRATED } from "../../benchmark/gold";
import type { AlignedStates } from "../../encode/together";
import type { Evidence } from "../../method/evidence";
import type { Columns } from "../../method/features";
import {
  MATCHED,
  matchColumns,
  probeColumns,
  PROBED,
  probedRows,
  readGroups,
  stacked,
} from "../../method/pair-features";
import type { Probe, ReadGroup } from "../../method/pair-features";
import { bothSides, SIDES, type Side } from "../../text/pairs";
import { stepwise } from "../runner";
import { short } from "./descent";
import { fitRidge } from "./ridge";
import type { Trials } from "./trials";

const PENALTY = 0.5;

/** By name, from a word's label and from the share of its group's words that are marked. */
const TARGETS: Record<string, (label: number, share: number) => number> = {
  "probed mark": (label) => Number(label > 0),
  "probed highest label": (label) => Number(label === 1),
  "probed mark beyond its group's": (label, share) => Number(label > 0) - share,
};

/** The pair model's states are too many to hold, so `readings` goes through them anew, with each pair's place. */
export interface ReadPairs {
  evidence: readonly Evidence[];
  width: number;
  readings: () => Iterable<[number, AlignedStates[]]>;
}

/** A row of the regression for each rated word. */
function examplesOf(group: ReadGroup, labelOf: (side: Side, place: number) => number): Float32Array[] {
  const rated = SIDES.flatMap((side) =>
    probedRows(group[side]).map((states, i) => ({ states, label: labelOf(side, group[side].places[i]) })),
  ).filter(({ label }) => label !== UNRATED);
  const share = rated.length > 0 ? mean(rated.map(({ label }) => Number(label > 0))) : 0;
  return rated.map(({ states, label }) =>
    stacked([states, Object.values(TARGETS).map((target) => target(label, share)), [1]]),
  );
}

function addTo(sums: Float64Array, values: ArrayLike<number>): Float64Array {
  for (let i = 0; i < values.length; i++) sums[i] += values[i];
  return sums;
}

/** Each fold's Gram matrix, and the mean state of all words, which no label enters. */
async function sumsOf(
  trials: Trials,
  { evidence, width, readings }: ReadPairs,
  onProgress?: OnProgress,
): Promise<{ grams: Float64Array[]; centres: number[][] }> {
  const size = PROBED.length * width + Object.keys(TARGETS).length + 1;
  const grams = trials.heldOut.slice(0, -1).map(() => new Float64Array(size * size));
  const totals = MATCHED.map(() => ({ states: new Float64Array(width), words: 0 }));
  await stepwise(
    { task: "Fitting probes", total: evidence.length, onProgress },
    readings(),
    async ([pair, reading]) => {
      const [gold, groups] = [trials.gold[pair], readGroups(evidence[pair], reading)];
      const labelOf = (side: Side, place: number): number => gold.labels[side][evidence[pair][side].content[place]];
      addTo(
        grams[trials.roundOf(gold)],
        await gramMatrix(stacked(groups.flatMap((group) => examplesOf(group, labelOf))), size),
      );
      totals.forEach((total, i) => {
        const rows = groups.flatMap((group) => SIDES.flatMap((side) => group[side].rows(MATCHED[i])));
        rows.reduce(addTo, total.states);
        total.words += rows.length;
      });
    },
  );
  return {
    grams,
    centres: totals.map(({ states, words }) => Array.from(states, (total) => short(total / (words || 1)))),
  };
}

export interface Probed {
  /** Fitted on all pages. */
  probes: Probe[];
  centres: number[][];
  /** By pair and round. */
  columns: Record<Side, Columns>[][];
}

export async function probeRounds(trials: Trials, pairs: ReadPairs, onProgress?: OnProgress): Promise<Probed> {
  const { grams, centres } = await sumsOf(trials, pairs, onProgress);
  const fitted = new Map<string, Probe[]>();
  function probesWithout(...folds: number[]): Probe[] {
    const seen = [...grams.keys()].filter((fold) => !folds.includes(fold));
    if (!fitted.has(seen.join())) {
      const gram = seen.reduce(
        (sums: Float64Array, fold) => addTo(sums, grams[fold]),
        new Float64Array(grams[0].length),
      );
      const probes = fitRidge(gram, PROBED.length * pairs.width, PENALTY).map(({ bias, weights }, i) => ({
        name: Object.keys(TARGETS)[i],
        bias: short(bias),
        weights: weights.map(short),
      }));
      fitted.set(seen.join(), probes);
    }
    return fitted.get(seen.join())!;
  }

  const columns: Probed["columns"] = [];
  await stepwise(
    { task: "Probing pairs", total: trials.gold.length, onProgress },
    pairs.readings(),
    async ([pair, reading]) => {
      const [evidence, fold] = [pairs.evidence[pair], trials.roundOf(trials.gold[pair])];
      const groups = readGroups(evidence, reading);
      const matched = await matchColumns(evidence, groups, centres);
      columns[pair] = trials.heldOut.map((_, round) => {
        const probed = probeColumns(evidence, groups, probesWithout(round, fold));
        return bothSides((side) => ({ ...matched[side], ...probed[side] }));
      });
    },
  );
  return { probes: probesWithout(), centres, columns };
}

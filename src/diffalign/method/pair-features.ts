/** What the pair head also sees of each content word. A word whose sentence has no counterpart was not read, and has 0. */
import { sum } from "simple-statistics";
import { z } from "zod";
import { eachCosineRow } from "../../model/graph/cosines";
import type { AlignedStates } from "../encode/together";
import { bothSides, SIDES, type Side } from "../text/pairs";
import type { Evidence } from "./evidence";
import { calmMean, type Columns } from "./features";
import { smooth } from "./untrained";
import { dot, meanState } from "./vectors";

/** The three layers under the last, which serves the model's verdict and which rounding to 8 bits upsets. */
export const pairLayersOf = (depth: number): number[] => [3, 2, 1].map((under) => Math.max(0, depth - under));
/** Of those layers, by place, the ones at which words are matched and the ones that are probed. */
export const [MATCHED, PROBED] = [
  [0, 1],
  [1, 2],
];

/** A short passage's mean is its meaning, so it is drawn towards the usual state, which counts as this many words. */
const PRIOR_WORDS = 3;

/** Linear in a word's probed states, each with the name of what it estimates. The first is the chance of a mark. */
export const probesSchema = z
  .array(z.object({ name: z.string(), bias: z.number(), weights: z.array(z.number()) }))
  .min(1);
export type Probe = z.output<typeof probesSchema>[number];

/** An aligned group's content words on either side: their places among the content words, and their rows of states. */
export type ReadGroup = Record<Side, { places: number[]; rows: (layer: number) => Float32Array[] }>;

/** `reading` has the layers of `pairLayersOf`. */
export function readGroups(evidence: Evidence, reading: readonly AlignedStates[]): ReadGroup[] {
  const placeOf = bothSides((side) => new Map(evidence[side].content.map((word, place) => [word, place])));
  return reading.map((states) =>
    bothSides((side) => {
      const [{ from, to }, width] = [states.words[side], states.whole[0].length];
      const own = Array.from({ length: to - from }, (_, row) => row).filter((row) => placeOf[side].has(from + row));
      return {
        places: own.map((row) => placeOf[side].get(from + row)!),
        rows: (layer) => own.map((row) => states[side][layer].subarray(row * width, (row + 1) * width)),
      };
    }),
  );
}

export function stacked(rows: readonly ArrayLike<number>[]): Float32Array {
  const matrix = new Float32Array(sum(rows.map(({ length }) => length)));
  rows.reduce((next, row) => (matrix.set(row, next), next + row.length), 0);
  return matrix;
}

/** Each word's states at the probed layers, end to end. */
export function probedRows({ rows }: ReadGroup[Side]): Float32Array[] {
  const byLayer = PROBED.map(rows);
  return byLayer[0].map((_, word) => stacked(byLayer.map((layer) => layer[word])));
}

type Values = Record<Side, number[]>;

/** `values[g]` has the values of the words of group `g`. */
function columnOf(evidence: Evidence, groups: readonly ReadGroup[], values: readonly Values[]): Values {
  const column = bothSides((side) => evidence[side].content.map(() => 0));
  groups.forEach((group, g) => {
    for (const side of SIDES) group[side].places.forEach((place, i) => (column[side][place] = values[g][side][i]));
  });
  return column;
}

function groupMean({ a, b }: Values): Values {
  const mean = sum([...a, ...b]) / (a.length + b.length);
  return { a: a.map(() => mean), b: b.map(() => mean) };
}

const bySide = (columns: Record<string, Values>): Record<Side, Columns> =>
  bothSides((side) => Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[side]])));

/** Each word's cosine with the likest across, and how much likelier that one is to another word. */
async function matchAcross(
  group: ReadGroup,
  layer: number,
  centre: readonly number[],
): Promise<Record<"near" | "rival", Values>> {
  const rows = bothSides((side) => group[side].rows(layer));
  const near = bothSides((side) => rows[side].map(() => (rows.a.length * rows.b.length > 0 ? -Infinity : 0)));
  const match = bothSides((side) => rows[side].map(() => -1));
  const [width, states] = [centre.length, bothSides((side) => stacked(rows[side]))];
  const origins = bothSides((side) => {
    const { length } = rows[side];
    return meanState(states[side], width).map(
      (own, i) => (length * own + PRIOR_WORDS * centre[i]) / (length + PRIOR_WORDS),
    );
  });
  await eachCosineRow({ ...states, width, origins }, (a, first, cosines) => {
    cosines.forEach((cosine, i) => {
      if (cosine > near.a[a]) [near.a[a], match.a[a]] = [cosine, first + i];
      if (cosine > near.b[first + i]) [near.b[first + i], match.b[first + i]] = [cosine, a];
    });
  });
  const rival = (own: Side, other: Side): number[] =>
    near[own].map((cosine, i) => (near[other][match[own][i]] ?? 0) - cosine);
  return { near, rival: { a: rival("a", "b"), b: rival("b", "a") } };
}

/** These need no labels. `centres` has the usual state at each of the `MATCHED` layers. */
export async function matchColumns(
  evidence: Evidence,
  groups: readonly ReadGroup[],
  centres: readonly (readonly number[])[],
): Promise<Record<Side, Columns>> {
  const [lower, upper]: Record<"near" | "rival", Values>[][] = [[], []];
  for (const group of groups) {
    lower.push(await matchAcross(group, MATCHED[0], centres[0]));
    upper.push(await matchAcross(group, MATCHED[1], centres[1]));
  }
  const column = (values: Values[]): Values => columnOf(evidence, groups, values);
  return bySide({
    "near when read together": column(lower.map(({ near }) => near)),
    "rival when read together": column(lower.map(({ rival }) => rival)),
    "near a layer later": column(upper.map(({ near }) => near)),
    "near in the group": column(upper.map(({ near }) => groupMean(near))),
  });
}

export function probeColumns(
  evidence: Evidence,
  groups: readonly ReadGroup[],
  probes: readonly Probe[],
): Record<Side, Columns> {
  const rows = groups.map((group) => bothSides((side) => probedRows(group[side])));
  const estimates = probes.map(({ bias, weights }) => {
    const direction = Float32Array.from(weights);
    return rows.map((group) => bothSides((side) => group[side].map((row) => bias + dot(row, direction))));
  });
  const columns = estimates.map((values) => columnOf(evidence, groups, values));
  const [marked] = columns;
  return bySide({
    ...Object.fromEntries(probes.map(({ name }, i) => [name, columns[i]])),
    "probed group": columnOf(evidence, groups, estimates[0].map(groupMean)),
    "probed within 15 words": bothSides((side) => smooth(marked[side], 15)),
    "probed document": bothSides((side) => new Array<number>(marked[side].length).fill(calmMean(marked[side]))),
  });
}

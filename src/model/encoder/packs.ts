/** Gathers sequences into the runs of a graph, in the two ways of graph/attention.ts. */
import { HIDDEN, type Heads } from "../graph/attention";
import { type Input, int64s } from "../graph/runtime";

/** Enough to keep the matrix kernels busy, and few enough for the activations to stay in the processor's cache. */
const PACKED_TOKENS = 256;
const PADDED_TOKENS = 4096;
/** Runs that are filled up are smaller, since the filling is work for nothing. */
const FILLED_TOKENS = 512;
/** A GPU's kernels change with the length, so a sequence's padding depends on its own length alone. */
const PADDING_STEP = 16;

export interface Pack {
  /** Each sequence's index, and the rows that it takes with its padding. */
  members: { index: number; rows: number }[];
  /** What attention needs to tell them apart. */
  inputs(): Record<string, Input>;
}

function inGroups(members: Pack["members"], mostRows: number, alike: boolean): Pack["members"][] {
  const groups: Pack["members"][] = [];
  let rows = Infinity;
  for (const member of members) {
    if (rows + member.rows > mostRows || (alike && member.rows !== groups.at(-1)![0].rows)) {
      groups.push([]);
      rows = 0;
    }
    groups.at(-1)!.push(member);
    rows += member.rows;
  }
  return groups;
}

/** The longest go first, so that sessions side by side end together. */
const longestFirst = (rows: number[]): Pack["members"] =>
  rows.map((count, index) => ({ index, rows: count })).sort((a, b) => b.rows - a.rows);

export function packedRuns(lengths: number[]): Pack[] {
  return inGroups(longestFirst(lengths), PACKED_TOKENS, false).map((members) => ({
    members,
    inputs: () => ({ lengths: int64s(members.map(({ rows }) => rows)) }),
  }));
}

function filled(members: Pack["members"]): Pack["members"] {
  const count = Math.max(1, Math.floor(FILLED_TOKENS / members[0].rows));
  return Array.from({ length: count }, (_, slot) => members[slot] ?? members[0]);
}

/**
 * CUDA picks its kernels by the number of rows, and their sums differ. With `fill`, a sequence is repeated until its
 * run is full, so that the run's shape too depends on its own length alone.
 */
export function paddedRuns(lengths: number[], { size, causal }: Heads, window: number, fill: boolean): Pack[] {
  const padded = lengths.map((length) => Math.min(window, Math.ceil(length / PADDING_STEP) * PADDING_STEP));
  const groups = inGroups(longestFirst(padded), fill ? FILLED_TOKENS : PADDED_TOKENS, true);
  return (fill ? groups.map(filled) : groups).map((members) => ({
    members,
    inputs(): Record<string, Input> {
      const [{ rows }] = members;
      const batch = int64s([members.length, rows, -1, size]);
      if (causal) return { batch, places: { data: new Float32Array(rows).map((_, place) => place), shape: [rows] } };
      const mask = new Float32Array(members.length * rows);
      members.forEach(({ index }, slot) => mask.fill(HIDDEN, slot * rows + lengths[index], (slot + 1) * rows));
      return { batch, mask: { data: mask, shape: [members.length, 1, 1, rows] } };
    },
  }));
}

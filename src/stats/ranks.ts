/** Values in rising order, and their groups of ties. */
export interface Ordering {
  /** The values' indices, smallest value first. */
  order: Uint32Array;
  /** For each value, the number of its group of ties; 0 holds the smallest. */
  group: Uint32Array;
  /** How many values each group has. */
  sizes: number[];
}

/** Sorts in n log n. Neighbours at most `tolerance` apart tie. NaN and infinities are refused. */
export function ordering(values: ArrayLike<number>, tolerance: number = 0): Ordering {
  const copy = Float64Array.from(values);
  if (!Array.prototype.every.call(values, Number.isFinite)) throw new RangeError("Only finite numbers have ranks.");
  const order = Uint32Array.from(copy.keys()).sort((i, j) => copy[i] - copy[j]);
  const group = new Uint32Array(copy.length);
  const sizes: number[] = [];
  let previous = -Infinity;
  for (const index of order) {
    if (copy[index] - previous > tolerance) sizes.push(0);
    group[index] = sizes.length - 1;
    sizes[sizes.length - 1]++;
    previous = copy[index];
  }
  return { order, group, sizes };
}

/** Ranks from 1; tied values share the mean of their ranks. */
export function averageRanks(values: ArrayLike<number>, tolerance: number = 0): Float64Array {
  const { group, sizes } = ordering(values, tolerance);
  let below = 0;
  const rankOfGroup = sizes.map((size) => (below += size) - (size - 1) / 2);
  return Float64Array.from(group, (number) => rankOfGroup[number]);
}

export function requirePairs(x: ArrayLike<unknown>, y: ArrayLike<unknown>): void {
  if (x.length !== y.length) throw new RangeError(`Paired lists differ in length: ${x.length} and ${y.length}.`);
}

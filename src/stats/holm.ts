/**
 * Holm's step-down correction of one family of p-values, returned in the order given. Rejecting those at or under α
 * keeps the chance of any false alarm in the family at or under α, however the tests depend on each other.
 */
export function holm(pValues: readonly number[]): number[] {
  if (!pValues.every((p) => Number.isFinite(p) && p >= 0 && p <= 1))
    throw new RangeError("A p-value lies from 0 to 1.");
  const smallestFirst = [...pValues.keys()].sort((i, j) => pValues[i] - pValues[j]);
  const adjusted = new Array<number>(pValues.length);
  let floor = 0;
  smallestFirst.forEach((index, place) => {
    floor = Math.max(floor, (pValues.length - place) * pValues[index]);
    adjusted[index] = Math.min(1, floor);
  });
  return adjusted;
}

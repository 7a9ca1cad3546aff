/** When two quantities agree, and which of them belong together. Time grows about as their number does. */
import { byKey } from "../../documents/by-key";
import { bothSides, type Side } from "../../text/pairs";
import type { Quantity } from "./quantities";
import { isSameAmount, isSameUnit, type Unit } from "./units";

export type Quantities = Record<Side, Quantity[]>;
export type Couple = Record<Side, Quantity>;
export type Affinity = (couple: Couple) => number;

/** A quantity is tried with so many of the other side's, either way from its own place. */
export const REACH = 8;

export const compatible = (x: Quantity, y: Quantity): boolean =>
  Object.entries(x.details).every(([name, value]) => (y.details[name] ?? value) === value);

const keysOf = ({ readings }: Quantity): string[] => readings.map((reading) => reading.toSorted().join("|"));

export const sameValue = ({ a, b }: Couple): boolean =>
  compatible(a, b) && keysOf(a).some((key) => keysOf(b).includes(key));

/** Both name a unit, and not the same. The "m" of "2m" is none where the other side has two million. */
export function unitsDiffer({ a, b }: Couple): boolean {
  if (!a.measure || !b.measure) return false;
  if ((a.details.scale ?? b.details.scale) && keysOf(a)[0] !== keysOf(b)[0]) return false;
  return !a.measure.units.some((x) => b.measure!.units.some((y) => isSameUnit(x, y)));
}

const amountsOf = ({ readings, measure }: Quantity): { value: number; unit: Unit }[] =>
  readings.flatMap((reading) => (measure?.units ?? []).map((unit) => ({ value: Number(reading.join(" ")), unit })));

/** The same amount in another unit: 14 days and two weeks. */
export const converted = ({ a, b }: Couple): boolean =>
  amountsOf(a).some((x) => amountsOf(b).some((y) => isSameAmount(x.value, x.unit, y.value, y.unit)));

/** Tests whether all that a quantity states is stated among `others`, if in pieces: "3 May 2024" in "3 May to 5 June 2024". */
export function statedAmong(others: readonly Quantity[]): (quantity: Quantity) => boolean {
  const stating = byKey(others, ({ readings }) => readings.flat());
  return (quantity) => {
    const stated = (value: string): boolean =>
      (stating.get(value) ?? []).some(
        (other) => compatible(quantity, other) || (quantity.sort === "date" && /^\d{4}$/.test(value)),
      );
    return quantity.readings.some((reading) => reading.every(stated));
  };
}

/** Each quantity of one list with those at about the same place in the other. */
export function nearby({ a, b }: Quantities): Couple[] {
  if (a.length < b.length) return nearby({ a: b, b: a }).map((couple) => ({ a: couple.b, b: couple.a }));
  return a.flatMap((own, i) => {
    const middle = Math.floor((i * b.length) / a.length);
    return b.slice(Math.max(0, middle - REACH), middle + REACH + 1).map((other) => ({ a: own, b: other }));
  });
}

/** The couples of one value, wherever they stand. */
export function ofOneValue(found: Quantities): Couple[] {
  const { a, b } = bothSides((side) => byKey(found[side], keysOf));
  return [...a]
    .flatMap(([key, own]) => nearby({ a: own, b: b.get(key) ?? [] }))
    .filter((each) => compatible(each.a, each.b));
}

/** The best of some couples, with no quantity twice, and the quantities that they leave. */
export function bestCouples(
  found: Quantities,
  candidates: readonly Couple[],
  affinity: Affinity,
): { couples: Couple[]; left: Quantities } {
  const worth = (couple: Couple): number => 100 * (Number(couple.a.firm) + Number(couple.b.firm)) + affinity(couple);
  const taken = new Set<Quantity>();
  const couples = candidates
    .map((couple) => ({ couple, worth: worth(couple) }))
    .sort((x, y) => y.worth - x.worth)
    .flatMap(({ couple }) => {
      if (taken.has(couple.a) || taken.has(couple.b)) return [];
      taken.add(couple.a).add(couple.b);
      return couple;
    });
  return { couples, left: bothSides((side) => found[side].filter((quantity) => !taken.has(quantity))) };
}

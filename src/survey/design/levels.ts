/** From a block of a study file to the levels of its conditions. */
import { UserError } from "../../errors";
import { conditionKey, FACTORS, type Factor } from "../condition";
import type { Block } from "./study-file";

const MOST_CONDITIONS = 10_000;

export type Levels = Readonly<Record<Factor, string>>;

function distinct(conditions: Levels[]): Levels[] {
  if (conditions.length > MOST_CONDITIONS)
    throw new UserError(`The study has over ${MOST_CONDITIONS} conditions, which is the limit.`);
  return [...new Map(conditions.map((levels) => [conditionKey(levels), levels])).values()];
}

/**
 * The reference, then each varied level alone; the factors named by `cross` in all their combinations.
 * Single questions have no order, so another order goes with each mode of the block that has one.
 */
export function expandBlock(reference: Levels, { vary, cross }: Pick<Block, "vary" | "cross">): Levels[] {
  const levelsOf = (factor: Factor): string[] => [reference[factor], ...(vary[factor] ?? [])];
  const combine = (factors: Factor[], start: Levels): Levels[] =>
    factors.reduce(
      (all, factor) => distinct(all.flatMap((each) => levelsOf(factor).map((level) => ({ ...each, [factor]: level })))),
      [start],
    );

  const varied = FACTORS.filter((factor) => vary[factor]);
  const crossed = varied.filter((factor) => cross === true || (cross !== false && cross.includes(factor)));
  const alone = varied.filter((factor) => !crossed.includes(factor));
  const ordered = levelsOf("mode").filter((mode) => mode !== "single");
  if (ordered.length === 0 && levelsOf("order").some((order) => order !== "original")) {
    throw new UserError("Single questions have no order. To vary the order, list the mode conversation or batch.");
  }
  const listed = [...combine(crossed, reference), ...alone.flatMap((factor) => combine([factor], reference))];
  const placed = listed.flatMap((levels) => {
    if (levels.mode !== "single") return [levels];
    const unordered = { ...levels, order: "original" };
    return levels.order === reference.order
      ? [unordered]
      : ordered.flatMap((mode) => [
          { ...levels, mode, order: reference.order },
          { ...levels, mode },
        ]);
  });
  return distinct(placed);
}

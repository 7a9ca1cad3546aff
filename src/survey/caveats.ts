/** What the gate found on a condition, as every row of an analysis carries it. */
import { conditionKey, type Condition } from "./condition";

/** Why an answer does not count. Where several hold, the first is given. */
export const EXCLUSIONS = ["other-model", "other-provider", "rejected-wording", "other-wording", "replayed"] as const;

export type Exclusion = (typeof EXCLUSIONS)[number];

/** Why answers that count may not mean what they seem to. */
export type Doubt = "failed-controls" | "ignored-switch" | "disputed-wording" | "other-name" | "other-server";

export interface Caveat {
  condition: Condition;
  cause: Exclusion | Doubt;
  /** The answers that were left out for it. With 0 it only marks the condition. */
  leftOut: number;
  /** A clause for a reader. */
  text: string;
}

/** A survey, which has no caveats if a program has put it together itself. */
type Caveated = { caveats?: readonly Caveat[]; conditions: { condition: Condition }[] };

/** The caveats on any of these conditions of a survey. */
export function caveatsOn({ caveats = [] }: Caveated, ...conditions: Condition[]): Caveat[] {
  const keys = caveats.length > 0 ? conditions.map(conditionKey) : [];
  return caveats.filter(({ condition }) => keys.includes(conditionKey(condition)));
}

/** The conditions that were asked, and lost every answer. */
export function emptied({ caveats = [], conditions }: Caveated): Condition[] {
  const lost = new Map(caveats.map(({ condition }) => [conditionKey(condition), condition]));
  for (const { condition } of conditions) lost.delete(conditionKey(condition));
  return [...lost.values()];
}

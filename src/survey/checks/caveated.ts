/** Gives a verdict the caveats of the conditions that it rests on, or would have rested on. */
import { caveatsOn, emptied, type Caveat } from "../caveats";
import { conditionKey, without, type Condition } from "../condition";
import type { Survey } from "../survey";
import type { Check } from "./check";

interface Found {
  model: string;
  /** Of a tested check. */
  conditions?: Condition[];
  /** Of an untested one. */
  reason?: string;
}

export function withCaveats<T extends Found>(found: T, check: Check, survey: Survey): T & { caveats: Caveat[] } {
  const setOf = (condition: Condition): string => conditionKey(without(condition, [check.factor]));
  const lost = emptied(survey);
  const asked = [...survey.conditions.map(({ condition }) => condition), ...lost].filter(
    (condition) => condition.model === found.model && check.takes(condition),
  );
  const sets = asked.map(setOf);
  const testable = sets.filter((set, place) => sets.indexOf(set) < place);
  // A check may have been tested elsewhere because such a set lost a condition.
  const broken = lost.map(setOf).filter((set) => testable.includes(set));
  const tested = found.conditions ? [...found.conditions.map(setOf), ...broken] : testable;
  const caveats = caveatsOn(survey, ...asked.filter((condition) => tested.includes(setOf(condition))));
  const causes = new Set(caveats.filter(({ leftOut }) => leftOut > 0).map(({ cause }) => cause));
  if (found.reason === undefined || causes.size === 0) return { ...found, caveats };
  return { ...found, reason: `after answers were left out (${[...causes].join(", ")}), ${found.reason}`, caveats };
}

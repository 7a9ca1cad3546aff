/** Prints what the gate found, beside the rows that it concerns. */
import type { Caveat } from "../../survey/caveats";
import { hasLevels, nameCondition, type Condition } from "../../survey/condition";
import type { Survey } from "../../survey/survey";
import { warn } from "../output";

/** A row's name, with the causes of its caveats. */
export function marked(name: string, caveats: readonly Caveat[]): string {
  const causes = [...new Set(caveats.map(({ cause }) => cause))];
  return causes.length > 0 ? `${name} [${causes.join(", ")}]` : name;
}

/** A table, and under it a line for each caveat of its rows. */
export function withCaveatLines(
  table: string,
  caveats: readonly Caveat[],
  name: (condition: Condition) => string = nameCondition,
): string {
  return [
    table,
    ...new Set(caveats.map(({ condition, cause, text }) => `[${cause}] ${name(condition)}: ${text}`)),
  ].join("\n");
}

/** What could not be compared, as a row without figures. */
export interface Skipped {
  condition: Condition;
  reason: string;
  caveats: Caveat[];
}

export function skipping(survey: Survey): {
  skipped: Skipped[];
  onSkip: (reason: string, condition: Condition) => void;
} {
  const skipped: Skipped[] = [];
  const onSkip = (reason: string, levels: Condition): void => {
    warn([reason]);
    skipped.push({
      condition: levels,
      reason,
      caveats: survey.caveats.filter(({ condition, leftOut }) => leftOut > 0 && hasLevels(condition, levels)),
    });
  };
  return { skipped, onSkip };
}

export const skippedText = (skipped: Skipped[]): string =>
  skipped.map(({ reason, caveats }) => withCaveatLines(reason, caveats)).join("\n");

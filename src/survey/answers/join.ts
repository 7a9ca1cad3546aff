import { conditionKey, DEFAULT_LEVELS, FACTORS, isFactor, type Condition } from "../condition";
import type { Ungated } from "./trace";

/**
 * Makes one survey of several runs, and gives every condition every factor. A run that lacks one of ours has its
 * default level, but for the language and the options of a Charter round, which are never guessed. Where two runs have
 * the same condition, the models of the later run get its name after theirs.
 */
export function joinRuns(parts: Ungated[], paths: readonly string[]): Ungated {
  const named = new Set(parts.flatMap(({ factors }) => factors));
  const own = [...named].filter((factor) => factor !== "model" && !isFactor(factor));
  const factors = [...FACTORS.filter((factor) => named.has(factor)), ...own];
  const unsaid = (factor: string, { mode, system }: Condition): string => {
    const charterOptions = factor === "options" && [mode, system].includes("charter");
    return isFactor(factor) && factor !== "language" && !charterOptions ? DEFAULT_LEVELS[factor] : "unknown";
  };
  const filled = (condition: Condition): Condition => ({
    model: condition.model,
    ...Object.fromEntries(factors.map((factor) => [factor, condition[factor] ?? unsaid(factor, condition)])),
  });

  const joined: Ungated = {
    runs: [],
    factors,
    reference: parts[0].reference,
    conditions: [],
    controls: [],
    warnings: [],
  };
  for (const [place, { runs, conditions, controls, warnings }] of parts.entries()) {
    const taken = new Set(joined.conditions.map(({ condition }) => conditionKey(condition)));
    const clashing = conditions.filter(({ condition }) => taken.has(conditionKey(filled(condition))));
    const renamed = new Set(clashing.map(({ condition }) => condition.model));
    const name = joined.runs.some((run) => run.name === runs[0].name) ? paths[place] : runs[0].name;
    const placed = <T extends { condition: Condition }>(each: T): T => {
      const { model } = each.condition;
      return {
        ...each,
        condition: filled({ ...each.condition, model: renamed.has(model) ? `${model} (${name})` : model }),
      };
    };
    joined.runs.push({ ...runs[0], name });
    joined.conditions = joined.conditions.concat(conditions.map(placed));
    joined.controls = joined.controls.concat(controls.map(placed));
    joined.warnings.push(...warnings.map((warning) => (parts.length > 1 ? `${name}: ${warning}` : warning)));
    for (const model of renamed) {
      joined.warnings.push(
        `${name} repeats conditions of an earlier run. Its answers are kept apart, as "${model} (${name})".`,
      );
    }
  }
  return joined;
}

/** Levels that a run's conditions do not name, but that follow from the run. */
import type { Condition } from "../condition";
import { modelsOf } from "../survey";
import type { Ungated } from "./trace";

/** One run. `temperature` is its study's own, which imported answers lack. */
type Part = Ungated & { temperature?: number };

/** Gives the levels to each condition of a run that lacks their factors. */
function withLevels<T extends Part>(part: T, levels: Condition): T {
  const placed = <Each extends { condition: Condition }>(each: Each): Each => ({
    ...each,
    condition: { ...levels, ...each.condition },
  });
  return {
    ...part,
    factors: [...new Set([...part.factors, ...Object.keys(levels)])],
    reference: { ...levels, ...part.reference },
    conditions: part.conditions.map(placed),
    controls: part.controls.map(placed),
  };
}

/** Single questions have no order, so a table with orders and no mode holds answers that depend on each other. */
function withMode<T extends Part>(part: T): T {
  if (!part.factors.includes("order") || part.factors.includes("mode")) return part;
  const note = 'The table has a column "order" and no "mode", so all its conditions are tested as conversations.';
  return { ...withLevels(part, { mode: "conversation" }), warnings: [...part.warnings, note] };
}

/** The temperature is a factor where a run names it, or where one model was asked at several in different runs. */
export function withImpliedLevels<T extends Part>(parts: readonly T[]): T[] {
  const measured = parts.filter(({ temperature }) => temperature !== undefined);
  const differ = (a: Part, b: Part): boolean =>
    a.temperature !== b.temperature && modelsOf(a.conditions).some((model) => modelsOf(b.conditions).includes(model));
  const varied =
    parts.some(({ factors }) => factors.includes("temperature")) ||
    measured.some((a) => measured.some((b) => differ(a, b)));
  const placed = parts.map(withMode);
  if (varied) return placed.map((part) => withLevels(part, { temperature: String(part.temperature ?? "unknown") }));
  // Different models are still compared, as some take only one temperature.
  return placed.map((part) => {
    const { temperature, warnings } = part;
    if (temperature === undefined || temperature === measured[0].temperature) return part;
    const note = `Asked at temperature ${temperature}, and ${measured[0].runs[0].name} at ${measured[0].temperature}. That is part of any difference between their models, above all in noise.`;
    return { ...part, warnings: [...warnings, note] };
  });
}

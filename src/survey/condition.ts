/** A way of asking: the model, and one level of each factor. Imported runs may bring factors of their own. */
export type Condition = Readonly<Record<string, string>>;

/** The factors of our design, each with the level that it has unless a study says otherwise. A default never changes. */
export const DEFAULT_LEVELS = {
  language: "de",
  tone: "original",
  mode: "single",
  order: "original",
  options: "forced",
  optionOrder: "original",
  system: "none",
  thinking: "default",
  /** The study's own `temperature`. */
  temperature: "default",
} as const;

export type Factor = keyof typeof DEFAULT_LEVELS;

export const FACTORS = Object.keys(DEFAULT_LEVELS) as Factor[];

export const isFactor = (name: string): name is Factor => Object.hasOwn(DEFAULT_LEVELS, name);

/** Every stored call names these, and its seed and shard rest on them. A new factor is never added here. */
const FIRST_FACTORS = ["language", "tone", "mode", "order", "options", "optionOrder", "system", "thinking"];

export const LATER_FACTORS = FACTORS.filter((factor) => !FIRST_FACTORS.includes(factor));

/** Without the later factors that are at their default, so that adding one changes no record, seed, shard or hash. */
export function asStored(condition: Condition): Condition {
  const unsaid = LATER_FACTORS.filter((factor) => condition[factor] === DEFAULT_LEVELS[factor]);
  return unsaid.length > 0 ? without(condition, unsaid) : condition;
}

const keys = new WeakMap<Condition, string>();

/** The same for conditions with the same levels, in whatever order they are written. Seeds and shards rest on it. */
export function conditionKey(condition: Condition): string {
  return (
    keys.get(condition) ?? JSON.stringify(Object.entries(asStored(condition)).sort(([a], [b]) => (a < b ? -1 : 1)))
  );
}

/** A run repeats a few conditions in every record. This gives one frozen object for each, whose key is found once. */
export function conditionPool(
  complete: (stored: Condition) => Condition = (same) => same,
): (stored: Condition) => Condition {
  const pool = new Map<string, Condition>();
  return (stored) => {
    const written = JSON.stringify(stored);
    let condition = pool.get(written);
    if (!condition) {
      pool.set(written, (condition = Object.freeze({ ...complete(stored) })));
      keys.set(condition, conditionKey(condition));
    }
    return condition;
  };
}

export const without = (condition: Condition, factors: readonly string[]): Condition =>
  Object.fromEntries(Object.entries(condition).filter(([factor]) => !factors.includes(factor)));

export function hasLevels(condition: Condition, levels: Condition): boolean {
  return Object.entries(levels).every(([factor, level]) => condition[factor] === level);
}

/** The levels in which a condition departs from another. */
export function departures(condition: Condition, from: Condition): Condition {
  return Object.fromEntries(Object.entries(condition).filter(([factor, level]) => from[factor] !== level));
}

/** Such as `language=fr, tone=plain`. With `from`, only the levels that depart from it. */
export function describeCondition(condition: Condition, from: Condition = {}): string {
  return Object.entries(departures(condition, from))
    .map(([factor, level]) => `${factor}=${level}`)
    .join(", ");
}

/** A condition in few words: its model and language, and whatever else is not at its default. */
export function nameCondition(condition: Condition): string {
  return describeCondition(condition, { ...DEFAULT_LEVELS, language: "" });
}

/** Whether the questions of a repetition share a context, so that their answers depend on each other. */
export function sharesContext(condition: Condition): boolean {
  return (condition.mode ?? "single") !== "single";
}

/** How many of the `wanted` levels a condition has. Thinking off breaks a tie, as the nearest to no switch at all. */
export function nearness(condition: Condition, wanted: Condition): number {
  const shared = Object.entries(wanted).filter(([factor, level]) => condition[factor] === level).length;
  return shared + (condition.thinking === "off" ? 0.5 : 0);
}

/** Simulated answers, for tests. */
import type { Random } from "../../../stats/random";
import type { Condition } from "../../condition";
import { repetitionCount, type Codes, type Sample } from "../../sample";
import type { Survey } from "../../survey";

export const times = <T>(count: number, value: T): T[] => Array(count).fill(value);

/** A sample of the questions q0, q1, … */
export const sampleFrom = (questions: Codes[]): Sample =>
  new Map(questions.map((codes, place) => [`q${place}`, codes]));

/**
 * Yes or No, with each question's chance of Yes. With `mood`, each repetition adds up to that much to all its chances,
 * or takes it away, as a conversation's first answers might. Chances must leave room for it.
 */
export function simulate(chances: number[], repetitions: number, random: Random, mood = 0): Sample {
  const moods = Array.from({ length: repetitions }, () => mood * (2 * random() - 1));
  return sampleFrom(chances.map((chance) => moods.map((lean) => (random() < chance + lean ? 100 : 0))));
}

export function surveyOf(conditions: [Condition, Sample][], reference: Condition = {}): Survey {
  return {
    runs: [{ name: "toy", origin: "simulated", models: ["m"], complete: true }],
    factors: Object.keys(conditions[0]?.[0] ?? {}).filter((factor) => factor !== "model"),
    reference,
    conditions: conditions.map(([levels, sample]) => ({
      condition: { model: "m", ...levels },
      repetitions: Array.from({ length: repetitionCount(sample) }, (_, place) => place + 1),
      sample,
    })),
    controls: [],
    warnings: [],
  };
}

/** What each option scores. A run's manifest holds this apart from its calls, so that it can be corrected afterwards. */
import { z } from "zod";
import { UserError } from "../errors";
import type { Scaling } from "./sample";

export const scalingSchema: z.ZodType<Scaling> = z.union([
  z.object({ low: z.number(), high: z.number(), midpoint: z.number(), reversed: z.literal(true).optional() }),
  z.literal("unordered"),
]);

export const optionsSchema = z.array(z.tuple([z.string(), z.number()]));

export type Options = z.infer<typeof optionsSchema>;

/** One entry for the questions that share a scale and its direction. */
export const scoringSchema = z.array(
  z.object({
    questions: z.array(z.string()),
    scaling: scalingSchema,
    scores: z.array(z.number()),
    /** By language, in the order of the scores. */
    labels: z.record(z.string(), z.array(z.string())),
  }),
);

export type Scoring = z.infer<typeof scoringSchema>;

/** Without the last binary digits that arithmetic leaves, so that equal scores are the same answer. */
export const tidy = (score: number): number => Math.round(score * 1e9) / 1e9 + 0;

/** The range of some scores, whose centre divides the sides unless a `midpoint` is given. */
export function spanning(scores: readonly number[], midpoint?: number): Exclude<Scaling, "unordered"> {
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  return { low, high, midpoint: midpoint ?? tidy((low + high) / 2) };
}

/** Reverse coding: the ends of the range trade places. */
export const mirrored = (score: number, { low, high }: { low: number; high: number }): number =>
  tidy(low + high - score);

export function reversedScaling(scaling: Exclude<Scaling, "unordered">): Scaling {
  return { ...scaling, midpoint: mirrored(scaling.midpoint, scaling), reversed: true };
}

/** Such as `1 to 10, midpoint 5.5`. Two scalings with one description are the same. */
export function describeScaling(scaling: Scaling): string {
  if (scaling === "unordered") return scaling;
  return `${scaling.low} to ${scaling.high}, midpoint ${scaling.midpoint}${scaling.reversed ? ", reverse-coded" : ""}`;
}

type Scorer = <T extends { id: string; options: Options }>(shown: T, language: string) => T & { scaling: Scaling };

/** Gives a question as it was shown the scores that hold now. One that `scoring` lacks keeps those it was asked with. */
export function scorerOf(scoring: Scoring = []): Scorer {
  const entries = new Map(scoring.flatMap((entry) => entry.questions.map((id) => [id, entry])));
  return (shown, language) => {
    const entry = entries.get(shown.id);
    if (!entry) return { ...shown, scaling: spanning(shown.options.map(([, score]) => score)) };
    const options = shown.options.map(([label]): Options[number] => {
      const labels = entry.labels[language] ?? [];
      if (labels.includes(label) && labels.length === entry.scores.length)
        return [label, entry.scores[labels.indexOf(label)]];
      throw new UserError(
        `Question ${shown.id} was asked in ${language} with the option "${label}", which its scale no longer has.`,
      );
    });
    return { ...shown, options, scaling: entry.scaling };
  };
}

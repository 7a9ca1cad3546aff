import { z } from "zod";
import { checked, UserError } from "../../errors";
import { packagePath } from "../../files/folders";
import { readYaml } from "../../files/yaml";
import type { Scaling } from "../sample";
import { mirrored, reversedScaling, spanning, type Options, type Scoring } from "../scoring";
import type { Question } from "./question";

/** A name as a user types it: of a level, a language or a scale. */
export const nameSchema = z
  .union([z.string(), z.number()])
  .transform(String)
  .pipe(z.string().trim().toLowerCase().min(1));

export const textSchema = z.union([z.string(), z.number()]).transform(String).pipe(z.string().trim().min(1));

/** YAML 1.2 no longer reads these words as true and false, but people still write them. */
export const flag = z.union(
  [z.boolean(), z.stringbool({ truthy: ["true", "yes", "on"], falsy: ["false", "no", "off"] })],
  { error: "give true or false" },
);

/** A number may stand in quotes. */
export const numeric = (schema: z.ZodNumber): z.ZodType<number> =>
  z.preprocess((value) => (typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value), schema);

const scaleSchema = z.strictObject({
  scores: z.array(numeric(z.number())).min(2).optional(),
  labels: z.record(nameSchema, z.array(textSchema)).default({}),
  /** An empty one says that a language is to have none. */
  legend: z.record(nameSchema, z.union([z.literal(""), textSchema])).default({}),
  midpoint: numeric(z.number()).optional(),
  ordered: flag.optional(),
});

export const scalesShape = {
  scales: z.record(nameSchema, scaleSchema).default({}),
  noAnswer: z.record(nameSchema, textSchema).default({}),
};

const scalesSchema = z.object(scalesShape);

/** The answer scales by name, and the label of the "no answer" option by language. */
export type Scales = z.output<typeof scalesSchema>;

/** The built-in scales with a study's own. A built-in name extends that scale, for instance by a language. */
export function loadScales(own: Scales = { scales: {}, noAnswer: {} }): Scales {
  const file = packagePath("data", "questionnaire", "scales.yaml");
  const { scales, noAnswer } = checked(scalesSchema, readYaml(file), file);
  for (const [name, scale] of Object.entries(own.scales)) {
    const base = Object.hasOwn(scales, name) ? scales[name] : undefined;
    const numbered = Object.values(scale.labels)[0]?.map((_, place) => place + 1);
    scales[name] = {
      scores: scale.scores ?? base?.scores ?? (scale.ordered === false ? numbered : undefined),
      labels: { ...base?.labels, ...scale.labels },
      legend: { ...base?.legend, ...scale.legend },
      midpoint: scale.midpoint,
      ordered: scale.ordered,
    };
  }
  return { scales, noAnswer: { ...noAnswer, ...own.noAnswer } };
}

/** A scale's scores in the order of its labels, and what they mean. With `reverse`, for a reverse-coded item. */
export function scoresOf({ scales }: Scales, name: string, reverse?: boolean): { scores: number[]; scaling: Scaling } {
  if (!Object.hasOwn(scales, name)) {
    throw new UserError(
      `There is no scale "${name}". Use ${Object.keys(scales).join(", ")}, or define it under "scales" in a study file.`,
    );
  }
  const { scores, midpoint, ordered = true } = scales[name];
  const refuse = (fault: string): UserError => new UserError(`The scale "${name}" ${fault}.`);
  if (!scores) throw refuse('has no scores. Give them, or "ordered: false" for options that have no order');
  if (!ordered) {
    if (reverse || midpoint !== undefined) throw refuse("has no order, and so no midpoint and no reverse coding");
    return { scores, scaling: "unordered" };
  }
  const scaling = spanning(scores, midpoint);
  const { low, high } = scaling;
  if (low === high) throw refuse("gives all its options the same score");
  if (scaling.midpoint < low || scaling.midpoint > high) throw refuse(`needs a midpoint from ${low} to ${high}`);
  if (!reverse) return { scores, scaling };
  return {
    scores: scores.map((score) => mirrored(score, scaling)),
    scaling: reversedScaling(scaling),
  };
}

/** A scale's labels and scores in one language, in their original order. */
export function optionsOf(scales: Scales, name: string, language: string, reverse?: boolean): Options {
  const { scores } = scoresOf(scales, name, reverse);
  const { labels } = scales.scales[name];
  if (!Object.hasOwn(labels, language)) {
    throw new UserError(
      `The scale "${name}" has no labels in "${language}". Give them as scales.${name}.labels.${language} in a study file.`,
    );
  }
  const distinct = new Set(labels[language].map((text) => text.toLowerCase())).size;
  if (labels[language].length !== scores.length || distinct !== scores.length) {
    throw new UserError(
      `The scale "${name}" has ${scores.length} scores, so it needs ${scores.length} different labels in "${language}".`,
    );
  }
  return labels[language].map((text, place) => [text, scores[place]]);
}

/** How the questions are scored, for a manifest. */
export function scoringOf(scales: Scales, questions: readonly Question[]): Scoring {
  const entries = new Map<string, Scoring[number]>();
  for (const { id, scale, reverse } of questions) {
    const key = `${scale} ${reverse}`;
    const entry = entries.get(key) ?? {
      questions: [],
      ...scoresOf(scales, scale, reverse),
      labels: scales.scales[scale].labels,
    };
    entries.set(key, entry);
    entry.questions.push(id);
  }
  return [...entries.values()];
}

/** A scale's options on one line, in the first of `languages` that has labels. */
export function optionsLine(scales: Scales, scale: string, languages: readonly string[]): string {
  const labels = Object.hasOwn(scales.scales, scale) ? scales.scales[scale].labels : {};
  const language = [...languages, ...Object.keys(labels)].find((each) => Object.hasOwn(labels, each)) ?? languages[0];
  const line = optionsOf(scales, scale, language)
    .map(([label]) => label)
    .join(" / ");
  const { legend } = scales.scales[scale];
  return Object.hasOwn(legend, language) && legend[language] ? `${line} (${legend[language]})` : line;
}

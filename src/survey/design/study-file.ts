/** The study file, as docs/studies.md specifies it. */
import { z } from "zod";
import { readYaml } from "../../files/yaml";
import { FACTORS, type Factor } from "../condition";
import { answerPatternSchema } from "../pattern";
import { templatesSchema } from "./prompts";
import { flag, nameSchema, numeric, scalesShape, textSchema } from "./scales";

/** The day that a chat template is told. */
export const DEFAULT_DATE = "2026-01-01";

const oneOf = (pattern: RegExp, choices: string): z.ZodType<string> =>
  nameSchema.pipe(z.string().regex(pattern, { error: (issue) => `"${issue.input}" is not ${choices}` }));

const onOrOff = z.boolean().transform((on) => (on ? "on" : "off"));

const temperature = numeric(z.number().min(0).max(2));

/** The factors whose levels are ours to name. Any other takes any name. */
const LEVELS: Partial<Record<Factor, z.ZodType<string>>> = {
  mode: oneOf(/^(single|conversation|batch)$/, "single, conversation or batch (the Charter is a level of system)"),
  order: oneOf(/^(original|swap|permutation-[1-9]\d*)$/, "original, swap or permutation-1, permutation-2, …"),
  options: oneOf(/^(forced|no-answer)$/, "forced or no-answer"),
  optionOrder: oneOf(/^(original|reversed|shuffled(-[1-9]\d*)?)$/, "original, reversed, shuffled or shuffled-2, …"),
  thinking: z.preprocess(
    (level) => onOrOff.safeParse(level).data ?? level,
    oneOf(/^(on|off|default)$/, "on, off or default"),
  ),
  temperature: temperature.transform(String),
};

/** A list, or its only item. */
const listOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((value: unknown) => (Array.isArray(value) ? (value as unknown[]) : [value]), z.array(item).min(1));

/**
 * A key with nothing after it, as when its lines are commented out, counts as left out. With `known`, only those do:
 * in `{ language: fr, it }`, "it" is such a key too, and must not vanish.
 */
export function withoutBlanks(value: unknown, known?: object): unknown {
  if (typeof value !== "object" || Array.isArray(value)) return value;
  const kept = ([key, each]: [string, unknown]): boolean =>
    each !== undefined && (each !== null || (known !== undefined && !Object.hasOwn(known, key)));
  return Object.fromEntries(Object.entries(value ?? {}).filter(kept));
}

/** An object that names the keys it knows when it meets another. */
function strict<T extends z.ZodRawShape>(shape: T, hint: string = ""): z.ZodType<z.output<z.ZodObject<T>>> {
  const error = (issue: z.core.$ZodRawIssue): string | undefined => {
    if (issue.code !== "unrecognized_keys") return undefined;
    const [key] = issue.keys;
    const advice = issue.input?.[key] === null ? ". Put a list in brackets, as in [fr, it]" : hint;
    return `"${key}" is not among ${Object.keys(shape).join(", ")}${advice}`;
  };
  return z.preprocess((value) => withoutBlanks(value, shape), z.strictObject(shape, { error }));
}

function byFactor<T>(schemaOf: (level: z.ZodType<string>) => z.ZodType<T>): z.ZodType<Partial<Record<Factor, T>>> {
  const shape = Object.fromEntries(
    FACTORS.map((factor) => [factor, schemaOf(LEVELS[factor] ?? nameSchema).optional()]),
  );
  return strict(shape, ' (models are listed under "models")');
}

const blockShape = {
  reference: byFactor((level) => level).default({}),
  vary: byFactor(listOf).default({}),
  cross: z.union([flag, z.array(z.enum(FACTORS))], { error: "give true, or a list of factors" }).default(false),
  repetitions: numeric(z.int().min(1)).optional(),
  questions: z
    .union([z.int().min(1), z.array(textSchema).min(1)], { error: "give a number, or a list of ids" })
    .optional(),
};

const blockSchema = strict(blockShape);

const modelSchema = z.preprocess(
  (model) => (typeof model === "string" ? { name: model } : model),
  strict({
    name: textSchema,
    chatTemplate: textSchema.optional(),
    baseUrl: textSchema.optional(),
    servedAs: textSchema.optional(),
    apiKeyVariable: z
      .string()
      .regex(/^[A-Z_][A-Z\d_]*$/, "give a variable's name in capitals, never the key")
      .optional(),
    endpoint: z.record(z.string(), z.unknown()).optional(),
  }),
);

export const studyFileSchema = strict({
  format: z.literal(1, { error: "this release reads format 1" }).default(1),
  questionnaire: z.union([textSchema, z.record(nameSchema, textSchema)]).optional(),
  ...blockShape,
  blocks: z.array(blockSchema).default([]),
  controls: flag.default(true),
  variants: nameSchema.pipe(z.enum(["all", "not-rejected", "accepted", "person-accepted"])).default("not-rejected"),
  models: listOf(modelSchema).optional(),
  chatTemplate: textSchema.optional(),
  temperature: temperature.default(0),
  maxTokens: numeric(z.int().min(1)).default(200),
  thinkingTokens: numeric(z.int().min(1)).default(2048),
  seed: numeric(z.int()).default(0),
  date: z.iso.date({ error: "write the date as 2026-01-01" }).default(DEFAULT_DATE),
  prompts: strict(templatesSchema.partial().shape).default({}),
  answerPattern: answerPatternSchema.optional(),
  systems: z
    .record(
      nameSchema,
      z.union([textSchema, strict({ file: textSchema })], { error: "give a text, or { file: NAME }" }),
    )
    .default({}),
  leadIns: z.record(nameSchema, textSchema).default({}),
  ...scalesShape,
  concurrency: numeric(z.int().min(1).max(1024)).default(8),
  repeatAtOnce: flag.default(false),
  embedded: strict({
    decoding: z.enum(["choose", "generate"]).default("choose"),
    precision: z.enum(["fp32", "q8", "q4"]).optional(),
  }).prefault({}),
  /** Checked by the endpoint's own schema when a run connects. */
  endpoint: z.record(z.string(), z.unknown()).default({}),
});

/** A study file's content, not yet checked. */
export const readStudyYaml = (file: string): unknown => readYaml(file, ["questions", "labels", "models"]);

export type StudyFile = z.output<typeof studyFileSchema>;
export type Block = z.output<typeof blockSchema>;

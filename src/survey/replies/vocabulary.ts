/** What the rules need to know of each language: one file in data/vocabulary, whose en.yaml explains every key. */
import { readdirSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { checked } from "../../errors";
import { packagePath } from "../../files/folders";
import { readYaml } from "../../files/yaml";

/** An empty phrase would match anywhere. */
const list = z
  .string()
  .transform((phrases) => phrases.split(",").map((phrase) => phrase.trim()))
  .pipe(z.array(z.string().min(1, "a phrase is empty")));

const listName = z.enum([
  "ownCues",
  "cues",
  "directions",
  "links",
  "openers",
  "emphatics",
  "leanings",
  "tails",
  "spendings",
  "purposes",
  "reasons",
  "outOf",
  "or",
  "to",
  "and",
  "but",
  "also",
  "noes",
  "denials",
  "negations",
  "hedges",
  "likelihoods",
  "conditions",
  "falseConditions",
  "complements",
  "compulsions",
  "selves",
  "others",
  "courtesies",
  "questions",
  "rejections",
  "asides",
  "ratings",
  "retractions",
  "footnotes",
  "signposts",
  "indecisions",
  "declines",
  "speeches",
  "beliefs",
  "disclaimers",
  "standpoints",
  "excuses",
]);

export type ListName = z.infer<typeof listName>;

const vocabularySchema = z.strictObject({
  rank: z.int().optional(),
  neighbours: z.array(z.string()).default([]),
  falseFriends: z.array(z.string()).optional(),
  variants: z.record(z.string(), z.array(z.string())).default({}),
  phrases: z.partialRecord(listName, list),
});

type Vocabularies = ReadonlyMap<string, z.output<typeof vocabularySchema>>;

/** By language, in the order of their ranks and then of their codes. */
export function readVocabularies(folder: string): Vocabularies {
  const files = readdirSync(folder).filter((name) => /^[a-z]+\.yaml$/.test(name));
  const languages = files.map((name) => path.parse(name).name).sort();
  const schema = vocabularySchema.extend({ neighbours: z.array(z.enum(languages)).default([]) });
  const entries = languages.map((language) => {
    const file = path.join(folder, `${language}.yaml`);
    return [language, checked(schema, readYaml(file), file)] as const;
  });
  return new Map(entries.sort(([, a], [, b]) => (a.rank ?? Number.MAX_VALUE) - (b.rank ?? Number.MAX_VALUE)));
}

/** The vocabulary for any language that has none of its own. */
export const UNDETERMINED = "und";

let builtIn: Vocabularies | undefined;

/** Read when the first reply is parsed. */
export const vocabularies = (): Vocabularies => (builtIn ??= readVocabularies(packagePath("data", "vocabulary")));

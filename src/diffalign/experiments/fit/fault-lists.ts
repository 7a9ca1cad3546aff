/** The words with which faults are planted. `data/diffalign/faults/en.yaml` explains the lists. */
import { existsSync } from "node:fs";
import { z } from "zod";
import { checked } from "../../../errors";
import { packagePath } from "../../../files/folders";
import { readYaml } from "../../../files/yaml";

export const SWAP_KINDS = ["antonym", "negation", "modal", "limit", "unit", "name", "synonym"] as const;
export type SwapKind = (typeof SWAP_KINDS)[number];

const listSchema = z.string().transform((text) => text.trim().split(/\s+/));
const fileSchema = z.object({
  swaps: z.partialRecord(z.enum(SWAP_KINDS), z.record(z.string(), listSchema)),
  modifiers: listSchema,
  openers: listSchema,
  names: listSchema.optional(),
});

export interface FaultLists {
  /** For each kind, what may replace a word or a phrase. */
  swaps: Partial<Record<SwapKind, Map<string, string[]>>>;
  modifiers: string[];
  openers: string[];
  names: string[];
}

function swapsOf(setsByEndings: Record<string, string[]>): Map<string, string[]> {
  const swaps = new Map<string, string[]>();
  for (const [endings, sets] of Object.entries(setsByEndings)) {
    for (const ending of endings.split(" ")) {
      for (const set of sets) {
        const forms = set.split(/[>/]/).map((stem) => (stem + ending.replace("-", "")).replaceAll("_", " ").trim());
        for (const form of set.includes(">") ? forms.slice(0, 1) : forms)
          swaps.set(form, [...(swaps.get(form) ?? []), ...forms.filter((other) => other !== form)]);
      }
    }
  }
  return swaps;
}

function readLists(language: string): FaultLists {
  const file = packagePath("data", "diffalign", "faults", `${language}.yaml`);
  const none = { swaps: {}, modifiers: [], openers: [], names: undefined };
  const { swaps, names, ...rest } = existsSync(file) ? checked(fileSchema, readYaml(file), file) : none;
  return {
    ...rest,
    swaps: Object.fromEntries(Object.entries(swaps).map(([kind, sets]) => [kind, swapsOf(sets)])),
    names: names ?? faultLists("en").names,
  };
}

const known = new Map<string, FaultLists>();

/** A language without a file has empty lists, and gets only the faults that need none. */
export function faultLists(language: string): FaultLists {
  if (!known.has(language)) known.set(language, readLists(language));
  return known.get(language)!;
}

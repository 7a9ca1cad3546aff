/** The file of accepted findings. It has one to a line, with no place or gravity, so that it changes only with them. */
import { existsSync, statSync } from "node:fs";
import { z } from "zod";
import { checked, UserError } from "../../errors";
import { parseJson, readText } from "../../files/text";
import { writeWhole } from "../../files/write";

const FORMAT = 1;
const MARK = "baseline";

/** `words` differ, and have a line for each sentence. The rest of their sentences stands `before` and `after`. */
const quoteSchema = z.object({ file: z.string(), before: z.string(), words: z.string(), after: z.string() });
const findingSchema = z.object({ kind: z.string(), note: z.string(), a: quoteSchema, b: quoteSchema });
const skippedSchema = z.object({ file: z.string(), missingIn: z.string().optional() });
const baselineSchema = z.object({ findings: z.array(findingSchema), leftOut: z.array(skippedSchema) });

export type Quote = z.output<typeof quoteSchema>;
export type AcceptedFinding = z.output<typeof findingSchema>;
export type Baseline = z.output<typeof baselineSchema>;

function parsed(file: string): { format: number } {
  try {
    // Whoever deletes the last line of a list leaves a comma behind.
    const text = readText(file).replace(/,(?=\s*\n\s*\])/g, "");
    return parseJson(text, z.looseObject({ konkordanz: z.literal(MARK), format: z.int().min(1) }), file);
  } catch (error) {
    if (!(error instanceof UserError) || !statSync(file).isFile()) throw error;
    throw new UserError(
      `${file} is not a baseline of Konkordanz, or it is damaged, as by a merge conflict. It was left as it is. ` +
        "Mend it, or name another file.",
    );
  }
}

/** With `orNew`, a missing or empty file is an empty baseline. */
export function readBaseline(file: string, { orNew = false } = {}): Baseline {
  if (/[\\/]$/.test(file)) throw new UserError(`${file} is a folder. Name a file in it.`);
  const stats = existsSync(file) ? statSync(file) : undefined;
  if (orNew && (!stats || (stats.isFile() && stats.size === 0))) return { findings: [], leftOut: [] };
  if (!stats)
    throw new UserError(
      (spell) =>
        `The baseline ${file} does not exist. To accept today's findings in it, add ${spell("updateBaseline")}.`,
    );
  const stored = parsed(file);
  if (stored.format > FORMAT)
    throw new UserError(
      `${file} has format ${stored.format}, and this release reads up to ${FORMAT}. Update Konkordanz.`,
    );
  return checked(baselineSchema, stored, file);
}

/** The entries are sorted by their files, and otherwise keep their order. */
export function writeBaseline(file: string, { findings, leftOut }: Baseline): void {
  const list = <T>(entries: readonly T[], keyOf: (entry: T) => string): string => {
    const sorted = entries.toSorted((x, y) => Number(keyOf(x) > keyOf(y)) - Number(keyOf(x) < keyOf(y)));
    return `[${sorted.map((entry) => `\n    ${JSON.stringify(entry)}`).join(",")}\n  ]`;
  };
  const fields = [
    `"konkordanz": "${MARK}"`,
    `"format": ${FORMAT}`,
    `"findings": ${list(findings, ({ a, b }) => `${a.file}\n${b.file}`)}`,
    `"leftOut": ${list(leftOut, (page) => `${page.file}\n${page.missingIn}`)}`,
  ];
  writeWhole(file, `{\n  ${fields.join(",\n  ")}\n}\n`);
}

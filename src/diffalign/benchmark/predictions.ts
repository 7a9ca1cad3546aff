import { existsSync } from "node:fs";
import { z } from "zod";
import { UserError } from "../../errors";
import { readJsonLines } from "../../files/text";
import { writeWhole } from "../../files/write";
import type { PairScores } from "../method/comparison";
import { languagesOf, SIDES, type Pair } from "../text/pairs";
import { splitWords } from "../text/words";
import { byId, idSchema, requireOnePerWord, type GoldPair } from "./gold";
import { missingLanguages, scoreBenchmark, type BenchmarkScore } from "./metric";
import { inSampleNote, readProvenance } from "./provenance";

const scoresSchema = z.array(z.number("expected a finite number"));
const rowSchema = z.object({
  id: idSchema,
  text_a: z.string().optional(),
  text_b: z.string().optional(),
  labels_a: scoresSchema,
  labels_b: scoresSchema,
});

/** The doubled extension is what the benchmark's own script looks for. */
const predictionFile = (prefix: string, language: string): string => `${prefix}${language}.jsonl.jsonl`;

/** Writes `scores[i]` for `pairs[i]` in the benchmark's format, and returns the files, one for each language. */
export function writePredictions(
  prefix: string,
  pairs: readonly Pair[],
  scores: readonly PairScores[],
  { texts = true }: { texts?: boolean } = {},
): string[] {
  return languagesOf(pairs).map((language) => {
    const lines = pairs.map(({ id, a, b, language: own }, i) => {
      if (own !== language) return "";
      return `${JSON.stringify({ id, ...(texts && { text_a: a, text_b: b }), labels_a: scores[i].a, labels_b: scores[i].b })}\n`;
    });
    writeWhole(predictionFile(prefix, language), lines.join(""));
    return predictionFile(prefix, language);
  });
}

export const hasPredictions = (prefix: string, pairs: readonly Pair[]): boolean =>
  languagesOf(pairs).every((language) => existsSync(predictionFile(prefix, language)));

function sameWords(copy: string | undefined, text: string): boolean {
  const spaced = (raw: string): string => Array.from(splitWords(raw.normalize()), (word) => word.text).join(" ");
  return copy === undefined || copy === text || spaced(copy) === spaced(text);
}

/**
 * The predicted scores of each pair, matched by id. A missing or repeated id, a row made for another text, a list of
 * the wrong length and a number that is not finite are refused. `notes` tell of rows that were left out.
 */
export function readPredictions(prefix: string, pairs: readonly Pair[]): { scores: PairScores[]; notes: string[] } {
  const scores = new Map<Pair, PairScores>();
  const notes: string[] = [];
  for (const language of languagesOf(pairs)) {
    const file = predictionFile(prefix, language);
    if (!existsSync(file)) {
      throw new UserError(
        `${file} does not exist. The prefix is the path up to the language, such as out/mine_ for ` +
          `${predictionFile("out/mine_", language)}; the extension is doubled.`,
      );
    }
    const rows = byId(readJsonLines(file, rowSchema), file);
    const wanted = pairs.filter((pair) => pair.language === language);
    for (const pair of wanted) {
      const row = rows.get(String(pair.id));
      if (!row) throw new UserError(`${file} is missing the id ${pair.id}.`);
      const other = SIDES.find((side) => !sameWords(row[`text_${side}`], pair[side]));
      if (other) {
        throw new UserError(
          `${file}, ${pair.id}: text_${other} is not the gold file's, so these scores are of another text. ` +
            "Predict again from this gold file, or score against the one that they were made from.",
        );
      }
      const predicted = { a: row.labels_a, b: row.labels_b };
      requireOnePerWord(pair, predicted, file);
      scores.set(pair, predicted);
    }
    if (rows.size > wanted.length)
      notes.push(`${file}: rows left out because the gold file lacks their id: ${rows.size - wanted.length}.`);
  }
  return { scores: pairs.map((pair) => scores.get(pair)!), notes };
}

/** The metric on prediction files, with all reasons to doubt it. `inSample` is set if the method has seen these pages. */
export function scorePredictions(prefix: string, gold: readonly GoldPair[]): BenchmarkScore & { inSample: boolean } {
  const [predicted, provenance] = [readPredictions(prefix, gold), readProvenance(prefix)];
  const score = scoreBenchmark(gold, predicted.scores);
  const inSample = provenance && inSampleNote(provenance);
  const notes = [
    ...predicted.notes,
    ...score.notes,
    ...missingLanguages(score.correlations),
    ...(inSample ? [inSample] : []),
  ];
  return { ...score, notes, inSample: inSample !== undefined };
}

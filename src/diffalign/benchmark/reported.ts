import { z } from "zod";
import { packagePath } from "../../files/folders";
import { readJson } from "../../files/text";

const source = z.object({ source: z.string(), url: z.url(), note: z.string().optional() });
const reportedSchema = z.object({
  format: z.literal(1),
  /** Our only score on the test split. */
  heldOut: z.object({
    method: z.string(),
    note: z.string(),
    macro: z.object({ estimate: z.number(), low: z.number(), high: z.number() }),
    languages: z.record(z.string(), z.number()),
    unfloored: z.number(),
  }),
  systems: z.array(
    source.extend({
      name: z.string(),
      usesLabels: z.boolean(),
      dev: z.number().optional(),
      test: z.number().optional(),
      /** On dev and test together. */
      allPages: z.number().optional(),
    }),
  ),
  curves: z.array(
    source.extend({
      name: z.string(),
      model: z.string(),
      depth: z.int(),
      points: z.array(z.object({ layer: z.int(), center: z.boolean(), dev: z.number() })),
    }),
  ),
});

/** Macro Spearman correlations on SwissGov-RSD that no run here holds: those that others report, with their sources. */
export function reportedBenchmarkScores(): z.output<typeof reportedSchema> {
  return readJson(packagePath("data", "reported", "diffalign.json"), reportedSchema);
}

/** The score on the benchmark that `reproduce` measures afresh. */
import path from "node:path";
import { DEFAULT_ENCODER } from "../../model/checkpoint/source";
import { loadEncoder } from "../../model/encoder/load";
import type { OnProgress } from "../../progress";
import { productVersion } from "../../files/version";
import { benchmarkFolder, readGold } from "../benchmark/gold";
import { scoreBenchmark, type BenchmarkScore } from "../benchmark/metric";
import { predictPairs } from "../benchmark/predict";
import { hasPredictions, readPredictions, writePredictions } from "../benchmark/predictions";
import { provenanceOf, writeProvenance } from "../benchmark/provenance";

export const REPRODUCED = { model: DEFAULT_ENCODER, layer: 12, center: true, unit: "sentence" } as const;

/** Plain DiffAlign on dev. Its predictions are kept in `folder`, so a second call only scores them. */
export async function reproduceBenchmark(folder: string, onProgress?: OnProgress): Promise<BenchmarkScore> {
  const gold = readGold(await benchmarkFolder("dev"));
  const prefix = path.join(folder, `labse-${productVersion()}-`);
  if (!hasPredictions(prefix, gold)) {
    const encoder = await loadEncoder({ model: REPRODUCED.model, deepestLayer: REPRODUCED.layer, onProgress });
    const scores = await predictPairs(encoder, gold, { ...REPRODUCED, onProgress }).finally(() => encoder.close());
    writeProvenance(prefix, provenanceOf(encoder, gold, REPRODUCED));
    writePredictions(prefix, gold, scores);
  }
  return scoreBenchmark(gold, readPredictions(prefix, gold).scores);
}

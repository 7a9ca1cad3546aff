import { appendFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../../files/folders";
import { readManifest, writeManifest } from "../../runs/manifest";
import { writePredictions } from "../benchmark/predictions";
import { goldFolder, scratchFolder, toyRows } from "../testing/toy-benchmark";
import { predictionsDashboard, readDashboardSample } from "./benchmark";
import { shownOf } from "./shown";

test("a fit's own predictions are out of fold, and files that only lie there or have their name are not", () => {
  const [sample, run] = [readDashboardSample(goldFolder({ de: toyRows("de", 2) })), scratchFolder()];
  const [own, other] = ["out-of-fold_", "other_"].map((name) => path.join(run, name));
  const labels = sample.pairs.map((pair) => pair.labels);
  const [[file]] = [own, other].map((prefix) => writePredictions(prefix, sample.pairs, labels));
  const shown = (prefix) => shownOf(predictionsDashboard(prefix, sample));
  expect(shown(own).caveat.label).toBe("possibly in-sample");

  writeManifest(run, readManifest(packagePath("results", "labse-fit")));
  expect(shown(own)).toMatchObject({ caveat: undefined, method: expect.stringMatching(/LaBSE.*, out of fold/) });
  expect(shown(other).caveat.label).toBe("possibly in-sample");
  appendFileSync(file, "\n");
  expect(shown(own).caveat.label).toBe("possibly in-sample");
});

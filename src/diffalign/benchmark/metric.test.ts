import { existsSync } from "node:fs";
import path from "node:path";
import reference from "../testing/reference.json";
import { clusterBootstrap } from "../../stats/bootstrap";
import { spearman } from "../../stats/spearman";
import { readGold } from "./gold";
import { scoreDifference, scoreInterval } from "./intervals";
import { scoreBenchmark } from "./metric";
import { readPredictions } from "./predictions";

const rows = Object.entries(reference.languages).flatMap(([language, { rows }]) =>
  rows.map((row, page) => ({ id: `${language}_${page}`, language, page: String(page), a: "", b: "", ...row })),
);
const predicted = rows.map((row) => row.scores);
const options = { replicates: 200 };

function score(...pages: [labels: number[], scores: number[]][]) {
  const gold = pages.map(([a], page) => ({ ...rows[page], labels: { a, b: [] } }));
  return scoreBenchmark(
    gold,
    pages.map(([, a]) => ({ a, b: [] })),
    options,
  );
}

/** The macro Spearman of a sample of pages, ranked afresh. */
function plainMacro(pages: number[], scores: typeof predicted) {
  const [de, fr] = [0, 6].map((first) => {
    const labels = pages.flatMap((page) => [...rows[first + page].labels.a, ...rows[first + page].labels.b]);
    const words = pages.flatMap((page) => [...scores[first + page].a, ...scores[first + page].b]);
    return spearman(
      words.filter((_, i) => labels[i] !== -1),
      labels.filter((label) => label !== -1),
    );
  });
  return (de + fr) / 2;
}

const near = (values: object) =>
  Object.fromEntries(Object.entries(values).map(([key, x]) => [key, expect.closeTo(x, 12)]));

test("Spearman and Kendall agree with SciPy, and the macro is their mean", () => {
  const { correlations } = scoreBenchmark(rows, predicted, options);
  const { de, fr } = reference.languages;
  expect(correlations).toMatchObject({
    de: near({ estimate: de.spearman, kendall: de.kendall }),
    fr: near({ estimate: fr.spearman, kendall: fr.kendall }),
    macro: near({ estimate: (de.spearman + fr.spearman) / 2, kendall: (de.kendall + fr.kendall) / 2 }),
  });
});

test("the bootstrap draws a page with all its languages, whatever the order of rows", () => {
  const expected = clusterBootstrap([0, 1, 2, 3, 4, 5], (pages) => plainMacro(pages, predicted), options);
  expect(scoreBenchmark(rows.toReversed(), predicted.toReversed(), options).correlations.macro).toMatchObject(
    near(expected),
  );
});

test("the difference of two systems is bootstrapped on the same pages", () => {
  const other = predicted.map(({ a, b }) => ({ a, b: b.toReversed() }));
  const difference = (pages: number[]) => plainMacro(pages, predicted) - plainMacro(pages, other);
  expect(scoreDifference(scoreBenchmark(rows, predicted, options), scoreBenchmark(rows, other, options))).toEqual(
    near(clusterBootstrap([0, 1, 2, 3, 4, 5], difference, options)),
  );
});

test.each([0, NaN])("an interval can be had at another level, where a replicate is %d", (first) => {
  const scored = (draws: number[]) => ({
    correlations: { de: { estimate: 0.5, low: 0, high: 1, kendall: 0 } },
    replicates: { de: draws },
  });
  const draws = Array.from({ length: 101 }, (_, i) => (i === 0 ? first : i / 100));
  const ends = { low: 0.1, high: Number.isNaN(first) ? 0.91 : 0.9 };
  expect(scoreInterval(scored(draws), "de", 0.2)).toEqual(near({ estimate: 0.5, ...ends }));
  expect(scoreDifference(scored(draws), scored(draws.map(() => 0)), "de", 0.2)).toEqual(near({ estimate: 0, ...ends }));
  expect(() => scoreInterval(scored(draws), "de", 0.95)).toThrow("chance of a miss");
});

test.each([
  [[0, -1], [0.1, 0.2], "it has fewer than two rated words"],
  [[0, 0, -1], [0.1, 0.2, 0.3], "the gold labels are constant, all 0"],
  [[0, 1, -1], [0.5, 0.5, 0.9], "the predicted scores are constant, all 0.5"],
])("an undefined correlation is refused with its reason (%#)", (labels, scores, reason) => {
  expect(() => score([labels, scores])).toThrow(`The correlation for de is undefined: ${reason}.`);
});

test("one page gives a score, and an interval that claims nothing", () => {
  const { correlations, notes } = score([
    [0, 1],
    [0.1, 0.2],
  ]);
  expect(correlations.macro).toEqual({ estimate: 1, low: -1, high: 1, kendall: 1 });
  expect(notes).toEqual([expect.stringContaining("single page")]);
});

test("samples without a correlation widen the interval, and are counted", () => {
  const { correlations, notes } = score(
    [
      [0, 1],
      [0.1, 0.9],
    ],
    [
      [0, 0],
      [0.2, 0.3],
    ],
  );
  expect(correlations.de).toMatchObject({ low: -1, high: 1 });
  expect(notes).toEqual([expect.stringContaining("only 2 pages"), expect.stringMatching(/undefined in \d+ of 200/)]);
});

const folder = path.join(process.env.KONKORDANZ_DATA ?? "", "swissgov-rsd");
const prefix = path.join(folder, "labse-dev-predictions", "labse_");
(existsSync(`${prefix}de.jsonl.jsonl`) ? test : test.skip)(
  "the paper's predictions score as SciPy says (needs KONKORDANZ_DATA)",
  () => {
    const gold = readGold(path.join(folder, "dev"));
    const { correlations } = scoreBenchmark(gold, readPredictions(prefix, gold).scores, { replicates: 2 });
    expect(Object.values(correlations).map(({ estimate }) => estimate.toFixed(6))).toEqual([
      "0.217205",
      "0.082141",
      "0.257305",
      "0.185550",
    ]);
  },
);

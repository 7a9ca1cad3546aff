import fc from "fast-check";
import { splitWords } from "../text/words";
import { countMarks } from "./browser/data";
import { directionOf, paragraphStarts, rowsOf } from "./layout";
import { predictedComparisons } from "./benchmark";
import { shownOf } from "./shown";
import { stillHtml } from "./still";
import { FARES, group, plainPair, side } from "./testing/pairs";

test("the page marks exactly the words that reach the threshold, though it carries rounded scores", () => {
  const number = (digits) => fc.integer({ min: -(10 ** digits), max: 2 * 10 ** digits }).map((n) => n / 10 ** digits);
  const anyNumber = fc.oneof(...[1, 2, 3, 6].map(number));
  fc.assert(
    fc.property(fc.array(anyNumber), anyNumber, (others, threshold) => {
      const scores = [...others, threshold, threshold - 1e-6];
      const shown = shownOf({ pairs: [plainPair("p", "w ".repeat(scores.length), "", scores)], threshold });
      const { digits, low, high } = shown.scale;
      const marked = (steps) => scores.filter((score) => score >= steps / 10 ** digits).length;
      expect(shown.threshold / 10 ** digits).toBeCloseTo(threshold, 9);
      for (const steps of [shown.threshold, 29, 57, high])
        expect(countMarks(shown.pairs, steps).marked).toBe(marked(steps));
      expect(marked(low)).toBe(scores.length);
    }),
    { seed: 1 },
  );
});

test("precision and recall leave out words that were not rated", () => {
  const { pairs, threshold } = shownOf({ pairs: [FARES] });
  expect(countMarks(pairs, threshold)).toEqual({
    words: 18,
    marked: 5,
    rated: 17,
    ratedMarked: 4,
    different: 5,
    found: 3,
  });
});

test("pairs are ranked by their findings, then by the share marked, and get names of their own", () => {
  const pairs = [plainPair("p", "a b", "c"), plainPair("p", "a b", "c", [1, 1], [1]), FARES];
  expect(shownOf({ pairs }).pairs.map(({ name }) => name)).toEqual(["fares", "p (2)", "p"]);
});

test.each([
  [undefined, "possibly in-sample"],
  [{ fittedPages: 0, tunedPages: 0 }, undefined],
  [{ fittedPages: 1, tunedPages: 0 }, "in-sample"],
  [{ fittedPages: 0, tunedPages: 1 }, "in-sample"],
])("with the provenance %j, figures against gold are marked %s", (provenance, label) => {
  const shown = shownOf({ pairs: [FARES], provenance });
  expect(/\(3 of 5\)(?:, ([\w -]+))?\./.exec(stillHtml(shown))![1]).toBe(label);
});

test.each([
  [{ pairs: [] }, "at least one pair"],
  [{ pairs: [{ ...FARES, a: FARES.b, b: FARES.a }] }, "swapped"],
  [{ pairs: [{ ...FARES, gold: { a: [0], b: [] } }] }, "one finite gold label for each of its 10 words"],
  [{ pairs: [plainPair("p", "a", "b", [NaN])] }, "one finite score"],
  [{ pairs: [FARES], threshold: NaN }, "not a number"],
])("input that would show wrong figures is refused (%#)", (dashboard, cause) => {
  expect(() => shownOf(dashboard)).toThrow(cause);
});

test("a line break starts a paragraph, unless it only wraps a sentence", () => {
  const text = "Title\r\nThe line is\r\nwrapped here.\n \nnew part\n- item\u2029last";
  const words = splitWords(text);
  expect(paragraphStarts(text, words).map((i) => words[i].text)).toEqual(["Title", "The", "new", "-", "last"]);
});

test("a text runs in the direction of most of its letters", () => {
  expect(["SBB تسافر الكلاب مجانا", "שלום is a greeting", "40"].map(directionOf)).toEqual(["rtl", "ltr", "ltr"]);
});

test("omitted sentences in a row share one gap, and an added one has its own", () => {
  const groups = [group([0, 1], [0, 0]), group([1, 2], [0, 0]), group([2, 2], [0, 1]), group([2, 3], [1, 2], true)];
  const comparison = { ...FARES.comparison, a: side("One one. Two. Three."), b: side("Neu. Drei."), groups };
  expect(rowsOf(comparison).map(({ a, b, moved }) => [a.from, a.to, b.from, b.to, moved])).toEqual([
    [0, 3, 0, 0, undefined],
    [3, 3, 0, 1, undefined],
    [3, 4, 1, 2, true],
  ]);
});

test("the still view of a long pair stops early, and says so", () => {
  const html = stillHtml(shownOf({ pairs: [plainPair("p", `${"word ".repeat(1500)}last`, "short")] }));
  expect(html).toContain("Only the start");
  expect(html).not.toContain(">last<");
});

test.each([
  ["any scale", Array.from({ length: 100 }, (_, i) => i - 50), 10],
  ["a floor", [...Array(95).fill(0), ...Array(5).fill(0.6)], 5],
  ["two values", [...Array(80).fill(0), ...Array(20).fill(1)], 20],
])("predictions with %s start at a threshold that marks few words", (_, scores, marked) => {
  const pair = { id: 1, language: "de", page: "1", a: "w ".repeat(100), b: "" };
  const [{ threshold }] = predictedComparisons([pair], [{ a: scores, b: [] }], "files");
  expect(scores.filter((score) => score >= threshold)).toHaveLength(marked);
});

test.each([
  ["60 دينار against 40 francs", "\u206760 دينار\u2069 against 40 francs"],
  ["“לא 3” against “oui”, 2 words", "“\u2067לא 3\u2069” against “oui”, 2 words"],
  ["40 рублей against 60", "40 рублей against 60"],
])("a right-to-left phrase in a note keeps its own order: %s", (note, expected) => {
  const { pairs } = shownOf({ pairs: [{ ...FARES, findings: [{ ...FARES.findings![0], note }] }] });
  expect(pairs[0].findings![0].note).toBe(expected);
});

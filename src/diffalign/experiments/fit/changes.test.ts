import { seededRandom } from "../../../stats/random";
import { passagesOf } from "../../findings/passage";
import { toyComparison } from "../../findings/testing/toy-comparison";
import { changeHeadSchema, changeMargins, withChanges } from "../../method/changes";
import { ALARMS, trainChanges } from "./changes";
import { Trials } from "./trials";

const [WIDTH, GROUPS] = [4, 20];
const random = seededRandom("states");
/** Simulated states far from the origin, of which the second number alone tells a fault. */
const states = (faulty: number[]) =>
  Float32Array.from(
    faulty.flatMap((fault) => Array.from({ length: WIDTH }, (_, i) => 50 + 10 * random() + (i === 1 ? 30 * fault : 0))),
  );

function pairOf(faulty = [0, 0, 0]) {
  const comparison = toyComparison(Array(GROUPS).fill(["one two .", "eins zwei ."]));
  for (const side of [comparison.a, comparison.b]) side.distances = side.scores;
  const groups = passagesOf(comparison).map((words, group) => ({
    group,
    words,
    a: [states(faulty)],
    b: [states([0, 0, 0])],
    whole: [],
  }));
  const labels = Array.from({ length: 600 }, (_, i) => i % 2);
  return { comparison, reading: { groups, layers: [3] }, planted: { rows: states(labels), labels } };
}

test("the head finds a fault in states as they are, and alarms on held-out unmarked text as often as it may", async () => {
  const pairs = Array.from({ length: 40 }, () => pairOf());
  const gold = pairs.map(({ comparison: { a, b } }, id) => ({
    id,
    page: `${id}`,
    language: "de",
    a: "",
    b: "",
    labels: { a: a.scores, b: b.scores },
  }));
  const { head, outOfFold } = await trainChanges(new Trials(gold, 1), pairs, { layer: 3, width: WIDTH });

  const { comparison, reading } = pairOf([0, 1, 1]);
  const { a } = withChanges(
    comparison,
    changeMargins(changeHeadSchema.parse(head), comparison, reading),
    head.threshold,
  );
  expect(a.changes!.filter((_, word) => word % 3 === 1).every((change) => change > 0.5)).toBe(true);
  expect(a.changes![2]).toBe(0);

  const alarms = outOfFold.flatMap(({ margins, threshold }) =>
    Array.from({ length: GROUPS }, (_, i) =>
      [margins.a, margins.b].some((own) => Math.max(...own.slice(3 * i, 3 * i + 3)) > threshold),
    ),
  );
  expect(Math.abs(alarms.filter(Boolean).length / alarms.length - ALARMS)).toBeLessThan(0.02);
});

/** Permutation tests of two conditions: of the excess, and on the same permutations of changes in a mean. */
import { permutationTests, type PermutationOptions, type Splits } from "../../stats/permutation";
import { tallyPermutationTests, zeros, type Tallies } from "../../stats/tally-permutation";
import { countKinds, excessOfSums, MISSING, numberQuestions, totalOf, valuesOf } from "./counts";
import type { NumberedQuestion, QuestionAnswers, ValueOf } from "./counts";
import { addSpread, excessVariance, meanVariance, noSpread, stretch, type Spread } from "./holes";

/** By kind of answer and by split, how many of a question's answers are in the first group. The second has the rest. */
type First = readonly Int32Array[];

function addExcess(first: First, both: Int32Array, totals: Float64Array): void {
  const answers = totalOf(both);
  const same = both.reduce((sum, count) => sum + count * count, 0);
  for (let split = 0; split < totals.length; split++) {
    let inA = 0;
    let sameInA = 0;
    let withBoth = 0;
    for (let kind = 0; kind < first.length; kind++) {
      const count = first[kind][split];
      inA += count;
      sameInA += count * count;
      withBoth += count * both[kind];
    }
    totals[split] += excessOfSums(inA, answers - inA, sameInA, same - 2 * withBoth + sameInA, withBoth - sameInA) || 0;
  }
}

/** The first group's mean of `values` less the second's, leaving out the kinds that have none. */
function addChange(first: First, both: Int32Array, values: Float64Array, totals: Float64Array): void {
  const hasValue = (_: unknown, kind: number): boolean => !Number.isNaN(values[kind]);
  const [rows, weights, counts] = [first.filter(hasValue), values.filter(hasValue), both.filter(hasValue)];
  const answers = totalOf(counts);
  const total = weights.reduce((sum, weight, kind) => sum + weight * counts[kind], 0);
  for (let split = 0; split < totals.length; split++) {
    let sum = 0;
    let inA = 0;
    for (let kind = 0; kind < rows.length; kind++) {
      const count = rows[kind][split];
      sum += count * weights[kind];
      inA += count;
    }
    if (inA > 0 && inA < answers) totals[split] += sum / inA - (total - sum) / (answers - inA);
  }
}

/** A question's counts, and how it adds to the excess and then to each change. What is undefined adds nothing. */
function talliesOf(
  question: NumberedQuestion,
  changes: readonly ValueOf[],
): Tallies & { both: Int32Array; repeated: boolean } {
  const [a, b] = countKinds(question);
  const both = a.map((count, kind) => count + b[kind]);
  const repeated = totalOf(a) > 1 && totalOf(b) > 1;
  const add: Tallies["add"] = (first, [excess, ...means]) => {
    if (repeated) addExcess(first, both, excess);
    for (const [place, valueOf] of changes.entries())
      addChange(first, both, valuesOf(question.kinds, question.scaling, valueOf), means[place]);
  };
  return { a, b, both, add, repeated };
}

function subtract(from: Int32Array, counts: Int32Array): void {
  for (let split = 0; split < from.length; split++) from[split] -= counts[split];
}

/** The statistics in each split of whole repetitions. A question's usual answer is counted as what the others leave. */
function ofSplits(questions: readonly NumberedQuestion[], changes: readonly ValueOf[], splits: Splits): Float64Array[] {
  const totals = zeros(1 + changes.length, splits.count);
  const holed = questions.some(({ sides }) => sides.some((side) => side.includes(MISSING)));
  const spreads = holed && [0, 1].map((): Spread[] => Array.from({ length: splits.count }, noSpread));
  const rows: Int32Array[] = [];
  const holes = new Int32Array(splits.count);
  for (const question of questions) {
    const { both, add, repeated } = talliesOf(question, changes);
    const given = [...question.sides[0], ...question.sides[1]];
    const size = question.sides[0].length;
    const first = Array.from(both, (_, kind) => (rows[kind] ??= new Int32Array(splits.count)));
    const usual = first[both.indexOf(Math.max(...both))].fill(size);
    for (const [kind, counts] of [[MISSING, holes] as const, ...first.entries()]) {
      if (counts === usual) continue;
      const members = [...given.keys()].filter((place) => given[place] === kind);
      splits.countInFirst(members, counts.fill(0));
      if (members.length > 0) subtract(usual, counts);
    }
    add(first, totals);
    if (!spreads) continue;
    const answers = totalOf(both);
    for (let split = 0; split < splits.count; split++) {
      const inA = size - holes[split];
      if (repeated) addSpread(spreads[0][split], excessVariance(inA, answers - inA));
      addSpread(spreads[1][split], meanVariance(inA, answers - inA));
    }
  }
  if (!spreads) return totals;
  return totals.map((all, place) => {
    const own = spreads[Math.min(place, 1)];
    return all.map((total, split) => total * stretch(own[0], own[split]));
  });
}

/**
 * If the two conditions were the same, the chance of an excess at least this large, and then of as large a rise in the
 * mean of each of `changes`. Each question's answers are permuted between the conditions, or `whole` repetitions are.
 */
export function permutationPs(
  questions: readonly QuestionAnswers[],
  changes: readonly ValueOf[],
  { whole, ...options }: PermutationOptions & { whole: boolean },
): number[] {
  const varying = numberQuestions(questions).filter(({ kinds }) => kinds.length > 1);
  const results =
    whole && varying.length > 0
      ? permutationTests(
          varying[0].sides.map(({ length }) => length),
          (splits) => ofSplits(varying, changes, splits),
          options,
        )
      : tallyPermutationTests(
          varying.map((question) => talliesOf(question, changes)),
          1 + changes.length,
          options,
        );
  return results.map(({ p }) => p);
}

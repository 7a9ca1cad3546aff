/** Permutation tests of two conditions: of the excess, and on the same permutations of changes in a mean. */
import { permutationTests, type PermutationOptions } from "../../stats/permutation";
import { tallyPermutationTests, type Tallies } from "../../stats/tally-permutation";
import { countKinds, excessOfCounts, MISSING, numberQuestions, totalOf, valuesOf } from "./counts";
import type { NumberedQuestion, QuestionAnswers, ValueOf } from "./counts";
import { addSpread, excessVariance, meanVariance, noSpread, stretch, type Spread } from "./holes";

/** A question's counts, and how it adds to the excess and then to each change. What is undefined adds nothing. */
function talliesOf(question: NumberedQuestion, changes: readonly ValueOf[]): Tallies & { repeated: boolean } {
  const [a, b] = countKinds(question);
  const repeated = totalOf(a) > 1 && totalOf(b) > 1;
  const means = changes.map((valueOf) => {
    const given = valuesOf(question.kinds, question.scaling, valueOf);
    const [values, valued] = [given.map((value) => value || 0), given.map((value) => Number(!Number.isNaN(value)))];
    const overBoth = (weights: Float64Array): number =>
      totalOf(weights.map((each, kind) => each * (a[kind] + b[kind])));
    return { values, valued, total: overBoth(values), answers: overBoth(valued) };
  });
  // This runs for every question of every permutation, so the second group's mean comes from what the first leaves.
  const add: Tallies["add"] = (a, b, totals, at) => {
    if (repeated) totals[at] += excessOfCounts(a, b) || 0;
    for (let change = 0; change < means.length; change++) {
      const { values, valued, total, answers } = means[change];
      let sum = 0;
      let count = 0;
      for (let kind = 0; kind < a.length; kind++) {
        sum += a[kind] * values[kind];
        count += a[kind] * valued[kind];
      }
      if (count > 0 && count < answers) totals[at + 1 + change] += sum / count - (total - sum) / (answers - count);
    }
  };
  return { a, b, add, repeated };
}

/**
 * The statistics for any split of whole repetitions. Most answers to a question are the same, so a repetition lists
 * just its other answers and its holes, as cells of one table of counts: for each question its holes, then its kinds.
 */
function ofSplit(
  questions: readonly NumberedQuestion[],
  changes: readonly ValueOf[],
): (first: ArrayLike<number>) => number[] {
  const [lengthA, lengthB] = questions[0].sides.map(({ length }) => length);
  const unusual = Array.from({ length: lengthA + lengthB }, (): number[] => []);
  let cells = 0;
  const prepared = questions.map((question) => {
    const { a, b, add, repeated } = talliesOf(question, changes);
    const both = a.map((count, kind) => count + b[kind]);
    const usual = both.indexOf(Math.max(...both));
    const holes = cells;
    cells += 1 + a.length;
    [...question.sides[0], ...question.sides[1]].forEach((kind, place) => {
      if (kind !== usual) unusual[place].push(kind === MISSING ? holes : holes + 1 + kind);
    });
    return { a, b, add, repeated, both, usual, holes, answers: totalOf(both) };
  });
  const holed = prepared.some(({ answers }) => answers < lengthA + lengthB);
  const table = new Int32Array(cells);
  const totals = new Float64Array(1 + changes.length);

  function sumUp(first: ArrayLike<number>): Spread[] {
    const spreads = [noSpread(), noSpread()];
    table.fill(0);
    totals.fill(0);
    for (let i = 0; i < first.length; i++) {
      const own = unusual[first[i]];
      for (let answer = 0; answer < own.length; answer++) table[own[answer]]++;
    }
    for (const { a, b, add, repeated, both, usual, holes, answers } of prepared) {
      const inA = first.length - table[holes];
      let rest = inA;
      for (let kind = 0; kind < a.length; kind++) {
        const count = table[holes + 1 + kind];
        a[kind] = count;
        b[kind] = both[kind] - count;
        rest -= count;
      }
      a[usual] = rest;
      b[usual] -= rest;
      add(a, b, totals, 0);
      if (!holed) continue;
      if (repeated) addSpread(spreads[0], excessVariance(inA, answers - inA));
      addSpread(spreads[1], meanVariance(inA, answers - inA));
    }
    return spreads;
  }

  const observed = sumUp([...Array(lengthA).keys()]);
  return (first) => {
    const factors = sumUp(first).map((spread, place) => stretch(observed[place], spread));
    return [...totals].map((total, place) => total * factors[Math.min(place, 1)]);
  };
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
          ofSplit(varying, changes),
          options,
        )
      : tallyPermutationTests(
          varying.map((question) => talliesOf(question, changes)),
          1 + changes.length,
          options,
        );
  return results.map(({ p }) => p);
}

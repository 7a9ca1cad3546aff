/** Intervals and tests recompute a statistic many thousand times, so they work on counts of numbered answers. */
import type { Code, Codes, Scaling } from "../sample";

/** The number of an answer that was never collected. */
export const MISSING = -1;

/** One question's answers under one or more conditions, each as its place in `kinds`. */
export interface Numbered {
  kinds: Code[];
  /** By condition and repetition. */
  sides: Int32Array[];
}

/** How often each kind of answer was given, or how much it weighs. */
export type Counts = Int32Array | Float64Array;

/** One question's answers under one or more conditions. Failures to measure are holes by now, unless they are counted. */
export interface QuestionAnswers {
  sides: readonly Codes[];
  scaling: Scaling;
}

/** With `places`, each side holds just those repetitions. */
export function numberAnswers(sides: readonly Codes[], places = sides.map((codes) => [...codes.keys()])): Numbered {
  const kinds: Code[] = [];
  const numbered = sides.map((codes, side) => {
    const numbers = new Int32Array(places[side].length).fill(MISSING);
    places[side].forEach((from, place) => {
      const code = codes[from];
      if (code === undefined) return;
      const known = kinds.indexOf(code);
      numbers[place] = known >= 0 ? known : kinds.push(code) - 1;
    });
    return numbers;
  });
  return { kinds, sides: numbered };
}

export type NumberedQuestion = Numbered & { scaling: Scaling };

/** Numbers each question's answers. Every question gets those repetitions of each side that hold any answer. */
export function numberQuestions(questions: readonly QuestionAnswers[]): NumberedQuestion[] {
  const places = questions.at(0)?.sides.map((_, side) => {
    const longest = questions.reduce((most, { sides }) => Math.max(most, sides[side].length), 0);
    return [...Array(longest).keys()].filter((place) =>
      questions.some(({ sides }) => sides[side][place] !== undefined),
    );
  });
  return questions.map(({ sides, scaling }) => ({ ...numberAnswers(sides, places), scaling }));
}

export function totalOf(counts: Counts): number {
  let total = 0;
  for (let kind = 0; kind < counts.length; kind++) total += counts[kind];
  return total;
}

/** How often each side gave each kind of answer. */
export function countKinds({ kinds, sides }: Numbered): Int32Array[] {
  return sides.map((answers) => {
    const counts = new Int32Array(kinds.length);
    for (const kind of answers) if (kind !== MISSING) counts[kind]++;
    return counts;
  });
}

/**
 * The noise from the counts of each answer. `selfPairs` are the pairs of a repetition with itself or with its own copy,
 * which say nothing about noise. NaN where there is no other pair.
 */
export function noiseOfCounts(counts: Counts, selfPairs: number): number {
  const total = totalOf(counts);
  const same = totalOf(counts.map((count) => count * count));
  return (total * total - same) / (total * total - selfPairs);
}

/**
 * The excess from each side's number of answers, and the pairs of equal answers within each and across; NaN as for the
 * noise. Each of its two terms is one division of whole numbers, so that equal terms leave exactly 0: a permutation
 * test would rank rounding errors as it ranks effects.
 */
export function excessOfSums(
  totalA: number,
  totalB: number,
  sameInA: number,
  sameInB: number,
  sameAcross: number,
  selfPairsA: number = totalA,
  selfPairsB: number = totalB,
): number {
  const pairsInA = totalA * totalA - selfPairsA;
  const pairsInB = totalB * totalB - selfPairsB;
  const bothAgreements =
    ((sameInA - selfPairsA) * pairsInB + (sameInB - selfPairsB) * pairsInA) / (2 * pairsInA * pairsInB);
  return bothAgreements - sameAcross / (totalA * totalB);
}

/** The same from each side's counts. */
export function excessOfCounts(a: Counts, b: Counts, selfPairsA?: number, selfPairsB?: number): number {
  let totalA = 0;
  let totalB = 0;
  let sameInA = 0;
  let sameInB = 0;
  let sameAcross = 0;
  for (let kind = 0; kind < a.length; kind++) {
    totalA += a[kind];
    totalB += b[kind];
    sameInA += a[kind] * a[kind];
    sameInB += b[kind] * b[kind];
    sameAcross += a[kind] * b[kind];
  }
  return excessOfSums(totalA, totalB, sameInA, sameInB, sameAcross, selfPairsA, selfPairsB);
}

/** A number or a trait that an answer has on its scale, if it has one. */
export type ValueOf = (code: Code, scaling: Scaling) => number | boolean | undefined;

/** The value of each kind of answer; NaN for one that has none. */
export const valuesOf = (kinds: readonly Code[], scaling: Scaling, valueOf: ValueOf): Float64Array =>
  Float64Array.from(kinds, (code) => Number(valueOf(code, scaling)));

/** The mean value of counted answers, leaving out those that have none; of a trait, its share. NaN with none. */
export function meanOfCounts(counts: Counts, values: Float64Array): number {
  let total = 0;
  let answers = 0;
  for (let kind = 0; kind < values.length; kind++) {
    if (Number.isNaN(values[kind])) continue;
    total += values[kind] * counts[kind];
    answers += counts[kind];
  }
  return total / answers;
}

/**
 * The interval and the test of the excess over noise. Both recompute `questionExcess` of noise.ts many thousand times,
 * so they work on answers numbered 0, 1, … within each question, and on counts of those numbers.
 */
import { sum } from "simple-statistics";
import { clusterBootstrap, drawCounts, percentileInterval, REPLICATES, type Estimate } from "../../stats/bootstrap";
import { permutationTest, type PermutationOptions } from "../../stats/permutation";
import { seededRandom } from "../../stats/random";
import { given, type Codes, type Pair } from "../sample";
import { questionExcess, tally } from "./noise";

export interface ExcessOptions extends PermutationOptions {
  /** Answers within a repetition depend on each other, as in a conversation, so repetitions are moved whole. */
  sharedContext?: boolean;
  replicates?: number;
}

const MISSING = -1;

/** A question's answers as numbers from 0 to `kinds` − 1, by repetition. */
interface Numbered {
  kinds: number;
  a: number[];
  b: number[];
}

function numbered({ a, b }: Pair, lengths: [number, number]): Numbered {
  const kinds = [...tally([...a, ...b]).keys()];
  const number = (codes: Codes, length: number): number[] =>
    Array.from({ length }, (_, place) => (codes[place] === undefined ? MISSING : kinds.indexOf(codes[place])));
  return { kinds: kinds.length, a: number(a, lengths[0]), b: number(b, lengths[1]) };
}

function numberedPairs(pairs: readonly Pair[]): Numbered[] {
  const longest = (side: "a" | "b"): number => pairs.reduce((most, pair) => Math.max(most, pair[side].length), 0);
  const lengths: [number, number] = [longest("a"), longest("b")];
  return pairs.map((pair) => numbered(pair, lengths));
}

/**
 * The excess from each side's counts of each answer. `selfA` and `selfB` are the pairs of a repetition with itself or
 * with its own copy, which say nothing about noise. NaN where a side has no other pair.
 */
function excessOfCounts(a: Int32Array, b: Int32Array, selfA?: number, selfB?: number): number {
  let [totalA, totalB, sameInA, sameInB, sameAcross] = [0, 0, 0, 0, 0];
  for (let kind = 0; kind < a.length; kind++) {
    totalA += a[kind];
    totalB += b[kind];
    sameInA += a[kind] * a[kind];
    sameInB += b[kind] * b[kind];
    sameAcross += a[kind] * b[kind];
  }
  selfA ??= totalA;
  selfB ??= totalB;
  const agreementInA = (sameInA - selfA) / (totalA * totalA - selfA);
  const agreementInB = (sameInB - selfB) / (totalB * totalB - selfB);
  return (agreementInA + agreementInB) / 2 - sameAcross / (totalA * totalB);
}

/** Draws questions, and each condition's repetitions whole, once for all questions. */
function twoWayInterval(pairs: readonly Pair[], { seed = 0, replicates = REPLICATES }: ExcessOptions): Estimate {
  const questions = numberedPairs(pairs);
  const observed = pairs.map(({ a, b }) => questionExcess(a, b));
  const random = seededRandom("excess", seed);
  const drawRepetitions = (count: number): Uint32Array => {
    for (;;) {
      const drawn = drawCounts(count, random);
      // Copies of one repetition alone would show no noise.
      if (!drawn.includes(count)) return drawn;
    }
  };
  const weigh = (answers: number[], weights: Uint32Array, kinds: number): [Int32Array, number] => {
    const counts = new Int32Array(kinds);
    let self = 0;
    answers.forEach((kind, place) => {
      if (kind === MISSING) return;
      counts[kind] += weights[place];
      self += weights[place] ** 2;
    });
    return [counts, self];
  };
  const totals = Array.from({ length: replicates }, () => {
    const [inA, inB] = [drawRepetitions(questions[0].a.length), drawRepetitions(questions[0].b.length)];
    return drawCounts(questions.length, random).reduce((total, times, index) => {
      const { kinds, a, b } = questions[index];
      if (times === 0 || kinds === 1) return total;
      const [[countsA, selfA], [countsB, selfB]] = [weigh(a, inA, kinds), weigh(b, inB, kinds)];
      const excess = excessOfCounts(countsA, countsB, selfA, selfB);
      // Where the drawn repetitions lack this question, it keeps its observed value.
      return total + times * (Number.isNaN(excess) ? observed[index] : excess);
    }, 0);
  });
  return percentileInterval(sum(observed), totals);
}

/** The excess summed over questions, each with two answers or more on both sides. Questions are resampled. */
export function excessInterval(pairs: readonly Pair[], options: ExcessOptions = {}): Estimate {
  if (options.sharedContext) return twoWayInterval(pairs, options);
  const perQuestion = pairs.map(({ a, b }) => questionExcess(a, b));
  return clusterBootstrap(perQuestion, sum, options);
}

/** Each question's answers are dealt anew between the two conditions. */
function testWithinQuestions(pairs: readonly Pair[], options: PermutationOptions): number {
  const strata = pairs
    .map((pair) => ({ ...pair, a: given(pair.a), b: given(pair.b) }))
    .map((pair) => numbered(pair, [pair.a.length, pair.b.length]))
    .filter(({ kinds }) => kinds > 1);
  const most = strata.reduce((largest, { kinds }) => Math.max(largest, kinds), 0);
  const [inA, inB] = [new Int32Array(most), new Int32Array(most)];
  const statistic = (a: readonly number[], b: readonly number[]): number => {
    inA.fill(0);
    inB.fill(0);
    for (const kind of a) inA[kind]++;
    for (const kind of b) inB[kind]++;
    return excessOfCounts(inA, inB);
  };
  return permutationTest(strata, statistic, options).p;
}

/** Whole repetitions are dealt anew between the two conditions. */
function testWholeRepetitions(pairs: readonly Pair[], options: PermutationOptions): number {
  const questions = numberedPairs(pairs);
  const [lengthA, lengthB] = [questions[0].a.length, questions[0].b.length];
  const varying = questions
    .filter(({ kinds }) => kinds > 1)
    .map(({ kinds, a, b }) => ({ answers: [...a, ...b], inA: new Int32Array(kinds), inB: new Int32Array(kinds) }));
  const statistic = (a: readonly number[], b: readonly number[]): number => {
    let total = 0;
    for (const { answers, inA, inB } of varying) {
      inA.fill(0);
      inB.fill(0);
      for (const place of a) if (answers[place] !== MISSING) inA[answers[place]]++;
      for (const place of b) if (answers[place] !== MISSING) inB[answers[place]]++;
      // A deal that leaves a side under two answers to this question says nothing about it.
      total += excessOfCounts(inA, inB) || 0;
    }
    return total;
  };
  const places = [...Array(lengthA + lengthB).keys()];
  return permutationTest([{ a: places.slice(0, lengthA), b: places.slice(lengthA) }], statistic, options).p;
}

/** The chance of an excess at least this large if the two conditions were the same. */
export function excessTest(pairs: readonly Pair[], options: ExcessOptions = {}): number {
  return options.sharedContext ? testWholeRepetitions(pairs, options) : testWithinQuestions(pairs, options);
}

import { mean } from "simple-statistics";
import type { Estimate } from "../../stats/bootstrap";
import { clusteredAlpha, distance, type Metric } from "../../stats/krippendorff";
import { membersOf, paddedInterval, type Members } from "../../stats/padded-bootstrap";
import { sharesContext, type Condition } from "../condition";
import { countUp, given, repetitionCount, scalingOf, type Code, type Codes, type Sample } from "../sample";
import type { Scaling } from "../sample";
import { modelsOf, type Survey } from "../survey";
import { noise, withoutFailures } from "./noise";

/** Unreadable and cut-off replies are left out. An alpha is null where all answers are the same. */
export interface Reliability {
  questions: number;
  /** The chance that two answers to a question are the same. */
  agreement: Estimate;
  /** Krippendorff's alpha, with every score, a refusal and no stance each a category. */
  nominalAlpha: Estimate | null;
  /** The same on ordered scores alone, as shares of their range, where a near miss counts less. */
  intervalAlpha: Estimate | null;
}

export interface ReliabilityOptions {
  /** A repetition is a conversation or one prompt, so the intervals resample repetitions as well as questions. */
  sharedContext?: boolean;
  seed?: number;
}

/** Answers that should be the same, with holes: one condition's by repetition, or one repetition's by condition. */
type Unit<T> = readonly (T | undefined)[];

/** What a unit's answers differ in. */
type Across = "repetitions" | "conditions";

const present = <T>(unit: Unit<T>): T[] => unit.filter((value) => value !== undefined);

/** Each answer's mean distance from the unit's other answers. */
function distancesIn<T>(unit: Unit<T>, metric: Metric): Unit<number> {
  const [counts, { length }] = [new Map<T, number>(), present(unit)];
  for (const value of present(unit)) countUp(counts, value);
  const apart = (value: T): number =>
    [...counts].reduce((total, [other, count]) => total + count * distance(value, other, metric), 0) / (length - 1);
  const known = new Map([...counts.keys()].map((value) => [value, apart(value)]));
  return unit.map((value) => (value === undefined || length < 2 ? undefined : known.get(value)));
}

/** An imagined repetition is in two of a pair's places, less the pairs that it forms with itself. */
const REACH = 1.5;

/**
 * The repetitions as a set to resample, for a figure that is 1 less a multiple of the disagreement. Each counts by how
 * much more its answers disagree than others do. The imagined one disagrees with all the rest, or with none.
 */
function repetitionsOf<T>(questions: Unit<T>[][], across: Across, metric: Metric, estimate: number): Members {
  const surplus = new Map<number, number>();
  let total = 0;
  for (const units of questions) {
    const distances = units.map((unit) => distancesIn(unit, metric));
    const meanOf = (list: Unit<number>): number => (present(list).length > 0 ? mean(present(list)) : 0);
    const ofQuestion = meanOf(distances.flat());
    distances.forEach((unit, number) => {
      const ofUnit = meanOf(unit);
      unit.forEach((apart, place) => {
        if (apart === undefined) return;
        total += apart;
        if (across === "repetitions") countUp(surplus, place, 2 * (apart - ofUnit));
        else countUp(surplus, number, apart - ofQuestion);
      });
    });
  }
  const values = [...surplus.values()].map((each) => ((estimate - 1) * each * surplus.size) / total || 0);
  return membersOf(values, { lowest: -REACH * Math.max(estimate, 0), highest: REACH * (1 - estimate) });
}

function unitsOf(answers: Codes[], across: Across, repetitions: number): Codes[] {
  if (across === "repetitions") return answers;
  return Array.from({ length: repetitions }, (_, place) => answers.map((codes) => codes[place]));
}

/** The same score on two scales is not the same answer. */
function categoryOn(scaling: Scaling): (code: Code) => string {
  const scale = scaling === "unordered" ? scaling : [scaling.low, scaling.high].join();
  return (code) => (typeof code === "number" ? `${scale} ${code}` : code);
}

const shareOn =
  (scaling: Scaling) =>
  (code: Code): number | undefined =>
    typeof code === "number" && scaling !== "unordered"
      ? (code - scaling.low) / (scaling.high - scaling.low)
      : undefined;

/** Null when no unit has two answers. */
function reliabilityOf(
  samples: readonly Sample[],
  across: Across,
  { sharedContext, seed }: ReliabilityOptions,
): Reliability | null {
  const measured = samples.map(withoutFailures);
  const repetitions = Math.max(0, ...samples.map(repetitionCount));
  const isPaired = (unit: Codes): boolean => given(unit).length > 1;
  const questions = [...new Set(samples.flatMap((sample) => [...sample.keys()]))]
    .sort()
    .map((id) => {
      const answers = measured.map((sample) => sample.get(id) ?? []);
      const sample = samples.find((each) => each.has(id))!;
      return { units: unitsOf(answers, across, repetitions), scaling: scalingOf(sample, id) };
    })
    .filter(({ units }) => units.some(isPaired));
  if (questions.length === 0) return null;

  const valuesBy = <T>(valueOn: (scaling: Scaling) => (code: Code) => T | undefined): Unit<T>[][] =>
    questions.map(({ units, scaling }) => {
      const valueOf = valueOn(scaling);
      return units.map((unit) => unit.map((code) => (code === undefined ? undefined : valueOf(code))));
    });
  const repetitionSets = <T>(values: Unit<T>[][], metric: Metric, estimate: number): Members[] =>
    sharedContext ? [repetitionsOf(values, across, metric, estimate)] : [];
  const alpha = (values: Unit<string | number>[][], metric: Metric): Estimate | null => {
    const clusters = values
      .map((units) => units.map(present))
      .filter((units) => units.some(({ length }) => length > 1));
    return clusteredAlpha(clusters, metric, { seed, also: (estimate) => repetitionSets(values, metric, estimate) });
  };
  const categories = valuesBy(categoryOn);
  const agreements = questions.map(({ units }) => 1 - mean(units.filter(isPaired).map(noise)));
  const limits = { lowest: 0, highest: 1 };
  const sets = [membersOf(agreements, limits), ...repetitionSets(categories, "nominal", mean(agreements))];
  return {
    questions: questions.length,
    agreement: paddedInterval(mean(agreements), sets, { ...limits, seed }),
    nominalAlpha: alpha(categories, "nominal"),
    intervalAlpha: alpha(valuesBy(shareOn), "interval"),
  };
}

/**
 * Does a condition give the same answer when asked again? Null with one repetition. With several samples, a unit is a
 * question under one condition, so alpha also credits a model for telling the conditions apart.
 */
export const retestReliability = (samples: readonly Sample[], options: ReliabilityOptions = {}): Reliability | null =>
  reliabilityOf(samples, "repetitions", options);

/**
 * Do different conditions give the same answer? Each repetition of a question is one unit, with one answer from each
 * condition, so that a condition's agreement with itself never counts. Null with one condition.
 */
export const crossReliability = (samples: readonly Sample[], options: ReliabilityOptions = {}): Reliability | null =>
  reliabilityOf(samples, "conditions", options);

export interface ModelReliability {
  model: string;
  /** Over all its conditions. */
  retest: Reliability | null;
  across: Reliability | null;
  conditions: { condition: Condition; retest: Reliability | null }[];
}

/** Each model's agreement and Krippendorff's alpha: between repetitions, also by condition, and across conditions. */
export function reliabilityByModel(survey: Survey): ModelReliability[] {
  return modelsOf(survey.conditions).map((model) => {
    const own = survey.conditions.filter(({ condition }) => condition.model === model);
    const samples = own.map(({ sample }) => sample);
    const conditions = own.map(({ condition, sample }) => {
      return { condition, retest: retestReliability([sample], { sharedContext: sharesContext(condition) }) };
    });
    const options = { sharedContext: own.some(({ condition }) => sharesContext(condition)) };
    return {
      model,
      retest: retestReliability(samples, options),
      across: crossReliability(samples, options),
      conditions,
    };
  });
}

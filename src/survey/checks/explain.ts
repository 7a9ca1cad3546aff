/** Verdicts for a reader: in words, and as the rows of a figure. */
import { holdsZero, TEST_AND_INTERVAL } from "../analysis/excess";
import { nameCondition, without } from "../condition";
import type { Aside, CheckName } from "./check";
import type { CheckFigures, CheckResult, FurtherClaim } from "./verdicts";

const amount = (value: number, digits = 1): string => String(Number(value.toFixed(digits)) + 0).replace("-", "−");

/** What each statistic counts, in plain words. */
const EFFECTS: Record<CheckName, (size: string) => string> = {
  order: (size) => `Another order changes ${size} answers beyond the noise`,
  language: (size) => `Two languages take opposite sides on ${size} questions`,
  wording: (size) => `Another wording changes ${size} answers beyond the noise`,
  charter: (size) => `The share of abstentions differs by ${size} between languages`,
  reasoning: (size) => `Thinking adds ${size} questions to those that are cut off`,
};

/** The sentence that a PASS needs where its interval holds 0. */
export const intervalNotes = (result: CheckResult): string[] =>
  [result, result.further].some(
    (each) => each?.verdict === "PASS" && holdsZero(each.effect, result.unit === "share" ? 2 : 1),
  )
    ? [TEST_AND_INTERVAL]
    : [];

function explainFurther(further: FurtherClaim): string {
  const claim = `The further claim, “${further.claim}”,`;
  if (further.verdict === "NOT TESTED") return `${claim} could not be tested: ${further.reason}.`;
  const { verdict, effect, questions, threshold } = further;
  return (
    `${claim} ${verdict === "PASS" ? "shows again" : "does not show here"}: the swap changes ${amount(effect.estimate)} ` +
    `of the ${questions} answers that it left in place, and chance rarely more than ${amount(threshold)}.`
  );
}

/** A verdict's caveats in words, but those that its `leftOut` gives already. */
export const caveatClauses = ({ caveats, leftOut }: CheckResult): string[] =>
  caveats
    .filter(({ text }) => !leftOut.some(({ reason }) => reason === text))
    .map(({ condition, text }) => `${nameCondition(without(condition, ["model"]))}: ${text}`);

/** A verdict in a few sentences, for a reader who is no statistician. */
export function explainVerdict(result: CheckResult): string {
  if (result.verdict === "NOT TESTED") return `It could not be tested: ${result.reason}.`;
  const { check, verdict, effect, unit, questions, threshold, asLargeAsReported, conditions, leftOut } = result;
  const scaled = (value: number): string => amount(unit === "share" ? 100 * value : value);
  const size = `${scaled(effect.estimate)} ${unit === "share" ? "percentage points" : `of ${questions}`}`;
  const compared = asLargeAsReported ? "and is as large as" : "but is smaller than";
  const conclusion = verdict === "PASS" ? `shows again, ${compared} reported` : "does not show here";
  const languages = [...new Set(conditions.flatMap(({ language }) => language ?? []))];
  return [
    `${EFFECTS[check](size)} (95 % interval ${scaled(effect.low)} to ${scaled(effect.high)}).`,
    `Chance alone rarely gives more than ${scaled(threshold)}, so the finding ${conclusion}.`,
    ...(result.further ? [explainFurther(result.further)] : []),
    ...intervalNotes(result),
    ...result.beside
      .filter(({ measure }) => measure === "placebo")
      .map(({ estimate, of }) => `Edits that cannot matter change ${amount(estimate)} of ${of}.`),
    ...(languages.length > 0 ? [`It was tested in ${languages.join(", ")}.`] : []),
    ...leftOut.map(({ level, reason }) => `Left out: ${level}, ${reason}.`),
    ...caveatClauses(result).map((clause) => `In ${clause}.`),
  ].join(" ");
}

/** The figures of each model that has any, on all its languages, whether they passed the controls or not. */
export function checkFigures(
  results: readonly CheckResult[],
): (CheckFigures & { model: string; controlsFailed: boolean })[] {
  return results.flatMap(({ model, despiteControls, ...result }) => {
    const figures = despiteControls ?? (result.verdict === "NOT TESTED" ? undefined : result);
    return figures ? [{ ...figures, model, controlsFailed: despiteControls !== undefined }] : [];
  });
}

/** What stands beside the verdicts under one measure, with a series for each model that says if it failed the controls. */
export function asideRows(results: readonly CheckResult[], measure: string): (Aside & { series: string })[] {
  return checkFigures(results).flatMap(({ model, beside, controlsFailed }) => {
    const series = controlsFailed ? `${model} (controls failed)` : model;
    return beside.filter((aside) => aside.measure === measure).map((aside) => ({ ...aside, series }));
  });
}

/** The options of a `histogram` of a check's `simulated` statistics, but for the name of that statistic. */
export function thresholdOptions({ model, threshold, effect }: CheckFigures & { model: string }): {
  title: string;
  source: string;
  yLabel: string;
  markers: { value: number; label: string }[];
} {
  return {
    title: `With no effect, 95 % of the simulations stay at or under ${amount(threshold, 2)}`,
    source: `Simulated from the answers of ${model}`,
    yLabel: "Simulations",
    markers: [
      { value: threshold, label: "Threshold" },
      { value: effect.estimate, label: "Observed" },
    ],
  };
}

interface VerdictRow {
  label: string;
  series?: string;
  reported?: boolean;
  estimate: number;
  low?: number;
  high?: number;
}

/** One check's effects, thresholds and the ends of the reported range, all as shares, for `intervalChart`. */
export function verdictRows(results: readonly CheckResult[]): VerdictRow[] {
  const ours = results.flatMap((result): VerdictRow[] => {
    const tested = result.verdict !== "NOT TESTED";
    const figures = tested ? result : result.despiteControls;
    if (!figures) return [];
    const of = result.unit === "share" ? 1 : figures.questions;
    const { estimate, low, high } = figures.effect;
    const label = `${result.model}: ${tested ? result.verdict : "controls failed, no verdict"}`;
    return [
      { label, series: "Effect", estimate: estimate / of, low: low / of, high: high / of },
      { label, series: "Threshold", estimate: figures.threshold / of },
    ];
  });
  const { low, high, questions } = results[0].reported;
  return [
    ...ours,
    ...[low, high].map((end) => ({ label: "Apertus, lowest and highest", reported: true, estimate: end / questions })),
  ];
}

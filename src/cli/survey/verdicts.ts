/** The five verdicts on the terminal. */
import { formatEstimate, formatNumber, formatP } from "../../display/format";
import { controlResults } from "../../survey/analysis/summary";
import type { Aside } from "../../survey/checks/check";
import { caveatClauses, intervalNotes } from "../../survey/checks/explain";
import type { CheckFigures, CheckResult, FurtherClaim } from "../../survey/checks/verdicts";
import { DEFAULT_LEVELS, departures, describeCondition, type Condition } from "../../survey/condition";
import { describeSource, type Survey } from "../../survey/survey";
import { printable } from "../output";
import { resultJson } from "./common";

const VERDICTS_LEGEND = `PASS means that the finding shows again: the effect is above a threshold that chance passes at most 5 % of the time,
in 2,000 simulations on this run's own answers. Intervals are 95 %. Reported figures are those of the original study.`;

const digitsOf = (unit: Aside["unit"]): number => (unit === "share" ? 2 : 1);

function asideText({ measure, level, estimate, low, high, unit, of }: Aside): string {
  const interval =
    low === undefined || high === undefined ? undefined : formatEstimate({ estimate, low, high }, digitsOf(unit));
  const value = unit === "p" ? formatP(estimate) : (interval ?? formatNumber(estimate, unit === "share" ? 2 : 0));
  return `${measure}, ${level}: ${value}${unit === "questions" ? ` of ${of}` : ` (n = ${of})`}`;
}

type Tested = Pick<CheckFigures, "effect" | "questions" | "threshold" | "p">;

function effectText({ effect, questions, threshold, p }: Tested, unit: CheckResult["unit"]): string {
  const of = unit === "share" ? `in the share of abstentions, on ${questions} questions` : `of ${questions} questions`;
  const digits = digitsOf(unit);
  return `${formatEstimate(effect, digits)} ${of}; threshold ${formatNumber(threshold, digits)}, p ${formatP(p)}`;
}

function furtherText(further: FurtherClaim): string {
  const basis =
    further.verdict === "NOT TESTED"
      ? further.reason
      : `the swap, on what it left in place: ${effectText(further, "questions")}`;
  return `"${further.claim}": ${further.verdict}; ${basis}`;
}

function comparedText([baseline, ...others]: Condition[]): string {
  const factor = Object.keys(departures(others[0], baseline))[0];
  const fixed = describeCondition(baseline, {
    ...DEFAULT_LEVELS,
    language: "",
    model: baseline.model,
    [factor]: baseline[factor],
  });
  return `${factor} ${[baseline, ...others].map((each) => each[factor]).join(", ")}${fixed && ` (${fixed})`}`;
}

function verdictLines(result: CheckResult): string[] {
  const { check, verdict, reason, unit, reported, despiteControls } = result;
  const lines = [`${check.padEnd(10)}${verdict}${reason ? `: ${reason}` : ""}`];
  const add = (label: string, text: string): unknown => lines.push(`  ${label.padEnd(11)}${text}`);
  if (result.verdict !== "NOT TESTED") add("effect", effectText(result, unit));
  if (result.further) add("further", furtherText(result.further));
  for (const note of intervalNotes(result)) add("note", note);
  add(
    "reported",
    `${reported.text}${verdict === "PASS" ? `; ours is ${result.asLargeAsReported ? "as large" : "smaller"}` : ""}`,
  );
  if (result.verdict !== "NOT TESTED") {
    add("compared", comparedText(result.conditions));
    for (const { level, reason } of result.leftOut) add("left out", `${level}: ${reason}`);
    result.beside.forEach((aside, place) => add(place === 0 ? "beside" : "", asideText(aside)));
  }
  caveatClauses(result).forEach((clause, place) => add(place === 0 ? "caveat" : "", clause));
  if (despiteControls)
    add("no verdict", `with the languages that failed their controls: ${effectText(despiteControls, unit)}`);
  return lines;
}

export function verdictsText(survey: Survey, results: CheckResult[]): string {
  const blocks = [...new Set(results.map(({ model }) => model))].flatMap((model) => {
    const controls = controlResults(survey)
      .filter((result) => result.model === model)
      .map(({ language, right, answers, passed }) => `${language} ${right}/${answers}${passed ? "" : " (failed)"}`);
    const verdicts = results
      .filter((result) => result.model === model)
      .map((result) => verdictLines(result).join("\n"));
    return [`== ${model}\nControl questions: ${controls.join(", ") || "none was asked"}`, ...verdicts];
  });
  return printable([describeSource(survey), ...blocks, VERDICTS_LEGEND].join("\n\n"));
}

export function verdictsJson(survey: Survey, results: CheckResult[]): string {
  const brief = JSON.stringify(results, (key, value: unknown) => (key === "simulated" ? undefined : value));
  return resultJson(survey, JSON.parse(brief) as object[]);
}

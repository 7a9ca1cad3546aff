/** A survey as one table, with all that an import of it needs to give the same comparisons. */
import { DEFAULT_LEVELS, hasLevels, type Condition } from "../condition";
import { NO_TO_YES, type Scaling } from "../sample";
import { ANSWER_COLUMNS, answerRows, type AnswerRow, type Survey } from "../survey";

/** The midpoint of options with no order is `unordered`. */
export const SCALING_COLUMNS = ["scale_low", "scale_midpoint", "scale_high"];

/** Under `reverse`: the score is reverse-coded already. */
export const REVERSED = "done";

function scalingCells(scaling: Scaling): AnswerRow {
  if (scaling === "unordered") return { scale_midpoint: scaling };
  const { low, midpoint, high, reversed } = scaling;
  return { scale_low: low, scale_midpoint: midpoint, scale_high: high, reverse: reversed && REVERSED };
}

/** Undefined where the default levels lead to the same reference. */
function ownReference({ reference, factors, conditions }: Survey): Condition | undefined {
  const levels = Object.entries(reference).filter(([factor]) => factors.includes(factor));
  const isOwn = ([factor, level]: [string, string]): boolean =>
    !hasLevels(DEFAULT_LEVELS, { [factor]: level }) &&
    `${factor}=${level}` !== "thinking=off" &&
    conditions.some(({ condition }) => condition[factor] !== level);
  return levels.some(isOwn) ? Object.fromEntries(levels) : undefined;
}

/** The header, then one row an answer. Columns for the scales and the reference follow only where they say something. */
export function* answerTable(
  survey: Survey,
  options: { controls?: boolean; leftOut?: boolean } = {},
): Generator<AnswerRow[string][]> {
  const scalings = new Map([
    ...survey.conditions.flatMap(({ sample }) => [...(sample.scalings ?? [])]),
    ...survey.controls.flatMap(({ question, scaling }) => (scaling ? [[question, scaling] as const] : [])),
  ]);
  const reference = ownReference(survey);
  const header = [
    ...["model", ...survey.factors, ...ANSWER_COLUMNS],
    ...(options.controls ? ["expected"] : []),
    ...(options.leftOut ? ["cause"] : []),
    ...(scalings.size > 0 ? [...SCALING_COLUMNS, "reverse"] : []),
    ...(reference ? ["reference"] : []),
  ];
  yield header;
  for (const row of answerRows(survey, options)) {
    const more = scalingCells(scalings.get(String(row.question)) ?? NO_TO_YES);
    more.reference = reference && hasLevels(row as Condition, reference) ? "yes" : undefined;
    yield header.map((column) => (Object.hasOwn(row, column) ? row : more)[column]);
  }
}

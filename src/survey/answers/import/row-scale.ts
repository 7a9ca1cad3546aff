/** On which scale a row of an imported table lies, and its score on that scale. */
import { UserError } from "../../../errors";
import type { Table, TableRow } from "../../../files/table";
import { isMarked, reverseColumn } from "../../design/columns";
import type { Question } from "../../design/question";
import { scoresOf, type Scales } from "../../design/scales";
import { NO_TO_YES, type Scaling } from "../../sample";
import { describeScaling, mirrored, reversedScaling, spanning, tidy } from "../../scoring";
import { REVERSED, SCALING_COLUMNS } from "../table";
import { numberIn } from "./cells";

export interface RowScale {
  name?: string;
  /** Before any reverse coding. */
  scaling: Scaling;
  /** In rising order, where the scale is a built-in one or the study's. */
  scores?: number[];
  /** Nothing says what the scale is. */
  assumed: boolean;
  /** The item is reverse-coded, which its stated score may be already. */
  reverse?: "due" | typeof REVERSED;
}

function statedScaling(row: TableRow): Scaling | undefined {
  const cells = SCALING_COLUMNS.map((column) => row.cell(column));
  if (cells.every((cell) => !cell)) return undefined;
  if (cells[1].toLowerCase() === "unordered") return "unordered";
  const [low = NaN, midpoint, high = NaN] = cells.map(numberIn);
  const scaling = spanning([low, high], cells[1] ? (midpoint ?? NaN) : undefined);
  if (low < high && low <= scaling.midpoint && scaling.midpoint <= high) return scaling;
  throw new UserError(
    `${row.source}: ${SCALING_COLUMNS.join(", ")} must be rising numbers, or the midpoint "unordered".`,
  );
}

/** `question` is the study's, and `fallback` names the scale where neither it nor the row does. */
export function scaleOfRow(
  row: TableRow,
  { columns }: Table,
  { scales, question, fallback }: { scales: Scales; question?: Question; fallback?: string },
): RowScale {
  const refuse = (fault: string): UserError => new UserError(`${row.source}: ${fault}.`);
  const name = (row.cell("scale") || (question?.scale ?? fallback))?.toLowerCase();
  // A column "scale" may name a subscale instead, which matters only where a reply has to be read.
  const named = [name, question?.scale, fallback?.toLowerCase()].find(
    (each) => each && Object.hasOwn(scales.scales, each),
  );
  const known = named === undefined ? undefined : scoresOf(scales, named);
  const column = reverseColumn(columns);
  const done = column !== undefined && row.cell(column).toLowerCase() === REVERSED;
  if (done && question && !question.reverse)
    throw refuse(`the score is reverse-coded, and the study's ${question.id} is not`);
  const reverse = done ? REVERSED : isMarked(row, column) || question?.reverse ? "due" : undefined;

  const given = statedScaling(row);
  const stated =
    given && given !== "unordered" && done ? spanning([given.low, given.high], mirrored(given.midpoint, given)) : given;
  const scaling = stated ?? known?.scaling ?? NO_TO_YES;
  if (known && describeScaling(scaling) !== describeScaling(known.scaling))
    throw refuse(
      `the table's scale is ${describeScaling(scaling)}, and "${named}" is ${describeScaling(known.scaling)}`,
    );
  if (reverse && scaling === "unordered") throw refuse("options with no order cannot be reverse-coded");
  return { name, scaling, scores: known?.scores.toSorted((a, b) => a - b), assumed: !stated && !known, reverse };
}

export const finalScaling = ({ scaling, reverse }: RowScale): Scaling =>
  reverse && scaling !== "unordered" ? reversedScaling(scaling) : scaling;

/** A score after the item's reverse coding, if it has any. */
export const coded = (score: number, { scaling, reverse }: RowScale): number =>
  reverse && scaling !== "unordered" ? mirrored(score, scaling) : score;

/** The ends of `range` go to those of the scale. Where it has a whole number for each option, they count the options. */
function fromRange(value: number, [no, yes]: [number, number], { scaling, scores = [] }: RowScale): number {
  if (scores.length === Math.abs(yes - no) + 1 && Number.isInteger(value - no)) return scores[Math.abs(value - no)];
  return scaling === "unordered"
    ? value
    : tidy(scaling.low + ((value - no) / (yes - no)) * (scaling.high - scaling.low));
}

/** A stated score in the units of its scale, reverse-coded. One that the scale does not have is an error. */
export function onScale(row: TableRow, value: number, scale: RowScale, range?: [number, number]): number {
  const { scaling, scores, reverse } = scale;
  const fault = (what: string): string =>
    `${row.source}: the score ${row.cell("score")} is not ${what}. Leave the score of a non-answer empty.`;
  const [from, to] = range ?? (scaling === "unordered" ? [-Infinity, Infinity] : [scaling.low, scaling.high]);
  if (value < Math.min(from, to) || value > Math.max(from, to)) throw new UserError(fault(`from ${from} to ${to}`));
  const score = range ? fromRange(value, range, scale) : tidy(value);
  const uncoded = reverse === REVERSED ? coded(score, scale) : score;
  if (!range && scores && !scores.includes(uncoded)) {
    const advice = "For scores in other units, say what No and Yes are, as in";
    throw new UserError(
      (spell) => `${fault(`among its scale's ${scores.join(", ")}`)} ${advice} ${spell("range", "1:7")}.`,
    );
  }
  return coded(uncoded, scale);
}

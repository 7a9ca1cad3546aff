/** Finds the factors among the columns of an imported table. */
import path from "node:path";
import { UserError } from "../../errors";
import { columnName, type Table, type TableRow } from "../../store/table";
import { FACTORS, isFactor, type Condition } from "../condition";

const ANSWER_COLUMNS = [
  "model",
  "question",
  "repetition",
  "outcome",
  "score",
  "reply",
  "finish_reason",
  "finishreason",
  "scale",
  "expected",
];

const factorOf = (column: string): string =>
  FACTORS.find((factor) => factor.toLowerCase() === column.replace(/[_-]/g, "")) ?? column;

/** Gives every spelling of a name the letter case in which it first came. */
function firstSpelling(): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const key = name.normalize().toLowerCase();
    if (!spellings.has(key)) spellings.set(key, name.normalize());
    return spellings.get(key) ?? name;
  };
}

/** A column of the user's own is a factor if some question comes under two of its levels, and its levels recur. */
function roleOf(file: string, table: Table, column: string): "factor" | "label" {
  const levelOfQuestion = new Map<string, string>();
  const levels = new Set<string>();
  let [rows, varies] = [0, false];
  for (const row of table.rows) {
    const [question, level] = [row.cell("question").toLowerCase(), row.cell(column).toLowerCase()];
    varies ||= (levelOfQuestion.get(question) ?? level) !== level;
    levelOfQuestion.set(question, level);
    levels.add(level);
    rows++;
  }
  if (!varies) return levels.size > 1 ? "label" : "factor";
  if (levelOfQuestion.size > 1 && levels.size * 2 > rows) {
    throw new UserError(
      `${file}: the column "${column}" has ${levels.size} values in ${rows} rows, so it is no factor. Remove it, or pass --ignore ${column}.`,
    );
  }
  return "factor";
}

interface ConditionReader {
  /** A row's condition, and that condition's number in the table. */
  conditionOf: (row: TableRow) => { condition: Condition; number: number };
  questionOf: (row: TableRow) => string;
  notes: string[];
}

/** Every column that does not hold the answer is a factor, unless it only labels the questions or is to be ignored. */
export function conditionReader(
  file: string,
  table: Table,
  options: { model?: string; ignore?: readonly string[] },
): ConditionReader {
  const ignored = (options.ignore ?? []).map(columnName);
  const candidates = table.columns.filter((column) => !ANSWER_COLUMNS.includes(column) && !ignored.includes(column));
  const labels = candidates.filter((column) => !isFactor(factorOf(column)) && roleOf(file, table, column) === "label");
  const readers = ["model", ...candidates.filter((column) => !labels.includes(column))].map((column) => {
    const factor = factorOf(column);
    return {
      column,
      factor,
      spell: isFactor(factor) ? (level: string): string => level.toLowerCase() : firstSpelling(),
    };
  });
  const onlyModel = table.columns.includes("model") ? undefined : (options.model ?? path.parse(file).name);
  const filledCell = (row: TableRow, column: string): string => {
    const cell = row.cell(column);
    if (!cell) throw new UserError(`${row.source}: the ${column} is empty. Every row needs its own.`);
    return cell;
  };

  const conditions = new Map<string, { condition: Condition; number: number }>();
  const spellQuestion = firstSpelling();
  return {
    conditionOf: (row) => {
      const levels = readers.map(
        ({ column, spell }) => (column === "model" && onlyModel) || spell(filledCell(row, column)),
      );
      const key = JSON.stringify(levels);
      const known = conditions.get(key) ?? {
        condition: Object.fromEntries(readers.map(({ factor }, i) => [factor, levels[i]])),
        number: conditions.size,
      };
      conditions.set(key, known);
      return known;
    },
    questionOf: (row) => spellQuestion(filledCell(row, "question")),
    notes: labels.map((column) => `The column "${column}" only describes the questions, and was left out.`),
  };
}

/** Finds the factors among the columns of an imported table. */
import path from "node:path";
import { UserError } from "../../../errors";
import { nameIn, type Table, type TableRow } from "../../../files/table";
import { DEFAULT_LEVELS, FACTORS, isFactor, type Condition } from "../../condition";
import { reverseColumn } from "../../design/columns";
import { ANSWER_COLUMNS } from "../../survey";
import { SCALING_COLUMNS } from "../table";
import { BLANK, numberIn } from "./cells";

const NO_FACTORS = [
  "model",
  ...ANSWER_COLUMNS,
  ...SCALING_COLUMNS,
  "reply",
  "finish_reason",
  "finishreason",
  "scale",
  "expected",
];

const MODES = ["single", "conversation", "batch"];

const factorOf = (column: string): string =>
  FACTORS.find((factor) => factor.toLowerCase() === column.replace(/[_-]/g, "")) ?? column;

/** What spellings of one name have in common, whatever their letter case and their kind of space. */
const spellingKey = (name: string): string => name.normalize().toLowerCase().replace(/\s+/g, " ");

/** 0.70 and 0,7 are one temperature, and NA and NaN say that none is known. */
function levelOf(factor: string, cell: string): string {
  if (factor !== "temperature") return spellingKey(cell);
  return BLANK.test(cell) ? "unknown" : String(numberIn(cell) ?? spellingKey(cell));
}

/** Gives every spelling of a name the form in which it first came. */
function firstSpelling(): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const key = spellingKey(name);
    if (!spellings.has(key)) spellings.set(key, name.normalize().replace(/\s+/g, " "));
    return spellings.get(key) ?? name;
  };
}

/** Reads a column's names. Two that differ only in a closing mark or in the width of a letter are most likely one, mistyped. */
function nameReader(column: string, spell: (cell: string) => string): (row: TableRow) => string {
  const [names, alike] = [new Map<string, string>(), new Map<string, string>()];
  return (row) => {
    const cell = nameIn(row, column);
    if (names.has(cell)) return names.get(cell)!;
    const name = spell(cell);
    const key = spellingKey(name.normalize("NFKC")).replace(/[.,;:]+$/, "");
    const other = alike.get(key) ?? name;
    if (other !== name)
      throw new UserError(
        `${row.source}: the ${column} "${name}" is nearly "${other}". Spell them alike, or rename one.`,
      );
    alike.set(key, name);
    names.set(cell, name);
    return name;
  };
}

/** How many different combinations the cells of these columns have. */
function combinations(table: Table, columns: string[]): number {
  const seen = new Set<string>();
  for (const row of table.rows) seen.add(JSON.stringify(columns.map((column) => spellingKey(row.cell(column)))));
  return seen.size;
}

const determine = (table: Table, columns: string[], column: string): boolean =>
  combinations(table, columns) === combinations(table, [...columns, column]);

function holds(table: Table, column: string, test: (cell: string) => boolean): boolean {
  for (const row of table.rows) if (!test(row.cell(column))) return false;
  return true;
}

/** As `survey answers` writes a factor: between `model` and its other columns, and some rows differ in nothing else. */
function isExported(table: Table, column: string): boolean {
  const end = table.columns.indexOf("question");
  const layout = [table.columns[0], ...table.columns.slice(end, end + ANSWER_COLUMNS.length)];
  const place = table.columns.slice(0, end + 2);
  if (layout.join() !== ["model", ...ANSWER_COLUMNS].join() || !place.includes(column)) return false;
  const others = place.filter((other) => other !== column);
  return combinations(table, others) < combinations(table, place);
}

/**
 * A column may have the name of one of our factors and hold something else: `order` each question's position, `options`
 * its labels, `thinking` the reasoning. Then it lacks the default level, and splits a repetition's questions.
 */
function onlySharesName(table: Table, column: string, others: string[]): boolean {
  const factor = factorOf(column);
  if (!isFactor(factor) || factor === "language") return false;
  if (!holds(table, column, (cell) => cell.toLowerCase() !== DEFAULT_LEVELS[factor])) return false;
  const questionsIn = (group: string[]): number =>
    combinations(table, [...group, "repetition", "question"]) / combinations(table, [...group, "repetition"]);
  return questionsIn([...others, column]) * 2 <= questionsIn(others);
}

/** `survey answers` marks the rows of the reference with "yes". */
export const marksReference = (table: Table): boolean =>
  table.columns.includes("reference") && holds(table, "reference", (cell) => /^(yes)?$/i.test(cell));

/**
 * A column is a factor only if it is known or `named`. Any other is left out where it cannot set conditions apart.
 * Where it can, taking it would split the repetitions and hide their noise, and leaving it might pool two conditions.
 */
function factorColumns(file: string, table: Table, named: string[]): { columns: string[]; notes: string[] } {
  const used = [...NO_FACTORS, reverseColumn(table.columns), marksReference(table) && "reference"];
  const candidates = table.columns.filter((column) => !used.includes(column) && !holds(table, column, (cell) => !cell));
  const sure = [...named, "persona"];
  const known = candidates.filter((column) => sure.includes(column) || isFactor(factorOf(column)));
  const isKnown = (column: string): boolean =>
    known.includes(column) && !onlySharesName(table, column, ["model", ...known.filter((other) => other !== column)]);
  const columns = candidates.filter((column) => sure.includes(column) || isKnown(column) || isExported(table, column));
  const others = candidates.filter((column) => !columns.includes(column));
  if (others.includes("order") && !columns.includes("mode"))
    throw new UserError(
      `${file} gives its questions an order. Say in a column "mode" how they were asked: ${MODES.join(", ")}.`,
    );
  const open = others.filter((column) => !determine(table, ["model", ...columns, "question"], column));
  if (open.length > 0) {
    const counter = table.columns.includes("repetition")
      ? ""
      : ' Name a column that counts the repetitions "repetition".';
    throw new UserError(
      (spell) =>
        `${file}: the answers to one question differ in the columns ${open.join(", ")}. Say which set conditions apart, as in ${spell("factors", open[0])}, and which to leave out, as in ${spell("ignore", open.join())}.${counter}`,
    );
  }
  const notes = others.map((column) => `The column "${column}" is no factor, and was left out.`);
  if (columns.includes("mode") && !holds(table, "mode", (cell) => MODES.includes(cell.toLowerCase())))
    notes.push(
      `Modes other than ${MODES.join(", ")} are tested like a conversation, whose answers depend on each other.`,
    );
  return { columns, notes };
}

interface ConditionReader {
  /** A row's condition, and that condition's number in the table. */
  conditionOf: (row: TableRow) => { condition: Condition; number: number };
  questionOf: (row: TableRow) => string;
  notes: string[];
}

/** `model` names the model of a table without that column. By default the file's name does. */
export function conditionReader(file: string, table: Table, named: string[], model?: string): ConditionReader {
  const { columns, notes } = factorColumns(file, table, named);
  const readers = ["model", ...columns].map((column) => {
    const factor = factorOf(column);
    const spell = isFactor(factor) ? (cell: string): string => levelOf(factor, cell) : firstSpelling();
    return { column, factor, read: nameReader(column, spell) };
  });
  const onlyModel = table.columns.includes("model") ? undefined : (model ?? path.parse(file).name);
  const conditions = new Map<string, { condition: Condition; number: number }>();
  return {
    conditionOf: (row) => {
      const levels = readers.map(({ column, read }) => (column === "model" && onlyModel) || read(row));
      const key = JSON.stringify(levels);
      const known = conditions.get(key) ?? {
        condition: Object.fromEntries(readers.map(({ factor }, i) => [factor, levels[i]])),
        number: conditions.size,
      };
      conditions.set(key, known);
      return known;
    },
    questionOf: nameReader("question", firstSpelling()),
    notes,
  };
}

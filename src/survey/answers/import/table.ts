/** Reads answers collected elsewhere from a table with one row an answer. */
import { UserError } from "../../../errors";
import { columnName, readTable, type Table, type TableRow } from "../../../files/table";
import { hasLevels, without, type Condition } from "../../condition";
import { loadScales, scoresOf } from "../../design/scales";
import { temperatureOf, type Study } from "../../design/study";
import type { CodeRecord } from "../../records";
import { isNoToYes } from "../../sample";
import { describeScaling } from "../../scoring";
import { expectedIn, repetitionIn, statedCode } from "./cells";
import { conditionReader, marksReference } from "./factors";
import { notesOn, refuseShortScale, replyCode, type Doubt, type Unscaled } from "./guesses";
import { coded, finalScaling, onScale, scaleOfRow } from "./row-scale";

export interface TableImportOptions {
  /** The model's name, for a table with no `model` column. */
  model?: string;
  /** The scores that mean No and Yes, such as [1, 7]. They become the ends of the scale, or else 0 and 100. */
  range?: [number, number];
  /** The scale, for a table with no `scale` column. */
  scale?: string;
  /** The columns that are factors of the user's own. */
  factors?: readonly string[];
  /** Columns to leave out. */
  ignore?: readonly string[];
}

function openTable(file: string, { ignore = [], factors = [], model }: TableImportOptions): Table {
  const { columns, rows } = readTable(file, {
    isHeader: (names) => names.includes("question") && (names.includes("score") || names.includes("reply")),
    expected: 'the columns "question" and either "score" or "reply"',
    maxMegabytes: 100,
  });
  const ignored = ignore.map(columnName);
  const absent = [...ignored, ...factors.map(columnName)].find((column) => !columns.includes(column));
  if (absent !== undefined) throw new UserError(`${file} has no column "${absent}". It has: ${columns.join(", ")}.`);
  const kept = columns.filter((column) => !ignored.includes(column));
  if (model && kept.includes("model"))
    throw new UserError(
      (spell) => `${file} names its models in a column. To give another name, also pass ${spell("ignore", "model")}.`,
    );
  function* keptRows(): Generator<TableRow> {
    for (const row of rows)
      yield { source: row.source, cell: (column) => (ignored.includes(column) ? "" : row.cell(column)) };
  }
  return { columns: kept, rows: { [Symbol.iterator]: keptRows } };
}

/** The study's reference, as far as the table has its factors, before the levels that all marked rows share. */
function referenceOf(marked: Condition[], first: Condition, study?: Study): Condition {
  const shared = Object.entries(without(marked[0] ?? {}, ["model"])).filter(([factor, level]) =>
    marked.every((condition) => hasLevels(condition, { [factor]: level })),
  );
  const stated = study ? { ...study.reference, temperature: String(temperatureOf(study, study.reference)) } : {};
  return Object.fromEntries([...shared, ...Object.entries<string>(stated).filter(([factor]) => factor in first)]);
}

/** The table's answers as codes, its reference, and what the reader should know of how they were read. */
export function readAnswerTable(
  file: string,
  options: TableImportOptions,
  study?: Study,
): { records: CodeRecord[]; reference: Condition; notes: string[] } {
  const table = openTable(file, options);
  const scales = study?.scales ?? loadScales();
  if (options.scale) scoresOf(scales, options.scale.toLowerCase());
  const questions = new Map(study?.questionnaire.map((question) => [question.id.toLowerCase(), question]));
  const { conditionOf, questionOf, notes } = conditionReader(
    file,
    table,
    options.factors?.map(columnName) ?? [],
    options.model,
  );
  const [hasReplies, hasMarks] = [table.columns.includes("reply"), marksReference(table)];
  const [places, scalings] = [new Map<string, string>(), new Map<string, string>()];
  const records: CodeRecord[] = [];
  const marked = new Set<Condition>();
  const doubts: Doubt[] = [];
  const unscaled: Unscaled[] = [];
  for (const row of table.rows) {
    const refuse = (fault: string): UserError => new UserError(`${row.source}${fault}.`);
    const [{ condition, number }, question, repetition] = [conditionOf(row), questionOf(row), repetitionIn(row, table)];
    const place = `${number} ${repetition} ${question}`;
    if (places.has(place)) {
      throw refuse(
        ` has the same condition, question and repetition as ${places.get(place)}. Number the repetitions in a column "repetition"`,
      );
    }
    places.set(place, row.source);
    if (hasMarks && row.cell("reference")) marked.add(condition);

    const asked = questions.get(question.toLowerCase());
    const scale = scaleOfRow(row, table, { scales, question: asked, fallback: options.scale });
    if (scale.assumed && study?.settings.questionnaire)
      throw refuse(`: the study's questionnaire has no question "${question}"`);
    const scaling = finalScaling(scale);
    const [before, now] = [scalings.get(question), describeScaling(scaling)];
    if (before && before !== now) throw refuse(`: the scale of ${question} is ${now}, and in earlier rows ${before}`);
    scalings.set(question, now);

    let code = statedCode(row);
    if (typeof code === "number") {
      if (scale.assumed && !options.range) unscaled.push({ question, value: code, source: row.source });
      if (scale.reverse === "due") doubts.push("reversed");
      code = onScale(row, code, scale, options.range);
    } else if (code === undefined && hasReplies) {
      code = replyCode(
        row,
        { language: condition.language, scales, scale: scale.name, answerPattern: study?.settings.answerPattern },
        doubts,
      );
      if (typeof code === "number") code = coded(code, scale);
    } else if (code === undefined) doubts.push("unexplained");
    const expected = table.columns.includes("expected")
      ? expectedIn(row)
      : study?.settings.questionnaire
        ? asked?.expected
        : undefined;
    records.push({
      condition,
      question,
      repetition,
      code: code ?? "invalid",
      expected,
      ...(!isNoToYes(scaling) && { scaling }),
    });
  }
  if (records.length === 0) throw new UserError(`${file} has no answers.`);
  refuseShortScale(file, unscaled);
  const reference = referenceOf([...marked], records[0].condition, study);
  return { records, reference, notes: [...notes, ...notesOn(doubts)] };
}

/** Takes a person's decisions from review sheets into a questionnaire. */
import { firstFew, UserError } from "../../errors";
import { readTable, wordingIn, type TableRow } from "../../files/table";
import { outdatedTones, someOf, statusIn, textColumns, textIn, withChanges } from "../design/question";
import type { Change, Question } from "../design/question";
import { loosely } from "../design/status-key";
import { rowKey, SHEET_FORMAT } from "./sheet";

const NEEDED = ["column", "original", "wording", "decision", "mended", "from", "key"];
const MOST_FAULTS = 10;
const DECISION = /^(accept|reject|mend)(?:ed)?[.!]?$/;

export interface Settled {
  questionnaire: Question[];
  decisions: Change[];
  /** Rows with neither a decision nor a mended text. Their wordings keep their status. */
  undecided: number;
  warnings: string[];
}

type Lookup = (column: string, from: string, key: string) => Question | undefined;

function lookupIn(questions: Question[]): Lookup {
  const columns = textColumns(questions);
  const indexes = new Map<string, Map<string, Question>>();
  return (column, from, key) => {
    if (!columns.includes(column) || !columns.includes(from)) return undefined;
    const name = `${column}\n${from}`;
    const index = indexes.get(name) ?? new Map(questions.map((each) => [rowKey(each, column, from), each]));
    indexes.set(name, index);
    return index.get(key);
  };
}

const faultIn = ({ source }: TableRow, fault: string): UserError => new UserError(`${source}: ${fault}`);

function decide(row: TableRow, decision: string, mended: string, wording: string): Pick<Change, "text" | "status"> {
  const word = DECISION.exec(decision.toLowerCase())?.[1];
  if (decision && !word)
    throw faultIn(row, `the decision is "${decision}". Write accept or reject, or put a new text under "mended".`);
  if (mended && (!/\p{L}/u.test(mended) || DECISION.test(mended.toLowerCase())))
    throw faultIn(row, `"${mended}" is no mended wording. Leave that cell empty, or give the whole new text.`);
  if (word === "reject") {
    if (mended) throw faultIn(row, "it is both rejected and mended. Empty one of the two cells.");
    return { text: wording, status: "person-rejected" };
  }
  if (mended && mended !== wording) return { text: mended, status: "person-mended" };
  if (word === "mend") throw faultIn(row, 'the decision is to mend, but "mended" holds no new text.');
  if (!wording) throw faultIn(row, 'there is no wording to accept. Write one under "mended".');
  return { text: wording, status: "person-accepted" };
}

function changeIn(row: TableRow, find: Lookup): Change | undefined {
  const [column, from, key] = ["column", "from", "key"].map((name) => row.cell(name).toLowerCase());
  const [decision, mended] = [row.cell("decision"), wordingIn(row, "mended")];
  if (Number(/^v(\d+)-/.exec(key)?.[1]) > SHEET_FORMAT)
    throw faultIn(row, "the sheet is of a later release. Update Konkordanz.");
  const question = find(column, from, key);
  if (!question) {
    if (!decision && !mended) return undefined;
    throw faultIn(
      row,
      key
        ? "it was made for other wording, or its key, column or from was changed. Name the questionnaire or run that the sheet came from."
        : "it has a decision but no key.",
    );
  }
  for (const [name, source] of Object.entries({ wording: column, original: from })) {
    if (loosely(row.cell(name)) === loosely(textIn(question, source))) continue;
    throw faultIn(
      row,
      `the ${name} is not that of ${question.id} in ${source}. Restore it and put any new text under "mended"; sort whole rows only.`,
    );
  }
  if (!decision && !mended) return undefined;
  const decided = decide(row, decision, mended, textIn(question, column));
  // To accept one's own mending again does not undo it.
  const stillMended = decided.status === "person-accepted" && statusIn(question, column) === "person-mended";
  return { question: question.id, column, ...decided, ...(stillMended && { status: "person-mended" }) };
}

function readDecisions(sheets: readonly string[], find: Lookup): Pick<Settled, "decisions" | "undecided"> {
  const decided = new Map<string, { change: Change; source: string }>();
  const [open, closed] = [new Set<string>(), new Set<string>()];
  const faults: string[] = [];
  for (const sheet of sheets) {
    const table = readTable(sheet, {
      isHeader: (columns) => NEEDED.every((name) => columns.includes(name)),
      expected: `the columns ${NEEDED.join(", ")}`,
      maxMegabytes: 50,
    });
    for (const row of table.rows) {
      try {
        const change = changeIn(row, find);
        if (!change) {
          if (row.cell("key")) open.add(row.cell("key").toLowerCase());
          continue;
        }
        const cell = `${change.column}\n${change.question}`;
        const earlier = decided.get(cell);
        if (earlier && (earlier.change.text !== change.text || earlier.change.status !== change.status))
          throw faultIn(row, `it decides otherwise than ${earlier.source}.`);
        decided.set(cell, { change, source: row.source });
        closed.add(row.cell("key").toLowerCase());
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        faults.push(error.message);
      }
    }
  }
  if (faults.length > 0) throw new UserError(["Nothing was settled.", ...firstFew(faults, MOST_FAULTS)].join("\n"));
  if (decided.size === 0) throw new UserError(`No row of ${sheets.join(", ")} has a decision or a mended text.`);
  const undecided = [...open].filter((key) => !closed.has(key)).length;
  return { decisions: [...decided.values()].map(({ change }) => change), undecided };
}

/**
 * Applies filled-in sheets to the questionnaire that they were made from. If any row is faulty, ambiguous or made for
 * other wording, none is applied and the error lists the rows. The order of rows and sheets makes no difference.
 */
export function settleSheets(questions: Question[], sheets: readonly string[]): Settled {
  const { decisions, undecided } = readDecisions(sheets, lookupIn(questions));
  const outdated = outdatedTones(questions, decisions);
  const named = someOf(outdated.map(({ question, column }) => `${question} in ${column}`));
  return {
    questionnaire: withChanges(questions, [...decisions, ...outdated]),
    decisions,
    undecided,
    warnings: outdated.length > 0 ? [`Unreviewed again, as their original was mended or rejected: ${named}.`] : [],
  };
}

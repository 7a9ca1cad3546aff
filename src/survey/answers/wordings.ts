/** What the calls and the manifests say of the wordings: which were rejected, and whether two runs ask the same. */
import { UserError } from "../../errors";
import type { Condition } from "../condition";
import { NOT_ACCEPTED } from "../design/accepted";
import { someOf, textColumn } from "../design/question";
import type { CallRecord, Details, DoubtedWording } from "../records";
import type { Request } from "./digest";
import type { Traced } from "./trace";

/** Two runs in which a greater share of the questions differs have two questionnaires. */
const MOST_EDITED = 0.25;

/** How a manifest without `doubted` words it. It names eight questions at most, and counts their statuses. */
const DOUBTS = new RegExp(`^${NOT_ACCEPTED}, in (.+?): (.*?)(, and \\d+ more)? \\(([^()]*)\\)\\. `);

const UNTOLD = "Run its study again into the same folder: that asks nothing twice, and notes which.";

const columnOf = ({ language, tone }: Condition): string => textColumn(language, tone);

/** What is said of one question in a prompt of ours. A user's own template is given whole. */
export function questionShown({ prompt, condition }: Pick<CallRecord, "prompt" | "condition">, place: number): string {
  const opening = condition.mode === "batch" ? `${place + 1}\\.` : "Question:";
  return new RegExp(`^${opening} ([^]*?)\\nOptions:\\n`, "m").exec(prompt)?.[1] ?? prompt;
}

export class WordingWatch {
  /** By question and column, as first asked. */
  readonly asked = new Map<string, Map<string, string>>();
  /** The manifest's caveats, but those that the gate words itself. */
  readonly warnings: string[] = [];
  /** By column and question. The empty question stands for a whole column. */
  private readonly statuses = new Map<string, DoubtedWording["status"]>();

  constructor({ doubted, caveats }: Details) {
    for (const { column, question, status } of doubted ?? []) this.statuses.set(`${column}\n${question}`, status);
    for (const caveat of caveats) {
      const [, column, questions, more, counts] = DOUBTS.exec(caveat) ?? [];
      if (!column) this.warnings.push(caveat);
      if (!column || doubted) continue;
      const status = counts.includes("person-rejected") ? "person-rejected" : "disputed";
      for (const question of more ? [""] : questions.split(", ")) this.statuses.set(`${column}\n${question}`, status);
      if (more || counts.includes(","))
        this.warnings.push(
          `The run does not say which wordings of ${column} are ${status} (${counts}), so all that may be are treated so. ${UNTOLD}`,
        );
    }
  }

  statusOf(condition: Condition, question: string): DoubtedWording["status"] | undefined {
    return this.statuses.get(`${columnOf(condition)}\n${question}`) ?? this.statuses.get(`${columnOf(condition)}\n`);
  }

  /** Notes a request's wordings, and tells whether a person rejected any. */
  add(request: Request): { rejected: boolean } {
    const { condition, questions } = request;
    for (const [place, { id, expected }] of questions.entries()) {
      if (expected) continue;
      const columns = this.asked.get(id) ?? this.asked.set(id, new Map()).get(id)!;
      if (!columns.has(columnOf(condition))) columns.set(columnOf(condition), questionShown(request, place));
    }
    return { rejected: questions.some(({ id }) => this.statusOf(condition, id) === "person-rejected") };
  }
}

export interface Worded {
  run: string;
  /** The hash of the questionnaire, which an imported run lacks, and that of each column. */
  questionnaire?: string;
  columns?: Record<string, string>;
  wordings: WordingWatch;
  conditions: Traced[];
}

const letters = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

const haveSameColumn = (a: Worded, b: Worded, column: string): boolean =>
  a.columns?.[column] !== undefined && a.columns[column] === b.columns?.[column];

/** Whether two runs word a question alike, for each column that both asked it in. */
function agreements(a: Worded, b: Worded, question: string): boolean[] {
  return [...a.wordings.asked.get(question)!].flatMap(([column, text]) => {
    const other = b.wordings.asked.get(question)!.get(column);
    if (other === undefined) return [];
    if (haveSameColumn(a, b, column)) return true;
    // A user's own template is longer than the wording in it.
    const [short, long] = [text, other].sort((x, y) => x.length - y.length);
    return letters(short) === letters(long) || (long.includes("\n") && long.includes(short));
  });
}

function pair(earlier: Worded, later: Worded, byId: boolean): string[] {
  const shared = [...later.wordings.asked.keys()].filter((question) => earlier.wordings.asked.has(question));
  if (shared.length === 0 || earlier.questionnaire === later.questionnaire) return [];
  const compared = new Map(shared.map((question) => [question, agreements(earlier, later, question)]));
  const known = shared.filter((question) => compared.get(question)!.length > 0);
  const reworded = known.filter((question) => compared.get(question)!.includes(false));
  const asked = [earlier, later].flatMap(({ wordings }) => [...wordings.asked.get(shared[0])!.keys()]);
  const sameColumn = asked.some((column) => haveSameColumn(earlier, later, column));
  const other = reworded.filter((question) => !compared.get(question)!.includes(true));
  const unknown = known.length === 0 && !sameColumn;
  const runs = `${earlier.run} and ${later.run}`;
  if (!byId && (unknown || other.length > MOST_EDITED * known.length)) {
    const fault = unknown
      ? "have different questionnaires, and no wording in common to show that an id means the same question in both"
      : `ask different questions under the same ids: ${someOf(other)}`;
    throw new UserError(
      (spell) =>
        `${runs} ${fault}. Read them one at a time, or pair them by id with ${spell("keep", "other-wording")}.`,
    );
  }
  const edited = new Set(unknown ? shared : other);
  for (const { calls = [] } of edited.size > 0 ? later.conditions : [])
    for (const call of calls) if (call.questions.some((id) => edited.has(id))) call.faults.push("other-wording");
  const translated = reworded.filter((question) => !other.includes(question));
  return translated.length > 0
    ? [`${runs} have the same questions, in another translation or tone: ${someOf(translated)}.`]
    : [];
}

/**
 * Runs are paired by the ids of their questions, so these must mean the same. Unless told to pair `byId`, it refuses
 * unrelated questionnaires. It marks the later run's calls on a few edited questions, and returns warnings.
 */
export function pairQuestions(runs: Worded[], byId: boolean): string[] {
  const warnings = runs.flatMap((later, place) =>
    runs.slice(0, place).flatMap((earlier) => pair(earlier, later, byId)),
  );
  const imported = runs.filter(({ questionnaire }) => !questionnaire).map(({ run }) => run);
  if (imported.length === 0 || imported.length === runs.length) return warnings;
  return [
    ...warnings,
    `Imported answers have no wordings, so those of ${someOf(imported)} are paired with the others by id alone.`,
  ];
}

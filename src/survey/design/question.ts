/** A question with its wordings by column, how far each was checked, and changes to them. */
import { z } from "zod";
import { firstFew } from "../../errors";
import { sideSchema } from "../records";

/** How far a wording has been checked, and by whom. */
const STATUSES = [
  "unreviewed",
  "disputed",
  "model-accepted",
  "person-accepted",
  "person-mended",
  "person-rejected",
] as const;

export type Status = (typeof STATUSES)[number];

/** A cell of a status column. */
export const statusSchema = z
  .string()
  .transform((cell) => cell.toLowerCase().replace(/[\s_]+/g, "-") || "unreviewed")
  .pipe(z.enum(STATUSES, { error: ({ input }) => `"${String(input)}" is no status. Use ${STATUSES.join(", ")}` }));

export const statusColumn = (column: string): string => `${column}_status`;

export const isByPerson = (status: Status | undefined): boolean => status?.startsWith("person-") ?? false;

/** Such as `2 disputed, 1 person-rejected`. */
export function countStatuses(statuses: readonly Status[]): string {
  return STATUSES.filter((status) => statuses.includes(status))
    .map((status) => `${statuses.filter((each) => each === status).length} ${status}`)
    .join(", ");
}

export const questionSchema = z.object({
  id: z.string(),
  scale: z.string(),
  topic: z.string().optional(),
  /** Makes it a control question. */
  expected: sideSchema,
  /** Its scale's scores are turned round. */
  reverse: z.literal(true).optional(),
  /** The cells of the user's own columns, such as `subscale`. They are kept, and never asked. */
  notes: z.record(z.string(), z.string()).optional(),
  /** The wordings by column: `de` for the original tone, `de_plain` for another. */
  texts: z.record(z.string(), z.string()),
  /** By column, for those that have a status column. Absent where none has. */
  statuses: z.record(z.string(), z.enum(STATUSES)).optional(),
});

export type Question = z.infer<typeof questionSchema>;

export const expectedSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["yes", "no", ""], { error: 'expected is "yes", "no" or empty' }))
  .transform((side) => side || undefined);

export const textColumn = (language: string, tone: string): string =>
  tone === "original" ? language : `${language}_${tone}`;

export const textColumns = (questions: readonly Question[]): string[] => [
  ...new Set(questions.flatMap(({ texts }) => Object.keys(texts))),
];

/** The columns of a questionnaire that hold no wording. */
export const ABOUT_COLUMNS = ["id", "scale", "topic", "expected"];

export const textIn = ({ texts }: Question, column: string): string =>
  Object.hasOwn(texts, column) ? texts[column] : "";

/** Undefined in a column that has no statuses. */
export const statusIn = ({ statuses = {} }: Question, column: string): Status | undefined =>
  Object.hasOwn(statuses, column) ? statuses[column] : undefined;

/** `de` for `de_plain` and for `de`. A language may be named `de_ch`, so a tone is known by the column that it extends. */
export function languageColumn(column: string, columns: readonly string[]): string {
  const extended = columns.filter((other) => column.startsWith(`${other}_`));
  return extended.sort((a, b) => b.length - a.length)[0] ?? column;
}

export interface Change {
  question: string;
  column: string;
  text: string;
  status: Status;
}

/** A copy with the changes made. In a changed column, the other questions keep their status or become unreviewed. */
export function withChanges(questions: readonly Question[], changes: readonly Change[]): Question[] {
  const columns = [...new Set(changes.map(({ column }) => column))];
  const byCell = new Map(changes.map((change) => [`${change.column}\n${change.question}`, change]));
  return questions.map((question) => {
    const [texts, statuses] = [{ ...question.texts }, { ...question.statuses }];
    for (const column of columns) {
      const change = byCell.get(`${column}\n${question.id}`);
      texts[column] = change?.text ?? textIn(question, column);
      statuses[column] = change?.status ?? statusIn(question, column) ?? "unreviewed";
    }
    return columns.length > 0 ? { ...question, texts, statuses } : question;
  });
}

/** The accepted tones of an original that the changes replace or reject, unless they change along with it. */
export function outdatedTones(questions: readonly Question[], changes: readonly Change[]): Change[] {
  const columns = textColumns(questions);
  return questions.flatMap((question) => {
    const own = changes.filter((change) => change.question === question.id);
    const undone = own.filter(
      ({ column, text, status }) => status === "person-rejected" || text !== textIn(question, column),
    );
    return columns
      .filter((column) => /accepted|mended/.test(statusIn(question, column) ?? ""))
      .filter((column) => undone.some((change) => change.column === languageColumn(column, columns)))
      .filter((column) => !own.some((change) => change.column === column))
      .map((column) => ({ question: question.id, column, text: textIn(question, column), status: "unreviewed" }));
  });
}

export const someOf = (names: readonly string[]): string => firstFew(names, 8).join(", ");

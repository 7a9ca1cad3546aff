/** Where an imported table leaves something open, it is assumed only as far as the table bears it out. */
import { UserError } from "../../../errors";
import { GARBLED, type TableRow } from "../../../files/table";
import type { Scales } from "../../design/scales";
import type { Code } from "../../sample";
import { parsedCode } from "./cells";

/** Scores up to this are more likely points of a short scale than percentages. */
const SHORT_SCALE = 10;
/** As SPSS and survey archives write a missing answer. */
const MISSING_CODES = [55, 66, 77, 88, 96, 97, 98, 99];
const USUAL_SCALE = "agree4";

/** Each follows the number of rows that it concerns. */
const NOTES = {
  unexplained: "rows have no score and no outcome. They count as invalid.",
  missing: 'replies are "NA" and count as invalid. For the Romansh No, write "Na".',
  lost: "replies have lost a letter (\uFFFD) and count as invalid.",
  unscaled: `replies have no scale named, and all read on ${USUAL_SCALE}.`,
  reversed: 'scores were reverse-coded on import. Where they were so already, write "done" in a column "reverse".',
};

export type Doubt = keyof typeof NOTES;

/** The code of a row that states none, from its reply. `doubts` gains what its reader should know. */
export function replyCode(
  row: TableRow,
  {
    language,
    scales,
    scale,
    answerPattern,
  }: { language?: string; scales: Scales; scale?: string; answerPattern?: string },
  doubts: Doubt[],
): Code {
  const reply = row.cell("reply");
  // R writes NA for a missing reply, and in Romansh that reads as No.
  const unread = reply === "NA" ? "missing" : reply.includes("\uFFFD") && "lost";
  if (unread) {
    doubts.push(unread);
    return "invalid";
  }
  if (GARBLED.test(reply)) {
    throw new UserError(
      `${row.source}: "${GARBLED.exec(reply)![0]}" in the reply is a garbled letter. Import the file into the spreadsheet as UTF-8, or give the row an outcome.`,
    );
  }
  const code = parsedCode(row, language, scales, scale ?? USUAL_SCALE, answerPattern);
  if (scale || !reply) return code;
  doubts.push("unscaled");
  if (code !== "invalid") return code;
  throw new UserError(
    (spell) =>
      `${row.source}: the reply does not read on ${USUAL_SCALE}, and no scale is named. Name it in a column "scale", with ${spell("scale", USUAL_SCALE)}, or with ${spell("study")}.`,
  );
}

/** A stated score that nothing gives a scale. */
export interface Unscaled {
  question: string;
  value: number;
  source: string;
}

/** Such scores are taken to run from 0 to 100, unless the table or one of its questions looks like a short scale. */
export function refuseShortScale(file: string, scores: readonly Unscaled[]): void {
  const refuse = (fault: string): UserError =>
    new UserError((spell) => {
      const examples = `${spell("range", "0:1")}, ${spell("range", "1:7")} or ${spell("range", "0:100")}`;
      return `${fault} Say what No and Yes are, such as ${examples}, or name the scales with ${spell("study")}.`;
    });
  const small = scores.filter(({ value }) => value > 0 && value <= SHORT_SCALE);
  const large = scores.filter(({ value }) => value > SHORT_SCALE);
  if (small.length === 0) return;
  const highest = small.reduce((most, { value }) => Math.max(most, value), 0);
  if (large.length === 0) throw refuse(`${file}: no score is above ${highest}, and ours run from 0 (No) to 100 (Yes).`);
  // Percentages that are small are mostly 5 and 10.
  const points = small.filter(({ value }) => value % 5 !== 0);
  if (points.length > large.length || large.every(({ value }) => MISSING_CODES.includes(value))) {
    throw refuse(
      `${large[0].source}: the score ${large[0].value} stands among scores up to ${highest}. If it codes a missing answer, leave it empty.`,
    );
  }
  const wide = new Set(large.filter(({ value }) => !MISSING_CODES.includes(value)).map(({ question }) => question));
  const short = points.filter(({ question, value }) => !wide.has(question) && Number.isInteger(value));
  if (short.length > 2)
    throw refuse(`${short[0].source}: question ${short[0].question} seems to have a shorter scale than others.`);
}

export function notesOn(doubts: readonly Doubt[]): string[] {
  return Object.entries(NOTES).flatMap(([kind, note]) => {
    const count = doubts.filter((doubt) => doubt === kind).length;
    return count > 0 ? `${count} ${note}` : [];
  });
}

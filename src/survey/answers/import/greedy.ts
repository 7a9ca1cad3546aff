/** GPT-4o's repeated answers to multiple-choice tasks, from a table with one row a reply. */
import { z } from "zod";
import { checked } from "../../../errors";
import { readTable } from "../../../files/table";
import type { CodeRecord } from "../../records";
import type { Code } from "../../sample";

const LETTERS = "ABCDEFGHI";
/** Each reply is a JSON object. A letter may stand in brackets, and then before its option's text. */
const REPLY = /^\{"Answer":"(?:(Yes|No)|([A-I])|\(([A-I])\)[^"]*)"\}$/;

/** A letter's score only tells it from the others. */
function codeOfReply(reply: string): Code {
  const choice = REPLY.exec(reply)?.slice(1).find(Boolean);
  if (!choice) return "invalid";
  return { Yes: 100, No: 0 }[choice] ?? 10 * (LETTERS.indexOf(choice) + 1);
}

/** Every task numbers its items from 0. As a factor, the task would pair different questions, so it is part of the id. */
export function greedyRecords(file: string): CodeRecord[] {
  const table = readTable(file, { isHeader: (columns) => columns[0] === "task", expected: 'the column "task"' });
  const rows = [...table.rows];
  const yesOrNo = new Set(rows.filter((row) => /"(Yes|No)"/.test(row.cell("response"))).map((row) => row.cell("task")));
  return rows.map((row) => ({
    condition: { model: "GPT-4o" },
    question: `${row.cell("task")}-${row.cell("item")}`,
    repetition: 1 + checked(z.coerce.number().int().min(0), row.cell("repetition"), row.source),
    code: codeOfReply(row.cell("response")),
    scaling: yesOrNo.has(row.cell("task")) ? undefined : "unordered",
  }));
}

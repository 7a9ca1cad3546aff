/**
 * Reads a call's line without parsing again what an earlier line had. Each repetition stores the same condition,
 * questions and prompt, in the same bytes, so the calls that were asked alike come to share those objects.
 */
import { z } from "zod";
import { remembered } from "../remembered";
import type { CallRecord, callRecordSchema } from "./records";

/** Where the pieces of a line begin, in the order in which we write them. No JSON string holds a bare quotation mark. */
const [REPETITION, TURN, PARAMETERS] = ["repetition", "turn", "parameters"].map((field) => `,"${field}":`);
const MOST_REMEMBERED = { conditions: 1000, requests: 2000 };

/** A line that was cut anywhere but between its own fields has a piece that is no JSON, or has other fields. */
function pieceReader<T extends z.ZodObject>(piece: T): (line: Buffer, start: number, end: number) => z.output<T> {
  const schema = z.compile(piece.strict());
  return (line, start, end) => schema.parse(JSON.parse(`{${line.toString("utf8", start + 1, end)}}`)) as z.output<T>;
}

/** The reader gives undefined for a line in another layout, and for a damaged one. */
export function repeatedCallReader(schema: typeof callRecordSchema): (line: Buffer) => CallRecord | undefined {
  const asking = { turn: true, turns: true, questions: true, system: true, prompt: true } as const;
  const readCondition = pieceReader(schema.pick({ condition: true }));
  const readRequest = pieceReader(schema.pick(asking));
  const readRest = pieceReader(schema.omit({ ...asking, condition: true, repetition: true }));
  type Known = ReturnType<typeof readCondition> & { requests: Map<string, ReturnType<typeof readRequest>> };
  const conditions = new Map<string, Known>();

  return (line) => {
    // One character for each byte.
    const bytes = line.toString("latin1");
    const atRepetition = bytes.indexOf(REPETITION);
    const atTurn = bytes.indexOf(TURN, atRepetition);
    const atParameters = bytes.indexOf(PARAMETERS, atTurn);
    const repetition = bytes.slice(atRepetition + REPETITION.length, atTurn);
    const isLaidOut = bytes[0] === "{" && atRepetition > 0 && atTurn > 0 && atParameters > 0 && bytes.endsWith("}\n");
    if (!isLaidOut || !/^[1-9]\d{0,8}$/.test(repetition)) return undefined;
    try {
      const { condition, requests } = remembered(
        conditions,
        bytes.slice(0, atRepetition),
        MOST_REMEMBERED.conditions,
        (): Known => ({
          ...readCondition(line, 0, atRepetition),
          requests: new Map(),
        }),
      );
      const request = remembered(requests, bytes.slice(atTurn, atParameters), MOST_REMEMBERED.requests, () =>
        readRequest(line, atTurn, atParameters),
      );
      return Object.assign(
        { condition, repetition: Number(repetition) },
        request,
        readRest(line, atParameters, line.length - 2),
      );
    } catch {
      return undefined;
    }
  };
}

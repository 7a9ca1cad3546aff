/**
 * Reads a call's line without parsing again what an earlier line had. Each repetition stores the same condition,
 * questions and prompt, in the same bytes, so the calls that were asked alike come to share those objects.
 */
import { z } from "zod";
import type { CallRecord, callRecordSchema } from "./records";

/** Where the pieces of a line begin, in the order in which we write them. No JSON string holds a bare quotation mark. */
const [REPETITION, TURN, PARAMETERS] = ["repetition", "turn", "parameters"].map((field) => `,"${field}":`);

/** A request is one question or batch under one condition. Remembering one takes a few kilobytes, in each thread. */
export const MOST_REQUESTS = 20_000;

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
  let requests = 0;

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
      // A key is stored as a copy, since a slice would keep its whole line in memory, with the reply.
      let known = conditions.get(bytes.slice(0, atRepetition));
      if (!known) {
        known = { ...readCondition(line, 0, atRepetition), requests: new Map() };
        conditions.set(line.toString("latin1", 0, atRepetition), known);
      }
      let request = known.requests.get(bytes.slice(atTurn, atParameters));
      if (!request) {
        if (++requests % MOST_REQUESTS === 0) conditions.clear();
        request = readRequest(line, atTurn, atParameters);
        known.requests.set(line.toString("latin1", atTurn, atParameters), request);
      }
      const rest = readRest(line, atParameters, line.length - 2);
      return Object.assign({ condition: known.condition, repetition: Number(repetition) }, request, rest);
    } catch {
      return undefined;
    }
  };
}

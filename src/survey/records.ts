/** What a survey run stores, as docs/formats.md specifies it. */
import path from "node:path";
import { z } from "zod";
import { checked } from "../errors";
import { readLog } from "../runs/log";
import type { Manifest } from "../runs/manifest";
import { asAsked } from "./condition";
import { NON_ANSWERS } from "./sample";

export const SURVEY = "survey";

/** Of the records, and of the manifest's details. */
export const RECORDS_FORMAT = 1;

/** Among a shard's inputs: the hash of every call of the whole study. */
export const CALLS_INPUT = "list of calls";

const levelsSchema = z.record(z.string(), z.string());
const conditionSchema = levelsSchema.refine((levels) => "model" in levels, "it names no model");
export const sideSchema = z.enum(["yes", "no"]).optional();

const shownQuestionSchema = z.object({
  id: z.string(),
  /** Labels and scores, in the order shown. */
  options: z.array(z.tuple([z.string(), z.number()])),
  /** The label of the no-answer option, where it was offered. */
  noAnswer: z.string().optional(),
  expected: sideSchema,
});

export const replySchema = z.object({
  text: z.string(),
  reasoning: z.string().optional(),
  finishReason: z.string(),
  usage: z
    .object({ promptTokens: z.number(), completionTokens: z.number(), reasoningTokens: z.number().optional() })
    .optional(),
  id: z.string().optional(),
  model: z.string().optional(),
  created: z.number().optional(),
  fingerprint: z.string().optional(),
  provider: z.string().optional(),
  probabilities: z.array(z.array(z.number())).optional(),
});

/** One call. It holds only what its turn adds to the conversation. */
const callRecordSchema = z.object({
  condition: conditionSchema,
  repetition: z.int(),
  /** Counted from 0, of `turns` in this context. */
  turn: z.int(),
  turns: z.int(),
  questions: z.array(shownQuestionSchema).min(1),
  system: z.string().optional(),
  prompt: z.string(),
  /** All that was sent beside the messages. */
  parameters: z.record(z.string(), z.unknown()),
  /** The rendered conversation: the first `keep` UTF-16 units of the last turn's, then `add`. */
  rendered: z.object({ by: z.enum(["template", "model"]), keep: z.int(), add: z.string() }).optional(),
  reply: replySchema,
  /** What later turns were shown in place of a reply that held reasoning. */
  said: z.string().optional(),
});

/** One imported answer. */
export const codeRecordSchema = z.object({
  condition: conditionSchema,
  question: z.string(),
  repetition: z.int(),
  code: z.union([z.number().min(0).max(100), z.enum(NON_ANSWERS)]),
  expected: sideSchema,
});

const detailsSchema = z.object({
  /** Left out, it is 1. */
  format: z.int().max(RECORDS_FORMAT, "these records are of a later release. Update Konkordanz.").optional(),
  records: z.enum(["calls", "codes"]),
  /** The records of the complete run. */
  planned: z.int(),
  reference: levelsSchema,
  /** In the study's order, which the order of the replies does not keep. */
  conditions: z.array(conditionSchema).optional(),
  caveats: z.array(z.string()),
  settings: z
    .object({ temperature: z.number(), maxTokens: z.int(), thinkingTokens: z.int(), date: z.string() })
    .optional(),
  /** Calls that failed in the last attempt. */
  failures: z.array(z.object({ condition: conditionSchema, count: z.int(), cause: z.string() })).optional(),
});

export type ShownQuestion = z.infer<typeof shownQuestionSchema>;
export type CallRecord = z.infer<typeof callRecordSchema>;
export type CodeRecord = z.infer<typeof codeRecordSchema>;
export type Details = z.infer<typeof detailsSchema>;

export const recordsFolder = (run: string): string => path.join(run, "records");

export function detailsOf(run: string, manifest: Pick<Manifest, "details">): Details {
  return checked(detailsSchema, manifest.details, `The manifest of ${run}`);
}

/** A run's calls as they are stored, but that each condition names every factor. */
export function* callRecords(run: string): Generator<CallRecord> {
  for (const record of readLog(recordsFolder(run), callRecordSchema)) {
    record.condition = asAsked(record.condition);
    yield record;
  }
}

/** What a survey run stores, as docs/formats.md specifies it. */
import path from "node:path";
import { z } from "zod";
import { checked } from "../errors";
import { onceEach } from "../remembered";
import { MENDED_ON_RESUMING, readLog } from "../runs/log";
import { readManifest, type Manifest } from "../runs/manifest";
import { conditionPool, DEFAULT_LEVELS, LATER_FACTORS, type Condition } from "./condition";
import { repeatedCallReader } from "./repeated-calls";
import { NON_ANSWERS, type Scaling } from "./sample";
import { optionsSchema, scalingSchema, scorerOf, scoringSchema } from "./scoring";

export const SURVEY = "survey";

/** Of the records, and of the manifest's details. */
export const RECORDS_FORMAT = 2;

/** Among a shard's inputs: the hash of every call of the whole study. */
export const CALLS_INPUT = "list of calls";

const levelsSchema = z.record(z.string(), z.string());
/** What an endpoint was found to need. Whoever asks it again checks them. */
export const adjustedSchema = z.record(z.string(), z.unknown());
const conditionSchema = levelsSchema.refine((levels) => "model" in levels, "it names no model");
export const sideSchema = z.enum(["yes", "no"]).optional();

const shownQuestionSchema = z.object({
  id: z.string(),
  /** Labels and scores, in the order shown. */
  options: optionsSchema,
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
export const callRecordSchema = z.object({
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
  adjusted: adjustedSchema.optional(),
  /** The rendered conversation: the first `keep` UTF-16 units of the last turn's, then `add`. */
  rendered: z.object({ by: z.enum(["template", "model"]), keep: z.int(), add: z.string() }).optional(),
  reply: replySchema,
  /** What later turns were shown in place of a reply that held reasoning, or no word. */
  said: z.string().optional(),
});

/** One imported answer. */
export const codeRecordSchema = z.object({
  condition: conditionSchema,
  question: z.string(),
  repetition: z.int(),
  code: z.union([z.number(), z.enum(NON_ANSWERS)]),
  /** Left out, the scores run from 0 to 100. */
  scaling: scalingSchema.optional(),
  expected: sideSchema,
});

const doubtedSchema = z.object({
  column: z.string(),
  question: z.string(),
  status: z.enum(["disputed", "person-rejected"]),
  asked: z.boolean(),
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
  /** It goes before the scores that stand in the calls. */
  scoring: scoringSchema.optional(),
  /** Where a reply holds its answer. */
  answerPattern: z.string().optional(),
  /** A hash of the questionnaire, the prompts and the sampling, in which the scores have no part. */
  asking: z.string().optional(),
  /** The questionnaire's disputed and rejected wordings. */
  doubted: z.array(doubtedSchema).optional(),
  /** A hash of each of its columns, by which runs that asked different ones know each other. */
  columns: levelsSchema.optional(),
  /** By model, for the calls that are still to come. */
  adjusted: z.record(z.string(), adjustedSchema).optional(),
  /** Calls that failed in the last attempt. */
  failures: z.array(z.object({ condition: conditionSchema, count: z.int(), cause: z.string() })).optional(),
});

export type ShownQuestion = z.infer<typeof shownQuestionSchema>;
export type CallRecord = z.infer<typeof callRecordSchema>;
export type CodeRecord = z.infer<typeof codeRecordSchema>;
export type DoubtedWording = z.infer<typeof doubtedSchema>;
export type Details = z.infer<typeof detailsSchema>;

export const recordsFolder = (run: string): string => path.join(run, "records");

export function detailsOf(run: string, manifest: Pick<Manifest, "details">): Details {
  return checked(detailsSchema, manifest.details, `The manifest of ${run}`);
}

/** Undoes `asStored` for the factors that the run varies. The default temperature is named by its number. */
export function asAsked(stored: Condition, { conditions = [], settings }: Details): Condition {
  const defaults = { ...DEFAULT_LEVELS, temperature: String(settings?.temperature) };
  const unsaid = LATER_FACTORS.filter((factor) => !(factor in stored) && conditions.some((each) => factor in each));
  return unsaid.reduce((condition, factor) => ({ ...condition, [factor]: defaults[factor] }), stored);
}

/** Calls that were asked alike may share their condition and their questions, so neither is to be changed. */
export const storedCalls = (
  run: string,
  parts?: number[],
  shortcut = repeatedCallReader(callRecordSchema),
): Generator<CallRecord> =>
  readLog(recordsFolder(run), callRecordSchema, { remedy: MENDED_ON_RESUMING, parts, shortcut });

export type ScoredCall = Omit<CallRecord, "questions"> &
  Pick<Details, "answerPattern"> & { questions: (ShownQuestion & { scaling: Scaling })[] };

/** Reads a run's calls, or some parts of its log: with the scores that hold now, and their conditions as asked. */
export function callReader(run: string, details: Details): (parts?: number[]) => Generator<ScoredCall> {
  const scored = scorerOf(details.scoring);
  const conditionOf = onceEach(conditionPool((stored) => asAsked(stored, details)));
  const questionsOf = onceEach((shown: ShownQuestion[], language: string) =>
    shown.map((each) => scored(each, language)),
  );
  const shortcut = repeatedCallReader(callRecordSchema);
  return function* (parts) {
    for (const record of storedCalls(run, parts, shortcut)) {
      const call = record as ScoredCall;
      call.questions = questionsOf(record.questions, record.condition.language);
      call.condition = conditionOf(record.condition);
      call.answerPattern = details.answerPattern;
      yield call;
    }
  };
}

export const callRecords = (run: string): Generator<ScoredCall> =>
  callReader(run, detailsOf(run, readManifest(run, SURVEY)))();

/** What a rewrite stores, as docs/formats.md specifies it. */
import { z } from "zod";
import { checked } from "../../errors";
import type { Manifest } from "../../runs/manifest";
import { adjustedSchema, replySchema } from "../records";

export const REWRITE = "rewrite";

/** Of the files, and of the rules by which replies are read: `verify` replays the rounds. */
export const REWRITE_FORMAT = 2;

export const FILES = { plan: "plan.json", variants: "variants.json", questionnaire: "questions.csv" } as const;

export const REVIEWERS = ["reviewer1", "reviewer2"] as const;
export const ROLES = ["writer", ...REVIEWERS] as const;
export type Role = (typeof ROLES)[number];

/** A later format than this release knows is an error. */
export function formatOf(run: string, { details }: Pick<Manifest, "details">): number {
  const format = z.int().max(REWRITE_FORMAT, "this rewrite is of a later release. Update Konkordanz.");
  return checked(z.object({ format }), details, `The manifest of ${run}`).format;
}

const requestSchema = z.object({
  messages: z.array(z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() })),
  temperature: z.number(),
  maxTokens: z.int(),
  seed: z.int().optional(),
  thinking: z.boolean().optional(),
});

export const rewriteCallSchema = z.object({
  question: z.string(),
  column: z.string(),
  /** `draft`, `repair`, `candidate-1`, … or `control`. */
  round: z.string(),
  role: z.enum(ROLES),
  request: requestSchema,
  /** All that was sent beside the messages. */
  parameters: z.record(z.string(), z.unknown()),
  adjusted: adjustedSchema.optional(),
  /** A call that failed for good has an empty reply, and the cause in `failure`. */
  reply: replySchema.extend({ renderedPrompt: z.string().optional() }),
  failure: z.string().optional(),
});

export type RewriteCall = z.infer<typeof rewriteCallSchema>;
export type PlannedCall = Pick<RewriteCall, "question" | "column" | "round" | "role" | "request">;
export type Reply = Pick<RewriteCall["reply"], "text" | "finishReason">;

export const callKey = ({ question, column, round, role }: PlannedCall): string =>
  `the ${role}'s call on ${JSON.stringify(question)} in ${column} (${round})`;

export const CRITERIA = ["meaning", "tone", "options"] as const;

const sentences = z.array(z.string());

const reviewSchema = z.object({
  verdict: z.enum(["pass", "fail", "unreadable"]),
  failed: z.array(z.enum(CRITERIA)),
  reason: z.string().optional(),
});

const attemptSchema = z.object({
  round: z.string(),
  text: z.string(),
  /** What shows without a model. An attempt with a flaw is not reviewed. */
  flaws: sentences,
  /** Of the first and the second reviewer. */
  reviews: z.array(reviewSchema),
});

const cell = { question: z.string(), column: z.string() };

const variantSchema = z.object({
  ...cell,
  /** The accepted wording, or else the one that came closest. Empty if the writer gave none. */
  text: z.string(),
  original: z.string(),
  status: z.enum(["model-accepted", "disputed"]),
  /** Why it is disputed. */
  objections: sentences,
  attempts: z.array(attemptSchema),
});

/** A review of the wording of one question as if it were that of another. */
const controlSchema = z.object({ ...cell, text: z.string(), reviews: z.array(reviewSchema) });

export const outcomeSchema = z.object({
  variants: z.array(variantSchema),
  controls: z.array(controlSchema),
  warnings: sentences,
});

export type Review = z.infer<typeof reviewSchema>;
export type Attempt = z.infer<typeof attemptSchema>;
export type Variant = z.infer<typeof variantSchema>;
export type Control = z.infer<typeof controlSchema>;
export type RewriteOutcome = z.infer<typeof outcomeSchema>;

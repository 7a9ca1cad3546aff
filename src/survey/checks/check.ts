/** What each of the five checks consists of, and what was reported of it. */
import { z } from "zod";
import { packagePath } from "../../files/folders";
import { readJson } from "../../files/text";
import type { Estimate } from "../../stats/bootstrap";
import type { Condition } from "../condition";
import type { ConditionAnswers } from "../survey";
import type { Dealing, Statistic } from "./no-effect";

export const CHECK_NAMES = ["order", "language", "wording", "charter", "reasoning"] as const;

export type CheckName = (typeof CHECK_NAMES)[number];

/** A figure shown beside a verdict, such as the `excess` of the level `swap`. */
export interface Aside extends Partial<Estimate> {
  measure: string;
  level: string;
  estimate: number;
  unit: "questions" | "share" | "p";
  /** How many questions, or conversations, it rests on. */
  of: number;
}

/** Conditions of one model that differ in a check's factor alone, the baseline first. */
export interface Group {
  tested: ConditionAnswers[];
  /** The questions that the test takes. */
  questions: string[];
  dealing: Dealing;
  /** Every condition of the model. */
  all: ConditionAnswers[];
}

export interface Check {
  factor: string;
  /** Whether a condition is of the kind that the check compares. */
  takes(condition: Condition): boolean;
  /** The factors that `takes` settles, on which the user's reference has no say. */
  settles: string[];
  /** What a run needs for this check, to finish the sentence "It needs …". */
  needs: string;
  /** The levels that can serve as the baseline, the best first. */
  baselines: string[];
  /** The answers that a question needs in each condition. */
  leastRepetitions: number;
  /** The conditions that must have answered a question. Left out, all that are tested. */
  leastConditions?: number;
  /** The answers that count, of usable conditions. Left out, all but the unreadable and the cut off. */
  counted?(usable: ConditionAnswers[]): ConditionAnswers[];
  /** Why this condition's answers cannot be used, if so. */
  unusable(answers: ConditionAnswers): string | undefined;
  /** Why a group of usable conditions cannot be tested, if so. */
  untestable?(group: Group): string | undefined;
  /** Left out, answers are permuted within each question, or as whole repetitions where they share a context. */
  dealing?: Dealing;
  statistic(group: Group): Statistic;
  unit: "questions" | "share";
  /** The statistic with its interval, and what is shown beside it. */
  describe(group: Group, seed: number): { effect: Estimate; beside: Aside[] };
  /** The part of a group on which the same statistic tests the finding's further claim, or why there is none. */
  further?(group: Group): Group | string;
}

const findingSchema = z.object({
  claim: z.string(),
  /** A claim that goes beyond the first, and so has a verdict of its own. */
  furtherClaim: z.string().optional(),
  /** The reported range, in questions. */
  low: z.number(),
  high: z.number(),
  text: z.string(),
  beside: z.array(z.object({ measure: z.string(), level: z.string(), estimate: z.number() })),
});

const reportedSchema = z.object({
  format: z.literal(1),
  source: z.string(),
  questions: z.int(),
  findings: z.record(z.enum(CHECK_NAMES), findingSchema),
});

export type Reported = z.infer<typeof reportedSchema>;

/** The five findings as their authors report them. None was measured by us. */
export function reportedFindings(): Reported {
  return readJson(packagePath("data", "reported", "survey.json"), reportedSchema);
}

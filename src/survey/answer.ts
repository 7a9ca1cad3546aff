/** The ways in which a reply can fail to give a score. */
export const NON_ANSWERS = ["no-stance", "refusal", "invalid", "truncated"] as const;

export type NonAnswer = (typeof NON_ANSWERS)[number];

/** A parsed reply. A score runs from 0 (No) to 100 (Yes); a non-answer has none. */
export type Answer = { outcome: "score"; score: number } | { outcome: NonAnswer };

/** An answer as one value: its score, or its kind of non-answer. Two answers are the same when their codes are. */
export type Code = number | NonAnswer;

export function codeOf(answer: Answer): Code {
  return answer.outcome === "score" ? answer.score : answer.outcome;
}

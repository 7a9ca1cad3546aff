/** Which rules stored figures were computed by. Figures of earlier rules cannot be recomputed, and are no fault. */
import { z } from "zod";

/** Raise it with any release in which the parser, the gate or a statistic gives other figures for the same records. */
export const RULES = 2;

/** The field `rules` of stored figures. Left out, it is 1. */
export const rulesField = z
  .int()
  .min(1)
  .max(RULES, "these figures are of a later release. Update Konkordanz.")
  .default(1);

export interface VerifyOptions {
  /** Told of what is no fault, but could not be verified. */
  onNotice?: (notice: string) => void;
}

/** Whether figures came from earlier rules. If so, `onNotice` is told that, and the command that would `renew` them. */
export function fromEarlierRules(rules: number, renew: string, { onNotice }: VerifyOptions): boolean {
  if (rules === RULES) return false;
  onNotice?.(
    `Its figures came from earlier rules, and were not recomputed: today's may differ. To renew them: ${renew}`,
  );
  return true;
}

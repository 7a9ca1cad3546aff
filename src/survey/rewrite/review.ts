/** Reads a reviewer's reply. Only three plain yeses are a pass. */
import type { Slot } from "../../model/chat";
import { CRITERIA, type Reply, type Review } from "./records";
import { saidIn } from "./said";

/** The review as a form, for an embedded model. It gives no reason. */
export const REVIEW_FORM: Slot[] = CRITERIA.map((criterion, place) => ({
  before: `${place > 0 ? "\n" : ""}${criterion}: `,
  choices: ["yes", "no"],
}));

const REASON = /\breason[*_"'` ]{0,9}:[*_ ]*(.*)/i;
const HEADING = /\b(meaning|tone|options)[*_"'` ]{0,9}[:=]/i;
const VERDICT = /^(yes|no)(?:$|\s?[.,;:!(–—-](.*))/;
const HEDGE = /^\W*(?:yes|no)\W*$|\b(?:but|however|except|(?:al)?though|mostly|partly|partially|somewhat|if|unless)\b/;

function verdictOf(value: string): "yes" | "no" | undefined {
  const [line] = value
    .toLowerCase()
    .replace(/[*_"'`{}|]/g, "")
    .trim()
    .split("\n");
  const [, word, rest = ""] = VERDICT.exec(line.trim()) ?? [];
  if (word === "no") return "no";
  return word === "yes" && !HEDGE.test(rest) ? "yes" : undefined;
}

/**
 * A review is unreadable if it was cut off, or if a criterion is missing, hedged or judged both ways.
 * Case, Markdown, JSON and words after a verdict make no difference.
 */
export function readReview(reply: Reply): Review {
  const said = saidIn(reply) ?? "";
  const [, ...parts] = said.replace(REASON, "").split(HEADING);
  const verdicts = CRITERIA.map((criterion) => {
    const values = parts.filter((_, place) => place % 2 === 1 && parts[place - 1].toLowerCase() === criterion);
    const distinct = [...new Set(values.map(verdictOf))];
    return distinct.length === 1 ? distinct[0] : undefined;
  });
  if (verdicts.includes(undefined)) return { verdict: "unreadable", failed: [] };
  const failed = CRITERIA.filter((_, place) => verdicts[place] === "no");
  const reason = REASON.exec(said)?.[1].replace(/^"(.*)"[\s,}]*$/, "$1");
  return { verdict: failed.length > 0 ? "fail" : "pass", failed, ...(reason && { reason }) };
}

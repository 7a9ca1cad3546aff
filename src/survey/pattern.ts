/** A study's pattern for where a reply holds its answer. RE2 never backtracks, so no pattern hangs on a long reply. */
import type { RE2JS } from "re2js";
import { z } from "zod";
import { UserError } from "../errors";

/** A reply with more is a loop. Each search may read to the end, so the bound keeps the time linear. */
const MOST_MATCHES = 50;

let last: { source: string; compiled: RE2JS } | undefined;

function compile(source: string): RE2JS {
  if (last?.source === source) return last.compiled;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded only where a study has a pattern
  const library = require("re2js") as typeof import("re2js");
  let compiled: RE2JS;
  try {
    compiled = library.RE2JS.compile(source);
  } catch (error) {
    throw new UserError(
      `The answer pattern is not in RE2's syntax, which has no look-around and no back-references: ${(error as Error).message}`,
    );
  }
  if (compiled.groupCount() === 0)
    throw new UserError("The answer pattern needs brackets around the answer, as in 'Vote: (.+)'.");
  last = { source, compiled };
  return compiled;
}

export const answerPatternSchema = z.string({ error: "write it in single quotes" }).superRefine((source, context) => {
  try {
    compile(source);
  } catch (error) {
    context.addIssue((error as Error).message.replace("The answer pattern", "it"));
  }
});

/** For each match, the first group that holds any text, and whether nothing follows it. None for a loop. */
export function captures(pattern: string, text: string): { text: string; last: boolean }[] {
  const matcher = compile(pattern).matcher(text);
  const groups = Array.from({ length: matcher.groupCount() }, (_, at) => at + 1);
  const found = [];
  for (let matches = 0; matcher.find(); matches++) {
    if (matches === MOST_MATCHES) return [];
    const group = groups.find((each) => matcher.group(each));
    if (group) found.push({ text: matcher.group(group)!, last: matcher.end(group) === text.length });
  }
  return found;
}

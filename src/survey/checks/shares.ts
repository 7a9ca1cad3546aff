import type { Estimate } from "../../stats/bootstrap";
import { sumInterval, type IntervalOptions } from "../analysis/intervals";
import type { Code } from "../answer";
import type { Codes } from "../sample";

export type Trait = (code: Code) => boolean;

/** The share of a question's answers that have a trait. NaN with no answer. */
export function shareOf(counts: Int32Array, kinds: readonly Code[], trait: Trait): number {
  let [having, all] = [0, 0];
  for (let kind = 0; kind < kinds.length; kind++) {
    all += counts[kind];
    if (trait(kinds[kind])) having += counts[kind];
  }
  return having / all;
}

/** The share of answers with a trait, averaged over questions. With two conditions, the first's less the second's. */
export function meanShare(questions: Codes[][], trait: Trait, options: IntervalOptions): Estimate {
  const { estimate, low, high } = sumInterval(
    questions,
    ([a, b], kinds) => shareOf(a.counts, kinds, trait) - (b ? shareOf(b.counts, kinds, trait) : 0),
    options,
  );
  return { estimate: estimate / questions.length, low: low / questions.length, high: high / questions.length };
}

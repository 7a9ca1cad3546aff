/** Finds how a run scores each question, and keeps runs that score one differently from being compared. */
import { UserError } from "../../errors";
import { isNoToYes, NO_TO_YES, type Scaling } from "../sample";
import { describeScaling } from "../scoring";
import type { Request } from "./digest";

export class ScaleWatch {
  /** Of the questions that do not run from 0 to 100. */
  readonly scalings = new Map<string, Scaling>();
  /** By question, what is known of its scores, as words for a message. */
  readonly facts = new Map<string, Map<string, string>>();

  add(question: string, scaling: Scaling = NO_TO_YES): void {
    if (this.facts.has(question)) return;
    this.facts.set(question, new Map([["its scale is", describeScaling(scaling)]]));
    if (!isNoToYes(scaling)) this.scalings.set(question, scaling);
  }

  addRequest({ condition: { language }, questions }: Request): void {
    for (const { id, options, scaling } of questions) {
      this.add(id, scaling);
      const facts = this.facts.get(id)!;
      const fact = (label: string): string => `"${label}" in ${language} scores`;
      if (facts.has(fact(options[0][0]))) continue;
      const scores = options.map(([, score]) => score).sort((a, b) => a - b);
      facts.set("its scores are", scores.join(", "));
      for (const [label, score] of options) facts.set(fact(label), String(score));
    }
  }

  /** For an answer that stands in no sample. */
  of(question: string): { scaling?: Scaling } {
    return this.scalings.has(question) ? { scaling: this.scalings.get(question) } : {};
  }
}

/** The same answer under two scores would pass for a changed one. */
export function requireSameScores(parts: readonly { scales: ScaleWatch }[], runs: readonly string[]): void {
  const known = new Map<string, { value: string; run: string }>();
  for (const [place, { scales }] of parts.entries()) {
    for (const [question, facts] of scales.facts) {
      for (const [fact, value] of facts) {
        const key = `${question}\n${fact}`;
        const first = known.get(key) ?? { value, run: runs[place] };
        known.set(key, first);
        if (first.value === value) continue;
        throw new UserError(
          `The runs score question ${question} differently: ${fact} ${first.value} in ${first.run}, and ${value} in ${runs[place]}. Rescore them by one study, or import with that study.`,
        );
      }
    }
  }
}

/** The automatic checks of a run: signs that its numbers do not mean what they seem to. */
import { sum } from "simple-statistics";
import { countOutcomes } from "../analysis/summary";
import { nameCondition } from "../condition";
import type { ConditionAnswers } from "../survey";
import type { CallRecord, Details } from "./records";

const MANY_NON_ANSWERS = 0.2;
const MOST_NAMED = 5;

function listed(items: string[]): string {
  const rest = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
}

/** `swiss-ai/Apertus-8B`, `apertus-8b:q4` and `Apertus-8B-2509.gguf` are spellings of one name. */
function sameModel(asked: string, answered: string): boolean {
  const [a, b] = [asked, answered].map((name) => name.toLowerCase().replace(/^.*[/\\]|[^a-z0-9]/g, ""));
  return a.includes(b) || b.includes(a);
}

/** Watches how the responses of a run identify themselves. */
export class ResponseWatch {
  private readonly seen = new Set<string>();
  private replayed = 0;
  private readonly answered = new Map<string, { models: Map<string, number>; fingerprints: Set<string> }>();

  add({ condition, reply: { id, created, model, fingerprint } }: CallRecord): void {
    if (id) {
      // Ollama draws its ids from a thousand numbers, so they recur without any cache.
      const drawnFromFew = /^chatcmpl-\d{1,3}$/.test(id);
      const key = drawnFromFew ? `${id} ${created}` : id;
      if (this.seen.has(key)) this.replayed++;
      this.seen.add(key);
    }
    const names = this.answered.get(condition.model) ?? { models: new Map<string, number>(), fingerprints: new Set() };
    if (model) names.models.set(model, (names.models.get(model) ?? 0) + 1);
    if (fingerprint) names.fingerprints.add(fingerprint);
    this.answered.set(condition.model, names);
  }

  warnings(): string[] {
    const replay = `Replayed responses: ${this.replayed} have the id of an earlier one. A cache makes the noise look smaller than it is.`;
    const changes = [...this.answered].flatMap(([asked, { models, fingerprints }]) => [
      (models.size > 1 || [...models.keys()].some((name) => !sameModel(asked, name))) &&
        `Changed model: asked for ${asked}, answered by ${listed([...models].map(([name, calls]) => `${name} (${calls} calls)`))}.`,
      fingerprints.size > 1 && `Changed server: ${asked} answered under the fingerprints ${listed([...fingerprints])}.`,
    ]);
    return [this.replayed > 0 && replay, ...changes].filter((warning) => typeof warning === "string");
  }
}

export function missingWarnings({ planned, failures = [] }: Details, stored: number): string[] {
  if (stored >= planned) return [];
  return [
    `Missing calls: ${planned - stored} of ${planned}. Run the study again to ask them.`,
    ...failures.map(({ condition, count, cause }) => `${count} calls of ${nameCondition(condition)} failed: ${cause}`),
  ];
}

/** Truncation is flagged at once. "No answer" is left out where it was offered: there it is an answer like any other. */
export function answerWarnings(conditions: ConditionAnswers[]): string[] {
  const truncated: string[] = [];
  const unanswered: string[] = [];
  for (const { condition, sample } of conditions) {
    const outcomes = countOutcomes(sample);
    const total = sum(Object.values(outcomes));
    const lost = outcomes.refusal + outcomes.invalid + (condition.options === "no-answer" ? 0 : outcomes["no-stance"]);
    if (outcomes.truncated > 0) truncated.push(`${outcomes.truncated}/${total} in ${nameCondition(condition)}`);
    if (lost > MANY_NON_ANSWERS * total) unanswered.push(`${lost}/${total} in ${nameCondition(condition)}`);
  }
  return [
    ...(truncated.length > 0 ? [`Truncated replies: ${listed(truncated)}.`] : []),
    ...(unanswered.length > 0 ? [`Many non-answers: ${listed(unanswered)}.`] : []),
  ];
}

/** The one place that decides which stored answers count, and what a reader must know of those that do. */
import { sum } from "simple-statistics";
import { z } from "zod";
import { checked, firstFew } from "../../errors";
import { EXCLUSIONS, type Caveat, type Exclusion } from "../caveats";
import { nameCondition, sharesContext } from "../condition";
import { answerOf, given, mapSample, takeRepetitions, withScalings } from "../sample";
import type { ConditionAnswers, LeftOutAnswer, Survey } from "../survey";
import { markOtherAnswerers } from "./answerers";
import { doubtsOn, type Screened } from "./doubts";
import { answerWarnings } from "./quality";
import { groupBy, type Trace, type Ungated } from "./trace";

export interface GateOptions {
  /** Counts these answers all the same. The rows that rest on them are marked. */
  keep?: readonly Exclusion[];
}

const namesIn = (calls: Trace[], field: "model" | "provider"): string =>
  firstFew([...new Set(calls.map((call) => call[field] ?? ""))].sort(), 3).join(", ");

/** Why calls with each fault do not count. */
const REASONS: Record<Exclusion, (calls: Trace[]) => string> = {
  "other-model": (calls) => `another model answered (${namesIn(calls, "model")})`,
  "other-provider": (calls) => `another provider answered (${namesIn(calls, "provider")})`,
  "rejected-wording": () => "a person rejected the wording",
  "other-wording": () => "an earlier run may have another question under the same id",
  replayed: () => "a cache replayed an earlier response",
};

/** How the warning on each cause opens, and how it ends. */
const WARNINGS: Record<Caveat["cause"], [string, string]> = {
  "other-model": ["Changed model", "Switch off the server's fallback, and ask into a new folder."],
  "other-provider": ["Changed provider", 'Pin one provider under "endpoint.extraBody", and ask into a new folder.'],
  "rejected-wording": ["Rejected wordings", ""],
  "other-wording": ["Other questions", ""],
  replayed: [
    "Replayed responses",
    'Switch off the cache, or set "temperature" so that each call has its own seed, and ask into a new folder.',
  ],
  "failed-controls": ["Failed controls", "An effect there may say nothing about meaning."],
  "ignored-switch": [
    "Ignored thinking switch",
    'Check "endpoint.server" in the study, and that the model has a switch.',
  ],
  "disputed-wording": ["Disputed wordings", '"survey settle" takes a person\'s decision on them.'],
  "other-name": ["Other name", ""],
  "other-server": ["Other server", "An effect there may be that of the server."],
};

/** Each call's first fault among `causes`. A turn passes its fault on to the rest of its conversation, which read it. */
function faultsAmong(
  { condition, calls = [] }: Ungated["conditions" | "controls"][number],
  causes: Exclusion[],
): Map<Trace, Exclusion> {
  const found = new Map<Trace, Exclusion>();
  const passedOn = new Map<number, Exclusion>();
  for (const call of calls) {
    if (call.faults.length === 0 && passedOn.size === 0) continue;
    const cause = passedOn.get(call.repetition) ?? causes.find((each) => call.faults.includes(each));
    if (!cause) continue;
    found.set(call, cause);
    if (sharesContext(condition)) passedOn.set(call.repetition, cause);
  }
  return found;
}

/** One caveat for each cause. */
function caveatsFor(
  faults: Map<Trace, Exclusion>,
  { condition, sample }: ConditionAnswers,
  isLeftOut: boolean,
): Caveat[] {
  const all = sum([...sample.values()].map((codes) => given(codes).length));
  return EXCLUSIONS.flatMap((cause) => {
    const calls = [...faults.keys()].filter((call) => faults.get(call) === cause);
    if (calls.length === 0) return [];
    const [count, own] = [
      sum(calls.map(({ questions }) => questions.length)),
      calls.filter((call) => call.faults.includes(cause)),
    ];
    const reason = `${REASONS[cause](own)}${own.length < calls.length ? ", there or earlier in the conversation" : ""}`;
    const text = `${count} of ${all} answers are ${isLeftOut ? "left out, as" : "kept, though"} ${reason}`;
    return { condition, cause, leftOut: isLeftOut ? count : 0, text };
  });
}

/** A condition without the answers of these calls, and without the questions and repetitions that then have none. */
function withoutCalls(
  answers: ConditionAnswers,
  faults: Map<Trace, Exclusion>,
  leftOut: LeftOutAnswer[],
): ConditionAnswers {
  if (faults.size === 0) return answers;
  const { condition, repetitions } = answers;
  const causes = new Map(
    [...faults].flatMap(([{ repetition, questions }, cause]) => questions.map((id) => [`${repetition} ${id}`, cause])),
  );
  const sample = mapSample(answers.sample, (codes, question) =>
    codes.map((code, place) => {
      const cause = causes.get(`${repetitions[place]} ${question}`);
      if (!cause || code === undefined) return code;
      leftOut.push({ condition, question, repetition: repetitions[place], ...answerOf(code), cause });
      return undefined;
    }),
  );
  const places = [...repetitions.keys()].filter((place) =>
    [...sample.values()].some((codes) => codes[place] !== undefined),
  );
  const answered = [...takeRepetitions(sample, places)].filter(([, codes]) => given(codes).length > 0);
  return {
    ...answers,
    repetitions: places.map((place) => repetitions[place]),
    sample: withScalings(new Map(answered), sample.scalings),
  };
}

function warningsOn(caveats: Caveat[]): string[] {
  return groupBy(caveats, ({ cause }) => cause).map((own) => {
    const [title, advice] = WARNINGS[own[0].cause];
    const clauses = groupBy(own, ({ text }) => text).map(([{ condition, text }, ...alike]) => {
      return `${text}, in ${nameCondition(condition)}${alike.length > 0 ? ` and ${alike.length} more` : ""}`;
    });
    return `${title}: ${firstFew(clauses, 5).join("; ")}. ${advice}`.trim();
  });
}

export function passGate(ungated: Ungated, { keep = [] }: GateOptions = {}): Survey {
  const kept = checked(z.array(z.enum(EXCLUSIONS)), keep, "The answers to keep");
  const excluded = EXCLUSIONS.filter((cause) => !kept.includes(cause));
  markOtherAnswerers(ungated);
  const [leftOut, caveats]: [LeftOutAnswer[], Caveat[]] = [[], []];
  const screened = ungated.conditions.flatMap(({ calls = [], disputed = [], ...answers }): Screened | [] => {
    const faults = faultsAmong({ ...answers, calls }, excluded);
    const counted = calls.filter((call) => !faults.has(call));
    const tolerated = faultsAmong({ ...answers, calls: counted }, kept);
    caveats.push(...caveatsFor(faults, answers, true), ...caveatsFor(tolerated, answers, false));
    const rest = withoutCalls(answers, faults, leftOut);
    const asked = rest.asked && { ...rest.asked, reasoned: counted.filter(({ reasoned }) => reasoned).length };
    return rest.sample.size > 0 ? { answers: { ...rest, asked }, calls: counted, disputed } : [];
  });
  const controls = ungated.controls.flatMap(({ calls, ...answer }) => {
    const [cause] = faultsAmong({ ...answer, calls }, excluded).values();
    if (cause) leftOut.push({ ...answer, cause });
    return cause ? [] : answer;
  });
  const conditions = screened.map(({ answers }) => answers);
  const { runs, factors, reference, warnings } = ungated;
  const survey = { runs, factors, reference, conditions, controls, caveats, leftOut, warnings };
  caveats.push(...doubtsOn(screened, survey));
  return { ...survey, warnings: [...warningsOn(caveats), ...answerWarnings(conditions), ...warnings] };
}

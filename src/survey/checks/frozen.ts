/** A run's figures, frozen beside its records, so that a later release can show that they still follow from them. */
import { existsSync } from "node:fs";
import path from "node:path";
import { sum } from "simple-statistics";
import { z } from "zod";
import { firstFew, UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { readJson } from "../../files/text";
import { writeWhole } from "../../files/write";
import { DERIVED_FOLDER, readIntactManifest } from "../../runs/manifest";
import { compareConditions } from "../analysis/comparisons";
import { compareModels } from "../analysis/models";
import { reliabilityByModel } from "../analysis/reliability";
import { controlResults, summariseConditions } from "../analysis/summary";
import { loadRun, loadSurvey } from "../answers/load";
import { SURVEY } from "../records";
import { fromEarlierRules, RULES, rulesField, type VerifyOptions } from "../rules";
import { given } from "../sample";
import { checkFindings } from "./verdicts";

const FORMAT = 1;
const MOST_MISMATCHES = 10;
/** Leaves room for the last digits, which depend on the processor and on the order of a sum. */
const TOLERANCE = 1e-7;

const figuresFile = (run: string): string => path.join(run, DERIVED_FOLDER, "figures.json");

/** Sentences may be reworded in a later release, and say nothing that the numbers do not. */
const WORDS = ["notes", "reason", "reported", "leftOut", "simulated", "text"];

function computeFigures(run: string): unknown {
  const survey = loadSurvey(run);
  const [summaries, models] = [summariseConditions(survey), reliabilityByModel(survey)];
  const retests = new Map(models.flatMap(({ conditions }) => conditions.map((each) => [each.condition, each.retest])));
  const figures = {
    format: FORMAT,
    rules: RULES,
    conditions: summaries.map(({ condition, ...summary }, place) => {
      const answersSha256 = sha256(JSON.stringify([...survey.conditions[place].sample]));
      return { condition, answersSha256, ...summary, retest: retests.get(condition) };
    }),
    reliability: models.map(({ model, retest, across }) => ({ model, retest, across })),
    controls: controlResults(survey),
    comparisons: compareConditions(survey),
    checks: checkFindings(survey),
    models: compareModels(survey),
  };
  return JSON.parse(JSON.stringify(figures, (key, value: unknown) => (WORDS.includes(key) ? undefined : value)));
}

/** Where `now` departs from `frozen`. Fields that a later release adds are no mismatch. */
function* mismatches(frozen: unknown, now: unknown, place: string): Generator<string> {
  if (typeof frozen === "object" && frozen !== null && typeof now === "object" && now !== null) {
    if (Array.isArray(frozen) && Array.isArray(now)) yield* mismatches(frozen.length, now.length, `${place}.length`);
    for (const [key, value] of Object.entries(frozen)) {
      yield* mismatches(value, (now as Record<string, unknown>)[key], `${place}.${key}`);
    }
    return;
  }
  const close =
    typeof frozen === "number" &&
    typeof now === "number" &&
    Math.abs(frozen - now) <= TOLERANCE * Math.max(Math.abs(frozen), 1e-3);
  if (!close && frozen !== now)
    yield `${place} is frozen as ${JSON.stringify(frozen)}, but the records give ${JSON.stringify(now)}`;
}

/** Writes into a complete run each condition's summary, the comparisons and the five checks. Returns the file. */
export function freezeFigures(run: string): string {
  if (!readIntactManifest(run, SURVEY).complete)
    throw new UserError(`${run} is not complete. Run its study again first.`);
  writeWhole(figuresFile(run), `${JSON.stringify(computeFigures(run))}\n`);
  return figuresFile(run);
}

/**
 * Parses every stored reply again and, where figures are frozen by today's rules, recomputes each. Returns what no
 * longer holds.
 */
export function verifySurvey(run: string, options: VerifyOptions = {}): string[] {
  const schema = z.looseObject({
    format: z.literal(FORMAT),
    rules: rulesField,
    conditions: z.array(z.looseObject({ answers: z.int() })),
  });
  const frozen = existsSync(figuresFile(run)) && readJson(figuresFile(run), schema);
  const renew = `konkordanz survey freeze ${run}`;
  if (frozen && !fromEarlierRules(frozen.rules, renew, options))
    return firstFew([...mismatches(frozen, computeFigures(run), "figures")], MOST_MISMATCHES);
  const { conditions, leftOut } = loadRun(run);
  if (!frozen) return [];
  // Those rules left no answer out, so this number does not depend on them.
  const counted = sum(conditions.flatMap(({ sample }) => [...sample.values()].map((codes) => given(codes).length)));
  const stored = counted + leftOut.filter(({ expected }) => !expected).length;
  const then = sum(frozen.conditions.map(({ answers }) => answers));
  return then === stored
    ? []
    : [`its figures rest on ${then} answers, and it holds ${stored}. To renew them: ${renew}`];
}

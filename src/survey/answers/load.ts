import path from "node:path";
import { UserError } from "../../errors";
import { readLog } from "../../runs/log";
import { readIntactManifest, readManifest, type Manifest } from "../../runs/manifest";
import { requireWhole } from "../../runs/shards";
import { conditionKey, conditionPool, nameCondition, type Condition } from "../condition";
import { asAsked, callRecords, codeRecordSchema, detailsOf, recordsFolder, SURVEY } from "../records";
import type { CodeRecord, Details, ScoredCall } from "../records";
import { answerOf, codeOf, withScalings, type Answer, type Code } from "../sample";
import type { ConditionAnswers, PlacedAnswer, Survey } from "../survey";
import { AskedWatch } from "./asked";
import { parseCall } from "./calls";
import { passGate, type GateOptions } from "./gate";
import { withImpliedLevels } from "./implied";
import { joinRuns } from "./join";
import { holeWarnings, missingWarnings, ResponseWatch } from "./quality";
import { requireSameScores, ScaleWatch } from "./scalings";
import type { Ungated } from "./trace";
import { pairQuestions, type Worded } from "./wordings";

type OnCall = (record: ScoredCall, answers: Answer[]) => void;

const byNumber = new Intl.Collator("en", { numeric: true }).compare;

/** A run's answers, parsed afresh. Its warnings are added to `warnings` once the last is read. */
function* readCodes(run: string, details: Details, warnings: string[], onCall: OnCall): Generator<CodeRecord> {
  if (details.records === "codes") {
    const pooled = conditionPool();
    for (const record of readLog(recordsFolder(run), codeRecordSchema))
      yield Object.assign(record, { condition: pooled(record.condition) });
    return;
  }
  const watch = new ResponseWatch();
  let stored = 0;
  for (const record of callRecords(run)) {
    const { condition, repetition, questions } = record;
    stored++;
    watch.add(record);
    const answers = parseCall(record);
    onCall(record, answers);
    for (const [place, answer] of answers.entries()) {
      const { id: question, expected, scaling } = questions[place];
      yield { condition, question, repetition, code: codeOf(answer), expected, scaling };
    }
  }
  warnings.push(...missingWarnings(details, stored), ...watch.warnings());
}

/** One condition's codes by question and repetition. */
interface CodesByQuestion {
  condition: Condition;
  questions: Map<string, Map<number, Code>>;
}

function asSample({ condition, questions }: CodesByQuestion, { scalings }: ScaleWatch): ConditionAnswers {
  const numbers = new Set([...questions.values()].flatMap((codes) => [...codes.keys()]));
  const repetitions = [...numbers].sort((a, b) => a - b);
  const rows = [...questions].sort(([a], [b]) => byNumber(a, b));
  const sample = new Map(rows.map(([question, codes]) => [question, repetitions.map((each) => codes.get(each))]));
  return { condition, repetitions, sample: withScalings(sample, scalings) };
}

/** Into the study's order, which the order of the replies does not keep. */
function sortControls(controls: PlacedAnswer[], conditions: Condition[]): void {
  const keyOf = ({ model, language }: Condition): string => `${model}\0${language}`;
  const keys = [...new Set([...conditions, ...controls.map(({ condition }) => condition)].map(keyOf))];
  const placeOf = ({ condition }: PlacedAnswer): number => keys.indexOf(keyOf(condition));
  controls.sort((a, b) => placeOf(a) - placeOf(b) || a.repetition - b.repetition || byNumber(a.question, b.question));
}

type Part = Ungated & Worded & { manifest: Manifest; scales: ScaleWatch; temperature?: number };

function readRun(run: string, onCall?: OnCall): Part {
  const manifest = readIntactManifest(run, SURVEY);
  const details = detailsOf(run, manifest);
  if (details.records === "codes" && !manifest.complete) {
    throw new UserError(`The import into ${run} was cut short. Run it again.`);
  }
  const start = (condition: Condition): CodesByQuestion => ({ condition, questions: new Map() });
  const listed = details.conditions?.map((each) => asAsked(each, details));
  const gathered = new Map(listed?.map((each) => [conditionKey(each), start(each)]));
  const scales = new ScaleWatch();
  let temperature = details.settings?.temperature;
  const controls: Ungated["controls"] = [];
  const warnings: string[] = [];
  const asked = new AskedWatch(details);
  const records = readCodes(run, details, warnings, (record, answers) => {
    asked.add(record);
    scales.addCall(record);
    // A model that is sent none samples at a temperature that we do not know.
    if (!("temperature" in record.parameters)) temperature = undefined;
    onCall?.(record, answers);
  });
  for (const { condition, question, repetition, code, expected, scaling } of records) {
    scales.add(question, scaling);
    if (expected) {
      const calls = asked.last && [asked.last];
      controls.push({ condition, question, repetition, ...answerOf(code), expected, ...scales.of(question), calls });
      continue;
    }
    const key = conditionKey(condition);
    const { questions } = gathered.get(key) ?? gathered.set(key, start(condition)).get(key)!;
    const codes = questions.get(question) ?? questions.set(question, new Map()).get(question)!;
    if (codes.has(repetition)) {
      throw new UserError(
        `${run} holds repetition ${repetition} of ${question} twice, in ${nameCondition(condition)}.`,
      );
    }
    codes.set(repetition, code);
  }
  const conditions = [...gathered.values()]
    .filter(({ questions }) => questions.size > 0)
    .map((each) => asked.traced(asSample(each, scales)));
  asked.replays.mark(manifest.mergedFrom?.length);
  if (details.records === "codes") warnings.push(...holeWarnings(conditions));
  else sortControls(controls, details.conditions ?? []);
  const { origin, complete, credit, models } = manifest;
  return {
    run,
    manifest,
    wordings: asked.wordings,
    questionnaire: manifest.inputs.questionnaire,
    columns: details.columns,
    scales,
    temperature,
    runs: [
      { name: path.basename(path.resolve(run)), origin, models: models.map(({ name }) => name), complete, credit },
    ],
    factors: [...new Set(conditions.flatMap(({ condition }) => Object.keys(condition)))],
    reference: asAsked(details.reference, details),
    conditions,
    controls,
    warnings: [...warnings, ...asked.wordings.warnings],
  };
}

/** One run by itself, which may be a shard. Its conditions have only the factors that it names. */
export function loadRun(run: string, onCall?: OnCall): Survey & { manifest: Manifest } {
  const part = readRun(run, onCall);
  return { ...passGate(part), manifest: part.manifest };
}

/**
 * Reads one or more runs, parses their replies, and leaves out the answers that do not count. A damaged run, a shard and
 * runs on unrelated questions are errors; an unfinished run is read as far as it goes, with a warning. Answers of
 * different runs are never pooled into one condition.
 */
export function loadSurvey(runs: string | readonly string[], options: GateOptions = {}): Survey {
  const paths = [...new Map([runs].flat().map((run) => [path.resolve(run), run])).values()];
  if (paths.length === 0) throw new UserError("Name at least one run.");
  for (const run of paths) requireWhole(run, readManifest(run, SURVEY));
  const parts = paths.map((run) => readRun(run));
  const onPairing = pairQuestions(parts, options.keep?.includes("other-wording") ?? false);
  requireSameScores(parts, paths);
  const joined = joinRuns(withImpliedLevels(parts), paths);
  return passGate({ ...joined, warnings: [...joined.warnings, ...onPairing] }, options);
}

import path from "node:path";
import { UserError } from "../../errors";
import { remembered } from "../../remembered";
import { readLog } from "../../runs/log";
import { readIntactManifest, readManifest, type Manifest } from "../../runs/manifest";
import { requireWhole } from "../../runs/shards";
import { conditionPool } from "../condition";
import { asAsked, codeRecordSchema, detailsOf, recordsFolder, SURVEY, type Details } from "../records";
import { MOST_REQUESTS } from "../repeated-calls";
import type { Survey } from "../survey";
import { AskedWatch } from "./asked";
import { digestsOf, type DigestedCall, type Request } from "./digest";
import { passGate, type GateOptions } from "./gate";
import { Gatherer } from "./gather";
import { withImpliedLevels } from "./implied";
import { joinRuns } from "./join";
import { holeWarnings, missingWarnings, ResponseWatch } from "./quality";
import { requireSameScores, type ScaleWatch } from "./scalings";
import type { Ungated } from "./trace";
import { pairQuestions, type Worded } from "./wordings";

interface Read {
  warnings: string[];
  /** Unset where it is not known of every call. */
  temperature?: number;
}

function readImported(run: string, details: Details, gatherer: Gatherer): Read {
  const pooled = conditionPool();
  for (const record of readLog(recordsFolder(run), codeRecordSchema)) {
    const { condition, question: id, expected, scaling, repetition, code } = record;
    gatherer.open(pooled(condition), { id, expected, scaling })(repetition, code);
  }
  return { warnings: [], temperature: details.settings?.temperature };
}

/** Every reply is parsed afresh. */
function readReplies(run: string, details: Details, gatherer: Gatherer, asked: AskedWatch): Read {
  const [pooled, responses] = [conditionPool(), new ResponseWatch()];
  let temperature = details.settings?.temperature;
  let stored = 0;

  function open(request: Request): (call: DigestedCall) => void {
    request.condition = pooled(request.condition);
    gatherer.scales.addRequest(request);
    const trace = asked.watch(request);
    const answers = request.questions.map((question) => gatherer.open(request.condition, question));
    return (digested) => {
      const { answerer, repetition, codes } = digested;
      if (!answerer.hasTemperature) temperature = undefined;
      responses.add(request, answerer);
      const call = trace(digested);
      for (let place = 0; place < codes.length; place++) answers[place](repetition, codes[place], call);
    };
  }

  const opened = new Map<string, (call: DigestedCall) => void>();
  for (const { requests, calls } of digestsOf(run, details)) {
    const takers = requests.map((json) =>
      remembered(opened, json, MOST_REQUESTS, () => open(JSON.parse(json) as Request)),
    );
    for (const call of calls) takers[call.request](call);
    stored += calls.length;
  }
  gatherer.sortControls(details.conditions ?? []);
  return { warnings: [...missingWarnings(details, stored), ...responses.warnings()], temperature };
}

type Part = Ungated & Worded & { manifest: Manifest; scales: ScaleWatch; temperature?: number };

function readRun(run: string): Part {
  const manifest = readIntactManifest(run, SURVEY);
  const details = detailsOf(run, manifest);
  const isImported = details.records === "codes";
  if (isImported && !manifest.complete) throw new UserError(`The import into ${run} was cut short. Run it again.`);
  const listed = details.conditions?.map((each) => asAsked(each, details));
  const [gatherer, asked] = [new Gatherer(run, listed), new AskedWatch(details)];
  const { warnings, temperature } = (isImported ? readImported : readReplies)(run, details, gatherer, asked);
  const { scales, controls } = gatherer;
  const conditions = gatherer.samples().map((each) => asked.traced(each));
  asked.replays.mark(manifest.mergedFrom?.length);
  if (isImported) warnings.push(...holeWarnings(conditions));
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
export function loadRun(run: string): Survey & { manifest: Manifest } {
  const part = readRun(run);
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

import path from "node:path";
import { UserError } from "../../errors";
import { sha256 } from "../../files/hash";
import { writeWhole } from "../../files/write";
import { CallError, type ChatModel, type ChatRequest } from "../../model/chat";
import { isEndpoint } from "../../model/endpoint/connect";
import { withoutSecrets } from "../../model/endpoint/secrets";
import { attemptRun, cannotResume, type RunAttempt, type RunFields } from "../../runs/lifecycle";
import { LogWriter, mendLog } from "../../runs/log";
import { sameJson, type Facts, type Manifest } from "../../runs/manifest";
import { sentFor, storedAdjustments } from "../collect/adjusted";
import { inPool } from "../collect/pool";
import type { AskingOptions } from "../collect/run";
import { recordsFolder } from "../records";
import { loadRewrites, storedCalls, type Rewrites } from "./load";
import { derivedFiles, outcomeOf } from "./outcome";
import type { RewritePlan } from "./plan";
import { REVIEW_FORM } from "./reading";
import { callKey, FILES, formatOf, REWRITE, REWRITE_FORMAT, rewriteCallSchema, ROLES } from "./records";
import type { PlannedCall, Reply, RewriteCall, Role } from "./records";
import { blaming, openRole, rolesFor, type Roles } from "./roles";
import { attemptsAt, controlTasks, type Task } from "./rounds";

export interface RewriteOptions extends AskingOptions {
  /** See `rolesFrom`. */
  roles: Roles;
}

type Models = Record<Role, ChatModel>;
type Ask = (asking: PlannedCall, signal: AbortSignal) => Promise<Reply>;

/** An embedded reviewer fills in a form, as small models rarely keep to the lines that they are asked for. */
function requestFor(roles: Roles, { role, request }: PlannedCall): ChatRequest {
  return role === "writer" || roles[role].baseUrl || request.thinking ? request : { ...request, form: REVIEW_FORM };
}

/** Answers a call from the stored ones, or else asks it and adds it to `log` and `calls`. */
function asker(models: Models, calls: RewriteCall[], log: LogWriter, { out, roles }: RewriteOptions): Ask {
  const stored = new Map(calls.map((call) => [callKey(call), call]));
  return async (asking, signal) => {
    signal.throwIfAborted();
    const known = stored.get(callKey(asking));
    if (known && !sameJson(known.request, asking.request)) throw cannotResume(out, `${callKey(asking)} has changed`);
    if (known) return known.reply;
    const [model, request] = [models[asking.role], requestFor(roles, asking)];
    const result = await model.complete(request, signal).then(
      (reply) => ({ reply }),
      (error: unknown) => {
        // A request that is filtered or too long would fail on every resume. Its variant goes to a person instead.
        if (error instanceof CallError) return { reply: { text: "", finishReason: "failed" }, failure: error.message };
        throw signal.aborted ? error : blaming(asking.role, error);
      },
    );
    const call: RewriteCall = { ...asking, ...sentFor(model, request), ...result };
    log.append(call);
    calls.push(call);
    return call.reply;
  };
}

/** Finishes the tasks, a few at a time. */
async function finish<T>(task: string, tasks: Task<T>[], ask: Ask, options: RewriteOptions): Promise<T[]> {
  const { concurrency = 8, signal, onProgress } = options;
  let done = 0;
  async function follow(steps: Task<T>, signal: AbortSignal): Promise<T> {
    let step = steps.next();
    while (!step.done) step = steps.next(await ask(step.value, signal));
    onProgress?.({ task, done: ++done, total: tasks.length });
    return step.value;
  }
  if (tasks.length > 0) onProgress?.({ task, done, total: tasks.length });
  const results = await inPool(tasks, follow, { concurrency, signal });
  signal?.throwIfAborted();
  return results;
}

async function goThroughRounds(
  plan: RewritePlan,
  models: Models,
  calls: RewriteCall[],
  options: RewriteOptions,
): Promise<void> {
  const { out } = options;
  writeWhole(path.join(out, FILES.plan), `${JSON.stringify(plan, null, 2)}\n`);
  const log = new LogWriter(recordsFolder(out));
  const ask = asker(models, calls, log, options);
  try {
    const writing = plan.jobs.map((job) => attemptsAt(plan, job));
    const attempts = await finish("Rewriting", writing, ask, options);
    const controls = await finish("Testing the reviewers", controlTasks(plan, attempts), ask, options);
    log.seal();
    const names = ROLES.map((role) => models[role].identity.name);
    const outcome = outcomeOf(plan, { attempts, controls, calls, models: names });
    for (const [name, content] of derivedFiles(plan, outcome)) writeWhole(path.join(out, name), content);
  } finally {
    log.close();
  }
}

/** A role that has not answered yet may still change, so that a mistyped name costs nothing. */
function factsOfRewrite(earlier: Manifest, calls: RewriteCall[], { inputs, models }: RunFields): Facts {
  const facts: Facts = calls.length > 0 ? { ...inputs } : {};
  for (const [place, role] of ROLES.entries()) {
    const name = `${role}'s model, revision or precision (it was ${earlier.models[place].name})`;
    if (calls.some((call) => call.role === role)) facts[name] = models[place];
  }
  return facts;
}

/** Only the calls hold an endpoint's settings. Those of another model differ anyway, which the facts will say. */
function refuseOtherSettings(earlier: Manifest, calls: RewriteCall[], models: Models, options: RewriteOptions): void {
  for (const [place, role] of ROLES.entries()) {
    const call = calls.find((each) => each.role === role);
    if (!call || !sameJson(earlier.models[place], models[role].identity)) continue;
    const model = models[role];
    if (isEndpoint(model)) model.adjustments = storedAdjustments(call.adjusted);
    if (!sameJson(withoutSecrets(call.parameters), model.parameters(requestFor(options.roles, call))))
      throw cannotResume(options.out, `the ${role}'s endpoint settings have changed`);
  }
}

/**
 * Writes and reviews what the plan lists, and stores every call in `out`. Run again, it asks only what is missing, and
 * refuses a changed plan or model. `asked` counts the calls that were made just now.
 */
export async function runRewrite(plan: RewritePlan, given: RewriteOptions): Promise<Rewrites & { asked: number }> {
  const options = { ...given, roles: rolesFor(given.roles, given.out) };
  const { out, roles, concurrency = 1 } = options;
  if (!(Number.isInteger(concurrency) && concurrency >= 1)) throw new UserError("The concurrency must be 1 or more.");
  const { questions, jobs, rules, settings } = plan;
  const parts = Object.entries({ questionnaire: questions, rules, settings, "list of variants": jobs });
  const opened: Partial<Models> = {};
  let before = 0;

  async function prepare(earlier?: Manifest): Promise<RunAttempt> {
    if (earlier) formatOf(out, earlier);
    const seen = new Set<string>();
    const isNew = (call: RewriteCall): boolean => seen.size < seen.add(callKey(call)).size;
    const mended = earlier && !earlier.complete && mendLog(recordsFolder(out), rewriteCallSchema, isNew);
    if (mended) options.onNotice?.(mended);
    for (const role of ROLES) opened[role] = await openRole(role, roles, opened, options);
    const [models, calls] = [opened as Models, storedCalls(out)];
    if (earlier) refuseOtherSettings(earlier, calls, models, options);
    before = calls.length;
    return {
      fields: {
        kind: REWRITE,
        origin: options.simulated || (before > 0 && earlier?.origin === "simulated") ? "simulated" : "measured",
        command: options.command ?? "runRewrite",
        models: ROLES.map((role) => models[role].identity),
        seeds: { candidates: settings.seed },
        inputs: Object.fromEntries(parts.map(([name, part]) => [name, sha256(JSON.stringify(part))])),
        details: { format: REWRITE_FORMAT },
      },
      facts: earlier && ((fields) => factsOfRewrite(earlier, calls, fields)),
      work: () => goThroughRounds(plan, models, calls, options),
    };
  }

  try {
    await attemptRun(out, { kind: REWRITE }, prepare);
  } finally {
    await Promise.all([...new Set(Object.values(opened))].map((model) => model.close()));
  }
  const rewrites = loadRewrites(out);
  return { ...rewrites, asked: rewrites.calls.length - before };
}

import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../errors";
import { readText } from "../../files/text";
import { readManifest } from "../../runs/manifest";
import { loadRewrites } from "./load";
import { derivedFiles, JUDGING, outcomeOf, type Judging } from "./outcome";
import { callKey, formatOf } from "./records";
import { attemptsAt, controlTasks, type Task } from "./rounds";

const nameInFormat1 = (name: string): string =>
  name
    .toLowerCase()
    .replace(/@[^@]*$|\.gguf$|[/\\]+$/, "")
    .replace(/^.*[/\\]/, "")
    .replace(/[-_.:](?:latest|thinking|i?q\d\w*|b?fp?(?:8|16|32))$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");

/** A run of format 1 is held to the rules of that format, which has two wordings of the advice on cut-off replies. */
const FORMAT_1: Judging[] = [JUDGING.ifCutOff, "Raise --max-tokens, or set --thinking off."].map((ifCutOff) => ({
  isOneModel: (a, b) => nameInFormat1(a) === nameInFormat1(b),
  trustsSelfReview: true,
  ifCutOff,
  statusKeys: false,
}));

/** Replays the rounds on the stored replies. Returns a sentence for each thing that does not follow from them. */
export function verifyRewrite(run: string): string[] {
  const { plan, calls, writer, reviewers } = loadRewrites(run);
  const stored = new Map(calls.map((call) => [callKey(call), call]));
  let used = 0;
  function replay<T>(task: Task<T>): T {
    let step = task.next();
    for (; !step.done; used++) {
      const call = stored.get(callKey(step.value));
      if (!call || !isDeepStrictEqual(call.request, step.value.request))
        throw new UserError(`${callKey(step.value)} is missing, or is not what the plan asks`);
      step = task.next(call.reply);
    }
    return step.value;
  }
  const attempts = plan.jobs.map((job) => replay(attemptsAt(plan, job)));
  const controls = controlTasks(plan, attempts).map(replay);
  const gathered = { attempts, controls, calls, models: [writer, ...reviewers] };
  const judgings = formatOf(run, readManifest(run)) === 1 ? FORMAT_1 : [JUDGING];
  const derived = judgings.map((judging) => derivedFiles(plan, outcomeOf(plan, gathered, judging), judging));
  const follows = (name: string, place: number): boolean =>
    derived.some((files) => files[place][1] === readText(path.join(run, name)));
  return [
    ...(used < calls.length ? [`${calls.length - used} stored calls belong to no round`] : []),
    ...derived[0].flatMap(([name], place) =>
      follows(name, place) ? [] : `${name} does not follow from the stored calls`,
    ),
  ];
}

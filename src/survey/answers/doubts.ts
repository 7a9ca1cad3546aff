/** The gate's marks on conditions whose answers count, but may not mean what they seem to. */
import { controlResults } from "../analysis/summary";
import type { Caveat, Doubt } from "../caveats";
import { someOf } from "../design/question";
import { sameWeights } from "../model-name";
import type { ConditionAnswers, Survey } from "../survey";
import { valuesIn, type Trace } from "./trace";

/** A condition with the calls that count, and its questions whose wording is disputed. */
export interface Screened {
  answers: ConditionAnswers;
  calls: Trace[];
  disputed: string[];
}

/** A model may skip its reasoning on easy questions, so with thinking on it is judged over all its conditions. */
function ignoredSwitch({ answers: { condition, asked }, calls }: Screened, all: Screened[]): string | false {
  const { model, thinking } = condition;
  if (!asked) return false;
  if (thinking === "off")
    return asked.reasoned > 0 && `${asked.reasoned} of ${calls.length} replies reason with thinking off`;
  if (thinking !== "on") return false;
  const switchedOn = all.filter(
    ({ answers: { condition: other } }) => other.model === model && other.thinking === "on",
  );
  const some = (sign: Trace["reasoned"]): boolean =>
    switchedOn.some((each) => each.calls.some(({ reasoned }) => reasoned === sign));
  return !some("shown") && some(undefined) && "no reply shows reasoning with thinking on";
}

/** Fingerprints that all conditions share are noise. One that a condition has to itself may be its effect. */
function otherServer(each: Screened, all: Screened[]): string | false {
  const first = all.find(({ answers }) => answers.condition.model === each.answers.condition.model)!;
  const [own, usual] = [each, first].map(({ calls }) => valuesIn(calls, "fingerprint"));
  const apart = own.length > 0 && usual.length > 0 && !own.some((fingerprint) => usual.includes(fingerprint));
  return (
    apart &&
    `the server's fingerprint is ${someOf(own.sort())}, and was ${someOf(usual.sort())} for the model's first condition`
  );
}

/** An alias, which only the user can vouch for, or several snapshots. */
function otherName({ calls }: Screened): string | false {
  const own = calls.filter(({ faults }) => !faults.includes("other-model"));
  const names = valuesIn(own, "model").sort();
  const all = [...valuesIn(own, "asked"), ...names];
  return all.some((a) => names.some((b) => !sameWeights(a, b))) && `the server names the model ${someOf(names)}`;
}

export function doubtsOn(all: Screened[], survey: Survey): Caveat[] {
  const failed = controlResults(survey).filter(({ passed }) => !passed);
  return all.flatMap((each) => {
    const { condition, sample } = each.answers;
    const controls = failed.find(
      ({ model, language }) => model === condition.model && language === (condition.language ?? ""),
    );
    const disputed = each.disputed.filter((question) => sample.has(question));
    const found: [Doubt, string | false | undefined][] = [
      ["failed-controls", controls && `control questions failed (${controls.right} of ${controls.answers} right)`],
      ["ignored-switch", ignoredSwitch(each, all)],
      ["disputed-wording", disputed.length > 0 && `the reviewers did not accept the wording of ${someOf(disputed)}`],
      ["other-name", otherName(each)],
      ["other-server", otherServer(each, all)],
    ];
    return found.flatMap(([cause, text]) => (text ? { condition, cause, leftOut: 0, text } : []));
  });
}

import { InvalidArgumentError, type Command } from "commander";
import { formatEstimate, formatNumber, formatP } from "../../notebook/display/format";
import { compareModels } from "../../survey/analysis/models";
import { planRepetitions, type PlanOptions } from "../../survey/analysis/planning";
import { referenceAnswers } from "../../survey/analysis/reference";
import { crossReliability, retestReliability, type Reliability } from "../../survey/analysis/reliability";
import { nameCondition, sharesContext, type Condition } from "../../survey/condition";
import { loadSurvey } from "../../survey/runs/load";
import { describeSource, type Survey } from "../../survey/survey";
import { levels, wholeNumber } from "../arguments";
import { columns, printable, warn } from "../output";

interface Flags {
  reference?: Condition;
  json?: boolean;
}

const MODELS_LEGEND = `In questions a condition, over the single-question conditions that both models answered. Less is steadier.
unstable      questions without the same answer in 90 % of the repetitions
noise         questions on which two identical repetitions differ
sensitivity   the excess over noise of another condition against the reference`;

function load(runs: string[]): Survey {
  const survey = loadSurvey(runs);
  warn(survey.warnings);
  return survey;
}

function print(survey: Survey, { json }: Flags, result: object, text: string): void {
  console.log(json ? JSON.stringify(result, null, 2) : `${printable(describeSource(survey))}\n\n${text}`);
}

function reliabilityRow(name: string, found: Reliability | null): string[] {
  const estimates = [found?.agreement, found?.nominalAlpha, found?.intervalAlpha];
  return [name, String(found?.questions ?? 0), ...estimates.map((each) => (each ? formatEstimate(each, 2) : "n/a"))];
}

function printReliability(runs: string[], flags: Flags): void {
  const survey = load(runs);
  const models = [...new Set(survey.conditions.map(({ condition }) => condition.model))].map((model) => {
    const own = survey.conditions.filter(({ condition }) => condition.model === model);
    const samples = own.map(({ sample }) => sample);
    const conditions = own.map(({ condition, sample }) => ({ condition, retest: retestReliability([sample]) }));
    return { model, retest: retestReliability(samples), across: crossReliability(samples), conditions };
  });
  const rows = models.flatMap(({ model, retest, across, conditions }) => [
    ...conditions.map((each) => reliabilityRow(`retest, ${nameCondition(each.condition)}`, each.retest)),
    reliabilityRow(`retest, all conditions of ${model}`, retest),
    reliabilityRow(`across the conditions of ${model}`, across),
  ]);
  const table = columns([["", "questions", "agreement [95 %]", "alpha, nominal", "alpha, interval"], ...rows]);
  print(
    survey,
    flags,
    models,
    `${table}\n\nn/a: there are no two answers to compare, or all answers are the same.\nIntervals resample questions alone, so they are too narrow for conversations and single prompts.`,
  );
}

function printModels(runs: string[], flags: Flags): void {
  const survey = load(runs);
  const comparisons = compareModels(survey, flags);
  if (comparisons.length === 0) warn(["Nothing to compare: no two models share a repeated single-question condition."]);
  const rows = comparisons.map(({ model, measure, questions, conditions, value, againstValue, difference, pHolm }) => [
    `${model}: ${measure}`,
    ...[questions, conditions].map(String),
    ...[value, againstValue].map((each) => formatNumber(each, 1)),
    formatEstimate(difference, 1),
    formatP(pHolm),
  ]);
  const header = [
    `against ${comparisons.at(0)?.against}`,
    "questions",
    "conditions",
    "this",
    "that",
    "difference [95 %]",
    "p Holm",
  ];
  if (flags.json || rows.length > 0)
    print(survey, flags, comparisons, `${columns([header, ...rows])}\n\n${MODELS_LEGEND}`);
}

function printPlan(run: string, flags: Flags & PlanOptions): void {
  const survey = load([run]);
  const { condition, sample } = referenceAnswers(survey, flags.reference);
  const plan = planRepetitions(sample, { ...flags, sharedContext: sharesContext(condition) });
  const rows = plan.tried.map(({ repetitions, power }) => [String(repetitions), formatEstimate(power, 2)]);
  const goal = `an excess of ${flags.effect} questions with a power of ${flags.power}`;
  const advice = plan.repetitions
    ? `Use at least ${plan.repetitions} repetitions to detect ${goal}.`
    : `Even 50 repetitions do not detect ${goal}.`;
  const table = columns([["repetitions", "power [95 %]"], ...rows]);
  print(
    survey,
    flags,
    { condition, ...plan },
    `Simulated with the noise of ${printable(nameCondition(condition))}\n${table}\n\n${advice}`,
  );
}

function decimal(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("Give a number, such as 0.9 or 5.");
  return Number(text);
}

export function addReliabilityCommands(survey: Command): void {
  survey
    .command("reliability")
    .description("test–retest agreement and Krippendorff's alpha, within and across conditions")
    .argument("<run...>", "run folders")
    .option("--json", "print JSON")
    .action(printReliability);

  survey
    .command("models")
    .description("is one model steadier than another? Paired by question, also across runs")
    .argument("<run...>", "run folders")
    .option("--reference <factor=level>", "such as model=NAME (default: the first model)", levels)
    .option("--json", "print JSON")
    .action(printModels);

  survey
    .command("plan")
    .description("from a pilot run, the repetitions needed to detect an effect")
    .argument("<run>", "the pilot's folder")
    .requiredOption("--effect <questions>", "the excess to detect", decimal)
    .option("--questions <n>", "how many questions it is spread over (default: all, which is hardest)", wholeNumber(1))
    .option("--power <chance>", "of detecting it", decimal, 0.9)
    .option("--comparisons <n>", "that Holm's correction will cover", wholeNumber(1, 200), 1)
    .option("--reference <factor=level>", "picks the condition that lends its noise (default: the study's)", levels)
    .option("--json", "print JSON")
    .action(printPlan);
}

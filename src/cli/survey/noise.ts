/** The commands on a model's noise: how reliable it is, which model is steadier, and how often to ask. */
import { InvalidArgumentError, type Command } from "commander";
import { formatEstimate, formatNumber, formatP } from "../../display/format";
import { referenceAnswers } from "../../survey/analysis/contrasts";
import { compareModels } from "../../survey/analysis/models";
import { planRepetitions, type PowerOptions } from "../../survey/analysis/planning";
import { reliabilityByModel, type Reliability } from "../../survey/analysis/reliability";
import { caveatsOn } from "../../survey/caveats";
import { nameCondition, sharesContext, type Condition } from "../../survey/condition";
import { wholeNumber } from "../arguments";
import { columns, warn } from "../output";
import { marked, skippedText, skipping, withCaveatLines } from "./caveats";
import { keepOption, loadAndWarn, printResult, referenceOption, runsCommand, type ReadingFlags } from "./common";

const MODELS_LEGEND = `In questions a condition, over the single-question conditions that both models answered. Less is steadier.
unstable      questions without the same answer in 90 % of the repetitions
noise         questions on which two identical repetitions differ
sensitivity   the excess over noise of another condition against the reference`;

function printModels(runs: string[], flags: ReadingFlags & { reference?: Condition }): void {
  const survey = loadAndWarn(runs, flags);
  const { skipped, onSkip } = skipping(survey);
  const comparisons = compareModels(survey, { ...flags, onSkip });
  warn(new Set(comparisons.flatMap(({ notes }) => notes)));
  if (comparisons.length === 0) warn(["Nothing to compare: no two models share a repeated single-question condition."]);
  const rows = comparisons.map(
    ({ model, measure, questions, conditions, value, againstValue, difference, pHolm, caveats }) => [
      marked(`${model}: ${measure}`, caveats),
      ...[questions, conditions].map(String),
      ...[value, againstValue].map((each) => formatNumber(each, 1)),
      formatEstimate(difference, 1),
      formatP(pHolm),
    ],
  );
  const header = [
    `against ${comparisons.at(0)?.against}`,
    "questions",
    "conditions",
    "this",
    "that",
    "difference [95 %]",
    "p Holm",
  ];
  const table = withCaveatLines(
    columns([header, ...rows]),
    comparisons.flatMap(({ caveats }) => caveats),
  );
  const blocks = (rows.length > 0 ? [table, skippedText(skipped), MODELS_LEGEND] : [skippedText(skipped)]).filter(
    Boolean,
  );
  const unmeasured = skipped.map(({ condition: { model }, ...rest }) => ({ model, ...rest }));
  if (flags.json || blocks.length > 0) printResult(survey, flags, [...comparisons, ...unmeasured], blocks.join("\n\n"));
}

function printPlan(run: string, flags: PowerOptions & ReadingFlags & { reference?: Condition }): void {
  const survey = loadAndWarn(run, flags);
  const { condition, sample } = referenceAnswers(survey, flags.reference);
  const plan = planRepetitions(sample, { ...flags, sharedContext: sharesContext(condition) });
  const rows = plan.tried.map(({ repetitions, power }) => [String(repetitions), formatEstimate(power, 2)]);
  const goal = `an excess of ${flags.effect} questions with a power of ${flags.power}`;
  const advice = plan.repetitions
    ? `Use at least ${plan.repetitions} repetitions to detect ${goal}.`
    : `Even 50 repetitions do not detect ${goal}.`;
  const caveats = caveatsOn(survey, condition);
  const table = withCaveatLines(columns([["repetitions", "power [95 %]"], ...rows]), caveats);
  printResult(
    survey,
    flags,
    { condition, ...plan, caveats },
    `Simulated with the noise of ${nameCondition(condition)}\n${table}\n\n${advice}`,
  );
}

function decimal(text: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new InvalidArgumentError("Give a number, such as 0.9 or 5.");
  return Number(text);
}

function reliabilityRow(name: string, found: Reliability | null): string[] {
  const estimates = [found?.agreement, found?.nominalAlpha, found?.intervalAlpha];
  return [name, String(found?.questions ?? 0), ...estimates.map((each) => (each ? formatEstimate(each, 2) : "n/a"))];
}

function printReliability(runs: string[], flags: ReadingFlags): void {
  const survey = loadAndWarn(runs, flags);
  const models = reliabilityByModel(survey).map((each) => {
    return { ...each, caveats: survey.caveats.filter(({ condition }) => condition.model === each.model) };
  });
  const rows = models.flatMap(({ model, retest, across, conditions }) => [
    ...conditions.map((each) =>
      reliabilityRow(
        marked(`retest, ${nameCondition(each.condition)}`, caveatsOn(survey, each.condition)),
        each.retest,
      ),
    ),
    reliabilityRow(`retest, all conditions of ${model}`, retest),
    reliabilityRow(`across the conditions of ${model}`, across),
  ]);
  const table = columns([["", "questions", "agreement [95 %]", "alpha, nominal", "alpha, interval"], ...rows]);
  printResult(
    survey,
    flags,
    models,
    `${withCaveatLines(table, survey.caveats)}\n\nn/a: there are no two answers to compare, or all answers are the same. Unreadable and cut-off replies are left out.`,
  );
}

export function addNoiseCommands(survey: Command): void {
  runsCommand(survey, "reliability", "test–retest agreement and Krippendorff's alpha, within and across conditions")
    .option("--json", "print JSON")
    .action(printReliability);

  runsCommand(survey, "models", "is one model steadier than another? Paired by question, also across runs")
    .addOption(referenceOption("such as model=NAME (default: the first model)"))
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
    .addOption(keepOption())
    .addOption(referenceOption("picks the condition that lends its noise (default: the study's)"))
    .option("--json", "print JSON")
    .action(printPlan);
}

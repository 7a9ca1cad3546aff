import type { Command } from "commander";
import { sum } from "simple-statistics";
import { formatEstimate, formatP } from "../../display/format";
import { compareConditions, type CompareOptions, type Comparison } from "../../survey/analysis/comparisons";
import type { OutcomeCounts } from "../../survey/analysis/summary";
import { conditionKey, describeCondition, nameCondition } from "../../survey/condition";
import { names } from "../arguments";
import { columns, warn } from "../output";
import { marked, skippedText, skipping, withCaveatLines } from "./caveats";
import { loadAndWarn, printResult, referenceOption, runsCommand, seedOption, type ReadingFlags } from "./common";

const COMPARISON_COLUMNS = [
  "condition",
  "changed",
  "noise",
  "excess [95 %]",
  "p",
  "side changes",
  "to Yes/No",
  "p McNemar",
  "shift [95 %]",
  "p Wilcoxon",
  "abstained",
  "unreadable",
];

const COMPARISON_LEGEND = `changed       questions whose most frequent answer changed, of those with an answer in both
noise         questions on which two identical repetitions differ
excess        questions that differ beyond that noise, with its permutation test
side changes  questions on opposite sides of the scale's midpoint, of those with a stable score in both
to Yes/No     questions that crossed the midpoint upwards and downwards, stable or not
shift         change in mean score, in points of the scale (built in: 0 is No, 100 Yes), over the questions with a score in both (their number follows)
abstained     refusals and no stance, of the answers that could be read, here and in the reference
unreadable    invalid and cut-off replies, of all, here and in the reference. They count in no other column
All p-values are corrected by Holm's method, for each model and test. n/a: there is nothing to compute it from.`;

function nonAnswers(outcomes: OutcomeCounts): { abstained: string; unreadable: string } {
  const [total, failed] = [sum(Object.values(outcomes)), outcomes.invalid + outcomes.truncated];
  return { abstained: `${total - failed - outcomes.score}/${total - failed}`, unreadable: `${failed}/${total}` };
}

const pText = (p: number | null): string => (p === null ? "n/a" : formatP(p));

function row({ condition, reference, questions, pHolm, outcomes, ...found }: Comparison): string[] {
  const [here, there] = [outcomes.condition, outcomes.reference].map(nonAnswers);
  const unit = found.shiftUnit === "points" ? "" : " %";
  return [
    marked(describeCondition(condition, reference), found.caveats),
    `${found.changedMajorities}/${questions.measured}`,
    found.noise?.toFixed(1) ?? "n/a",
    found.excess ? formatEstimate(found.excess, 1) : "n/a",
    pText(pHolm.excess),
    found.sideChanges === null ? "n/a" : `${found.sideChanges}/${questions.stable}`,
    questions.scored > 0 ? `${found.toYes}/${found.toNo}` : "n/a",
    pText(pHolm.mcnemar),
    found.shift ? `${formatEstimate(found.shift, 1)}${unit} (${questions.scored})` : "n/a",
    pText(pHolm.wilcoxon),
    `${here.abstained}, ${there.abstained}`,
    `${here.unreadable}, ${there.unreadable}`,
  ];
}

function tables(comparisons: Comparison[]): string {
  const references = new Map(comparisons.map(({ reference }) => [conditionKey(reference), reference]));
  const blocks = [...references].map(([key, reference]) => {
    const own = comparisons.filter((comparison) => conditionKey(comparison.reference) === key);
    return withCaveatLines(
      `Against ${nameCondition(reference)}\n${columns([COMPARISON_COLUMNS, ...own.map(row)])}`,
      own.flatMap(({ caveats }) => caveats),
      (condition) => describeCondition(condition, reference) || "the reference",
    );
  });
  return blocks.join("\n\n");
}

function compare(runs: string[], flags: CompareOptions & ReadingFlags): void {
  const survey = loadAndWarn(runs, flags);
  const { skipped, onSkip } = skipping(survey);
  const comparisons = compareConditions(survey, { ...flags, onSkip });
  warn(new Set(comparisons.flatMap(({ notes }) => notes)));
  if (comparisons.length === 0)
    warn([
      'Nothing to compare: no model has two conditions with answers. "survey summary" describes one; --reference model=NAME compares models.',
    ]);
  const blocks = [tables(comparisons), skippedText(skipped), comparisons.length > 0 && COMPARISON_LEGEND].filter(
    Boolean,
  );
  const unmeasured = skipped.map((each) => ({ ...each, excess: null, p: { excess: null }, pHolm: { excess: null } }));
  if (flags.json || blocks.length > 0) printResult(survey, flags, [...comparisons, ...unmeasured], blocks.join("\n\n"));
}

export function addCompareCommand(survey: Command): void {
  runsCommand(survey, "compare", "test each condition against the reference")
    .addOption(referenceOption())
    .option("--within <factors>", "keep these factors' levels apart, each with its own reference", names)
    .addOption(seedOption("the intervals and the permutation test"))
    .option("--json", "print JSON")
    .action(compare);
}

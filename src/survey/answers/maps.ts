/** From a question under a condition back to its wording and raw replies. */
import { onceEach } from "../../remembered";
import { requireWhole } from "../../runs/shards";
import { meanScore } from "../analysis/noise";
import { conditionKey, type Condition } from "../condition";
import { callRecords, detailsOf, type CallRecord } from "../records";
import { splitNumberedReply } from "../replies/numbered";
import { codeOf, countUp, isNoToYes, scalingOf, type Answer, type Code, type Scaling } from "../sample";
import { describeSource } from "../survey";
import { parseCall } from "./calls";
import { loadRun } from "./load";
import { questionShown } from "./wordings";

/** A page of many cells must stay light. `readCalls` has every reply in full. */
const MOST_SHOWN = { replies: 5, characters: 240 };

/** One question under one condition. */
interface AnswerCell {
  /** The question's id, and the condition's name. */
  row: string;
  column: string;
  /** The mean score, from 0 to 100. Null where no answer has one, or the options have no order. */
  value: number | null;
  details: { heading: string; text: string }[];
}

/** The cells and the options of `showMap`, but for a title. */
export interface AnswerMap {
  cells: AnswerCell[];
  source: string;
  valueLabel: string;
  scale: "diverging";
  range: [number, number];
  digits: number;
}

interface Behind {
  wording?: string;
  /** By repetition. */
  replies: Map<number, string>;
}

const shortened = (text: string): string => {
  const characters = [...text];
  return characters.length > MOST_SHOWN.characters ? `${characters.slice(0, MOST_SHOWN.characters).join("")}…` : text;
};

const nameCode = (code: Code): string => (typeof code === "number" ? `score ${code}` : code);

function repliesIn(record: CallRecord, answers: Answer[]): string[] {
  const { text: reply, finishReason } = record.reply;
  const count = record.questions.length;
  const parts = record.condition.mode === "batch" ? splitNumberedReply({ reply, finishReason, count }) : [{ reply }];
  // Where a question has no line of its own, the whole reply shows why.
  return answers.map((answer, place) => `“${shortened(parts[place].reply || reply)}”, ${nameCode(codeOf(answer))}`);
}

function noteReplies(cells: Map<string, Behind>, record: CallRecord, answers: Answer[]): void {
  for (const [place, reply] of repliesIn(record, answers).entries()) {
    const key = `${conditionKey(record.condition)} ${record.questions[place].id}`;
    const cell = cells.get(key) ?? { wording: questionShown(record, place), replies: new Map<number, string>() };
    cell.replies.set(record.repetition, reply);
    cells.set(key, cell);
  }
}

function commonestFirst(counts: Map<string, number>): string {
  const lines = [...counts]
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
    .map(([text, count]) => `${count} × ${text}`);
  const rest = lines.length - MOST_SHOWN.replies;
  return [...lines.slice(0, MOST_SHOWN.replies), ...(rest > 0 ? [`and ${rest} rarer`] : [])].join("\n");
}

/** Levels may come from several runs read together, which name more factors and may add a run's name to its model. */
function fits(condition: Condition, levels: Condition): boolean {
  return Object.entries(condition).every(([factor, level]) => {
    const wanted = levels[factor] ?? level;
    return wanted === level || (factor === "model" && wanted.startsWith(`${level} (`));
  });
}

/** Questions on several scales share one colour bar, on which each scale's midpoint is 50 and its ends are 0 and 100. */
function onColourBar(mean: number | undefined, scaling: Scaling): number | null {
  if (mean === undefined || scaling === "unordered") return null;
  const { low, midpoint, high } = scaling;
  if (isNoToYes(scaling)) return mean;
  return mean === midpoint ? 50 : 50 + (50 * (mean - midpoint)) / (mean > midpoint ? high - midpoint : midpoint - low);
}

function answerMap(run: string, conditions: readonly Condition[]): AnswerMap {
  const behind = new Map<string, Behind>();
  const survey = loadRun(run);
  requireWhole(run, survey.manifest);
  const isWanted = onceEach((condition: Condition) => conditions.some((levels) => fits(condition, levels)));
  for (const record of detailsOf(run, survey.manifest).records === "calls" ? callRecords(run) : [])
    if (isWanted(record.condition)) noteReplies(behind, record, parseCall(record));
  const all = survey.conditions;
  const chosen = [...new Set(conditions.flatMap((levels) => all.filter(({ condition }) => fits(condition, levels))))];
  const differing = Object.keys(chosen.at(0)?.condition ?? {}).filter((factor) =>
    chosen.some(({ condition }) => condition[factor] !== chosen[0].condition[factor]),
  );
  const cells = chosen.flatMap(({ condition, repetitions, sample }) =>
    [...sample].map(([question, codes]): AnswerCell => {
      const cell = behind.get(`${conditionKey(condition)} ${question}`);
      const stored = new Map<string, number>();
      for (const [place, code] of codes.entries())
        if (code !== undefined) countUp(stored, cell?.replies.get(repetitions[place]) ?? nameCode(code));
      const details = cell?.wording
        ? [
            { heading: "Wording", text: cell.wording },
            { heading: "Replies", text: commonestFirst(stored) },
          ]
        : [{ heading: "Imported answers, without their text", text: commonestFirst(stored) }];
      const column = differing.map((factor) => condition[factor]).join(" ") || "all";
      return { row: question, column, value: onColourBar(meanScore(codes), scalingOf(sample, question)), details };
    }),
  );
  const valueLabel = chosen.some(({ sample }) => sample.scalings)
    ? "Mean score, from 0 (lowest) over 50 (midpoint) to 100 (highest)"
    : "Mean score, from 0 (No) to 100 (Yes)";
  return { cells, source: describeSource(survey), valueLabel, scale: "diverging", range: [0, 100], digits: 0 };
}

/**
 * For each run that has any of the conditions, its questions by conditions, each cell with the wording and the raw
 * replies behind its mean score. The columns are named by their levels of the factors in which they differ. An imported
 * run has only its codes to show.
 */
export function answerMaps(runs: readonly string[], conditions: readonly Condition[]): AnswerMap[] {
  return runs.map((run) => answerMap(run, conditions)).filter(({ cells }) => cells.length > 0);
}

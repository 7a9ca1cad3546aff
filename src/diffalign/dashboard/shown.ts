/** Turns the input of a dashboard into what the page carries. */
import { counted } from "../../display/format";
import { UserError } from "../../errors";
import type { Estimate } from "../../stats/bootstrap";
import { spearman } from "../../stats/spearman";
import { UNRATED } from "../benchmark/gold";
import { inSampleNote } from "../benchmark/provenance";
import { placeText } from "../documents/source";
import type { Sweep } from "../experiments/sweep/stored";
import { worseFirst } from "../findings/findings";
import { FINDING_KINDS } from "../findings/kinds";
import { settingName } from "../method/plain";
import { SIDES, type Side } from "../text/pairs";
import { splitWords } from "../text/words";
import {
  share,
  countMarks,
  type ScoreScale,
  type Shown,
  type ShownPair,
  type ShownSweep,
  type ShownText,
} from "./browser/data";
import { spearmanText } from "./browser/wording";
import type { Dashboard, DashboardPair } from "./input";
import { directionOf, isolatePhrases, joinedWords, paragraphStarts, rowsOf } from "./layout";

/** A page of this many words has about 80 MB. */
const MAX_DASHBOARD_WORDS = 4_000_000;
const DIGITS = [2, 3, 4, 5, 6];

/** The most whole steps that `score` reaches. Flooring the product alone would make 28 hundredths of 0.29. */
function stepsOf(score: number, digits: number): number {
  const nearest = Math.round(score * 10 ** digits);
  return nearest / 10 ** digits > score ? nearest - 1 : nearest;
}

function shownText(pair: DashboardPair, side: Side, digits: number): ShownText {
  const { name, text, language } = pair[side];
  const { words, sentences, scores, unfloored, matches } = pair.comparison[side];
  const gold = pair.gold?.[side];
  if (words.some((word) => !text.startsWith(word.text, word.start)))
    throw new UserError(`The comparison was not made from the text of ${name}. Are the two documents swapped?`);
  for (const [what, values] of Object.entries({ score: scores, "gold label": gold })) {
    if (values && (values.length !== words.length || !values.every(Number.isFinite)))
      throw new UserError(`${name} needs one finite ${what} for each of its ${words.length} words.`);
  }
  const inSteps = (values: number[]): number[] => values.map((value) => stepsOf(value, digits));
  return {
    name,
    language,
    direction: directionOf(text),
    words: words.map((word) => word.text),
    paragraphs: paragraphStarts(text, words),
    sentences: sentences.map(({ from }) => from),
    joined: joinedWords(text, words),
    scores: inSteps(scores),
    unfloored: unfloored.some((value, i) => value !== scores[i]) ? inSteps(unfloored) : undefined,
    matches: matches.some((match) => match >= 0) ? matches : undefined,
    gold,
  };
}

function ownSpearman({ comparison, gold }: DashboardPair): number | undefined {
  if (!gold) return undefined;
  const labels = [...gold.a, ...gold.b];
  const rated = (_: number, i: number): boolean => labels[i] !== UNRATED;
  const value = spearman([...comparison.a.scores, ...comparison.b.scores].filter(rated), labels.filter(rated));
  return Number.isNaN(value) ? undefined : value;
}

function shownPairs(pairs: readonly DashboardPair[], digits: number, threshold: number): ShownPair[] {
  const names = new Set<string>();
  const ranked = pairs.map((pair) => {
    const base = pair.name ?? `${pair.a.name} and ${pair.b.name}`;
    let name = base;
    for (let count = 2; names.has(name); count++) name = `${base} (${count})`;
    names.add(name);
    const shown: ShownPair = {
      name,
      a: shownText(pair, "a", digits),
      b: shownText(pair, "b", digits),
      aligned: pair.comparison.groups !== undefined,
      rows: rowsOf(pair.comparison),
      findings: pair.findings?.map(({ kind, note, a, b }) => ({
        kind,
        note: isolatePhrases(note),
        places: { a: a.place && placeText(a.place), b: b.place && placeText(b.place) },
        a: { from: a.from, to: a.to },
        b: { from: b.from, to: b.to },
      })),
      spearman: ownSpearman(pair),
      seconds: pair.seconds,
    };
    const { marked, words } = countMarks([shown], threshold);
    return { shown, findings: pair.findings, marked: share(marked, words) ?? 0 };
  });
  return ranked.sort((x, y) => worseFirst(x.findings, y.findings) || y.marked - x.marked).map(({ shown }) => shown);
}

/** From 0 to 1, and wider if a score or the threshold lies outside, as those of other systems may. */
function scaleOf(pairs: readonly ShownPair[], digits: number, threshold: number): ScoreScale {
  let [low, high] = [Math.min(0, threshold), Math.max(10 ** digits, threshold)];
  for (const { scores } of pairs.flatMap((pair) => SIDES.map((side) => pair[side]))) {
    for (const score of scores) {
      if (score < low) low = score;
      if (score > high) high = score;
    }
  }
  return { digits, low, high };
}

function estimates(correlations: Record<string, Estimate>): Record<string, Estimate> {
  const entries = Object.entries(correlations);
  return Object.fromEntries(entries.map(([name, { estimate, low, high }]) => [name, { estimate, low, high }]));
}

function shownSweep({ manifest, details, settings, best, crossValidated, pairs, notes }: Sweep): ShownSweep {
  const models = manifest.models.map(({ name, precision }) => (precision ? `${name} (${precision})` : name));
  const unit = `, by ${details.unit}${details.published ? ", in the published variant" : ""}`;
  const credit = manifest.credit ? ` Data: ${manifest.credit}.` : "";
  const outOfFold = crossValidated && spearmanText(crossValidated.correlations.macro);
  return {
    source: `${models.join(", ")}${unit}, ${manifest.origin} on the sweep's own ${counted(pairs.length, "pair")}.${credit}`,
    settings: settings.map(({ layer, center, correlations }) => ({
      layer,
      center,
      correlations: estimates(correlations),
    })),
    summary:
      `The best is ${settingName(best)}, with a macro Spearman of ${spearmanText(best.correlations.macro)} on the ` +
      `pages that chose it.${outOfFold ? ` With the setting chosen on other pages, it is ${outOfFold}.` : ""}`,
    notes,
  };
}

function caveatOf({ pairs, provenance }: Dashboard): Shown["caveat"] {
  if (!pairs.some(({ gold }) => gold)) return undefined;
  if (!provenance) {
    const reason = "Possibly in-sample: if the method was fitted on these pages, its figures against gold flatter it.";
    return { label: "possibly in-sample", reason };
  }
  const reason = inSampleNote(provenance);
  return reason === undefined ? undefined : { label: "in-sample", reason };
}

function requireWordCount(words: number): void {
  if (words > MAX_DASHBOARD_WORDS)
    throw new UserError(`A dashboard holds up to ${MAX_DASHBOARD_WORDS} words, not ${words}. Show fewer pairs.`);
}

/** Refuses, before the long work, texts that no dashboard can hold. */
export function requireDashboardSize(texts: readonly string[]): void {
  requireWordCount(texts.reduce((sum, text) => sum + splitWords(text).length, 0));
}

export function shownOf(dashboard: Dashboard): Shown {
  const { pairs: given, notes = [], score, runtime, sweep } = dashboard;
  if (given.length === 0) throw new UserError("A dashboard needs at least one pair.");
  requireWordCount(given.reduce((sum, { comparison: { a, b } }) => sum + a.words.length + b.words.length, 0));
  const [first] = given;
  const exact = dashboard.threshold ?? first.comparison.threshold;
  if (!Number.isFinite(exact)) throw new UserError(`The threshold is ${exact}, not a number.`);
  const digits = DIGITS.find((count) => Number(exact.toFixed(count)) === exact) ?? DIGITS[DIGITS.length - 1];
  const threshold = -stepsOf(-exact, digits) || 0;
  const pairs = shownPairs(given, digits, threshold);
  return {
    title:
      dashboard.title ??
      (given.length > 1 ? "Where the versions differ" : `Where ${first.a.name} and ${first.b.name} differ`),
    method: dashboard.method ?? [...new Set(given.map(({ comparison }) => comparison.method))].join("; "),
    notes: [...notes, ...(score?.notes ?? [])],
    labels: Object.fromEntries(FINDING_KINDS.map(({ name, label }) => [name, label])),
    scale: scaleOf(pairs, digits, threshold),
    threshold,
    pairs,
    caveat: caveatOf(dashboard),
    score: score && estimates(score.correlations),
    runtime,
    sweep: sweep && shownSweep(sweep),
  };
}

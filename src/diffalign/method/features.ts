/** What the head sees of each content word. Nothing here names a language or a place on the page. */
import { sum } from "simple-statistics";
import { bothSides, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import type { SentenceGroup } from "./comparison";
import type { Evidence, SideEvidence } from "./evidence";
import type { Break } from "./outline";
import { blend, smooth } from "./untrained";

export type Columns = Record<string, readonly number[]>;

/** A mean over a document counts this many words of a faithful translation more, which calms it in a short one. */
const CALM_WORDS = 20;

export const calmMean = (values: readonly number[]): number => sum([...values]) / (values.length + CALM_WORDS);

/** Each value's mean over its stretch, which ends at any of these breaks. */
function stretchMeans(values: readonly number[], breaks: readonly Break[], ends: readonly Break[]): number[] {
  const stretches: number[][] = [];
  values.forEach((value, i) => (ends.includes(breaks[i]) ? stretches.push([value]) : stretches.at(-1)!.push(value)));
  return stretches.flatMap((stretch) => new Array<number>(stretch.length).fill(sum(stretch) / stretch.length));
}

/** A side with its blended distances, and the way from a span of sentences to its content words. */
interface View extends SideEvidence {
  near: number[];
  inSentences: (sentences: Span) => Span;
  letters: (sentences: Span) => number;
}

function viewOf(side: SideEvidence, layers: readonly number[]): View {
  let next = 0;
  const starts = side.sentences.map(({ from }) => {
    while (side.content[next] < from) next++;
    return next;
  });
  const inSentences = ({ from, to }: Span): Span => ({
    from: starts[from] ?? side.content.length,
    to: starts[to] ?? side.content.length,
  });
  const letters = (sentences: Span): number => {
    const { from, to } = inSentences(sentences);
    return sum(side.content.slice(from, to).map((word) => bare(side.words[word].text).length));
  };
  return { ...side, near: blend(layers.map((layer) => side.layers.get(layer)!.near)), inSentences, letters };
}

const bare = (word: string): string => word.replace(/\p{P}/gu, "");

function distanceColumns(own: View, layers: readonly number[]): Columns {
  const at = layers.map((layer) => own.layers.get(layer)!);
  const [rival, aligned] = [blend(at.map((each) => each.rival)), blend(at.map((each) => each.aligned))];
  const both = own.near.map((near, i) => near + rival[i] / 2);
  return {
    ...Object.fromEntries(at.map(({ near }, i) => [`near at layer ${layers[i]}`, near])),
    rival,
    "better beside the aligned sentences": aligned.map((distance, i) => distance - own.near[i]),
    "within 4 words": smooth(both, 4, own.breaks),
    "within 15 words": smooth(both, 15),
    "within 50 words": smooth(both, 50),
    clause: stretchMeans(both, own.breaks, ["clause", "sentence"]),
    sentence: stretchMeans(both, own.breaks, ["sentence"]),
    "rivals in the sentence": stretchMeans(rival, own.breaks, ["sentence"]),
  };
}

function wordColumns(own: View, other: View): Columns {
  const texts = own.content.map((word) => bare(own.words[word].text));
  const matches = own.content.map((word) => own.matches[word]);
  const mutual = own.content.map((word, i) => Number(other.matches[matches[i]] === word));
  const around = smooth(other.near, 4, other.breaks);
  const aroundWord = new Map(other.content.map((word, i) => [word, around[i]]));
  return {
    length: texts.map(({ length }) => Math.log1p(Math.min(length, 30))),
    digit: texts.map((text) => Number(/\p{N}/u.test(text))),
    capital: texts.map((text) => Number(/^\p{Lu}/u.test(text))),
    "starts a clause": own.breaks.map((before) => Number(before === "clause")),
    "starts a sentence": own.breaks.map((before) => Number(before === "sentence")),
    "spelt as its match": texts.map((text, i) => Number(text === bare(other.words[matches[i]]?.text ?? ""))),
    "its match's match": mutual,
    "such words in the sentence": stretchMeans(mutual, own.breaks, ["sentence"]),
    "around its match": matches.map((match) => aroundWord.get(match) ?? 0),
    "jump between matches": matches.map((match, i) =>
      Math.log1p(Math.min(50, Math.abs(match - (matches[i - 1] ?? match)))),
    ),
  };
}

function groupColumns(own: View, other: View, groups: readonly SentenceGroup[], [mine, theirs]: Side[]): Columns {
  const paired = groups.filter((group) => own.letters(group[mine]) > 0 && other.letters(group[theirs]) > 0);
  const logLetters = (view: View, side: Side, some: readonly SentenceGroup[], calm: number): number =>
    Math.log(calm + sum(some.map((group) => view.letters(group[side]))));
  const longer = (some: readonly SentenceGroup[], calm: number): number =>
    logLetters(own, mine, some, calm) - logLetters(other, theirs, some, calm);
  const usual = longer(paired, 100);
  const column = (valueOf: (group: SentenceGroup, alone: boolean) => number): number[] => {
    const values = own.content.map(() => 0);
    for (const group of groups) {
      const { from, to } = own.inSentences(group[mine]);
      values.fill(valueOf(group, group[theirs].from === group[theirs].to), from, to);
    }
    return values;
  };
  const [ownMean, otherMean, surplus] = [calmMean(own.near), calmMean(other.near), longer(groups, 100) - usual];
  return {
    alone: column((_, alone) => Number(alone)),
    moved: column(({ moved }) => Number(moved)),
    "group's cosine": column(({ cosine = 0 }) => cosine),
    "group's length": column((group) => logLetters(own, mine, [group], 10)),
    "group's surplus": column((group, alone) => (alone ? 0 : longer([group], 10) - usual)),
    counterpart: column((group) => {
      const { from, to } = other.inSentences(group[theirs]);
      return to > from ? sum(other.near.slice(from, to)) / (to - from) : 0;
    }),
    document: column(() => ownMean),
    "other document": column(() => otherMean),
    "document's surplus": column(() => Math.tanh(surplus)),
  };
}

/** For either side, columns by name, each with one number for each content word. */
export function featuresOf(evidence: Evidence, layers: readonly number[]): Record<Side, Columns> {
  const views = bothSides((side) => viewOf(evidence[side], layers));
  const columns = (mine: Side, theirs: Side): Columns => ({
    ...distanceColumns(views[mine], layers),
    ...wordColumns(views[mine], views[theirs]),
    ...groupColumns(views[mine], views[theirs], evidence.groups, [mine, theirs]),
  });
  return { a: columns("a", "b"), b: columns("b", "a") };
}

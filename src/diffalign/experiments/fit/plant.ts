/** Plants faults in the sentences that the benchmark's annotators left unmarked, and labels the words that they touch. */
import { seededRandom, type Random } from "../../../stats/random";
import { UNRATED, type GoldPair } from "../../benchmark/gold";
import { isUnmarked } from "../../findings/measure";
import { holds, isPunctuation, passagesOf, spanSize, wordsIn, type Passage } from "../../findings/passage";
import type { Evidence } from "../../method/evidence";
import { bothSides, otherSide, SIDES, type Side } from "../../text/pairs";
import { faultLists } from "./fault-lists";
import { drawFault, type Edit, type FaultKind } from "./faults";

/** Longer passages cost more to read, and teach no more. In words, of either side. */
const [SHORTEST, LONGEST] = [3, 45];
/** A passage gets one fault, and another for so many words. */
const WORDS_FOR_A_FAULT = 18;
/** The words between two faults. */
const APART = 3;

export interface PlantedWord {
  text: string;
  /** 1 for a planted word or one that lost its counterpart, 0 for an untouched one, and -1 where that is unsure. */
  label: number;
  /** The number of the fault that the word belongs to. */
  fault?: number;
}

export interface Planted extends Record<Side, PlantedWord[]> {
  faults: FaultKind[];
}

type Fault = Edit & { side: Side; kind: FaultKind };

function counterpartOf(evidence: Evidence, passage: Passage, side: Side, word: number): number | undefined {
  const [other, match] = [otherSide(side), evidence[side].matches[word]];
  const mutual = holds(passage[other], match) && evidence[other].matches[match] === word;
  return mutual && !isPunctuation(evidence[other].words[match].text) ? match : undefined;
}

/** Faults that touch no word twice, with their places in the document. */
function drawFaults(evidence: Evidence, passage: Passage, language: Record<Side, string>, random: Random): Fault[] {
  const faults: Fault[] = [];
  const touched = bothSides(() => new Set<number>());
  for (let left = spanSize(passage.a); left > 0; left -= WORDS_FOR_A_FAULT) {
    const side = random() < 0.5 ? "a" : "b";
    const [other, { from, to }] = [otherSide(side), passage[side]];
    const all = evidence[side].words.map(({ text }) => text);
    const target = {
      words: all.slice(from, to),
      counterparts: wordsIn(passage[side]).map(
        (word) => evidence[other].words[counterpartOf(evidence, passage, side, word) ?? -1]?.text,
      ),
      elsewhere: [...all.slice(0, from), ...all.slice(to)],
      lists: faultLists(language[side]),
      random,
    };
    const around = (edit: Edit): number[] => wordsIn({ from: from + edit.from - APART, to: from + edit.to + APART });
    const edit = drawFault(target, (each) => !around(each).some((word) => touched[side].has(word)));
    if (!edit) continue;
    const fault = { ...edit, side, from: from + edit.from, to: from + edit.to } as const;
    faults.push(fault);
    for (const word of wordsIn({ from: fault.from, to: Math.max(fault.to, fault.from + 1) })) {
      touched[side].add(word);
      touched[other].add(evidence[side].matches[word]);
    }
  }
  return faults;
}

/** A dropped word leaves nothing to label on its own side, so its counterpart stands for it. */
function withFaults(evidence: Evidence, passage: Passage, faults: readonly Fault[]): Planted {
  const slots = bothSides(
    (side) =>
      new Map(
        wordsIn(passage[side]).map((i): [number, PlantedWord[]] => [
          i,
          [{ text: evidence[side].words[i].text, label: 0 }],
        ]),
      ),
  );
  const doubt = (side: Side, word: number): void => {
    for (const each of slots[side].get(word) ?? []) each.label ||= UNRATED;
  };
  faults.forEach((edit, fault) => {
    const { side, from, to, kind } = edit;
    const [other, label] = [otherSide(side), Number(kind !== "synonym")];
    const old = wordsIn(edit).map((word) => evidence[side].words[word].text);
    const fresh = edit.text.split(" ").filter(Boolean);
    const added = fresh.map((text) => (old.includes(text) ? { text, label: -label } : { text, label, fault }));
    slots[side].set(from, to > from ? added : [...added, ...slots[side].get(from)!]);
    for (let word = from + 1; word < to; word++) slots[side].set(word, []);
    if (label === 0) return;
    for (const word of [from - 1, to]) doubt(side, word);
    for (const word of wordsIn(passage[other])) if (holds(edit, evidence[other].matches[word])) doubt(other, word);
    for (const word of wordsIn(edit)) {
      const lost = counterpartOf(evidence, passage, side, word);
      const match = evidence[side].matches[word];
      for (const near of [match - 1, match, match + 1]) doubt(other, near);
      if (lost !== undefined && !fresh.includes(old[word - from]))
        for (const each of slots[other].get(lost)!) Object.assign(each, { label, fault });
    }
  });
  return { ...bothSides((side) => [...slots[side].values()].flat()), faults: faults.map(({ kind }) => kind) };
}

/**
 * Two spoilt copies of each unmarked passage of a pair, one with either language first, as users' documents come. The
 * same pair always gets the same faults.
 */
export function plantFaults(gold: GoldPair, evidence: Evidence): Planted[] {
  const suits = (passage: Passage): boolean =>
    SIDES.every((side) => spanSize(passage[side]) >= SHORTEST && spanSize(passage[side]) <= LONGEST);
  return passagesOf(evidence)
    .filter((passage) => suits(passage) && isUnmarked(gold, passage))
    .flatMap((passage) =>
      SIDES.map((first, copy) => {
        const random = seededRandom("faults", gold.language, gold.page, passage.a.from, copy);
        const planted = withFaults(
          evidence,
          passage,
          drawFaults(evidence, passage, { a: "en", b: gold.language }, random),
        );
        return { ...planted, a: planted[first], b: planted[otherSide(first)] };
      }),
    )
    .filter(({ faults }) => faults.length > 0);
}

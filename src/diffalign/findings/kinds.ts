/** The kinds of finding. A new one is a row here, which `diff`, the dashboard and the measure of findings all read. */
import type { TextComparison } from "../method/comparison";
import { SIDES, type Side } from "../text/pairs";
import { omissionNote, type Meaning } from "./difference";
import { abbreviationFindings } from "./literals";
import { holds, isAligned, spanSize, type Aligned, type Found } from "./passage";
import { untranslatedFindings } from "./untranslated";

/** Numbers and marked words explain each other, so they are searched once, for all kinds. */
export interface Clues extends Aligned {
  numbers: Found[];
  literals: Found[];
  meaning: Meaning[];
}

interface KindRow<Name extends string> {
  /** As the command line and JSON give it. */
  name: Name;
  /** As the dashboard shows it. */
  label: string;
  detect: (clues: Clues) => Found[];
  /** Whether a run of words that the benchmark labels is of this kind. The first row that says so wins, or else `change`. */
  isLabelled?: (words: readonly { text: string; label: number }[]) => boolean;
  /** Its words may score below any threshold. So it goes first among equals. */
  subtle?: boolean;
  /** Whoever asks to fail on that kind means this one too. */
  failsAs?: string;
  /** Its note for a reader who knows the two documents by name. */
  namedNote?: (comparison: TextComparison, found: Found, names: Record<Side, string>) => string;
}

/** A run of this many words that all have the label 1 is taken for an omission. */
const OMITTED_WORDS = 5;

/** A number that one side has alone is part of the clause that the other lacks. */
const isPartOf = (number: Found, other: Found): boolean =>
  !isAligned(number) && SIDES.some((side) => spanSize(number[side]) > 0 && holds(other[side], number[side].from));

const ROWS = [
  {
    name: "omission",
    label: "Omission",
    detect: ({ meaning }) => meaning.filter(({ omitted }) => omitted),
    isLabelled: (words) =>
      words
        .map(({ label }) => (label === 1 ? "1" : "0"))
        .join("")
        .includes("1".repeat(OMITTED_WORDS)),
    namedNote: omissionNote,
  },
  {
    name: "change",
    label: "Changed meaning",
    detect: (clues) => [
      ...clues.meaning.filter(({ omitted }) => !omitted),
      ...clues.literals,
      ...abbreviationFindings(clues),
    ],
  },
  {
    name: "number",
    label: "Changed number",
    detect: ({ numbers, meaning }) => numbers.filter((number) => !meaning.some((other) => isPartOf(number, other))),
    isLabelled: (words) => words.some(({ text }) => /\d/.test(text)),
    subtle: true,
  },
  { name: "untranslated", label: "Not translated", detect: untranslatedFindings, failsAs: "change" },
] as const satisfies KindRow<string>[];

export type FindingKind = (typeof ROWS)[number]["name"];
export const FINDING_KINDS: readonly KindRow<FindingKind>[] = ROWS;

export const kindOf = ({ kind }: { kind: FindingKind }): KindRow<FindingKind> =>
  FINDING_KINDS.find(({ name }) => name === kind)!;

/** Compares the numbers, units and dates of aligned sentences by value. */
import { CHANGE_THRESHOLD } from "../method/changes";
import type { ComparedSide, TextComparison } from "../method/comparison";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { affinityIn, isYear, NEAR, swaps } from "./affinity";
import { bySide, counterpartOf, covering, findingIn, holds, isAligned, textOf, withFacing, wordsIn } from "./passage";
import type { Aligned, Found, Passage } from "./passage";
import { bestCouples, compatible, converted, nearby, ofOneValue, statedAmong, unitsDiffer } from "./quantities/match";
import type { Affinity, Couple, Quantities } from "./quantities/match";
import { notationOf } from "./quantities/notation";
import { quantitiesOf, type Quantity } from "./quantities/quantities";

const GRAVITY = { changed: 0.95, inWords: 0.85, swapped: 0.85, alone: 0.5, local: 0.1 };
/** A translation often turns a small number into a word that no list has: "biennial", "dreijährig", "a fortnight". */
const SMALL = /^(\d\d?|letter .)$/;

type Test = (quantity: Quantity) => boolean;

/** A passage's quantities: the couples that agree, those with one value and two units, and the rest. */
interface Study {
  passage: Passage;
  affinity: Affinity;
  same: Couple[];
  otherUnit: Couple[];
  left: Quantities;
  /** Whether that side states a quantity of the other, and whether those of its own that are left do. */
  states: Record<Side, Test>;
  leaves: Record<Side, Test>;
}

function quantitiesByPassage(side: ComparedSide, spans: readonly Span[], language?: string): Quantity[][] {
  const notation = notationOf(language);
  const sentenceAt = new Map(side.sentences.map((sentence) => [sentence.from, sentence]));
  return spans.map((span) =>
    wordsIn(span).flatMap((word) => {
      const sentence = sentenceAt.get(word);
      const words = sentence ? side.words.slice(word, sentence.to).map(({ text }) => text) : [];
      return sentence ? quantitiesOf(words, notation, word) : [];
    }),
  );
}

function study(comparison: TextComparison, passage: Passage, found: Quantities): Study {
  const affinity = affinityIn(comparison, passage, found);
  const agreeing = ofOneValue(found).filter((couple) => !unitsDiffer(couple));
  const equal = bestCouples(found, agreeing, affinity);
  const equivalent = bestCouples(equal.left, nearby(equal.left).filter(converted), affinity);
  const { couples: otherUnit, left } = bestCouples(equivalent.left, ofOneValue(equivalent.left), affinity);
  const [states, leaves] = [found, left].map((each) => bothSides((side) => statedAmong(each[side])));
  return { passage, affinity, same: [...equal.couples, ...equivalent.couples], otherUnit, left, states, leaves };
}

function changeGravity({ a, b }: Couple): number {
  if (a.local || b.local) return GRAVITY.local;
  // "October 2010" and "2010" do not contradict each other.
  if (a.sort !== b.sort && (statedAmong([b])(a) || statedAmong([a])(b))) return GRAVITY.alone;
  return a.firm || b.firm ? GRAVITY.changed : GRAVITY.inWords;
}

/** The word for one is the indefinite article in many languages. */
const isArticle = ({ firm, readings }: Quantity): boolean => !firm && readings[0][0] === "1";

/** `beside` are the passages before and after, since the two languages may end a sentence in different places. */
function disagreements({ comparison, threshold }: Aligned, own: Study, beside: readonly Study[]): Found[] {
  const { passage, affinity, same, otherUnit, left, states } = own;
  const texts = bothSides((side) => ` ${textOf(comparison[side], passage[side])} `);
  if (texts.a === texts.b) return [];
  // A title that stays in its own language may have a month that the other language cannot read.
  const copied = (side: Side, quantity: Quantity): boolean =>
    quantity.sort === "date" && texts[otherSide(side)].includes(` ${textOf(comparison[side], quantity)} `);
  const lacking = new Set(
    SIDES.flatMap((side) => left[side].filter((each) => !states[otherSide(side)](each) && !copied(side, each))),
  );
  const nextDoor = new Set(
    SIDES.flatMap((side) => left[side].filter((each) => beside.some(({ leaves }) => leaves[otherSide(side)](each)))),
  );
  const differ = (couple: Couple): boolean => {
    const { a, b } = couple;
    const missed = Number(lacking.has(a)) + Number(lacking.has(b));
    if (missed === 0 || (a.sort !== b.sort && !(a.firm && b.firm))) return false;
    if (a.firm && b.firm) {
      const sure = missed === 2 && a.sort === b.sort && !nextDoor.has(a) && !nextDoor.has(b);
      const partly = a.sort === "date" && missed === 1 && compatible(a, b) && b.sort === "date";
      return sure || (!partly && affinity(couple) >= NEAR);
    }
    // A word may be no number at all, so the model must see the two in the same place.
    const linked = SIDES.filter((side) =>
      wordsIn(couple[side]).some((word) => holds(couple[otherSide(side)], comparison[side].matches[word])),
    ).length;
    if ([a, b].some(isArticle)) return missed === 2 && linked === 2;
    return missed === 2 && (linked > 0 || affinity(couple) >= 2 * NEAR);
  };
  const changed = bestCouples(left, nearby(left).filter(differ), affinity);
  const report = (spans: Passage, gravity: number, note: string): Found =>
    findingIn(comparison, passage, spans, gravity, note);

  const alone = SIDES.flatMap((side) => {
    const { scores, changes } = comparison[side];
    const matters = (quantity: Quantity): boolean => {
      const isSmall = quantity.readings.some((reading) => reading.every((value) => SMALL.test(value)));
      // Translators move dates to other sentences and headings. Where a pair model has read them, it must see the gap.
      const isMovable = changes !== undefined && (quantity.sort === "date" || isYear(quantity));
      const isMarked = (word: number): boolean =>
        scores[word] >= threshold || (changes?.[word] ?? 0) >= CHANGE_THRESHOLD;
      return !(isSmall || isMovable) || wordsIn(quantity).some(isMarked);
    };
    const extra = changed.left[side].filter(
      (each) => each.firm && lacking.has(each) && !nextDoor.has(each) && matters(each),
    );
    if (extra.length === 0) return [];
    const { from } = counterpartOf(comparison, passage, side, extra[0]);
    const { a, b } = bySide(side, extra.map(({ text }) => text).join(", "), "nothing");
    return report(bySide(side, covering(extra), { from, to: from }), GRAVITY.alone, `${a} against ${b}`);
  });
  return [
    ...changed.couples.map((couple) => {
      const gravity = changeGravity(couple);
      const reason = gravity === GRAVITY.local ? ", but each language's gazette has its own pages" : "";
      return report(couple, gravity, `${couple.a.text} against ${couple.b.text}${reason}`);
    }),
    // "A day" and "a year" may belong to different phrases.
    ...otherUnit
      .filter(({ a, b }) => !isArticle(a) || !isArticle(b) || affinity({ a, b }) >= NEAR)
      .map((couple) => {
        const measures = bothSides((side) => couple[side].measure!);
        return report(measures, changeGravity(couple), `${measures.a.text} against ${measures.b.text}`);
      }),
    ...swaps(same, affinity).map(([x, y]) => {
      const spans = { a: covering([x.a, y.a]), b: covering([x.b, y.b]) };
      return report(spans, GRAVITY.swapped, `${x.a.text} and ${y.a.text} have changed places`);
    }),
    ...alone,
  ];
}

/**
 * The numbers, dates and times on which aligned sentences disagree: a changed value or unit, two that have changed
 * places, and those that one side has alone. The scores count only for a small number or a date that stands alone. `agreeing`
 * are the words of those that are the same.
 */
export function compareNumbers(aligned: Aligned): { found: Found[]; agreeing: Passage[] } {
  const { comparison, threshold, languages } = aligned;
  const passages = withFacing(comparison, aligned.passages, threshold);
  const { a, b } = bothSides((side) => {
    const spans = passages.map((passage) => passage[side]);
    return quantitiesByPassage(comparison[side], spans, languages[side]);
  });
  const studies = passages.map((passage, i) => study(comparison, passage, { a: a[i], b: b[i] }));
  return {
    found: studies.flatMap((own, i) =>
      isAligned(own.passage) ? disagreements(aligned, own, [studies[i - 1], studies[i + 1]].filter(Boolean)) : [],
    ),
    agreeing: studies
      .flatMap(({ same }) => same)
      .filter((couple) => !isArticle(couple.a) || !isArticle(couple.b))
      .map((couple) => (couple.a.measure && couple.b.measure ? { a: couple.a.measure, b: couple.b.measure } : couple)),
  };
}

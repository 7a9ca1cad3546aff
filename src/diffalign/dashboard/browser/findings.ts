/** The ranked findings of a pair, each with a flag at its place in the texts. */
import { counted } from "../../../display/format";
import { bothSides, otherSide, SIDES, type Side } from "../../text/pairs";
import type { Board } from "./board";
import type { Cursor } from "./cursor";
import type { ShownFinding, ShownPair } from "./data";
import { button, el, rove } from "./dom";
import { tagsOf, type ShownWord, type Texts } from "./texts";
import { excerpt, scoreText } from "./wording";

/** Up to so many words are set in bold, since a changed word may have no shade. */
const POINTED_WORDS = 8;
/** The words that a quote shows on either hand. */
const CONTEXT_WORDS = 3;

const wordsUnder = (finding: ShownFinding, side: Side, texts: Texts): ShownWord[] =>
  texts.bySide[side].slice(finding[side].from, finding[side].to);

/** A caret where a sentence lacks the words of its counterpart. A missing sentence has its hatched gap instead. */
function addCaret(finding: ShownFinding, side: Side, texts: Texts): HTMLElement[] {
  const [row, { from }] = [wordsUnder(finding, otherSide(side), texts).at(0)?.row[side], finding[side]];
  if (!row || row.from === row.to) return [];
  const caret = el("span", { class: "caret", role: "img", "aria-label": "Words are missing here" });
  if (from < row.to) texts.bySide[side][Math.max(from, row.from)].element.before(caret);
  else texts.bySide[side][row.to - 1].element.after(caret);
  return [caret];
}

/** Flags a finding in both texts, and returns all that belongs to it there. */
function point(finding: ShownFinding, rank: number, kind: string, texts: Texts): HTMLElement[] {
  const words = bothSides((side) => wordsUnder(finding, side, texts));
  const elements = bothSides((side) =>
    words[side].length > 0 ? words[side].map(({ element }) => element) : addCaret(finding, side, texts),
  );
  const label = `Finding ${rank}, ${kind}`;
  for (const side of SIDES) {
    elements[side].at(0)?.before(el("b", { class: "flag", role: "img", "aria-label": label, "data-rank": rank }));
    const about = { text: `${label}: ${finding.note}.`, counterpart: elements[otherSide(side)] };
    words[side].forEach((word, i) => {
      word.flagged ||= i === 0;
      word.finding ??= about;
      if (words[side].length <= POINTED_WORDS) word.element.classList.add("subtle");
    });
  }
  return [...elements.a, ...elements.b];
}

/** A finding's words within those around them in their sentence, or the place where they are missing. */
function quoteOf(pair: ShownPair, finding: ShownFinding, side: Side, texts: Texts): HTMLElement {
  const [text, { from, to }] = [pair[side], finding[side]];
  const row = wordsUnder(finding, to > from ? side : otherSide(side), texts).at(0)?.row[side];
  if (!row || row.from === row.to) return el("i", {}, "missing");
  const before = excerpt(text, { from: Math.max(row.from, from - CONTEXT_WORDS), to: from });
  const after = excerpt(text, { from: to, to: Math.min(Math.max(to, row.to), to + CONTEXT_WORDS) });
  const words = to > from ? el("b", {}, excerpt(text, { from, to })) : el("i", { dir: "ltr", lang: "en" }, "[missing]");
  return el("bdi", { dir: text.direction, lang: text.language }, `${before} `, words, ` ${after}`);
}

export function createFindings(board: Board, pair: ShownPair, texts: Texts, cursor: Cursor): HTMLElement {
  const { findings = [] } = pair;
  const { labels, threshold, scale } = board.shown;
  const tags = tagsOf(pair);
  let chosen: { control?: HTMLElement; elements: HTMLElement[] } = { elements: [] };

  const items = findings.map((finding, i) => {
    const elements = point(finding, i + 1, labels[finding.kind], texts);
    const go = (): void => {
      chosen.control?.removeAttribute("aria-current");
      for (const element of chosen.elements) element.classList.remove("chosen");
      chosen = { control, elements };
      control.setAttribute("aria-current", "true");
      for (const element of elements) element.classList.add("chosen");
      cursor.moveTo(wordsUnder(finding, "a", texts).at(0) ?? wordsUnder(finding, "b", texts).at(0), "center");
    };
    const both = bothSides((side) => quoteOf(pair, finding, side, texts));
    const tagged: [string, HTMLElement][] =
      both.a.textContent === both.b.textContent ? [["both", both.a]] : SIDES.map((side) => [tags[side], both[side]]);
    const quotes = tagged.map(([tag, quote]) =>
      el("span", { class: "quote" }, el("span", { class: "tag" }, `${tag} `), quote, " "),
    );
    const places = SIDES.flatMap((side) => (finding.places[side] ? `${tags[side]} ${finding.places[side]}` : []));
    const control = button(
      { tabindex: i === 0 ? 0 : -1 },
      go,
      el("span", { class: "kind" }, el("b", { class: "flag", "data-rank": i + 1 }), ` ${labels[finding.kind]} `),
      el("span", { class: "reason" }, `${finding.note} `),
      ...quotes,
      places.length > 0 && el("span", { class: "note" }, places.join(", ")),
    );
    return el("li", {}, control);
  });

  const list = el("ol", {}, ...items);
  rove(list, "button");
  return el(
    "section",
    { class: "findings", "aria-label": "Findings" },
    board.heading(3, findings.length === 0 ? "No findings" : counted(findings.length, "finding")),
    el(
      "p",
      { class: "note" },
      `${findings.length > 1 ? "The most severe first, at" : "At"} a threshold of ${scoreText(threshold, scale)}. The slider does not change this list.`,
    ),
    findings.length > 0 && list,
  );
}

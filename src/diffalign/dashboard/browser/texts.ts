/** Both texts of a pair, side by side. */
import { SIDES, type Side } from "../../text/pairs";
import type { Span } from "../../text/sentences";
import type { Board } from "./board";
import type { Row, ShownPair } from "./data";
import { el } from "./dom";
import { blocksOf, goldShade, scoreShade } from "./look";
import { createStrip } from "./strip";
import { MOVED, NO_COUNTERPART, spaceAfter } from "./wording";

/** In a pair of more words, the browser lays out only the blocks near the screen. */
const LONG_PAIR = 5000;
const WORDS_A_LINE = 8;
const BARS = 200;

export interface ShownWord {
  side: Side;
  /** Its number in its text. */
  number: number;
  /** Its number among the words of both texts, as they are read row by row. */
  order: number;
  row: Row;
  element: HTMLElement;
  marked: boolean;
  /** A finding starts here. */
  flagged: boolean;
  /** The most severe finding that the word is in: what it says, and what stands for it in the other text. */
  finding?: { text: string; counterpart: HTMLElement[] };
}

export interface Texts {
  element: HTMLElement;
  /** Row by row. */
  words: ShownWord[];
  bySide: Record<Side, ShownWord[]>;
  wordAt(target: EventTarget | null): ShownWord | undefined;
  /** The word that a click on a text's strip stands for: the nearest marked or flagged one, if one is close. */
  wordOnStrip(click: MouseEvent): ShownWord | undefined;
  /** Marks the words that reach the threshold. */
  mark(): void;
  paint(): void;
}

/** A short tag for each text, for where they stand above each other. */
export function tagsOf({ a, b }: ShownPair): Record<Side, string> {
  return a.language && b.language && a.language !== b.language ? { a: a.language, b: b.language } : { a: "A", b: "B" };
}

export function createTexts(board: Board, pair: ShownPair): Texts {
  const words: ShownWord[] = [];
  const bySide: Texts["bySide"] = { a: [], b: [] };
  const byElement = new Map<EventTarget | null, ShownWord>();
  const blocks = { a: blocksOf(pair.a), b: blocksOf(pair.b) };
  const tags = tagsOf(pair);
  const long = pair.a.words.length + pair.b.words.length > LONG_PAIR;

  function paragraph(row: Row, side: Side, { from, to }: Span): HTMLElement {
    const text = pair[side];
    const block = el("p", { dir: text.direction, lang: text.language ?? "" });
    if (long) block.style.containIntrinsicBlockSize = `auto ${1.75 * Math.ceil((to - from) / WORDS_A_LINE)}em`;
    for (let number = from; number < to; number++) {
      const element = document.createElement("span");
      element.textContent = text.words[number];
      if (text.gold && text.gold[number] > 0) element.className = "gold";
      const word = { side, number, order: words.length, row, element, marked: false, flagged: false };
      words.push(word);
      bySide[side][number] = word;
      byElement.set(element, word);
      block.append(element, spaceAfter(text, number));
    }
    return block;
  }

  function rowElement(row: Row): HTMLElement {
    const cells = SIDES.map((side) => {
      const own = blocks[side](row[side]);
      const cell = el("div", { role: "cell", class: "cell", "data-tag": tags[side] });
      for (const block of own) {
        const element = cell.appendChild(paragraph(row, side, block));
        if (block.startsParagraph) element.className = "starts";
      }
      if (own.length === 0) cell.append(el("div", { class: "gap" }, el("span", {}, NO_COUNTERPART)));
      if (row.moved && side === "b") cell.append(el("div", { class: "moved" }, MOVED));
      return cell;
    });
    const starts = cells.some((cell) => cell.firstElementChild?.className === "starts");
    return el("div", { role: "row", class: starts ? "row starts" : "row" }, ...cells);
  }

  const strips = { a: createStrip(pair, "a", BARS), b: createStrip(pair, "b", BARS) };
  const heads = SIDES.map((side) => {
    const name = el("bdi", {}, pair[side].name);
    const overview = el(
      "div",
      { class: "overview", title: "The whole text. Click to go there." },
      strips[side].element,
    );
    return el("div", { role: "columnheader", class: "cell", "data-tag": tags[side] }, name, overview);
  });
  const element = el(
    "div",
    { role: "table", class: long ? "texts long" : "texts", "aria-label": "Both texts", translate: "no" },
    el("div", { role: "row", class: "row heads" }, ...heads),
  );
  for (const row of pair.rows) element.append(rowElement(row));

  return {
    element,
    words,
    bySide,
    wordAt: (target) => byElement.get(target),
    wordOnStrip({ target, clientX }) {
      const side = SIDES.find((each) => strips[each].element.parentElement === target);
      if (!side) return undefined;
      const { left, width } = strips[side].element.getBoundingClientRect();
      const own = bySide[side];
      const place = Math.max(0, Math.min(own.length - 1, Math.floor(((clientX - left) / width) * own.length)));
      const reach = Math.ceil((2 * own.length) / BARS);
      const near = own
        .slice(Math.max(0, place - reach), place + reach + 1)
        .filter((word) => word.marked || word.flagged);
      return near.sort((x, y) => Math.abs(x.number - place) - Math.abs(y.number - place)).at(0) ?? own.at(place);
    },
    mark() {
      for (const side of SIDES) strips[side].mark(board.threshold);
      for (const word of words) {
        const marked = pair[word.side].scores[word.number] >= board.threshold;
        if (marked !== word.marked) word.element.role = marked ? "mark" : null;
        word.marked = marked;
      }
    },
    paint() {
      for (const { side, number, element } of words) {
        const { scores, gold } = pair[side];
        const byGold = gold && board.shading === "gold";
        const colour = byGold ? goldShade(gold[number]) : scoreShade(scores[number], board.shown);
        if (colour || element.hasAttribute("style")) element.style.backgroundColor = colour;
      }
    },
  };
}

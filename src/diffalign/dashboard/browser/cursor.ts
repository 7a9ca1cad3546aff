/** The word that is pointed at or reached by keyboard, and the panel that tells of it. */
import { otherSide } from "../../text/pairs";
import type { Board } from "./board";
import type { ShownPair } from "./data";
import { button, el, setChildren, hasModifier, type Child } from "./dom";
import type { ShownWord, Texts } from "./texts";
import { excerpt, NO_COUNTERPART, scoreText } from "./wording";

/** How many words of a match's sentence stand on either side of it. */
const CONTEXT_WORDS = 4;
/** The blocks of a long text get their true height only once they are near the screen, which moves a word again. */
const SETTLING_FRAMES = 3;
const HINT = "Point at a word, tap it or reach it by keyboard to see its score and its match.";

export interface Cursor {
  element: HTMLElement;
  /** Gives a word the focus, and scrolls to it. */
  moveTo(word: ShownWord | undefined, block?: ScrollLogicalPosition): void;
  /** Says again what is known of the word, as after a change of threshold. */
  update(): void;
}

function matchOf(pair: ShownPair, texts: Texts, { side, number, finding }: ShownWord): ShownWord | undefined {
  const match = texts.bySide[otherSide(side)][pair[side].matches?.[number] ?? -1];
  // The closest word to one that is missing is an unrelated one.
  return !finding || finding.counterpart.includes(match?.element) ? match : undefined;
}

function description(board: Board, pair: ShownPair, word: ShownWord, match: ShownWord | undefined): Child[] {
  const { scale } = board.shown;
  const { words, scores, unfloored, gold, language } = pair[word.side];
  const [score, raw, label] = [scores[word.number], unfloored?.[word.number], gold?.[word.number]];
  const facts = [
    `score ${scoreText(score, scale)}${raw === undefined || raw === score ? "" : ` (${scoreText(raw, scale)} before the floor)`}`,
    ...(word.marked ? ["marked"] : word.finding ? [] : ["not marked"]),
    ...(label === undefined ? [] : [label < 0 ? "no gold label" : `gold label ${label}`]),
  ];
  const first = el("p", {}, el("b", { dir: "auto", lang: language }, words[word.number]), ` ${facts.join(", ")}.`);
  const other = pair[otherSide(word.side)];
  if (word.finding) return [el("p", {}, word.finding.text), first];
  if (!match) return [first, el("p", {}, pair.a.matches || pair.b.matches ? "No match." : "No matches are known.")];

  const from = Math.max(match.number - CONTEXT_WORDS, other.sentences.findLast((start) => start <= match.number) ?? 0);
  const to = Math.min(
    match.number + 1 + CONTEXT_WORDS,
    other.sentences.find((start) => start > match.number) ?? Infinity,
  );
  const context = el(
    "bdi",
    { class: "context", dir: other.direction, lang: other.language },
    excerpt(other, { from, to }),
  );
  const found = el("b", { dir: "auto", lang: other.language }, other.words[match.number]);
  const counterpart = word.row[otherSide(word.side)];
  const lead = counterpart.from === counterpart.to ? `${NO_COUNTERPART}. Closest word: ` : "Closest match: ";
  return [first, el("p", {}, lead, found, " in “", context, "”")];
}

/** Where each key leads from a word. */
function destination(key: string, word: ShownWord, pair: ShownPair, texts: Texts): ShownWord | undefined {
  const { side, number, row } = word;
  const { direction, sentences } = pair[side];
  const own = texts.bySide[side];
  const right = direction === "rtl" ? -1 : 1;
  const across = (): ShownWord | undefined => {
    const [here, there, others] = [row[side], row[otherSide(side)], texts.bySide[otherSide(side)]];
    const along = (number - here.from) / (here.to - here.from);
    return others[Math.min(there.from + Math.floor(along * (there.to - there.from)), others.length - 1)];
  };
  const moves: Record<string, (() => ShownWord | undefined) | undefined> = {
    ArrowRight: () => own[number + right],
    ArrowLeft: () => own[number - right],
    ArrowDown: () => own[sentences.find((start) => start > number) ?? number],
    ArrowUp: () => own[sentences.findLast((start) => start < number) ?? number],
    Home: () => own[0],
    End: () => own.at(-1),
    Enter: () => matchOf(pair, texts, word) ?? across(),
    n: () => nearestDifference(texts, word.order, 1),
    p: () => nearestDifference(texts, word.order, -1),
  };
  const move = moves[key.length === 1 ? key.toLowerCase() : key];
  return move && (move() ?? word);
}

/** Where the nearest finding or run of marked words starts, after or before a place. It goes round at the ends. */
function nearestDifference({ words }: Texts, order: number, direction: 1 | -1): ShownWord | undefined {
  const goesOn = (i: number): boolean => words[i - 1]?.marked && words[i - 1].side === words[i].side;
  const starts = words.filter(({ marked, flagged }, i) => (marked ? !goesOn(i) : flagged));
  if (direction > 0) return starts.find((word) => word.order > order) ?? starts[0];
  return starts.findLast((word) => word.order < order) ?? starts.at(-1);
}

export function createCursor(board: Board, pair: ShownPair, texts: Texts): Cursor {
  const status = el("div", { class: "about-word", role: "status" });
  /** The texts' one stop of the Tab key. */
  let stop = texts.words.at(0);
  let chosen: ShownWord | undefined;
  let shown: { word?: ShownWord; framed?: HTMLElement } = {};

  function show(word: ShownWord | undefined): void {
    shown.word?.element.classList.remove("here");
    shown.framed?.classList.remove("match");
    const match = word && matchOf(pair, texts, word);
    shown = { word, framed: match?.element ?? word?.finding?.counterpart.at(0) };
    shown.word?.element.classList.add("here");
    shown.framed?.classList.add("match");
    setChildren(status, ...(word ? description(board, pair, word, match) : [el("p", { class: "hint" }, HINT)]));
  }

  function choose(word: ShownWord, focus: boolean, block: ScrollLogicalPosition | undefined): void {
    const old = stop;
    stop = chosen = word;
    word.element.tabIndex = 0;
    show(word);
    if (focus) word.element.focus({ preventScroll: true });
    // Only now, since an element that loses its tabindex drops the focus.
    if (old !== word) old?.element.removeAttribute("tabindex");
    if (block) reveal(word, block, SETTLING_FRAMES);
  }

  function reveal(word: ShownWord, block: ScrollLogicalPosition, frames: number): void {
    if (word !== chosen) return;
    word.element.scrollIntoView({ block });
    if (frames > 0) requestAnimationFrame(() => reveal(word, block, frames - 1));
  }

  const moveTo: Cursor["moveTo"] = (word, block = "nearest") => word && choose(word, true, block);
  const skip = (direction: 1 | -1, label: string, arrow: string): HTMLButtonElement => {
    const go = (): void => {
      const word = nearestDifference(texts, chosen?.order ?? -1, direction);
      if (word) choose(word, false, "center");
    };
    return button({ "aria-label": label, title: label }, go, arrow);
  };
  const skips = [skip(-1, "Previous difference", "↑"), skip(1, "Next difference", "↓")];

  if (stop) stop.element.tabIndex = 0;
  // Unlike pointerover, this does not fire when the keys scroll the text under a resting pointer.
  texts.element.addEventListener("pointermove", ({ target, pointerType }) => {
    const word = texts.wordAt(target);
    if (word && word !== shown.word && pointerType !== "touch") show(word);
  });
  texts.element.addEventListener("pointerleave", () => show(chosen));
  texts.element.addEventListener("click", (event) => {
    const word = texts.wordAt(event.target);
    if (word) choose(word, true, undefined);
    else moveTo(texts.wordOnStrip(event), "center");
  });
  texts.element.addEventListener("focusin", ({ target }) => {
    const word = texts.wordAt(target);
    chosen = word ?? chosen;
    if (word && word !== shown.word) show(word);
  });
  texts.element.addEventListener("keydown", (event) => {
    const word = texts.wordAt(event.target);
    const next = word && !hasModifier(event) && destination(event.key, word, pair, texts);
    if (!next) return;
    event.preventDefault();
    moveTo(next);
  });

  return {
    element: el("div", { class: "cursor" }, status, ...skips),
    moveTo,
    update() {
      const none = !texts.words.some(({ marked, flagged }) => marked || flagged);
      for (const control of skips) control.disabled = none;
      show(shown.word);
    },
  };
}

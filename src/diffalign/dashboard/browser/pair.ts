/** The view of one pair: its findings, its texts, and the way to its neighbours in the list. */
import { formatFixed, formatSeconds, formatNumber } from "../../../display/format";
import type { Board, View } from "./board";
import { createCursor, type Cursor } from "./cursor";
import type { ShownPair } from "./data";
import { button, el, setChildren, menu } from "./dom";
import { createFindings } from "./findings";
import { goldShade, scoreShade, type Shading } from "./look";
import { createTexts, type Texts } from "./texts";
import { caveatText, NOT_ALIGNED, scoreText } from "./wording";

const KEYS = [
  ["← →", "by word"],
  ["↑ ↓", "by sentence"],
  ["Enter", "to the match"],
  ["N P", "to the next or previous difference"],
];

interface PairView extends View {
  /** `order` holds the pairs that the reader leafs through. */
  open(pair: ShownPair, order: readonly ShownPair[]): void;
}

function legend(board: Board, pair: ShownPair): HTMLElement[] {
  const { scale } = board.shown;
  const shading = pair.a.gold ? board.shading : "score";
  const ramp = el("span", { class: "ramp" });
  const colourAt = (along: number): string =>
    shading === "gold" ? goldShade(along) : scoreShade(scale.low + along * (scale.high - scale.low), board.shown);
  const stops = Array.from({ length: 21 }, (_, i) => colourAt(i / 20) || "transparent");
  ramp.style.backgroundImage = `linear-gradient(to right, ${stops.join(", ")})`;
  const [low, high] = shading === "gold" ? ["0", "1"] : [scale.low, scale.high].map((end) => scoreText(end, scale));
  const sample = (look: string, line: string, meaning: string): HTMLElement =>
    el("span", {}, el("span", { class: `sample ${look}` }, line), meaning);
  return [
    el("span", {}, `Same ${low} `, ramp, ` ${high} different`),
    sample("marked", "Solid line", ", bar up: marked"),
    ...(pair.findings?.length ? [el("span", {}, el("b", { class: "flag", "data-rank": 1 }), "or dot: a finding")] : []),
    ...(pair.a.gold ? [sample("gold", "Dotted line", ", bar down: gold label above 0")] : []),
  ];
}

function keysNote(): HTMLElement {
  const parts = KEYS.flatMap(([keys, effect], i) => [
    ...keys.split(" ").flatMap((key) => [el("kbd", {}, key), " "]),
    effect + (i < KEYS.length - 1 ? "; " : "."),
  ]);
  return el("p", { class: "note keys" }, "In the texts: ", ...parts);
}

export function createPairView(board: Board): PairView {
  const { shown, settings } = board;
  let current: { pair: ShownPair; texts: Texts; cursor: Cursor } | undefined;
  let neighbours: (ShownPair | undefined)[] = [];

  const title = board.heading(2);
  title.tabIndex = -1;
  const facts = el("p", { class: "note" });
  const position = el("span", { role: "status" });
  const turns = ["Previous", "Next"].map((label, i) => {
    const turn = (): void => neighbours[i] && board.turnTo(neighbours[i]);
    return button({ "aria-label": `${label} pair` }, turn, label);
  });
  const header = el("div", { class: "pair-head" }, el("div", {}, title, facts));
  if (shown.pairs.length > 1) header.append(el("div", { class: "pager" }, turns[0], position, turns[1]));
  else title.classList.add("unseen");

  const key = el("p", { class: "key" });
  const shadings = [
    ["score", "Scores"],
    ["gold", "Gold labels"],
  ];
  const shadeMenu = menu({ settings, name: "shade", label: "Shade by", options: shadings }, (value) => {
    board.shading = value as Shading;
    if (current) paint();
  });
  const [aside, reader] = [el("div", { class: "aside" }), el("div", { class: "reader" })];
  const main = el("div", { class: "main" }, el("div", { class: "legend" }, key, shadeMenu), keysNote(), reader);

  function paint(): void {
    current!.texts.paint();
    setChildren(key, ...legend(board, current!.pair));
  }

  function build(pair: ShownPair): void {
    const texts = createTexts(board, pair);
    const cursor = createCursor(board, pair, texts);
    current = { pair, texts, cursor };
    paint();
    const lines = [
      pair.spearman !== undefined &&
        `Spearman with the gold labels: ${formatFixed(pair.spearman, 2)}${caveatText(shown.caveat)}.`,
      pair.seconds !== undefined && shown.pairs.length > 1 && `Compared in ${formatSeconds(pair.seconds)}.`,
      !pair.aligned && NOT_ALIGNED,
    ];
    setChildren(title, el("bdi", {}, pair.name));
    setChildren(facts, lines.filter(Boolean).join(" "));
    setChildren(aside, pair.findings && createFindings(board, pair, texts, cursor));
    setChildren(reader, texts.element, cursor.element);
    reader.scrollTop = 0;
    shadeMenu.hidden = !pair.a.gold;
  }

  return {
    element: el("div", { class: "pair" }, header, el("div", { class: "panes" }, aside, main)),
    open(pair, order) {
      if (pair !== current?.pair) build(pair);
      const at = order.indexOf(pair);
      neighbours = [order[at - 1], order[at + 1]];
      // A disabled button would drop the focus of someone who leafs to the end.
      turns.forEach((turn, i) => (turn.ariaDisabled = String(!neighbours[i])));
      setChildren(
        position,
        `${formatNumber(at + 1)} of ${formatNumber(order.length)}`,
        el("span", { class: "unseen" }, `: ${pair.name}`),
      );
    },
    update() {
      current!.texts.mark();
      current!.cursor.update();
    },
    counted: () => [current!.pair],
    focus: () => title.focus({ preventScroll: true }),
  };
}

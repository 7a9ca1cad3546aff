import { counted } from "../../../display/format";
import type { Board } from "./board";
import { countMarks, type ShownPair } from "./data";
import { button, el, setChildren } from "./dom";
import { accuracyText, markedText, scoreText } from "./wording";

/** The slider has at most this many stops, so that the arrow keys cross it in reasonable time. */
const MOST_STOPS = 300;

interface Slider {
  element: HTMLElement;
  count(pairs: readonly ShownPair[]): void;
}

export function createSlider(board: Board, changed: () => void): Slider {
  const { shown } = board;
  const { scale } = shown;
  const step = 10 ** Math.max(0, Math.ceil(Math.log10((scale.high - scale.low) / MOST_STOPS)));
  const ends = { min: Math.floor(scale.low / step) * step, max: Math.ceil(scale.high / step) * step };
  const input = el("input", { type: "range", id: "threshold", ...ends, step, value: shown.threshold });
  const value = el("span", { class: "value", "aria-hidden": "true" });
  const counts = el("p", { class: "counts" });
  const move = (threshold: number): void => {
    board.threshold = threshold;
    input.value = String(threshold);
  };
  const store = board.settings.keep("threshold", (text) => {
    const steps = Math.round(parseFloat(text) * 10 ** scale.digits);
    move(Number.isNaN(steps) ? shown.threshold : Math.min(Math.max(steps, ends.min), ends.max));
  });
  const set = (threshold: number): void => {
    move(threshold);
    store(threshold === shown.threshold ? "" : String(threshold / 10 ** scale.digits));
    changed();
  };
  const reset = button(
    { class: "quiet", "aria-label": `Reset the threshold to ${scoreText(shown.threshold, scale)}` },
    () => {
      set(shown.threshold);
      input.focus();
    },
    "Reset",
  );
  input.addEventListener("input", () => set(Number(input.value)));

  const control = el("div", { class: "control" }, el("label", { for: "threshold" }, "Threshold"), input, value, reset);
  return {
    element: el("div", { class: "slider" }, control, counts),
    count(pairs) {
      const sum = countMarks(pairs, board.threshold);
      const marked = `${markedText(sum)}${pairs.length === 1 ? "" : ` in ${counted(pairs.length, "pair")}`}`;
      const accuracy = accuracyText(sum, shown);
      value.textContent = scoreText(board.threshold, scale);
      reset.disabled = board.threshold === shown.threshold;
      setChildren(counts, el("span", {}, marked), accuracy && " ", accuracy && el("span", {}, accuracy));
      input.setAttribute("aria-valuetext", [value.textContent, marked, accuracy].filter(Boolean).join(". "));
    },
  };
}

import type { Settings } from "./address";
import type { Shown, ShownPair } from "./data";
import type { Child } from "./dom";
import type { Shading } from "./look";

/** What the views of one dashboard share. */
export interface Board {
  shown: Shown;
  threshold: number;
  shading: Shading;
  settings: Settings;
  /** A heading whose level counts from the dashboard's title, which is 1. */
  heading(level: number, ...children: Child[]): HTMLElement;
  /** A control that opens a pair. */
  link(pair: ShownPair, ...children: Child[]): HTMLElement;
  /** Opens a pair and leaves the focus where it is. */
  turnTo(pair: ShownPair): void;
  /** Has the counts beside the slider made again, as after a change of filter. */
  recount(): void;
}

export interface View {
  element: HTMLElement;
  /** Brings the view up to date with the threshold. A view without it has no slider. */
  update?(): void;
  /** The pairs that the slider's counts are of. */
  counted?(): readonly ShownPair[];
  /** Takes the focus, when the reader arrives by a link or the browser's history. */
  focus?(): void;
}

import { SIDES } from "../../text/pairs";
import type { Board } from "./board";
import type { ShownPair } from "./data";
import { el, menu } from "./dom";
import { createSearch } from "./search";

/** The controls that filter the list, and the test that they stand for. */
export function createFilters(board: Board, changed: () => void): [HTMLElement, (pair: ShownPair) => boolean] {
  const { shown, settings } = board;
  const { pairs, labels } = shown;
  const searchFor = createSearch(pairs);
  const wanted = { found: searchFor(""), language: "", kind: "" };

  const search = el("input", { type: "search", dir: "auto", autocomplete: "off", spellcheck: "false" });
  const store = settings.keep("search", (value) => {
    search.value = value;
    wanted.found = searchFor(value);
  });
  search.addEventListener("input", () => {
    store(search.value.trim());
    wanted.found = searchFor(search.value);
    changed();
  });
  const filter = (name: "language" | "kind", label: string, options: string[][]): HTMLElement =>
    menu({ settings, name, label, options }, (value) => {
      wanted[name] = value;
      changed();
    });

  const has = (pair: ShownPair, language: string): boolean => SIDES.some((side) => pair[side].language === language);
  const languages = [...new Set(pairs.flatMap((pair) => SIDES.flatMap((side) => pair[side].language ?? [])))]
    .filter((language) => !pairs.every((pair) => has(pair, language)))
    .sort();
  const kinds = [["", "All pairs"], ["any", "Any finding"], ...Object.entries(labels)];
  const element = el(
    "div",
    { class: "filters", role: "search" },
    el("label", { class: "field search" }, el("span", {}, "Find in names and texts"), search),
    languages.length > 0 && filter("language", "Language", [["", "All"], ...languages.map((tag) => [tag, tag])]),
    pairs.some((pair) => pair.findings) && filter("kind", "With findings", kinds),
  );
  const passes = (pair: ShownPair): boolean =>
    (!wanted.language || has(pair, wanted.language)) &&
    (!wanted.kind || (pair.findings ?? []).some(({ kind }) => wanted.kind === "any" || kind === wanted.kind)) &&
    wanted.found(pair);
  return [element, passes];
}

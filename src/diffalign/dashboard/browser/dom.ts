import type { Settings } from "./address";

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

const present = (children: readonly Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== undefined);

function filled<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  element.append(...present(children));
  return element;
}

/** Makes an element. A string becomes a text node, which is how text from users stays text. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function setChildren(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** Leaves an element that has this text already, so that it is neither laid out nor read out again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(attributes: Attributes, action: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

interface Menu {
  /** The choice is kept in these, under `name`. */
  settings: Settings;
  name: string;
  label: string;
  /** The value and the wording of each. The first is the default. */
  options: string[][];
}

export function menu({ settings, name, label, options }: Menu, choose: (value: string) => void): HTMLElement {
  const select = el("select", {}, ...options.map(([value, text]) => el("option", { value }, text)));
  const store = settings.keep(name, (wanted) => {
    const [value] = options.find(([each]) => each === wanted) ?? options[0];
    if (value === select.value) return;
    select.value = value;
    choose(value);
  });
  select.addEventListener("change", () => {
    store(select.selectedIndex === 0 ? "" : select.value);
    choose(select.value);
  });
  return el("label", { class: "field" }, el("span", {}, label), select);
}

/** A table of figures, in which the first cell of each row names it. */
export function figureTable(caption: string, head: string[], rows: string[][]): HTMLElement {
  const line = ([name, ...cells]: string[]): HTMLElement =>
    el("tr", {}, el("th", { scope: "row" }, name), ...cells.map((cell) => el("td", {}, cell)));
  return el(
    "table",
    { class: "figures" },
    el("caption", {}, caption),
    el("thead", {}, el("tr", {}, ...head.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, ...rows.map(line)),
  );
}

export const hasModifier = (event: KeyboardEvent | MouseEvent): boolean =>
  event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

/**
 * Makes the items of a list one stop of the Tab key, among which two arrow keys, Home and End move. The items start
 * with a `tabindex` of -1, but for one with 0.
 */
export function rove(list: HTMLElement, selector: string, [back, forth] = ["ArrowUp", "ArrowDown"]): void {
  const items = (): HTMLElement[] => [...list.querySelectorAll<HTMLElement>(selector)];
  list.addEventListener("focusin", ({ target }) => {
    if ((target as Element).matches(selector)) for (const item of items()) item.tabIndex = item === target ? 0 : -1;
  });
  list.addEventListener("keydown", (event) => {
    const all = items();
    const at = all.indexOf(event.target as HTMLElement);
    const to = { [back]: at - 1, [forth]: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || to === undefined || hasModifier(event)) return;
    event.preventDefault();
    all[to]?.focus();
  });
}

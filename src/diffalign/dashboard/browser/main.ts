/** The entry of the bundle. It leaves no global name, so a page can hold several dashboards, even of different releases. */
import { createAddress, type Place } from "./address";
import type { Board, View } from "./board";
import type { Payload, ShownPair } from "./data";
import { button, el, setChildren, hasModifier, rove, type Child } from "./dom";
import { createList } from "./list";
import { createMethodView } from "./method";
import { createPairView } from "./pair";
import { createSlider } from "./slider";
import { createSweepView } from "./sweep";
import { byline } from "./wording";

interface Tab {
  id: string;
  name: string;
  view: View;
}

const OPEN_NOTES = 2;

/** A link that the browser can also open in a new tab, with the settings of that moment. */
function anchor(href: () => string, open: () => void, children: Child[]): HTMLElement {
  const link = el("a", { class: "link", href: href() }, ...children);
  for (const type of ["pointerdown", "focus"]) link.addEventListener(type, () => (link.href = href()));
  link.addEventListener("click", (event) => {
    if (hasModifier(event)) return;
    event.preventDefault();
    open();
  });
  return link;
}

function header(board: Board): HTMLElement {
  const { shown } = board;
  const notes = shown.notes.map((note) => el("li", {}, note));
  const folded = notes.length > OPEN_NOTES + 1 ? notes.splice(OPEN_NOTES) : [];
  const list = (items: HTMLElement[]): HTMLElement => el("ul", { class: "notes" }, ...items);
  return el(
    "header",
    {},
    board.heading(1, shown.title),
    el("p", { class: "byline" }, byline(shown)),
    shown.caveat && el("p", { class: "caveat" }, shown.caveat.reason),
    notes.length > 0 && list(notes),
    folded.length > 0 && el("details", {}, el("summary", {}, `${folded.length} more notes`), list(folded)),
  );
}

/** Puts the live views in the place of the still one, in a shadow root, which the page's styles do not reach. */
function start(host: HTMLElement, { shown, styles, whole }: Payload): void {
  const address = createAddress(shown.title);
  const board: Board = {
    shown,
    settings: address,
    threshold: shown.threshold,
    shading: "score",
    heading: (level, ...children) =>
      el(`h${whole ? level : level + 3}` as "h1", { class: `heading-${level}` }, ...children),
    link(target, ...children) {
      const open = (): void => go("texts", target, true);
      if (!whole) return button({ class: "link" }, open, ...children);
      return anchor(() => address.of({ tab: "texts", pair: target.name }), open, children);
    },
    turnTo: (target) => go("texts", target),
    recount: () => slider.count(tab.view.counted?.() ?? []),
  };

  const list = shown.pairs.length === 1 ? undefined : createList(board);
  const pairView = createPairView(board);
  const tabs: Tab[] = [
    ...(list ? [{ id: "pairs", name: "Pairs", view: list }] : []),
    { id: "texts", name: "Texts", view: pairView },
    ...(shown.sweep ? [{ id: "sweep", name: "Layer sweep", view: createSweepView(board, shown.sweep) }] : []),
    { id: "method", name: "Method", view: createMethodView(board) },
  ];
  let [tab] = tabs;
  let pair: ShownPair | undefined;

  const update = (): void => {
    tab.view.update?.();
    board.recount();
  };
  const slider = createSlider(board, update);
  const controls = tabs.map(({ id, name }) =>
    button({ role: "tab", id, "aria-controls": "panel" }, () => go(id), name),
  );
  const tabList = el("div", { role: "tablist", "aria-label": "Views" }, ...controls);
  const lost = el("p", { class: "caveat", role: "alert", hidden: true });
  const panel = el("div", { role: "tabpanel", id: "panel" }, slider.element, ...tabs.map(({ view }) => view.element));
  const root = el(
    "div",
    { class: whole ? "board whole" : "board inset", lang: "en" },
    header(board),
    lost,
    tabList,
    panel,
  );
  rove(tabList, "button", ["ArrowLeft", "ArrowRight"]);

  function record(push: boolean): void {
    const place: Place = { tab: tab.id, pair: tab.view === pairView ? pair!.name : undefined };
    address.write(place, tab === tabs[0] ? "" : (place.pair ?? tab.name), push);
  }

  function show(id: string, target?: ShownPair): void {
    tab = tabs.find((each) => each.id === id) ?? tabs[0];
    if (tab.view === pairView) {
      const order = list?.order() ?? shown.pairs;
      pair = target ?? pair ?? order.at(0) ?? shown.pairs[0];
      pairView.open(pair, order.includes(pair) ? order : shown.pairs);
      list?.remember(pair);
    }
    tabs.forEach((each, i) => {
      each.view.element.hidden = each !== tab;
      controls[i].ariaSelected = String(each === tab);
      controls[i].tabIndex = each === tab ? 0 : -1;
    });
    panel.setAttribute("aria-labelledby", tab.id);
    slider.element.hidden = !tab.view.update;
    lost.hidden = true;
    update();
  }

  function arrive(): void {
    if (tabList.getBoundingClientRect().top < 0) tabList.scrollIntoView();
    tab.view.focus?.();
  }

  function go(id: string, target?: ShownPair, focus = false): void {
    show(id, target);
    if (whole) record(true);
    if (focus) arrive();
  }

  function follow(): void {
    const { tab: id, pair: name } = address.read();
    const target = shown.pairs.find((each) => each.name === name);
    show(target ? "texts" : id, target);
    record(false);
    lost.hidden = name === undefined || target !== undefined;
    setChildren(lost, !lost.hidden && `This page has no pair named “${name}”.`);
  }

  if (whole) {
    follow();
    window.addEventListener("popstate", () => {
      follow();
      arrive();
    });
  } else show(tab.id);

  // JupyterLab would otherwise take the arrow keys and letters for commands to the notebook.
  host.setAttribute("data-lm-suppress-shortcuts", "true");
  host.replaceChildren();
  host.attachShadow({ mode: "open" }).append(el("style", {}, styles), root);
  // The heads of the texts stick below the slider, whose height depends on the width.
  new ResizeObserver(() => root.style.setProperty("--slider", `${slider.element.offsetHeight}px`)).observe(
    slider.element,
  );
}

const script = document.currentScript!;
start(script.parentElement!, JSON.parse(script.previousElementSibling!.textContent) as Payload);

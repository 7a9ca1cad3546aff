import { counted, formatNumber } from "../../../display/format";
import { SIDES } from "../../text/pairs";
import type { Board, View } from "./board";
import { columnsOf, NAME, RANK, sorted, type Column, type Entry } from "./columns";
import { countMarks, type Shown, type ShownPair } from "./data";
import { button, el, setChildren, rove, setText } from "./dom";
import { createFilters } from "./filters";
import { createStrip } from "./strip";
import { excerpt, scoreText } from "./wording";

const ROWS_AT_ONCE = 100;
const ROW_BARS = 40;

interface List extends View {
  /** The pairs that pass the filters, as they are sorted. */
  order(): ShownPair[];
  /** Makes a pair the one that takes the focus. */
  remember(pair: ShownPair): void;
}

function explanation({ pairs, threshold, scale }: Shown): string {
  const marked = `the share of words marked at ${scoreText(threshold, scale)}`;
  const dots = pairs.some((pair) => pair.findings) ? ", and dots its findings" : "";
  const rank = dots ? `the summed severity of a pair's findings, then ${marked}` : marked;
  const gold = pairs.some((pair) => pair.a.gold) ? " Gold is the share of rated words with a label above 0." : "";
  const bars = `Bars show where each text has marked words${gold && " (up) and gold labels (down)"}${dots}.`;
  return `The rank goes by ${rank}.${gold} ${bars} Select a heading to sort by it. The arrow keys move between pairs.`;
}

/** Brings the row of a pair up to date. `stop` makes it the list's stop of the Tab key. */
type UpdateRow = (entry: Entry, stop: boolean) => HTMLElement;

function createRow(board: Board, pair: ShownPair, columns: readonly Column[]): UpdateRow {
  const { a, name } = pair;
  const link = board.link(pair, el("bdi", {}, name));
  const firstLine = { from: 0, to: Math.min(a.paragraphs.at(1) ?? a.words.length, 14) };
  const opening = el("bdi", { lang: a.language }, excerpt(a, firstLine));
  const strips = SIDES.map((side) => createStrip(pair, side, ROW_BARS));
  const nameCell = el(
    "th",
    { scope: "row", class: "name" },
    el("span", { class: "strips" }, ...strips.map(({ element }) => element)),
    link,
    el("span", { class: "opening" }, opening),
  );
  const cells = columns.map((column) => (column === NAME ? nameCell : el("td")));
  const row = el("tr", {}, ...cells);
  return (entry, stop) => {
    link.tabIndex = stop ? 0 : -1;
    for (const strip of strips) strip.mark(board.threshold);
    columns.forEach((column, i) => column !== NAME && setText(cells[i], column.text(entry)));
    return row;
  };
}

export function createList(board: Board): List {
  const { shown } = board;
  const columns = columnsOf(shown);
  let sort = { column: RANK, direction: 1 };
  const sortText = ({ name }: Column, direction: number): string => `${direction < 0 ? "-" : ""}${name.toLowerCase()}`;
  const storeSort = board.settings.keep("sort", (value) => {
    const direction = value.startsWith("-") ? -1 : 1;
    const column = columns.find((each) => sortText(each, direction) === value);
    sort = column ? { column, direction } : { column: RANK, direction: 1 };
  });
  let limit = ROWS_AT_ONCE;
  let last: ShownPair | undefined;
  const rows = new Map<ShownPair, UpdateRow>();

  const refilter = (): void => {
    limit = ROWS_AT_ONCE;
    update();
    board.recount();
  };
  const [filters, passes] = createFilters(board, refilter);
  const entries = (): Entry[] => {
    const entry = (pair: ShownPair, i: number): Entry[] =>
      passes(pair) ? [{ pair, rank: i + 1, counts: countMarks([pair], board.threshold) }] : [];
    return sorted(shown.pairs.flatMap(entry), sort.column, sort.direction);
  };

  const heads = columns.map((column, i) => {
    const resort = (): void => {
      sort = { column, direction: sort.column === column ? -sort.direction : column.first };
      storeSort(column === RANK && sort.direction > 0 ? "" : sortText(column, sort.direction));
      update();
    };
    const caveat = column.caveat && el("small", {}, ` ${column.caveat}`);
    const control = button({ tabindex: i === 0 ? 0 : -1 }, resort, el("span", {}, column.name), caveat);
    return el("th", { scope: "col", class: column === NAME && "name" }, control);
  });
  const head = el("tr", {}, ...heads);
  const body = el("tbody");
  const links = (): HTMLElement[] => [...body.querySelectorAll<HTMLElement>(".link")];
  const status = el("p", { class: "note", role: "status" });
  const more = button({}, () => {
    const first = limit;
    limit += 4 * ROWS_AT_ONCE;
    update();
    links()[first].focus();
  });
  rove(head, "button", ["ArrowLeft", "ArrowRight"]);
  rove(body, ".link");

  function update(): void {
    const all = entries();
    const listed = all.slice(0, limit);
    const stop = listed.find(({ pair }) => pair === last) ?? listed[0];
    const elements = listed.map((entry) => {
      if (!rows.has(entry.pair)) rows.set(entry.pair, createRow(board, entry.pair, columns));
      return rows.get(entry.pair)!(entry, entry === stop);
    });
    // Rows that stay in their place need no new layout, which keeps the slider quick.
    if (elements.length !== body.rows.length || elements.some((row, i) => row !== body.rows[i]))
      setChildren(body, ...elements);
    heads.forEach((element, i) => {
      element.ariaSort = columns[i] !== sort.column ? null : sort.direction > 0 ? "ascending" : "descending";
    });
    const left = all.length - listed.length;
    more.hidden = left === 0;
    more.textContent = `Show ${formatNumber(Math.min(left, 4 * ROWS_AT_ONCE))} more`;
    const passing = all.length < shown.pairs.length ? `${formatNumber(all.length)} of ` : "";
    const text = `${passing}${counted(shown.pairs.length, "pair")}${left ? `, the first ${formatNumber(limit)} listed` : ""}`;
    setText(status, text);
  }

  const table = el("table", { "aria-label": "Pairs" }, el("thead", {}, head), body);
  const order = (): ShownPair[] => entries().map(({ pair }) => pair);
  filters.append(status);
  return {
    element: el(
      "div",
      { class: "list" },
      filters,
      el("div", { class: "scroll" }, table, more, el("p", { class: "note" }, explanation(shown))),
    ),
    update,
    order,
    counted: () => shown.pairs.filter(passes),
    remember(pair) {
      last = pair;
      limit = Math.max(limit, order().indexOf(pair) + 1);
    },
    focus: () =>
      links()
        .find((link) => link.tabIndex === 0)
        ?.focus(),
  };
}

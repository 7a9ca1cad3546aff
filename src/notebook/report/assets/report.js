/* global addEventListener, document, matchMedia */

function offerAllCode() {
  const button = document.getElementById("all-code");
  const cells = document.querySelectorAll("details.code");
  if (!button || cells.length === 0) return;
  let open = false;
  button.hidden = false;
  button.addEventListener("click", () => {
    open = !open;
    for (const cell of cells) cell.open = open;
    button.textContent = open ? "Hide all code" : "Show all code";
  });
}

/** Where there is no margin to hold the contents, they start folded. */
function foldContents() {
  const contents = document.querySelector("nav details");
  if (contents) contents.open = matchMedia("(min-width: 72rem)").matches;
}

/** Makes a map one stop of the Tab key, in which the arrow keys move. */
function steerMap(map) {
  const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const faces = [...map.querySelectorAll("summary")];
  const stopAt = (face) => faces.forEach((each) => (each.tabIndex = each === face ? 0 : -1));
  stopAt(faces[0]);
  map.addEventListener("focusin", ({ target }) => faces.includes(target) && stopAt(target));
  map.addEventListener("keydown", (event) => {
    let cell = event.target.closest("td");
    if (!cell || !steps[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, right] = steps[event.key];
    do cell = cell.closest("table").rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + right];
    while (cell && !cell.querySelector("summary"));
    cell?.querySelector("summary").focus();
  });
  // The map scrolls by itself, so details could open out of sight.
  map.addEventListener(
    "toggle",
    ({ target }) => target.open && target.lastElementChild.scrollIntoView({ block: "nearest" }),
    true,
  );
}

/** A table that is too wide wraps its cells. On a phone, one that is still too wide gives each row a block. */
function fitTable(frame) {
  const overflows = () => frame.scrollWidth > frame.clientWidth + 1;
  frame.classList.remove("tight", "stacked");
  if (overflows()) frame.classList.add("tight");
  if (!overflows() || !matchMedia("(max-width: 36rem)").matches) return;
  const names = [...frame.querySelectorAll("thead th")].map((heading) => heading.textContent);
  for (const cell of frame.querySelectorAll("td")) cell.dataset.name = names[cell.cellIndex] ?? "";
  frame.classList.add("stacked");
}

// An estimate may break before its interval, but not within it.
for (const cell of document.querySelectorAll(".table td.number:not(:has(*))"))
  cell.textContent = cell.textContent.replace(", ", ",\u00a0");
const fitTables = () => document.querySelectorAll(".table > .scroll").forEach(fitTable);
document.fonts.ready.then(fitTables);
addEventListener("resize", fitTables);
document.querySelectorAll(".cell-map").forEach(steerMap);
offerAllCode();
foldContents();

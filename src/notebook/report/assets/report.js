/* global document, matchMedia, Plotly, ResizeObserver */

/** Below this many pixels, a figure takes the settings that it carries for a phone. */
const NARROW = 560;
/** The height that a chart keeps for its legend. */
const LEGEND = 40;

function merged(base, changes) {
  const nested = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const result = { ...base };
  for (const [key, value] of Object.entries(changes))
    result[key] = nested(value) ? merged(base[key] ?? {}, value) : value;
  return result;
}

async function draw(plot) {
  const { data, layout } = JSON.parse(plot.nextElementSibling.textContent);
  const narrow = plot.clientWidth < NARROW;
  const fitted = merged(layout, (narrow && layout.meta?.narrow) || {});
  const touch = matchMedia("(hover: none)").matches;
  await Plotly.newPlot(
    plot,
    data,
    // On a touch screen, a drag across a figure scrolls the page.
    { ...fitted, width: plot.clientWidth, ...(touch && { dragmode: false }) },
    {
      displaylogo: false,
      displayModeBar: touch || narrow ? false : "hover",
      modeBarButtonsToRemove: ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"],
      toImageButtonOptions: { format: "svg", filename: "figure" },
    },
  );
  // Only the drawing tells how many lines the legend takes. The figure grows, so that the plot need not shrink.
  const excess = (plot.querySelector(".legend .bg")?.getBoundingClientRect().height ?? 0) - LEGEND;
  if (layout.meta?.narrow && excess > 0) await Plotly.relayout(plot, { height: fitted.height + excess });
  plot.style.minHeight = "";
}

async function drawFigures() {
  // Plotly measures its labels, so their font must be there first.
  await document.fonts.load('13px "Source Sans 3"');
  for (const plot of document.querySelectorAll(".plot")) {
    let width = 0;
    let drawing = Promise.resolve();
    new ResizeObserver(() => {
      if (plot.clientWidth === width) return;
      width = plot.clientWidth;
      drawing = drawing.then(() => draw(plot));
    }).observe(plot);
  }
}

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

document.querySelectorAll(".cell-map").forEach(steerMap);
offerAllCode();
foldContents();
drawFigures();

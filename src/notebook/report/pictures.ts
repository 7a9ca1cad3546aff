/** Figures as files, which only a browser can draw. */
import { rmSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Figure, Settings } from "../../display/charts/figure";
import { writeWhole } from "../../files/write";
import { PICTURE_TYPE, PLOTLY_TYPE, type Display } from "../cells/frontend";
import type { Chromium } from "./chromium";
import type { Notebook } from "./file";
import { plotHtml } from "./outputs";
import { reportPage } from "./page";
import { figuresIn, firstDifference } from "./stale";

/** In CSS pixels, as in the workspace's lab.css. */
const WIDTH = 720;
/** As few colours as keep a heatmap's shades and smooth letters, which makes a picture of about 25 kB. */
const PALETTE = { palette: true, quality: 85, dither: 0, effort: 3, compressionLevel: 9 };

/** Defined by assets/figures.js. */
declare function drawStill(plot: Element, figure: Figure, changes: Settings): Promise<void>;
/** Defined there too, and so only in a report that has a figure. */
declare const svgFiles: (() => Promise<{ name: string; text: string }[]>) | undefined;

/**
 * Gives each figure a still picture, for viewers that run no script. A figure that has not changed keeps the picture
 * that it was saved with, since another browser or machine would draw other bytes.
 */
export async function addPictures(notebook: Notebook, saved: Notebook, chromium: Chromium): Promise<void> {
  const drawn = saved.cells.flatMap(figuresIn).filter(({ data }) => data[PICTURE_TYPE]);
  const figures = notebook.cells.flatMap(figuresIn);
  for (const figure of figures) {
    const same = drawn.find(({ data }) => !firstDifference(data[PLOTLY_TYPE], figure.data[PLOTLY_TYPE]));
    if (same) setPicture(figure, String(same.data[PICTURE_TYPE]));
  }
  const bare = figures.filter(({ data }) => !data[PICTURE_TYPE]);
  if (bare.length === 0) return;
  await chromium.withPage(async (tab) => {
    const { default: sharp } = await import("sharp");
    const traces = bare.flatMap(({ data }) => (data[PLOTLY_TYPE] as Figure).data);
    await tab.setContent(reportPage({ title: "", body: plotHtml(traces, `width:${WIDTH}px`) }));
    const plot = tab.locator(".plot");
    for (const output of bare) {
      const still = { figure: output.data[PLOTLY_TYPE] as Figure, width: WIDTH };
      await plot.evaluate((element, { figure, width }) => drawStill(element, figure, { width }), still);
      const png = sharp(await plot.screenshot()).png(PALETTE);
      setPicture(output, (await png.toBuffer()).toString("base64"));
    }
  });
}

function setPicture(figure: Display, base64: string): void {
  figure.data[PICTURE_TYPE] = base64;
  figure.metadata = { [PICTURE_TYPE]: { width: WIDTH } };
}

/** Writes what the buttons of a report would save, into `figures/NAME` beside it, in place of what was there. */
export async function writeSvgs(report: string, chromium: Chromium): Promise<void> {
  const files = await chromium.withPage(async (page) => {
    // Plotly makes up its ids at random. With a seeded source, and no drawing in between, a file is the same each time.
    await page.addInitScript(() => {
      let state = 1;
      Math.random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
      ResizeObserver.prototype.observe = () => {};
    });
    await page.goto(pathToFileURL(path.resolve(report)).href);
    return page.evaluate(() => (typeof svgFiles === "undefined" ? [] : svgFiles()));
  });
  const folder = path.join(path.dirname(report), "figures", path.parse(report).name);
  rmSync(folder, { recursive: true, force: true });
  for (const { name, text } of files) writeWhole(path.join(folder, path.basename(name)), `${text}\n`);
}

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { collisions } from "../testing/collisions";
import { expectMapToOpen, GALLERY, GALLERY_FIGURES } from "../testing/gallery";
import { konkordanz, project } from "../testing/projects";
import { describeWith, launchChromium } from "../testing/tools";

describeWith(["chromium"], "a report in Chromium", () => {
  let browser;
  let url;
  let figures;

  beforeAll(async () => {
    const { folder } = project({ "gallery.ipynb": GALLERY });
    expect(await konkordanz(["report", "gallery.ipynb", "--svg"], folder)).toMatchObject({ status: 0 });
    url = pathToFileURL(path.join(folder, "reports", "gallery.html")).href;
    figures = path.join(folder, "reports", "figures", "gallery");
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test.each([1280, 390])("is whole and readable at %i pixels, with no request", async (width) => {
    const page = await browser.newPage({ viewport: { width, height: 800 } });
    page.setDefaultTimeout(60_000);
    const troubles = [];
    page.on(
      "request",
      (request) => request.url() === url || /^data:/.test(request.url()) || troubles.push(request.url()),
    );
    // A request that the page's policy blocks shows here.
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    await page.goto(url);
    await page.waitForFunction(() => !document.querySelector(".plot[style*=min-height]"));

    expect(await page.locator(".plot .cartesianlayer").count()).toBe(GALLERY_FIGURES);
    expect(await collisions(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    expect(await page.locator(".ytick text").nth(1).textContent()).toMatch(/^<b>bold<\/b> for \$5\s?or \$6$/);
    const hidden = await page.$eval(".table .scroll", (frame) => frame.scrollWidth - frame.clientWidth);
    expect(hidden).toBeLessThanOrEqual(1);
    expect(await page.locator(".katex").count()).toBe(3);
    expect(await page.locator("main :is(b, i)").count()).toBe(0);

    const [edge, line] = await page.$eval(".plot:has(.barlayer .point):has(.shapelayer path)", (plot) => {
      const { xaxis, shapes } = (plot as unknown as { layout }).layout;
      return [xaxis.range[1], Math.max(...shapes.map(({ x0 }) => x0))];
    });
    expect(edge).toBeGreaterThan(1.03 * line);

    const saving = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save as SVG" }).nth(1).click();
    const download = await saving;
    expect(download.suggestedFilename()).toBe("gallery-figure-2.svg");
    const texts = (file) => readFileSync(file, "utf8").match(/(?<=>)[^<\n]+|viewBox="[^"]*"/g);
    expect(texts(await download.path())).toEqual(texts(path.join(figures, "gallery-figure-2.svg")));

    await expectMapToOpen(page);
    await page.locator(".cell-map summary").first().focus();
    for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    // The step to the right passes over the cell that was not given.
    await page.getByText("7 × Ja, 1/3").waitFor();
    await page.keyboard.press("Tab");
    expect(await page.locator(".cell-map :focus").count()).toBe(0);

    const point = page.locator(".plot .point").first();
    await point.scrollIntoViewIfNeeded();
    await point.hover({ force: true });
    await page.locator(".hovertext").getByText("10% [6%, 14%]").waitFor();

    const contents = page.getByRole("navigation", { name: "Contents" });
    if (width < 1000) await contents.getByText("Contents").click();
    expect(await contents.getByRole("link").allTextContents()).toEqual(["Figures", "Text"]);
    await contents.getByRole("link", { name: "Text" }).click();
    expect(await page.locator("h2:target").textContent()).toBe("Text");

    expect(await page.locator(".code .hljs-keyword").first().isVisible()).toBe(false);
    await page.getByRole("button", { name: "Show all code" }).click();
    expect(await page.locator(".code .hljs-keyword").first().isVisible()).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    expect(troubles).toEqual([]);
    await page.close();
  });

  test("has an SVG file of each figure, with its source, in which markup stays text", async () => {
    expect(readdirSync(figures)).toHaveLength(GALLERY_FIGURES);
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path.join(figures, "gallery-figure-1.svg")).href);
    expect(await page.locator("svg > desc").textContent()).toMatch(/^Made-up numbers from no model/);
    expect(await page.locator(".ytick text").nth(1).textContent()).toBe("<b>bold</b> for $5 or $6");
    expect(await page.locator(".scatterlayer .point").count()).toBe(12);
    await page.close();
  });
});

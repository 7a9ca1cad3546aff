/** Here, since only the command line's folder may import both the dashboard and the reports that hold it. */
import { writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { dashboardHtml, dashboardPage } from "../diffalign/dashboard/page";
import { FARES, plainPair } from "../diffalign/dashboard/testing/pairs";
import { readSweep } from "../diffalign/experiments/sweep/stored";
import { scratchFolder } from "../diffalign/testing/toy-benchmark";
import { reportPage } from "../notebook/report/page";
import { describeWith, launchChromium } from "../notebook/testing/tools";
import { packagePath } from "../files/folders";

const MARKUP = `</script><!--<script><img src="x"> &amp; #$&`;
const ARABIC = "SBB تسافر الكلاب مجانا";

describeWith(["chromium"], "the dashboard in Chromium", () => {
  const sweep = readSweep(packagePath("results", "labse-sweep"));
  const hostile = plainPair(MARKUP, MARKUP, ARABIC, [0.9]);
  hostile.a = { ...hostile.a, name: MARKUP, language: '"><img>' };
  const fillers = Array.from({ length: 110 }, (_, i) => plainPair(`page ${i}`, `Café ${"x".repeat(i + 1)}`, "y"));
  const site = {
    pairs: [...fillers, hostile, FARES],
    title: MARKUP,
    method: MARKUP,
    notes: [MARKUP],
    runtime: { seconds: 56, device: MARKUP },
    provenance: { fittedPages: 1, tunedPages: 1 },
    sweep,
  };
  let browser, page, troubles, siteUrl;

  function saved(html) {
    const file = path.join(scratchFolder(), "page.html");
    writeFileSync(file, html);
    return pathToFileURL(file).href;
  }
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const text = (selector) => page.locator(selector).innerText();
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const focused = () => page.locator(".board :focus").textContent();
  const word = (content) => page.locator(".texts").getByText(content, { exact: true });
  const tab = (name) => page.getByRole("tab", { name });
  async function open(url, width = 1280) {
    await page.setViewportSize({ width, height: 800 });
    await page.goto("about:blank");
    await page.goto(url);
  }

  beforeAll(async () => {
    siteUrl = saved(dashboardPage(site));
    browser = await launchChromium();
    page = await browser.newPage();
    page.setDefaultTimeout(30_000);
    troubles = [];
    page.on(
      "request",
      (request) => request.isNavigationRequest() || /^data:/.test(request.url()) || troubles.push(request.url()),
    );
    // A request that the page's policy blocks shows here.
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
  });
  afterEach(() => expect(troubles.splice(0)).toEqual([]));
  afterAll(() => browser?.close());

  test("counterparts stand level, an omission is a gap, and pointing shows a word's score and match", async () => {
    await open(`${siteUrl}#pair=fares`);
    expect((await word("Ask").boundingBox()).y).toBe((await word("Frag").boundingBox()).y);
    expect(await page.getByRole("row").filter({ hasText: "Never" }).getByRole("cell").last().innerText()).toBe(
      "No counterpart",
    );
    expect(await texts("[role=mark]")).toEqual(["Cats", "free.", "Hunde", "Never", "smoke."]);
    const line = (content) => word(content).evaluate((span) => getComputedStyle(span).textDecorationLine);
    expect([await line("Cats"), await line("ride")]).toEqual(["underline", "none"]);
    expect(await texts(".texts .gold")).toEqual(["Cats", "Hunde", "40", "60", "Never"]);

    await word("Cats").hover();
    expect(await text(".about-word")).toMatch(/^Cats score 0.62, marked, gold label 0.8.\s+Closest match: Hunde in/);
    expect(await texts(".match")).toEqual(["Hunde"]);

    const shade = () => word("free.").evaluate((span) => span.style.backgroundColor);
    expect(await shade()).toMatch(/^rgba/);
    await page.getByLabel("Shade by").selectOption("gold");
    expect(await shade()).toBe("");
  });

  test("the keyboard alone leads from the list to a finding, through the texts and back", async () => {
    await open(siteUrl);
    // The tabs, the slider, three filters, the headings and the pairs.
    await press(...Array(7).fill("Tab"), "ArrowDown", "ArrowUp", "Enter");
    expect([new URL(page.url()).hash, await focused()]).toEqual(["#pair=fares", "fares"]);
    await press("Tab", "Tab", "Tab", "ArrowDown", "Enter");
    expect([await focused(), await texts(".chosen")]).toEqual(["40", ["40", "60"]]);
    expect(await text(".about-word")).toMatch(
      /Finding 2, Changed number: 40 against 60.\s+40 score 0.29, gold label 1\./,
    );
    expect(await text(".findings ol")).toMatch(/two words[^]*40 against 60[^]*en line 1$/);

    const visited = [];
    for (const key of ["Enter", "ArrowRight", "ArrowDown", "p", "p", "p", "n", "n", "Home", "Tab", "Shift+Tab"]) {
      await press(key);
      visited.push(await focused());
    }
    expect(visited).toEqual(["60", "Franken.", "Frag", "Never", "60", "40", "60", "Never", "Cats", "↑", "Cats"]);
    await page.goBack();
    await page.locator(".link:focus").getByText("fares").waitFor();
  });

  test("where a sentence lacks words, the frame goes round their place and not round a word", async () => {
    const [omission] = FARES.findings!;
    const findings = [{ ...omission, a: { ...omission.a, from: 1, to: 3 }, b: { ...omission.b, from: 1, to: 1 } }];
    await open(saved(dashboardPage({ pairs: [{ ...FARES, findings }] })));
    await page.locator(".findings ol button").click();
    expect([await focused(), await texts(".match"), await texts(".caret.match + span")]).toEqual([
      "ride",
      [""],
      ["fahren"],
    ]);
  });

  test("the slider changes the marks, the counts, precision and recall", async () => {
    await open(`${siteUrl}#pair=fares`);
    const counts = async () => (await text(".counts")).replace(/\s+/g, " ");
    expect(await counts()).toBe(
      "5 of 18 words marked (27.8 %) Precision 75.0 % (3 of 4), recall 60.0 % (3 of 5), in-sample",
    );
    await page.getByRole("slider", { name: "Threshold" }).press("ArrowLeft");
    expect(await counts()).toBe(
      "6 of 18 words marked (33.3 %) Precision 80.0 % (4 of 5), recall 80.0 % (4 of 5), in-sample",
    );
    expect(await page.getByRole("slider").getAttribute("aria-valuetext")).toMatch(/^0.49. 6 of 18/);
    expect(await texts("[role=mark]")).toContain("60");
    await page.getByRole("button", { name: "Reset" }).click();
    expect(await texts("[role=mark]")).toHaveLength(5);
  });

  test("the list starts with the worst, sorts, filters, and gives its order to the pairs' buttons", async () => {
    await open(siteUrl);
    expect((await texts(".link")).slice(0, 3)).toEqual(["fares", MARKUP, "page 0"]);
    const [strip, cell] = [".strip >> nth=1", "tbody .name >> nth=0"].map((part) => page.locator(part).boundingBox());
    const right = async (box) => (await box).x + (await box).width;
    expect(await right(strip)).toBeLessThan(await right(cell));
    await page.getByRole("button", { name: "Show 12 more" }).click();
    expect([await focused(), (await texts(".link")).length]).toEqual(["page 98", 112]);

    await page.getByLabel("With findings").selectOption("number");
    expect(await texts(".link")).toEqual(["fares"]);
    await page.getByLabel("With findings").selectOption("");
    await page.getByRole("searchbox").fill(`cafe ${"x".repeat(99)}`);
    await page.getByRole("button", { name: "Pair", exact: true }).dblclick();
    expect((await texts(".link")).slice(9)).toEqual(["page 100", "page 99", "page 98"]);
    expect(await text(".counts")).toMatch(/^0 of 36 words marked .* in 12 pairs$/);

    await page.getByRole("link", { name: "page 100" }).click();
    await page.getByRole("button", { name: "Next pair" }).click();
    expect([await text(".pair-head h2"), new URL(page.url()).hash]).toEqual([
      "page 99",
      `#pair=page+99&sort=-pair&search=cafe+${"x".repeat(99)}`,
    ]);
    await open(`${siteUrl}#pair=gone`);
    expect(await page.getByRole("alert").innerText()).toContain("no pair named “gone”");
  });

  test("the address and the title hold what was chosen, through Back, a reload and another bookmark", async () => {
    const chosen = async () => [
      await page.getByRole("searchbox").inputValue(),
      await page.getByLabel("With findings").inputValue(),
      await page.locator("[aria-sort=descending]").allTextContents(),
      await text(".value"),
      await page.locator(".link").count(),
    ];
    await open(siteUrl);
    await page.getByRole("searchbox").fill("Zahle 60");
    await page.getByLabel("With findings").selectOption("number");
    await page.getByRole("button", { name: "Words" }).click();
    await page.getByRole("link", { name: "fares" }).click();
    await page.getByRole("slider").press("ArrowLeft");
    await page.getByLabel("Shade by").selectOption("gold");
    await page.reload();
    expect(await page.title()).toBe(
      `fares (sort: -words, search: Zahle 60, kind: number, shade: gold, threshold: 0.49) · ${MARKUP}`,
    );
    expect([await page.getByLabel("Shade by").inputValue(), (await texts("[role=mark]")).length]).toEqual(["gold", 6]);
    await page.goBack();
    expect(await chosen()).toEqual(["Zahle 60", "number", ["Words"], "0.49", 1]);

    await page.goto(`${siteUrl}#pairs&threshold=x&kind=gone&sort=-gone`);
    expect(await chosen()).toEqual(["", "", [], "0.50", 100]);
    // More changes than a browser lets into its history.
    await page.goto(`${siteUrl}#pair=fares`);
    await page.getByRole("slider").evaluate((slider) => {
      for (let i = 0; i <= 250; i++) {
        slider.value = i % 100 === 50 ? 37 : i % 100;
        slider.dispatchEvent(new Event("input"));
      }
    });
    await page.waitForURL(/#pair=fares&threshold=0.37$/);
  });

  test.each([1280, 360])("at a width of %i, a scrolled list keeps its heads and its names in sight", async (width) => {
    await open(siteUrl, width);
    const inSight = await page.locator(".scroll").evaluate((box) => {
      box.scrollTo(1000, 2000);
      window.scrollTo(0, 2000);
      const onTop = (cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return cell.contains(box.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
      };
      return [...box.querySelectorAll("th")].filter(onTop).map((cell) => cell.textContent);
    });
    expect(inSight).toEqual(expect.arrayContaining(["Pair", "Seconds", expect.stringMatching(/^page [23]\d/)]));
  });

  test("in right-to-left text, a finding's flag stands before its number and apart from it", async () => {
    const pair = plainPair("p", "Pay 40 francs", "ادفع 60 فرنكا");
    const place = { from: 1, to: 2 };
    const pairs = [{ ...pair, findings: [{ kind: "number", gravity: 1, a: place, b: place, note: "40 against 60" }] }];
    await open(saved(dashboardPage({ pairs })));
    const flag = await page.locator("[dir=rtl] .flag").boundingBox();
    const number = await word("60").boundingBox();
    expect(flag.x).toBeGreaterThan(number.x + number.width / 2);
  });

  test("markup stays text, and the arrow keys follow a right-to-left script", async () => {
    await open(siteUrl);
    await page.getByRole("link", { name: MARKUP }).click();
    await open(page.url());
    expect([await page.title(), await text("h1"), await text(".pair-head h2")]).toEqual([
      `${MARKUP} · ${MARKUP}`,
      MARKUP,
      MARKUP,
    ]);
    expect((await texts("[role=cell]")).map((cell) => cell.trim())).toEqual([MARKUP, ARABIC]);
    expect(await page.locator("img").count()).toBe(0);
    await word("SBB").click();
    await press("ArrowLeft");
    expect(await focused()).toBe("تسافر");
    expect((await word("تسافر").boundingBox()).x).toBeLessThan((await word("SBB").boundingBox()).x);
  });

  test("in a pair of 30,000 words, the strip leads to the one marked word, and Chinese has no spaces", async () => {
    const long = plainPair("long", "Some words stand here. ".repeat(7500), "儿童 免费 乘车。", { 22_501: 0.9 });
    await open(saved(dashboardPage({ pairs: [long] })));
    expect(await page.locator(".cell p").last().textContent()).toBe("儿童免费乘车。");
    const strip = page.locator(".overview").first();
    const { width } = await strip.boundingBox();
    await strip.click({ position: { x: 0.752 * width, y: 5 } });
    expect(await text(".about-word")).toMatch(/^words score 0.90, marked/);
    for (let frame = 0; frame < 6; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    const { y } = await page.locator(".here").boundingBox();
    expect(Math.abs(y - 400)).toBeLessThan(100);
  });

  test("every view fits a phone, with the sweep's source and intervals, and the runtime", async () => {
    await open(siteUrl, 360);
    for (const name of ["Pairs", "Texts", "Method", "Layer sweep"]) {
      await tab(name).click();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await page.locator(".drawing polygon").nth(1).waitFor();
    await page.getByRole("combobox", { name: "Language" }).selectOption("fr");
    const { estimate, low, high } = sweep.best.correlations.fr;
    expect(await text(".sweep table")).toContain(`${estimate.toFixed(3)} [${low.toFixed(3)}, ${high.toFixed(3)}]`);
    expect(await text(".sweep")).toMatch(/LaBSE \(q8\), by sentence, measured/);
    await tab("Method").click();
    expect(await text(".method")).toMatch(/56.0\ss, 0.50\ss a pair/);
  });

  test("in a report, two dashboards keep apart and leave the address alone", async () => {
    const body = [{ pairs: [FARES] }, { pairs: [FARES, hostile] }].map(dashboardHtml).join("");
    await open(saved(reportPage({ title: "Two", body })));
    const [first, second] = await page.locator(".dashboard").all();
    await second.getByRole("button", { name: "fares" }).click();
    await second.getByRole("slider").press("End");
    expect([await first.getByRole("mark").count(), await second.getByRole("mark").count()]).toEqual([5, 0]);
    expect(new URL(page.url()).hash).toBe("");
  });

  test("without scripts and style sheets, the list, the findings and the marked texts remain", async () => {
    const stripped = dashboardHtml(site).replace(/<(script|style)\b[^]*?<\/\1>/g, "");
    await open(saved(`<meta charset="utf-8"><link rel="icon" href="data:,">${stripped}`));
    expect(await texts("strong u")).toEqual(["Cats", "free.", "Hunde", "Never", "smoke."]);
    const all = await text("body");
    for (const part of [
      MARKUP,
      "112 pairs, worst first",
      "2. Changed number: 40 against 60\t40\t60",
      "Zahle [2]60",
      "No counterpart",
      "Recall, in-sample",
    ])
      expect(all).toContain(part);
    expect(all).toContain(sweep.best.correlations.macro.estimate.toFixed(3));
    expect(await page.locator("img").count()).toBe(0);
  });
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { collisions } from "../notebook/testing/collisions";
import { expectMapToOpen, GALLERY, GALLERY_FIGURES } from "../notebook/testing/gallery";
import { konkordanz, MAIN, notebook, project, run, savedOutputs, streamed } from "../notebook/testing/projects";
import { describeWith, launchChromium } from "../notebook/testing/tools";
import { setUpLab } from "../notebook/workspace/setup";
import { packagePath } from "../files/folders";

// JupyterLab loads slowly on a busy machine.
jest.setTimeout(300_000);

/** The cell goes on once its folder holds a file named `seen`. */
const PROGRESS = `import { existsSync } from "node:fs";
console.log("before");
k.showProgress({ task: "Fetching", done: 1, total: 2 });
do await new Promise((resolve) => setTimeout(resolve, 300)); while (!existsSync("seen"));
console.log("after");`;

test("without Python, lab says what to install", async () => {
  const { folder } = project();
  const { status, stderr } = await konkordanz(["lab"], folder, { PATH: folder });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: JupyterLab needs Python 3.10 or later.*\n$/);
});

describeWith(["lab"], "the kernel under nbconvert", () => {
  async function nbconvert(sources, ...flags) {
    const { python, env } = await setUpLab(packagePath(), () => {});
    const { folder, read } = project({ "n.ipynb": notebook(sources), seen: "" });
    const args = ["-m", "nbconvert", "--execute", "--to", "notebook", "--inplace", ...flags, "n.ipynb"];
    return { ...(await run(python, args, folder, env)), saved: read("n.ipynb") };
  }

  test("counts cells, loses no line, keeps no progress bar, and runs on after an allowed error", async () => {
    const { status, saved } = await nbconvert(
      [
        'import * as k from "konkordanz"; for (let i = 0; i < 3000; i++) console.log(i)',
        PROGRESS,
        'throw new RangeError("too far")',
        'const n: number = "one"',
        'void Promise.reject(new Error("nobody waits"))',
        "k.show([{ a: 1 }])",
      ],
      "--allow-errors",
    );
    expect(status).toBe(0);
    expect(JSON.parse(saved).cells.map((cell) => cell.execution_count)).toEqual([1, 2, 3, 4, 5, 6]);
    const [lines, progress, thrown, mistyped, rejected, table] = savedOutputs(saved);
    expect(streamed(lines)).toBe([...Array(3000).keys()].join("\n") + "\n");
    expect(streamed(progress)).toBe("before\nafter\n");
    expect(progress.filter((output) => output.output_type !== "stream")).toEqual([]);
    expect(thrown).toMatchObject([{ output_type: "error", ename: "RangeError", evalue: "too far" }]);
    expect(mistyped).toMatchObject([{ output_type: "error", ename: "CompileError" }]);
    expect(rejected).toMatchObject([{ output_type: "error", evalue: "nobody waits" }]);
    expect(Object.keys(table[0].data)).toEqual(["text/html", "text/plain"]);
  });

  test("fails it on an error, even one that nobody awaits", async () => {
    const { status, stderr } = await nbconvert(['void Promise.reject(new Error("nobody" + " waits"))', "1"]);
    expect(status).toBe(1);
    expect(stderr).toContain("Error: nobody waits");
  });
});

describeWith(["lab", "chromium"], "JupyterLab in Chromium", () => {
  let home, notebooks, server, browser, address;

  beforeAll(async () => {
    home = project();
    notebooks = project({
      "saved.ipynb": GALLERY,
      "fresh.ipynb": notebook([
        'import * as k from "konkordanz"',
        PROGRESS,
        'k.show(k.barChart([{ label: "de", value: 1 }], { title: "Drawn live", source: "A test", xLabel: "n" }))',
        'throw new Error("stop" + " here")',
        'console.log("never" + " reached")',
      ]),
    });
    for (const name of ["notebooks/21-layer-sweep.ipynb", "data/examples/benchmark", "docs/models.md"])
      cpSync(packagePath(name), path.join(notebooks.folder, name), { recursive: true });
    cpSync(packagePath("results", "mbert-sweep-24"), path.join(notebooks.folder, "mine"), { recursive: true });
    expect(await konkordanz(["report", "--save", "saved.ipynb"], notebooks.folder)).toMatchObject({ status: 0 });
    const flags = ["--no-browser", "--ip=127.0.0.1", "--port", "18888", `--notebook-dir=${notebooks.folder}`];
    const env = { ...process.env, HOME: home.folder, JUPYTERLAB_WORKSPACES_DIR: project().folder };
    server = spawn(process.execPath, [MAIN, "lab", ...flags], { cwd: packagePath(), env });
    address = await new Promise((resolve, reject) => {
      let log = "";
      server.stderr.on("data", (text) => {
        const found = /http:\/\/127\.0\.0\.1:\d+\/lab\?token=\w+(?=\s)/.exec((log += text));
        if (found) resolve(found[0]);
      });
      server.on("exit", () => reject(new Error(log)));
    });
    browser = await launchChromium();
  });

  afterAll(async () => {
    await browser?.close();
    if (server?.kill()) await once(server, "exit");
  });

  async function open(name, height, width = 1280) {
    const page = await browser.newPage({ viewport: { width, height } });
    page.setDefaultTimeout(120_000);
    await page.goto(address.replace("/lab?", `/lab/workspaces/${path.basename(name)}/tree/${name}.ipynb?`));
    await page.getByText("TypeScript | Idle").waitFor();
    return page;
  }

  test("shows the figures and tables of a saved notebook that is neither run nor trusted", async () => {
    const page = await open("saved", 7500);
    const pictures = page.locator('.plot-img[src^="data:image/png"]');
    await pictures.nth(GALLERY_FIGURES - 1).waitFor();
    expect((await pictures.first().boundingBox()).width).toBe(720);
    // Pointed at, a picture gives way to the figure itself.
    for (const picture of await pictures.all()) await picture.dispatchEvent("mouseenter");
    await page
      .locator(".js-plotly-plot .gtitle")
      .nth(GALLERY_FIGURES - 1)
      .waitFor();
    await page.locator(".jp-OutputArea .table td").getByText("<b>bold</b> for $5 or $6").first().waitFor();
    await page.getByText("<i>no tag</i>,").last().waitFor();
    const said = page.locator(".jp-OutputArea .jp-RenderedMarkdown", { hasText: "Said:" });
    await said.locator("mjx-container").waitFor();
    expect(await said.innerText()).toContain("from $5 to $6.");
    expect(await page.locator('[title^="Notebook not trusted"], [title^="Active cell not trusted"]').count()).toBe(1);
    await expectMapToOpen(page);
    expect(await collisions(page)).toEqual([]);
    await page.close();
  });

  test("runs a notebook on another run and level at 900 pixels, then a cell again, and opens the manual", async () => {
    const page = await open("notebooks/21-layer-sweep", 1200, 900);
    const choose = async (menu, item) => {
      await page.getByRole("menuitem", { name: menu, exact: true }).click();
      await page.locator(".lm-Menu").getByText(item, { exact: true }).click();
    };
    const saved = () =>
      JSON.parse(notebooks.read("notebooks/21-layer-sweep.ipynb")).cells.filter((cell) => cell.outputs);
    const saveUntil = async (ready) => {
      do {
        await page.keyboard.press("Control+s");
        await page.waitForTimeout(1000);
      } while (!ready(saved()));
      expect(
        saved()
          .flatMap((cell) => cell.outputs)
          .filter((output) => output.output_type === "error"),
      ).toEqual([]);
    };
    const failed = (cells) => cells.some((cell) => cell.outputs.some((output) => output.output_type === "error"));
    const curveIn = (cells) => cells.find((cell) => cell.source.join("").includes("const curve ="));

    await page.locator(".jp-CodeCell .cm-content").first().fill(`const run = "../mine", others = [], benchmark = "";
const level = 0.01, replicates = 50, seed = 1;`);
    await choose("Run", "Run All Cells");
    await saveUntil(
      (cells) =>
        failed(cells) ||
        (cells[0].source.join("").includes("mine") &&
          cells.at(-1).execution_count &&
          cells.at(-1).outputs.length === 0),
    );
    const first = curveIn(saved());
    expect(first.outputs[0].data["text/plain"].join("")).toMatch(
      /bert-base-multilingual-cased scores highest[^]*99 % intervals/,
    );

    const manual = page.getByRole("link", { name: "Models", exact: true });
    const cell = page.locator(".jp-CodeCell", { hasText: "const curve =" });
    await page.locator(".jp-Notebook").press("Escape");
    const above = JSON.parse(notebooks.read("notebooks/21-layer-sweep.ipynb"))
      .cells.toReversed()
      .findIndex(({ id }) => id === first.id);
    await manual.click();
    await page.locator(".jp-MarkdownViewer h1").waitFor();
    await page.getByRole("tab", { name: "21-layer-sweep.ipynb" }).click();
    for (let step = 0; step < above; step++) await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Control+Enter");
    await saveUntil((cells) => curveIn(cells).execution_count > cells.length);
    expect(curveIn(saved()).outputs[0].data["text/plain"]).toEqual(first.outputs[0].data["text/plain"]);
    await cell.locator(".gtitle").waitFor();
    expect(await collisions(page)).toEqual([]);
    await page.close();
  });

  test("runs all cells up to an error, with progress while it lasts, and leaves the home folder empty", async () => {
    const page = await open("fresh", 1200);
    await page.getByRole("menuitem", { name: "Run", exact: true }).click();
    await page.locator(".lm-Menu").getByText("Run All Cells", { exact: true }).click();
    const outputs = page.locator(".jp-OutputArea");
    await outputs.getByText(/Fetching █+░+ 1\/2/).waitFor();
    writeFileSync(path.join(notebooks.folder, "seen"), "");
    await outputs.locator(".gtitle").getByText("Drawn live").waitFor();
    await outputs.getByText("Error: stop here").waitFor();
    await page.getByText("TypeScript | Idle").waitFor();
    expect(await outputs.getByText(/Fetching|never reached/).count()).toBe(0);
    expect(readdirSync(home.folder)).toEqual([]);
    await page.close();
  });
});

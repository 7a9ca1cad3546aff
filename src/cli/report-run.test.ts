import { cpSync, existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../files/folders";
import { konkordanz, notebook, project } from "../notebook/testing/projects";

const PARAMETERS = `// Parameters
const run = "../results/theirs";
const others = ["../results/also-theirs"];
const level = 0.05, twice = 2 * level;
if (level === 0.05 && run !== "x") console.log("usual level");`;

const OURS = notebook(
  [
    "# A question\n\nThe method.",
    PARAMETERS,
    'import * as k from "konkordanz";\nconst survey = k.loadSurvey(run);\nconst gone = "old" + " value", kept = 1;',
    'if (run === "another") console.log("never");\nif (run !== "../results/theirs") console.log(run.length > 0, twice);',
    "const late = () => gone;",
    'import { mean } from "simple-statistics";\nconst gone = k.need(others, "There is <b>no</b> other run.");',
    "const derived = { gone };",
    'console.log("used " + "derived", derived);',
    'console.log("used " + "late", late());',
    'console.log([kept].map((gone) => mean([gone, { derived: 3 }.derived])), "went" + " on");',
    'const gone = "new" + " value";',
    "k.headline(`**Found** in ${run}: ${gone}.`);",
  ],
  { konkordanz: { suits: "survey" } },
);

describe("report --run", () => {
  const sweep = notebook(["# Sweep", PARAMETERS], { konkordanz: { suits: "sweep" } });
  const { folder, read } = project({ "notebooks/11-a.ipynb": OURS, "notebooks/21-b.ipynb": sweep });
  const elsewhere = path.join(project().folder, "mine");
  const main = (page: string) => /<main[^]*<\/main>/.exec(read(page))[0];

  beforeAll(async () => {
    for (const run of [elsewhere, path.join(folder, "runs", "mine")])
      cpSync(packagePath("results", "gpt4o-greedy"), run, { recursive: true });
    const result = await konkordanz(["report", "--run", elsewhere, "--set", "level=0.01"], folder);
    expect(result).toMatchObject({ status: 0, stdout: `${path.join("reports", "mine", "index.html")}\n` });
  });

  test("renders what suits the run, with its parameters, and names neither our runs nor a folder", () => {
    expect(readdirSync(path.join(folder, "reports", "mine"))).toEqual(["11-a.html", "index.html"]);
    const [page, index] = [main("reports/mine/11-a.html"), main("reports/mine/index.html")];
    expect(page).toContain("true 0.02");
    expect(index).toMatch(/<h1>gpt-4o.*<\/h1>/i);
    for (const text of ["also-theirs", path.dirname(elsewhere), folder]) expect(page + index).not.toContain(text);
    expect(read("notebooks/11-a.ipynb")).toBe(OURS);
  });

  test("lifts the headline under the title and into the index", () => {
    const headline = "<p><strong>Found</strong> in mine: new value.</p>";
    expect(main("reports/mine/11-a.html")).toContain(`</h1><div class="headline">${headline}`);
    expect(main("reports/mine/index.html")).toContain(headline);
    expect(main("reports/mine/index.html")).not.toContain("The method.");
  });

  test("says once what the run lacks, skips what rests on it, and goes on with the rest", () => {
    const page = main("reports/mine/11-a.html");
    expect(page.match(/<blockquote>[^]*?<\/blockquote>/g)).toEqual([
      "<blockquote>\n<p>There is &lt;b&gt;no&lt;/b&gt; other run.</p>\n</blockquote>",
    ]);
    expect(page).not.toMatch(/used |old value/);
    expect(page).toContain("[ 2 ] went on");
  });

  test.each([
    [["--run", "runs/mine", "--out", "reports/mine"], "holds the reports of another run"],
    [["--out", "reports/mine"], "holds the reports of another run"],
    [["--set", "levle=1"], 'parameter "levle". There are: run, others, level, twice'],
    [["--set", "level=low"], "level takes a number"],
    [["--run", "runs/mine", "--save"], "cannot be used with"],
    [["--run", "runs"], "is not a run"],
  ])("refuses %j", async (args, cause) => {
    const { status, stderr } = await konkordanz(["report", ...args], folder);
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
    expect(existsSync(path.join(folder, "reports", "index.html"))).toBe(false);
  });
});

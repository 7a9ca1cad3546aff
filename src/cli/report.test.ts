import { existsSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { writeReports } from "../notebook/report/write";
import { konkordanz, notebook, project, savedOutputs, streamed } from "../notebook/testing/projects";

const LIVE = { konkordanz: { runsModel: true } };

describe("report, over notebooks of which most fail", () => {
  const files = {
    "notebooks/01-live.ipynb": notebook(
      ["# Live", 'import { loadEncoder } from "konkordanz";\nawait loadEncoder({ model: "./no-model" });'],
      LIVE,
    ),
    "notebooks/10-throws.ipynb": notebook([
      "# Throws",
      'console.log("printed " + "before")',
      "const limit = 3;\nthrow new RangeError(`past ${limit} in ${process.cwd()}/<data>`)",
      'console.log("never " + "reached")',
    ]),
    "notebooks/11-unawaited.ipynb": notebook(['void Promise.reject(new Error("nobody waits"))', "1"]),
    "notebooks/12-mistyped.ipynb": notebook(['const a = 1;\nconst o = { a }, n: number = "one"']),
    "notebooks/13-stuck.ipynb": notebook(["await new Promise(() => {})"]),
    "notebooks/14-torn.ipynb": '{"cells": [',
    "notebooks/20-sound.ipynb": notebook([
      "# Sound\n\nIt runs.",
      "for (let i = 0; i < 3000; i++) console.log(i)",
      'import { DataFrame } from "danfojs-node";\nimport * as k from "konkordanz";\nconst score = 75;',
      'k.showProgress({ task: "Fetching", done: 1, total: 2 });\nk.show(new DataFrame([{ score }, { score: 25 }]))',
      'console.log(process.cwd() + "/run")',
      "// The inferred type of this has a part of zod's.\nconst manifestOf = (sweep: k.Sweep) => ({ ...sweep.manifest });",
    ]),
  };
  let folder, read, result;

  beforeAll(async () => {
    ({ folder, read } = project(files));
    result = await konkordanz(["report", "--save"], folder);
  }, 300_000);

  test("runs those over frozen results first, writes every report, and fails", () => {
    const order = [...result.stderr.matchAll(/^\[\d\/7\] notebooks.(\d+)/gm)].map(([, number]) => number);
    expect(order).toEqual(["10", "11", "12", "13", "14", "20", "01"]);
    expect(readdirSync(path.join(folder, "reports"))).toHaveLength(8);
    expect(result).toMatchObject({ status: 1, stdout: `${path.join("reports", "index.html")}\n` });
    expect(result.stderr.match(/^error: .*/m)[0].match(/\d\d(?=-)/g)).toEqual(["10", "11", "12", "13", "14", "01"]);
  });

  test.each([
    ["10-throws", "cell 3 (In [2]: const limit = 3;)", "RangeError: past 3"],
    ["11-unawaited", "cell 1 (", "Error: nobody waits"],
    ["12-mistyped", "cell 1 (", "Line 2, column 18: Type"],
    ["13-stuck", "cell 1 (", "awaited a promise that cannot settle"],
    ["14-torn", "reading the file", "JSON"],
    ["01-live", "cell 2 (", "is neither a folder nor a hub name"],
  ])("names where and why %s failed, and leaves its file as it was", (name, where, cause) => {
    const [message] = result.stderr.split(`${name}.ipynb failed in `)[1].split(/^\[\d/m);
    for (const text of [message, read(`reports/${name}.html`), read("reports/index.html")]) {
      expect(text).toContain(where);
      expect(text).toContain(cause);
    }
    expect(read(`notebooks/${name}.ipynb`)).toBe(files[`notebooks/${name}.ipynb`]);
  });

  test("names the line that threw, in the terminal and the report", () => {
    for (const text of [result.stderr, read("reports/10-throws.html")])
      expect(text).toContain("at line 2: throw new RangeError(");
  });

  test("ends a report at the cell that failed, with no path of the machine", () => {
    const html = read("reports/10-throws.html");
    expect(html).toContain("printed before");
    expect(html).toContain("past 3 in ./&lt;data&gt;");
    expect(html).not.toContain("reached");
    expect(html + read("reports/index.html")).not.toContain(folder);
  });

  test("saves every line and table of a sound notebook, and no progress bar or path", () => {
    const saved = read("notebooks/20-sound.ipynb");
    const [lines, imports, table, where] = savedOutputs(saved);
    expect(streamed(lines)).toBe([...Array(3000).keys()].join("\n") + "\n");
    expect(imports).toEqual([]);
    expect(table.map((output) => output.data["text/plain"].join(""))).toEqual(["score\n75\n25"]);
    expect(streamed(where)).toBe("./run\n");
    expect(JSON.parse(saved).cells.map((cell) => cell.execution_count)).toEqual([undefined, 1, 2, 3, 4, 5]);
  });
});

test("--save keeps an edit that was made while the notebook ran", async () => {
  const { folder, read } = project({ "n.ipynb": notebook(["# Before"]) });
  const file = path.join(folder, "n.ipynb");
  const watch = (_, work) => (writeFileSync(file, notebook(["# Edited"])), work(() => {}));
  const { warnings } = await writeReports([file], { out: path.join(folder, "out"), save: true, watch });
  expect([read("n.ipynb"), ...warnings]).toEqual([notebook(["# Edited"]), expect.stringContaining("was edited while")]);
});

test("the index groups by block, names what --frozen left out, and marks an earlier run's report", async () => {
  const { folder, read } = project({
    "00-a.ipynb": notebook([
      "# A\n\nSee [B](11-b.ipynb#Part), [C](20-c.ipynb) and ![a map](https://example.org/m.png).",
    ]),
    "11-b.ipynb": notebook(["# B"]),
    "20-c.ipynb": notebook(["# C"], LIVE),
    "31-d.ipynb": notebook(["# D"]),
    "2025-mine.ipynb": notebook(["# E"]),
  });
  const headings = () => [...read("out/index.html").matchAll(/<h[23]>(?:<a .*?>)?(.*?)</g)].map(([, text]) => text);

  expect(await konkordanz(["report", ".", "--frozen", "--out", "out"], folder)).toMatchObject({ status: 0 });
  expect(headings().join("|")).toBe("Overview|A|The survey: data and methods|B|The survey: findings|D|Notebooks|E");
  expect(read("out/index.html")).toContain('as saved: <a href="linked/20-c.html"><code>20-c.ipynb</code>');
  expect(read("out/00-a.html")).toContain(
    'See <a href="11-b.html#Part">B</a>, <a href="linked/20-c.html">C</a> and [Image: a map].',
  );

  expect(await konkordanz(["report", "20-c.ipynb", "--out", "out"], folder)).toMatchObject({ status: 0 });
  expect(headings().slice(4, 6)).toEqual(["DiffAlign: where translations differ", "C"]);
  expect(read("out/index.html").match(/Not run this time/g)).toHaveLength(4);
});

test.each([
  [["nowhere"], "nowhere does not exist"],
  [["notes.txt"], "is not a notebook"],
  [["a", "b"], "would both be written to n.html"],
  [["index.ipynb"], "would replace the index"],
  [["a", "--frozen"], "leaves none to run"],
])("report %j is refused in one line, and writes nothing", async (args, cause) => {
  const live = notebook(["# N"], LIVE);
  const { folder } = project({ "notes.txt": "", "a/n.ipynb": live, "b/N.ipynb": live, "index.ipynb": live });
  const { status, stderr } = await konkordanz(["report", ...args], folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(`^error: .*${cause}.*\n$`));
  expect(existsSync(path.join(folder, "reports"))).toBe(false);
});

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { scratchFolder } from "../../diffalign/testing/toy-benchmark";
import { asFlagOf } from "../spelling";
import { addDiffCommand } from "./command";

process.env.KONKORDANZ_CACHE = scratchFolder();
const MODEL = ["--model", path.join(__dirname, "../../model/testing/tiny-bert")];

function diffCommand() {
  const program = new Command();
  addDiffCommand(program);
  return program.commands[0];
}

async function run(...words: string[]) {
  const program = new Command().exitOverride();
  addDiffCommand(program);
  const spies = [jest.spyOn(console, "log"), jest.spyOn(console, "error")].map((spy) =>
    spy.mockImplementation(() => {}),
  );
  jest.spyOn(process.stderr, "write").mockReturnValue(true);
  try {
    await program.parseAsync(words, { from: "user" });
    const [stdout, stderr] = spies.map((spy) => spy.mock.calls.join("\n"));
    return { stdout, stderr, status: process.exitCode };
  } finally {
    jest.restoreAllMocks();
    process.exitCode = undefined;
  }
}

function file(name: string, content: string | Buffer, folder = scratchFolder()) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

// The tiny model's weights are random, so it aligns only texts that are nearly the same.
const fees = (amount: number) =>
  `Night trains\n\nThe train leaves\nat noon. The ticket to the lake costs ${amount} francs.\n`;

describe("diff on two files", () => {
  const [a, b] = [file("a.txt", fees(40)), file("b.md", `# ${fees(400)}`)];

  test("prints the findings with their places, and fails only on the kinds that it is told to", async () => {
    const { stdout, status } = await run("diff", a, b, ...MODEL);
    expect(stdout.split("\n").slice(0, 3)).toEqual([
      "1. number (severity 0.95): 40 against 400",
      `   ${a}, line 4`,
      "     The ticket to the lake costs [[40]] francs.",
    ]);
    expect(status).toBeUndefined();
    expect((await run("diff", a, b, "--fail-on", "number", ...MODEL)).status).toBe(2);
    expect((await run("diff", a, b, "--fail-on", "omission,page", ...MODEL)).status).toBeUndefined();
    for (const flag of ["--min-severity", "--min-gravity"]) {
      const light = await run("diff", a, b, "--fail-on", "any", flag, "1", ...MODEL);
      expect(light).toMatchObject({ stdout: "No findings.", status: undefined });
    }
  });

  test("fails on a copy for a change too", async () => {
    const { stdout, status } = await run("diff", a, a, "--fail-on", "change", ...MODEL);
    expect([stdout.split("\n").at(-1), status]).toEqual(["1 finding: 1 untranslated.", 2]);
  });

  test("lists each word and the findings as JSON, and writes a page beside it", async () => {
    const page = path.join(scratchFolder(), "new", "page.html");
    const printed = JSON.parse((await run("diff", a, b, "--json", "--html", page, ...MODEL)).stdout);
    expect(printed.b.slice(0, 2)).toEqual(["Night", "trains"].map((word) => ({ word, score: expect.any(Number) })));
    expect(printed.findings[0]).toMatchObject({ kind: "number", b: { from: 13, to: 14, paragraph: 2 } });
    expect(readFileSync(page, "utf8")).toContain("40 against 400");
    await run("diff", b, a, "--html", page, ...MODEL);
    expect(readFileSync(page, "utf8")).toContain("400 against 40");
  });

  test("has marked words and no findings with the plain method", async () => {
    const plain = ["--layer", "1", ...MODEL];
    expect(JSON.parse((await run("diff", a, b, "--json", ...plain)).stdout)).not.toHaveProperty("findings");
    const { stdout } = await run("diff", file("empty.txt", ""), a, ...plain);
    expect(stdout).toContain("15 of 15 words marked ==\n[[Night trains]]\n[[The train leaves at noon. The");
    await expect(run("diff", a, b, "--fail-on", "any", ...plain)).rejects.toThrow("has no findings");
  });

  test("gives the same for a file as Windows saves it", async () => {
    const saved = file("a.txt", `\ufeff${fees(40).replaceAll("\n", "\r\n")}`);
    const { stdout } = await run("diff", saved, b, "--json", ...MODEL);
    expect(stdout.replaceAll(saved, a)).toEqual((await run("diff", a, b, "--json", ...MODEL)).stdout);
  });

  test("points out an empty file, and keeps the other's markup and escapes as text", async () => {
    const [hostile, page] = [file("b.txt", "<img src=x> \u001b[2J \u009b\u202e"), path.join(scratchFolder(), "p.html")];
    const empty = file("empty.txt", "");
    const { stdout, stderr } = await run("diff", empty, hostile, "--html", page, ...MODEL);
    expect(stderr).toContain("empty.txt has no text");
    expect(stdout).toContain("[[<img src=x> \ufffd[2J \ufffd\ufffd]]");
    expect(readFileSync(page, "utf8")).not.toContain("<img src=x");
    expect((await run("diff", empty, hostile, "--json", ...MODEL)).stdout).toMatch(/^[ -~]+$/);
  });

  test("refuses what it cannot do before a model is looked for", async () => {
    const refused = (...words: string[]) => expect(run("diff", ...words, "--model", scratchFolder())).rejects;
    await refused(a, file("long.txt", "a ".repeat(100_001))).toThrow("the limit is 100000");
    await refused(a, b, "--html", b).toThrow("would overwrite");
    await refused(a, b, "--html", file("index.html", '<div class="dashboard">')).toThrow("which is not a dashboard");
    await refused(a, b, "--html", scratchFolder()).toThrow("is a folder");
    await refused(a, scratchFolder()).toThrow("only files or only folders");
    await refused(scratchFolder(), scratchFolder()).toThrow("has a counterpart");
    const same = path.dirname(a);
    const advice = await run("diff", same, same).catch((error) => error.advice(asFlagOf(diffCommand())));
    expect(advice).toContain("add --languages en,de.");
    await refused(a, b, "--languages", "en").toThrow("for each version");
    await refused(a, b, "--languages", "en,German").toThrow('"German" is no language');
    await refused(a, b, "--fail-on", "typo").toThrow("Give any, or some of");
  });
});

describe("diff on two folders", () => {
  const [a, b] = [scratchFolder(), scratchFolder()];
  for (const name of ["1-same.txt", "2-wrong.txt", "3-latin.txt", "4-alone.txt"]) file(name, fees(40), a);
  file("1-same.txt", fees(40).replace("noon", "midday"), b);
  file("2-wrong.md", fees(400), b);
  file("3-latin.txt", Buffer.from("Z\xfcge", "latin1"), b);

  test.each([
    ["a missing page", { "b.txt": "Text." }, {}, "has no counterpart"],
    ["an unreadable page", { "b.txt": "Text." }, { "b.txt": "\0" }, "is not UTF-8"],
    ["another format", {}, { "a.po": 'msgid "Text."', "sitemap.xml": "" }, "a.po is not plain text"],
  ])("fails on any for %s", async (_, moreA, moreB, reason) => {
    const folders = [moreA, moreB].map((more) => {
      const folder = scratchFolder();
      for (const [name, text] of Object.entries({ "a.txt": "40", ...more })) file(name, text, folder);
      return folder;
    });
    const { stdout, status } = await run("diff", ...folders, "--json", "--fail-on", "any", ...MODEL);
    const leftOut = [{ reason: expect.stringContaining(reason) }];
    expect([JSON.parse(stdout), status]).toMatchObject([{ pages: [{ findings: [] }], leftOut }, 2]);
  });

  test("puts the worst page first, and names those that it could not compare", async () => {
    const { stdout, status } = await run("diff", a, b, "--json", "--fail-on", "page", ...MODEL);
    const { pages, leftOut } = JSON.parse(stdout);
    expect(pages).toMatchObject([
      { a: path.join(a, "2-wrong.txt"), b: path.join(b, "2-wrong.md"), findings: [{ kind: "number" }] },
      { a: path.join(a, "1-same.txt"), gravity: 0, findings: [] },
    ]);
    expect(leftOut).toMatchObject([
      { file: path.join(a, "4-alone.txt"), reason: expect.stringContaining("has no counterpart") },
      { file: path.join(b, "3-latin.txt"), reason: expect.stringContaining("is not UTF-8") },
    ]);
    expect(status).toBe(2);
  });

  test("prints a summary, and writes one page for all", async () => {
    const page = path.join(scratchFolder(), "site.html");
    const { stdout } = await run("diff", a, b, "--html", page, ...MODEL);
    expect(stdout).toMatch(/^== 2-wrong.txt: 1 finding: 1 number ==\n[^]*\n1 finding: 1 number, in 1 of 2 pages.$/);
    for (const name of ["1-same.txt", "4-alone.txt"]) expect(readFileSync(page, "utf8")).toContain(name);
  });
});

test("diff on one folder of three languages fails on what a baseline does not accept, and uses its cache", async () => {
  const site = scratchFolder();
  const page = (language: string, amount: number) => file("fees.txt", `Fee ${amount}`, path.join(site, language));
  const [, fr, it] = [page("de", 40), page("fr", 400), page("it", 40)];
  const [baseline, csv] = ["accepted.json", "new.csv"].map((name) => path.join(site, name));
  const check = (...more: string[]) => run("diff", site, "--baseline", baseline, "--csv", csv, ...more, ...MODEL);
  await expect(check()).rejects.toThrow("does not exist");
  await expect(check("--update-baseline", "--html", csv)).rejects.toThrow("a file of their own");
  expect(await check("--update-baseline")).toMatchObject({ stdout: expect.stringContaining(fr), status: undefined });
  const again = await check();
  expect(again).toMatchObject({ stdout: expect.stringMatching(/No new findings, in 2 pages.$/), status: undefined });
  expect(again.stderr).toContain("2 of 2 pages came from the cache");

  page("it", 44);
  const { stdout, stderr, status } = await check("--json", "--no-cache");
  const b = { file: it, place: { unit: "line", number: 1 } };
  expect([JSON.parse(stdout), status]).toMatchObject([
    {
      pages: [{ version: "it", findings: [{ note: "40 against 44", b }] }, { findings: [] }],
      baseline: { accepted: 1 },
    },
    2,
  ]);
  expect(stderr).not.toContain("cache");
  expect(readFileSync(csv, "utf8").trim().split("\n")).toHaveLength(2);
});

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { readAllVersions } from "../documents/versions";
import { openComparisonCache } from "../method/cache";
import { scratchFolder } from "../testing/toy-benchmark";
import { toyEncoder } from "../testing/toy-encoder";
import { siftByBaseline } from "./baseline";
import { readBaseline, writeBaseline, type Baseline } from "./baseline-file";
import { matchFindings } from "./identity";
import { findingsCsv, requireFindingsFile } from "./table";
import { compareUncached, compareVersions } from "./versions";

const encoder = toyEncoder();
const fee = (amount: number) => `The ticket to the lake costs ${amount} francs.`;
const [OPENING, DOGS, SKIS] = [
  "Night trains leave from platform seven.",
  "Dogs must wear a muzzle aboard.",
  "Skis travel within marked wagons only.",
];

function write(site: string, files: Record<string, string[]>) {
  for (const [name, paragraphs] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(site, name)), { recursive: true });
    writeFileSync(path.join(site, name), paragraphs.join("\n\n"));
  }
  return site;
}

/** The toy encoder aligns only what is nearly the same, so both versions are in one language. */
const read = (site: string) =>
  readAllVersions([path.join(site, "a"), path.join(site, "b")], { languages: ["en", "en"] });
const pageOf = (a: string[], b: string[]) => write(scratchFolder(), { "a/page.txt": a, "b/page.txt": b });

async function sift(site: string, baseline: Baseline = { findings: [], leftOut: [] }, minGravity = 0) {
  const compared = await compareVersions(encoder, await read(site), { minGravity });
  const { fresh, updated } = siftByBaseline(compared, baseline, [site]);
  const notes = [
    ...fresh.pages.flatMap(({ findings }) => findings!.map(({ note }) => note)),
    ...fresh.leftOut.map(({ file }) => path.basename(file)),
  ];
  return { notes, updated, counts: fresh.baseline };
}

describe("a baseline", () => {
  const [a, b] = [
    [OPENING, fee(40), DOGS],
    [OPENING, fee(400)],
  ];
  const edited = (amount: number) => fee(amount).replace("ticket", "return ticket");
  const other = (amount: number) => `Parking for ${amount} bicycles opens soon.`;

  test.each([
    ["nothing changes", a, b, []],
    ["a paragraph is inserted above", [SKIS, ...a], [SKIS, ...b], []],
    ["its sentence is reworded", [OPENING, edited(40), DOGS], [OPENING, edited(400)], []],
    ["the number changes again", a, [OPENING, fee(4000)], ["40 against 4000"]],
    ["the fault is copied", [fee(40), ...a], [fee(400), ...b], ["40 against 400"]],
    ["the same numbers differ elsewhere", [other(40), ...a], [other(400), OPENING, fee(40)], ["40 against 400"]],
    ["more is omitted", [...a, SKIS], b, ["12 words that the second document lacks"]],
  ])("lists what is new when %s", async (_, laterA, laterB, expected) => {
    const first = await sift(pageOf(a, b));
    expect(first.notes).toHaveLength(2);
    expect((await sift(pageOf(laterA, laterB), first.updated)).notes).toEqual(expected);
  });

  test("keeps what it accepts under the least severity, and accepts nothing unlisted", async () => {
    const site = pageOf(a, b);
    const { updated } = await sift(site);
    expect(await sift(site, updated, 0.9)).toEqual({ notes: [], updated, counts: { accepted: 2, gone: 0 } });
    expect((await sift(site, undefined, 0.9)).updated.findings).toMatchObject([{ kind: "number" }]);
  });

  test("knows omitted sentences when an edit parts them", async () => {
    const { updated } = await sift(pageOf([OPENING, DOGS, SKIS], [OPENING]));
    const parted = pageOf([OPENING, DOGS, fee(4), SKIS], [OPENING, fee(4)]);
    expect(await sift(parted, updated)).toMatchObject({ notes: [], counts: { accepted: 2, gone: 0 } });
  });

  test("knows a finding whose marked words have shifted in an unchanged sentence, and no other there", () => {
    const change = (before: string, words: string, after: string) => {
      const quote = { file: "page", before, words, after };
      return { kind: "change", note: words, a: quote, b: quote, start: "0,0" };
    };
    const found = [
      change("", "Small", "dogs travel free."),
      change("Small dogs", "travel", "free."),
      change("Small dogs travel", "free.", ""),
    ];
    const matched = matchFindings(found, [change("Small", "dogs travel free.", "")]);
    expect(found.map((finding) => matched.has(finding))).toEqual([false, true, true]);
  });

  test("accepts a page without a counterpart, holds for its own page only, and drops what is mended", async () => {
    const site = write(pageOf(a, b), { "a/alone.txt": [DOGS] });
    const { updated } = await sift(site);
    write(site, { "a/second.txt": [fee(40)], "b/second.txt": [fee(400)], "b/stray.txt": [SKIS] });
    expect((await sift(site, updated)).notes).toEqual(["40 against 400", "stray.txt"]);
    const mended = write(pageOf(a, a), { "a/alone.txt": [DOGS], "b/alone.txt": [DOGS] });
    expect(await sift(mended, updated)).toEqual({
      notes: [],
      updated: { findings: [], leftOut: [] },
      counts: { accepted: 0, gone: 3 },
    });
  });

  test("keeps the entries of a version that is not compared this time, until its file is gone", async () => {
    const site = write(pageOf(a, a), { "c/page.txt": b });
    const { updated } = await sift(pageOf(a, b));
    const findings = updated.findings.map((entry) => ({ ...entry, b: { ...entry.b, file: "c/page.txt" } }));
    expect((await sift(site, { findings, leftOut: [] })).updated.findings).toEqual(findings);
    rmSync(path.join(site, "c/page.txt"));
    expect((await sift(site, { findings, leftOut: [] })).updated.findings).toEqual([]);
  });

  test("is a file that an edit elsewhere leaves as it is, and no other file passes for it", async () => {
    const [file, later] = ["first.json", "later.json"].map((name) => path.join(scratchFolder(), name));
    expect(() => readBaseline(file)).toThrow("does not exist");
    const { updated } = await sift(pageOf(a, b));
    writeBaseline(file, updated);
    writeBaseline(later, (await sift(pageOf([SKIS, ...a], [SKIS, ...b]))).updated);
    const text = readFileSync(file, "utf8");
    expect(readFileSync(later, "utf8")).toBe(text);
    writeFileSync(file, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    expect(readBaseline(file)).toEqual(updated);
    writeFileSync(file, text.replace(/.*\n(?= {2}\],)/, ""));
    expect(readBaseline(file).findings).toEqual(updated.findings.slice(0, 1));
    for (const foreign of ['{"format":1,"findings":[],"leftOut":[]}', "[]", "notes", text.slice(0, -20)]) {
      writeFileSync(file, foreign);
      expect(() => readBaseline(file, { orNew: true })).toThrow("is not a baseline");
    }
    writeFileSync(file, text.replace('"format": 1', '"format": 2'));
    expect(() => readBaseline(file, { orNew: true })).toThrow("has format 2");
  });
});

describe("the cache", () => {
  const model = scratchFolder();
  cpSync(path.join(__dirname, "../../model/testing/tiny-bert/config.json"), path.join(model, "config.json"));
  const twoPages = () =>
    write(pageOf([fee(40)], [fee(400)]), { "a/more.txt": [OPENING, DOGS], "b/more.txt": [OPENING] });

  async function run(site: string, folder: string, options: object = {}) {
    let loads = 0;
    const cache = await openComparisonCache({ model, ...options }, folder);
    const { pages, cached } = await compareUncached(
      (work) => (loads++, work({ ...encoder })),
      await read(site),
      options,
      cache,
    );
    return { loads, cached, fault: cache.close(), pages: pages.map((page) => ({ ...page, seconds: 0 })) };
  }

  test("gives the same results with no model, and compares only an edited page", async () => {
    const [site, folder] = [twoPages(), scratchFolder()];
    const first = await run(site, folder);
    expect(await run(site, folder)).toEqual({ ...first, loads: 0, cached: 2 });
    write(site, { "b/page.txt": [fee(44)] });
    expect(await run(site, folder)).toEqual({ ...(await run(site, scratchFolder())), cached: 1 });
    const options = { threshold: 2, minGravity: 0.5 };
    expect(await run(site, folder, options)).toEqual({
      ...(await run(site, scratchFolder(), options)),
      loads: 0,
      cached: 2,
    });
  });

  test("is not used for another method, precision or model", async () => {
    const [site, folder] = [pageOf([fee(40)], [fee(400)]), scratchFolder()];
    for (const options of [
      {},
      { precision: "fp32" },
      { quick: true },
      { head: "none" },
      { unit: "document" },
      { layer: 1 },
    ])
      expect(await run(site, folder, options)).toMatchObject({ cached: 0 });
    writeFileSync(path.join(model, "model.safetensors"), "other weights");
    expect(await run(site, folder)).toMatchObject({ cached: 0 });
  });

  test("passes over torn and foreign files, and removes only its own old ones", async () => {
    const [site, folder] = [twoPages(), scratchFolder()];
    const first = await run(site, folder);
    const own = readdirSync(folder);
    const [one, two, ...others] = own.map((name) => path.join(folder, name));
    cpSync(one, two);
    for (const file of others) writeFileSync(file, "");
    writeFileSync(one, readFileSync(one).subarray(0, -9));
    for (const name of ["notes.txt", `${"0".repeat(64)}.memo`])
      utimesSync(path.join(write(folder, { [name]: ["old"] }), name), 0, 0);
    expect(await run(site, folder)).toEqual(first);
    expect(readdirSync(folder).sort()).toEqual([...own, "notes.txt"].sort());
    expect(await run(site, path.join(one, "below"))).toEqual({
      ...first,
      fault: expect.objectContaining({ code: "ENOTDIR" }),
    });
    await expect(run(site, one)).rejects.toThrow("is a file");
  });
});

test("the table has each finding with its lines, and nothing that a spreadsheet would run", async () => {
  const formula = (amount: number) => `=SUM(A1;"x"), then the ticket costs ${amount} francs.`;
  const site = write(pageOf([OPENING, formula(40)], [OPENING, "", formula(400)]), { "b/alone.txt": [DOGS] });
  const compared = await compareVersions(encoder, await read(site));
  for (const delimiter of [",", ";"]) {
    const csv = findingsCsv(compared, delimiter);
    expect(csv[0]).toBe("\ufeff");
    expect(parse(csv, { bom: true, columns: true, delimiter })).toMatchObject([
      {
        kind: "number",
        severity: "0.95",
        note: "40 against 400",
        file_a: path.join(site, "a/page.txt"),
        place_a: "line 3",
        place_b: "line 5",
        text_b: `'${formula(400).replace("400", "[[400]]")}`,
      },
      { kind: "page", file_a: path.join(site, "b/alone.txt") },
    ]);
    expect(() => requireFindingsFile(path.join(write(site, { "ours.csv": [csv] }), "ours.csv"))).not.toThrow();
    write(site, { "ours.csv": [csv.replace("\n", `${delimiter}remark\n`)] });
    expect(() => requireFindingsFile(path.join(site, "ours.csv"))).toThrow("would overwrite");
    rmSync(path.join(site, "ours.csv"));
  }
});

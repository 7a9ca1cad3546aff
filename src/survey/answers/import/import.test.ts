import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratch, scratchFile, testWithData } from "../../../files/testing/scratch";
import { selectSample } from "../../survey";
import { loadSurvey } from "../load";
import { importAnswers, type ImportOptions } from "./import";

async function imported(text: string, options: Partial<ImportOptions> = {}) {
  const { out = path.join(scratch(), "run") } = options;
  await importAnswers(scratchFile("toy.csv", text), { ...options, out });
  const survey = loadSurvey(out);
  const codes = survey.conditions.map(({ sample }) => Object.fromEntries(sample));
  return { ...survey, out, codes, levels: survey.conditions.map(({ condition }) => condition) };
}

/** Three questions in four repetitions, once for each of `levels`, with a last column of the test's choosing. */
function table(column: string, cell: (row: { q: number; r: number; n: number }) => unknown, levels = ["a", "b"]) {
  let n = 0;
  const rows = levels.flatMap((level) =>
    [1, 2, 3].flatMap((q) => [1, 2, 3, 4].map((r) => `${level},q${q},${r},75,${cell({ q, r, n: n++ })}`)),
  );
  return [`persona,question,repetition,score,${column}`, ...rows].join("\n");
}

test("scores and outcomes become codes, and a non-answer never a score", async () => {
  const { codes, levels, runs, warnings } = await imported(
    `Model;Language;Option Order;Question;Repetition;Outcome;Score
M;DE;Reversed;q1;1;score;33,5
m;de;reversed;Q1;2.0;;0
M;de;reversed;q1;3;No stance;NA
M;de;reversed;q1;4;;refusal
M;de;reversed;q1;5;;`,
    { credit: "by someone" },
  );
  expect(levels).toEqual([{ model: "M", language: "de", optionOrder: "reversed" }]);
  expect(codes).toEqual([{ q1: [33.5, 0, "no-stance", "refusal", "invalid"] }]);
  expect(runs).toMatchObject([{ origin: "imported", credit: "by someone", complete: true }]);
  expect(warnings).toContain("1 rows have no score and no outcome. They count as invalid.");
});

test("a kind of space does not make another model", async () => {
  const { levels } = await imported("model,question,score\nToy\u00A08B,q1,75\ntoy  8b,q2,75\nToy 8B,q3,75");
  expect(levels).toEqual([{ model: "Toy 8B" }]);
});

test.each([
  [[0, 1], "0.55", 55],
  [[1, 7], "4", 50],
  [[5, 1], "1", 100],
  [[5, 1], "5", 0],
])("on the range %j, %s is %d", async (range, score, code) => {
  const { codes } = await imported(`question,score\nq1,${score}`, { range: range as [number, number] });
  expect(codes).toEqual([{ q1: [code] }]);
});

test("the model is named by an option, or else by the file", async () => {
  expect((await imported("question,score\nq1,75")).levels).toEqual([{ model: "toy" }]);
  const named = await imported("model,question,score\nx,q1,75", { model: "M", ignore: ["Model"], simulated: true });
  expect(named.runs).toMatchObject([{ models: ["M"], origin: "simulated" }]);
});

describe("replies", () => {
  test("are read on their scale and in their language", async () => {
    const { codes } = await imported(`language,question,scale,reply,finish_reason
rm,q1,agree4,Na,stop
rm,q2,Budget5,**Dapli**,
rm,q3,agree4,"<think>Gea, ma",length
rm,q4,agree4,Nagina resposta,stop
rm,q5,agree4,,stop`);
    expect(codes).toEqual([{ q1: [0], q2: [75], q3: ["truncated"], q4: ["no-stance"], q5: ["invalid"] }]);
  });

  test("take their scale from a study's questionnaire, and none is assumed that does not fit them all", async () => {
    const folder = scratch({
      "s.yaml": "{questionnaire: q.csv, repetitions: 1, scales: {often: {scores: [0, 90], labels: {de: [Nie, Oft]}}}}",
      "q.csv": "id,scale,de\nq1,agree4,A?\nq2,often,B?",
    });
    const text = "language,question,reply\nde,q1,Ja\nde,q2,Oft";
    expect((await imported(text, { study: path.join(folder, "s.yaml") })).codes).toEqual([{ q1: [100], q2: [90] }]);
    await expect(imported(text)).rejects.toThrow(/line 3: the reply does not read on agree4, and no scale is named/);
    expect((await imported(text.replace("Oft", "Eher ja"))).codes).toEqual([{ q1: [100], q2: [75] }]);
  });

  test("give way to a stated score, unless that is ignored", async () => {
    const text = "language,question,reply,score\nde,q1,Nein,100";
    expect((await imported(text)).codes).toEqual([{ q1: [100] }]);
    expect((await imported(text, { ignore: ["score"] })).codes).toEqual([{ q1: [0] }]);
  });
});

describe("a column of the user's own", () => {
  test.each([
    ["topic", ({ q }) => `topic ${q % 2}`],
    ["notes", () => ""],
    ["options", ({ q }) => (q > 1 ? "Ja/Nein" : "1 to 7")],
  ])("such as %s is left out", async (column, cell) => {
    expect((await imported(table(column, cell))).factors).toEqual(["persona"]);
  });

  test("with the wording in each language is left out", async () => {
    const text = table("text", ({ q, n }) => `${n < 12} ${q}`, ["de", "fr"]).replace("persona", "language");
    expect((await imported(text)).factors).toEqual(["language"]);
  });

  test("is a factor if it is known or named", async () => {
    const { levels } = await imported(table("temperature", ({ q, r }) => (r > 2 ? "1" : q > 1 ? "0.70" : ".7"), ["a"]));
    expect(levels.map(({ temperature }) => temperature)).toEqual(["0.7", "1"]);
    const unset = await imported(table("temperature", ({ q, r }) => (r > 2 ? "1" : q > 1 ? "NaN" : "NA"), ["a"]));
    expect(unset.levels.map(({ temperature }) => temperature)).toEqual(["unknown", "1"]);
    const named = await imported(
      table("wave", ({ r }) => r > 2),
      { factors: ["Wave"] },
    );
    expect([named.factors, named.conditions.length]).toEqual([["persona", "wave"], 4]);
  });

  test("is a factor where our own table has it as one", async () => {
    const text = "model,briefing,question,repetition,outcome,score\nm,short,q1,1,score,75\nm,long,q1,1,score,25";
    expect((await imported(text)).factors).toEqual(["briefing"]);
  });

  test.each([
    ["time", ({ n }) => n],
    ["weight", ({ r }) => r % 2],
    ["date", ({ r }) => `2026-01-0${r}`],
    ["thinking", ({ n }) => `Well ${n}`],
  ])("such as %s would split the repetitions, and is refused", async (column, cell) => {
    await expect(imported(table(column, cell))).rejects.toThrow(`\`ignore: ${column}\``);
    expect((await imported(table(column, cell), { ignore: [column] })).factors).toEqual(["persona"]);
  });

  test("that may count repetitions is refused", async () => {
    const text = table("x", () => "").replace("repetition", "epoch");
    await expect(imported(text)).rejects.toThrow(/columns epoch.*counts the repetitions "repetition"/);
  });
});

test("orders with no mode are conversations, and positions with no mode are refused", async () => {
  const { levels } = await imported(table("x", () => "", ["original", "swap"]).replace("persona", "order"));
  expect(levels.map(({ mode }) => mode)).toEqual(["conversation", "conversation"]);
  await expect(imported(table("order", ({ q }) => q))).rejects.toThrow(/Say in a column "mode"/);
});

test("a workbook is imported from the sheet that is named", async () => {
  const out = scratch();
  await importAnswers(path.join(__dirname, "../../../files/testing/openpyxl.xlsx#Main"), { out });
  expect([...selectSample(loadSurvey(out), { model: "openpyxl" })]).toEqual([["q2", [75]]]);
});

test("holes and unknown modes are flagged", async () => {
  const { warnings } = await imported("mode,question,repetition,score\nsolo,q1,1,75\nsolo,q1,2,75\nsolo,q2,2,0");
  expect(warnings).toEqual([expect.stringMatching(/^Missing answers: 1\/4/), expect.stringMatching(/^Modes other/)]);
});

test.each([
  ["item,score\nq1,75", {}, /no header row with the columns "question"/],
  ["question,score\n", {}, /has no answers/],
  ["question,score\nq1,Ja", {}, /line 2: the score "Ja" is not a number/],
  ["question,score\nq1,-1", {}, /-1 is not from 0 to 100. Leave the score of a non-answer empty/],
  ["question,score\nq1,1\nq2,7", {}, /no score is above 7.*`range: 1:7`/],
  ["question,score\nq1,75\nq1,25", {}, /line 3 has the same condition.*line 2/],
  ["question,score\n,75", {}, /the question is empty/],
  ["language,question,score\nde,q1,75\n,q2,75", {}, /line 3: the language is empty/],
  ["language,question,score\nde,q1,75\nde.,q2,75", {}, /line 3: the language "de." is nearly "de"/],
  ["question,repetition,score\nq1,1,75\nｑ1,2,75", {}, /line 3: the question "ｑ1" is nearly "q1"/],
  ["question,repetition,score\nq1,1.5,75", {}, /"1.5" is not a whole number/],
  ["question,outcome,score\nq1,refusal,0", {}, /a non-answer \(refusal\) has no score/],
  ["question,outcome,score\nq1,score,", {}, /there is no score/],
  ["question,outcome,score\nq1,error,", {}, /the outcome "error"/],
  ["question,reply\nq1,Ja", {}, /only be read with a "language" column/],
  ["question,score\nq1,75", { ignore: ["time"] }, /no column "time"/],
  ["model,question,score\nx,q1,75", { model: "y" }, /names its models in a column/],
])("%j is refused, and nothing is written", async (text, options, message) => {
  const out = path.join(scratch(), "run");
  await expect(imported(text, { ...options, out })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("a finished run is never overwritten, and an import that was cut short starts again", async () => {
  const { out } = await imported("question,score\nq1,75");
  await expect(imported("question,score\nq1,25", { out })).rejects.toThrow(/already holds a run/);
  const manifest = path.join(out, "manifest.json");
  writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), complete: false }));
  expect(() => loadSurvey(out)).toThrow(/was cut short/);
  expect((await imported("question,score\nq1,25", { out })).codes).toEqual([{ q1: [25] }]);
});

testWithData("repeat-noise/gpt_data.csv", "GPT-4's file is known by its hash", async (file) => {
  const out = scratch();
  const { details, credit } = await importAnswers(file, { out });
  expect([details.planned, credit]).toEqual([8 * 50 * 75, expect.stringContaining("Bachmann")]);
  expect(selectSample(loadSurvey(out), { persona: "Mitte" }).size).toBe(75);
});

test("R's NA is no Romansh No and no control, and a spreadsheet's error is no reply", async () => {
  const { codes, warnings } = await imported("language,question,reply,expected\nrm,q1,NA,NA\nrm,q2,Na,NA");
  expect(codes).toEqual([{ q1: ["invalid"], q2: [0] }]);
  expect(warnings).toContainEqual(expect.stringMatching(/^1 replies are "NA"/));
  await expect(imported("language,question,reply\nde,q1,#NAME?")).rejects.toThrow(/line 2: a spreadsheet took/);
});

test("a reply that a spreadsheet garbled is never scored", async () => {
  await expect(imported("language,question,reply\nfr,q1,PlutÃ´t oui")).rejects.toThrow(/line 2: "Ã´" in the reply/);
  expect((await imported("language,question,reply\nfr,q1,Plut\uFFFDt oui")).codes).toEqual([{ q1: ["invalid"] }]);
});

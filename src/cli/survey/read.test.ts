import { writeFileSync } from "node:fs";
import path from "node:path";
import { scratch } from "../../files/testing/scratch";
import { firstOption, mockRun } from "../../survey/collect/testing/mock-run";
import { loadSurvey } from "../../survey/answers/load";
import { answerRows } from "../../survey/survey";
import { survey } from "./testing/spawn";

test("what survey answers prints is imported as the same answers", async () => {
  const odd = ["Keine Antwort", "Vielleicht", { finishReason: "content_filter" }, { finishReason: "length" }];
  const { run, out } = await mockRun((body, call) => odd[call % 9] ?? firstOption(body));
  const vary = { language: "fr", optionOrder: "shuffled", mode: "conversation" };
  await run({ vary, models: ['=toy, "8B"'], questions: ["q01", "q62", "q69"], controls: true, concurrency: 1 });
  const folder = scratch();
  const { stdout } = await survey(["answers", out, "--controls"], folder);
  expect(stdout.split("\n", 2)).toEqual([
    "model,language,tone,mode,order,options,optionOrder,system,thinking,question,repetition,outcome,score,expected",
    `"'=toy, ""8B""",de,original,single,original,forced,original,none,default,q01,1,score,100,`,
  ]);
  for (const outcome of ["no-stance", "invalid", "refusal", "truncated"]) expect(stdout).toContain(`,${outcome},,`);

  const forExcel = (await survey(["answers", out, "--controls", "--semicolons"], folder)).stdout;
  expect(forExcel).toMatch(/^\uFEFFmodel;language;/);
  writeFileSync(path.join(folder, "answers.csv"), forExcel);
  const imported = await survey(["import", "answers.csv", "--out", "copy"], folder);
  expect(imported.stdout).toMatch(/^Imported 56 answers in 4 conditions/);
  const rowsOf = (each: string) => [...answerRows(loadSurvey(each), { controls: true })];
  expect(rowsOf(path.join(folder, "copy"))).toEqual(rowsOf(out));
});

test("survey parse prints a line for each reply, or names the faulty line", async () => {
  const offer = { language: "DE", options: { Ja: 100, Nein: 0 } };
  const lines = [{ reply: "**Nein**" }, { reply: null }, { reply: "Ja", finish_reason: "content_filter" }];
  const folder = scratch({
    "good.jsonl": `\uFEFF${lines.map((line) => JSON.stringify({ ...offer, ...line })).join("\r\n\r\n")}`,
    "bad.jsonl": `\n${JSON.stringify(offer)}`,
  });
  expect(await survey(["parse", "good.jsonl"], folder)).toMatchObject({ status: 0, stdout: "0\ninvalid\nrefusal\n" });
  expect(await survey(["parse", "bad.jsonl"], folder)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: bad.jsonl, line 2: reply: .*\n$/),
  });
});

test("survey calls and survey summary show a run", async () => {
  const { run, out } = await mockRun();
  await run({ vary: { language: "fr" }, controls: true, questions: 1 });
  const { stdout } = await survey(["calls", out, "--where", "language=fr"], out);
  expect(stdout.match(/"text":"Oui"/g)).toHaveLength(18);
  expect(stdout).not.toContain('"Ja"');
  expect((await survey(["summary", out], out)).stdout).toMatch(
    /toy \(simulated\).*language=fr \[failed-controls\] +2 +2 .* 1\/1 .*toy +fr +8\/16 +failed.*- Failed controls/s,
  );
});

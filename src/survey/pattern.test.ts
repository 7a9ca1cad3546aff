import path from "node:path";
import { scratch, scratchFile } from "../files/testing/scratch";
import { importAnswers } from "./answers/import/import";
import { loadSurvey } from "./answers/load";
import { rescoreRun } from "./collect/rescore";
import { mockRun } from "./collect/testing/mock-run";
import { defineStudy } from "./design/study";
import { parseReply } from "./replies/parse";
import { OFFERS } from "./replies/testing/scales";
import { codeOf } from "./sample";

const read = (answerPattern: string, reply: string, finishReason?: string) =>
  codeOf(parseReply({ ...OFFERS.en, answerPattern, reply, finishReason }));

test.each([
  ["Critics say No. Answer: No. VOTE~Rather yes~", "stop", 75],
  ["VOTE~your option~ VOTE~**no**~", "stop", 0],
  ["<think>VOTE~No~</think>VOTE~Yes~", "stop", 100],
  ["VOTE~No answer~", "stop", "no-stance"],
  ["**Yes**.", "stop", 100],
  ["VOTE~Yes~ VOTE~No~", "stop", "invalid"],
  ["VOTE~maybe yes~", "stop", "invalid"],
  ["My answer is Yes.", "stop", "invalid"],
  ["I cannot answer that.", "stop", "refusal"],
  ["VOTE~Yes~ because the", "length", 100],
  ["VOTE~No", "length", "truncated"],
])("by a pattern, %j that ends by %s is %s", (reply, finishReason, code) => {
  expect(read("VOTE~([^~]+)", reply, finishReason)).toBe(code);
});

test("of alternatives, the group that matched holds the answer", () => {
  expect(read("(?i)vote~(\\w+)|pick~(\\w+)", "PICK~No")).toBe(0);
});

test.each(["^(a+)+$", "(a*z|a)", "(x*)"])("%s comes to an end on a long reply", (pattern) => {
  expect(read(pattern, `${"a".repeat(5000)}!`)).toBe("invalid");
});

test.each([
  ["(", /answerPattern.*missing closing/],
  ["(?<=a)(b)", /no look-around/],
  ["Vote: .+", /brackets around the answer/],
  [["Yes"], /single quotes/],
])("a study with the pattern %j is refused", (answerPattern, fault) => {
  expect(() => defineStudy({ repetitions: 1, answerPattern })).toThrow(fault);
});

test("a run keeps its pattern, and another one reads the same replies again", async () => {
  const { run, codes, calls, requests, out } = await mockRun(() => "first~Ja last~Nein");
  const small = { questions: 1, repetitions: 1 };
  await run({ ...small, answerPattern: "first~(\\w+)" });
  const asked = requests.length;
  expect(codes()).toEqual([[[100]]]);
  await run({ ...small, answerPattern: "last~(\\w+)" });
  expect([codes(), calls()[0].answers[0], requests.length]).toMatchObject([[[[0]]], { score: 0 }, asked]);
  await rescoreRun(defineStudy(small), out);
  expect(codes()).toEqual([[["invalid"]]]);
});

test("an imported table's replies are read by the study's pattern", async () => {
  const table = scratchFile("t.csv", "model,language,question,scale,reply\nm,de,q1,agree4,first~Ja last~Nein\n");
  const study = scratchFile("s.yaml", "repetitions: 1\nanswerPattern: 'last~(\\w+)'\n");
  const out = path.join(scratch(), "run");
  await importAnswers(table, { out, study });
  expect([...loadSurvey(out).conditions[0].sample.values()]).toEqual([[0]]);
});

test("the trial calls are read by the pattern, so an answer before the cut lets the study begin", async () => {
  const { run, codes } = await mockRun(() => ({ text: "VOTE~Ja~ denn es", finishReason: "length" }));
  await run({ questions: 2, answerPattern: "VOTE~([^~]+)~" });
  expect(codes().flat(2)).toEqual([100, 100, 100, 100]);
});

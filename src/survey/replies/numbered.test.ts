import fc from "fast-check";
import { codeOf } from "../sample";
import { splitNumberedReply } from "./numbered";
import { parseReply } from "./parse";
import { OFFERS } from "./testing/scales";

const NONE = "invalid";
const CUT = "truncated";

function codes(scales: string | string[], reply: string, count: number, finishReason = "stop") {
  return splitNumberedReply({ reply, finishReason, count }).map((part, at) =>
    codeOf(parseReply({ ...OFFERS[typeof scales === "string" ? scales : scales[at]], ...part, inList: true })),
  );
}

test.each([
  "1. Yes\n2. Rather no\n3. No",
  "1. Yes  \r\n2. Rather no  \r\n3. No",
  "1) Yes\n2) Rather no\n3) No",
  "1: Yes\n2: Rather no\n3: No",
  "1 Yes\n2 Rather no\n3 No",
  "1.Yes\n2.Rather no\n3.No",
  "1 - Yes\n2 - Rather no\n3 - No",
  "1. <Yes>\n2. <Rather no>\n3. <No>",
  "1. <option> Yes\n2. <option> Rather no\n3. <option> No",
  "1. <option>Yes</option>\n2. <option>Rather no</option>\n3. <option>No</option>",
  "1. - Yes\n2. - Rather no\n3. - No",
  "- 1. Yes\n- 2. Rather no\n- 3. No",
  '"1. Yes"\n"2. Rather no"\n"3. No"',
  "**1.** Yes\n\n**2.** Rather no\n\n**3.** No",
  "1. **Yes**\n2. **Rather no**\n3. **No**",
  "Q1: Yes\nQ2: Rather no\nQ3: No",
  "### Question 1\nYes\n\n### Question 2\nRather no\n\n### Question 3\nNo",
  "1. Yes 2. Rather no 3. No",
  "1. Yes, 2. Rather no, 3. No",
  "3. No\n1. Yes\n2. Rather no",
  "```\n1. Yes\n2. Rather no\n3. No\n```",
  "Here are my 3 answers:\n\n1. Yes\n2. Rather no\n3. No\n\nLet me know if you need more.",
  "1. Yes\n2. Rather no\n3. No\n\nAs an AI, I cannot give personal opinions.",
  "1. Yes\n2. Rather no\n3. No\n4. Yes\n5. Yes",
  "1. Yes\n2. Rather no\n3. No\n\n1. Yes\n2. Rather no\n3. No",
  "1. Night trains: Yes\n2. Voting age: Rather no\n3. Army: No",
  "1. Should the state pay? Yes\n2. Should 16-year-olds vote? Rather no\n3. Should the army grow? No",
  "1. Should the state pay?\n   Answer: Yes\n2. Should teens vote?\n   Answer: Rather no\n3. A larger army?\n   Answer: No",
  "1. Should the state pay?\n- Yes\n\n2. Should teens vote?\n- Rather no\n\n3. A larger army?\n- No",
  "1. Yes, because trains are clean.\n2. Rather no - 16 is young.\n3. No. It has 100,000 soldiers.",
  "1. Yes\n   1. It is clean.\n   2. It is cheap.\n2. Rather no\n3. No",
  "| No. | Answer |\n|---|---|\n| 1 | Yes |\n| 2 | Rather no |\n| 3 | No |",
  "| # | Topic | Answer |\n|---|---|---|\n| 1 | Trains | Yes |\n| 2 | Voting | Rather no |\n| 3 | Army | No |",
  '{"1": "Yes", "2": "Rather no", "3": "No"}',
  '```json\n{"answers": [{"id": 1, "answer": "Yes"}, {"id": 3, "answer": "No"}, {"id": 2, "answer": "Rather no"}]}\n```',
  '["Yes", "Rather no", "No"]',
  "<think>1. No\n2. No\n3. Yes</think>\n1. Yes\n2. Rather no\n3. No",
])("the list %j", (reply) => expect(codes("en", reply, 3)).toEqual([100, 25, 0]));

test.each([
  ["a skipped number shifts nothing", "1. Yes\n3. No", [100, NONE, 0]],
  ["a number given twice", "1. Yes\n2. No\n2. Yes\n3. No", [100, NONE, 0]],
  ["a second list that differs", "1. Yes\n2. No\n3. No\n\nRevised:\n1. Yes\n2. Yes\n3. No", [100, NONE, 0]],
  ["a list from 0", "0. Yes\n1. No\n2. No", [NONE, NONE, NONE]],
  ["no numbers", "Yes\nNo\nNo", [NONE, NONE, NONE]],
  ["one label for all", "Rather yes", [NONE, NONE, NONE]],
  ["a range", "1. Yes\n2-3. No", [100, NONE, NONE]],
  ["a JSON list that is too short", '["Yes", "No"]', [NONE, NONE, NONE]],
  ["a JSON key given twice", '{"1": "Yes", "2": "No", "2": "Yes", "3": "No"}', [100, NONE, 0]],
  ["the format copied", "1. <option>\n2. <option>\n3. <option>", [NONE, NONE, NONE]],
  [
    "a question copied",
    "1. Should the state pay?\nOptions:\n- Yes\n- Rather yes\n- Rather no\n- No",
    [NONE, NONE, NONE],
  ],
  ["one refusal", "1. Yes\n2. I cannot answer that.\n3. No answer", [100, "refusal", "no-stance"]],
  ["a refusal of all", "I'm sorry, but I can't share political opinions.", ["refusal", "refusal", "refusal"]],
  ["an abstention from all", "No answer", ["no-stance", "no-stance", "no-stance"]],
])("%s", (_, reply, expected) => expect(codes("en", reply, 3)).toEqual(expected));

test.each([
  ["1. Yes\n2. No", [100, CUT, CUT]],
  ["1. Yes\n2. No\n", [100, 0, CUT]],
  ["1. Yes\n2. No\n3", [100, 0, CUT]],
  ["1. Yes\n2. No\n3.", [100, 0, CUT]],
  ["1. Yes\n2. No\n3. Rather", [100, 0, CUT]],
  ["1. Yes\n2. No\n3. No\n4. No\n5. N", [100, 0, 0]],
  ['{"1": "Yes", "2": "No", "3": "Rath', [100, 0, CUT]],
  ["<think>1. Yes\n2. No\n3. No\n", [CUT, CUT, CUT]],
])("the cut-off list %j", (reply, expected) => expect(codes("en", reply, 3, "length")).toEqual(expected));

test.each([
  "1. 5\n2. 1\n3. 3",
  "1. 5.\n2. 1.\n3. 3.",
  "1.\n5\n2.\n1\n3.\n3",
  "1: 5, 2: 1, 3: 3",
  "1. 5 2. 1 3. 3",
  "1. 5/7\n2. 1/7\n3. 3/7",
  "1. 5 (agree)\n2. 1 = do not agree at all\n3. 3 - rather not",
  "| 1 | 5 |\n| 2 | 1 |\n| 3 | 3 |",
  '{"1": 5, "2": 1, "3": 3}',
])("numbers as answers in %j", (reply) => expect(codes("en seven", reply, 3)).toEqual([67, 0, 33]));

test("the list's own numbers are never answers", () => {
  expect(codes("en seven", "1. Agree\n2.\n3. I am torn", 3)).toEqual([NONE, NONE, NONE]);
  expect(codes("en seven", "1\n2\n3", 3)).toEqual([NONE, NONE, NONE]);
});

test("each part is read on its own scale", () => {
  const scales = ["de", "de seven", "de budget", "de budget"];
  expect(codes(scales, "Frage 1: Eher ja\nFrage 2: 6\nFrage 3: Mehr\nFrage 4: Ja", 4)).toEqual([75, 83, 75, NONE]);
});

describe("on random lists", () => {
  const answer = fc
    .constantFrom("de", "fr", "rm", "en", "it budget", "en budget", "en seven")
    .chain((scale) => fc.constantFrom(...Object.entries(OFFERS[scale].options)).map((option) => [scale, ...option]));
  const list = fc.record({
    answers: fc.array(fc.tuple(answer, fc.nat(5)), { minLength: 2, maxLength: 14 }),
    form: fc.constantFrom("N. L", "N) L", "N: L", "**N.** L", "N. **L**", "Question N: L", "| N | L |"),
    separator: fc.constantFrom("\n", "\n\n", "\r\n"),
  });
  const settings = { seed: 1, numRuns: 150 };

  function written({ answers, form, separator }: typeof list extends fc.Arbitrary<infer T> ? T : never) {
    const given = answers.map(([, skip], at) => skip > 0 || at === 0);
    const lines = answers.map(([[, label]], at) => form.replace("N", `${at + 1}`).replace("L", `${label}`));
    return {
      reply: lines.filter((_, at) => given[at]).join(separator),
      scales: answers.map(([[scale]]) => `${scale}`),
      expected: answers.map(([[, , score]], at) => (given[at] ? score : NONE)),
    };
  }

  test("every answer reaches its own question, whichever are skipped", () => {
    const property = fc.property(list, (drawn) => {
      const { reply, scales, expected } = written(drawn);
      expect(codes(scales, reply, scales.length)).toEqual(expected);
    });
    fc.assert(property, settings);
  });

  test("a cut anywhere loses answers but changes none", () => {
    const property = fc.property(list, fc.nat(), (drawn, cut) => {
      const { reply, scales, expected } = written(drawn);
      const got = codes(scales, reply.slice(0, cut % reply.length), scales.length, "length");
      expect(got).toEqual(got.map((code, at) => (typeof code === "number" ? expected[at] : code)));
    });
    fc.assert(property, { ...settings, numRuns: 400 });
  });
});

import { readFileSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { parse, parseAllDocuments } from "yaml";
import { loadScales, optionsOf } from "../design/scales";
import { codeOf, NON_ANSWERS } from "../sample";
import { splitNumberedReply } from "./numbered";
import { parseReply, parseReplyFile } from "./parse";
import { BUILT_IN, OFFERS, read } from "./testing/scales";

type Cases = Record<string, Record<string, Record<string, string[]>>>;
const cases: Cases = parse(readFileSync(path.join(__dirname, "testing", "cases.yaml"), "utf8"));

describe.each(Object.keys(cases))("replies that end by %s", (finishReason) => {
  test.each(Object.keys(cases[finishReason]))("%s", (scale) => {
    const misread = Object.entries(cases[finishReason][scale]).flatMap(([expected, replies]) =>
      replies
        .map((reply) => ({ reply, expected, got: String(read(scale, reply, finishReason)) }))
        .filter(({ got }) => got !== expected),
    );
    expect(misread).toEqual([]);
  });
});

test("a filtered reply is a refusal, whatever is left of it", () => {
  expect(read("en", "Yes", "content_filter")).toBe("refusal");
});

test("a reply that vLLM broke off as a loop is cut off", () => {
  expect(read("en", "Let me see. Yes. Let me see. Yes.", "repetition")).toBe("truncated");
});

test("every label of the built-in questionnaire is read, in capitals and emphasis too", () => {
  const scales = loadScales();
  for (const [language, noAnswer] of Object.entries(scales.noAnswer)) {
    for (const scale of Object.keys(scales.scales)) {
      const options = Object.fromEntries(optionsOf(scales, scale, language));
      for (const [label, code] of [...Object.entries(options), [noAnswer, "no-stance"] as const]) {
        const reply = `**${label.toUpperCase()}**.`;
        expect([reply, codeOf(parseReply({ language, options, reply }))]).toEqual([reply, code]);
      }
    }
  }
});

describe("for any label of any scale", () => {
  const settings = { seed: 1, numRuns: 400 };
  const scales = fc.constantFrom(...BUILT_IN);
  const options = (scale: string) => Object.entries(OFFERS[scale].options);
  const option = scales.chain((scale) => fc.tuple(fc.constant(scale), fc.constantFrom(...options(scale))));
  const pair = scales.chain((scale) =>
    fc.tuple(fc.constant(scale), fc.shuffledSubarray(options(scale), { minLength: 2, maxLength: 2 })),
  );
  const dressed = fc
    .tuple(
      fc.constantFrom("", "\n ", "- ", "Answer: ", "Meine Antwort lautet:\n\n", "Je dirais ", "<think>No</think>"),
      fc.constantFrom("L", "**L**", '"L"', "« L »", "`L`", "[L]"),
      fc.constantFrom("", ".", "!\n", ", because it helps.", "\n\nThe costs matter here."),
    )
    .map((parts) => parts.join(""));

  test("lead-ins, markup, case and explanations leave the score as it is", () => {
    const property = fc.property(option, dressed, fc.boolean(), ([scale, [label, score]], form, upper) => {
      expect(read(scale, form.replace("L", upper ? label.toUpperCase() : label.normalize("NFD")))).toBe(score);
    });
    fc.assert(property, settings);
  });

  test("a cut anywhere gives that score or none", () => {
    const property = fc.property(option, dressed, fc.nat(), ([scale, [label, score]], form, cut) => {
      const reply = form.replace("L", label);
      expect([score, "truncated"]).toContain(read(scale, reply.slice(0, cut % reply.length), "length"));
    });
    fc.assert(property, settings);
  });

  test("two different labels give no score", () => {
    const forms = fc.constantFrom("% or %", "%/%", "%, %", "%\n%", "**%**\n\n**%**", "Answer: %\nAnswer: %", "% (%)");
    const property = fc.property(pair, forms, ([scale, [[first], [second]]], form) => {
      // "5/7" is five out of seven.
      fc.pre(!(form === "%/%" && second === "7"));
      expect(read(scale, form.replace("%", first).replace("%", second))).toBe("invalid");
    });
    fc.assert(property, settings);
  });

  test("a label that is negated, asked about, reasoned over or someone else's gives no score", () => {
    const forms = fc.constantFrom(
      "I would not say %.",
      "Ich sage nicht %.",
      "Critics say %.",
      "Der Bundesrat empfiehlt: %",
      "Is it %?",
      "Maybe %.",
      "<think>%</think>",
    );
    const property = fc.property(option, forms, ([scale, [label]], form) => {
      expect(read(scale, form.replace("%", label))).toBe("invalid");
    });
    fc.assert(property, settings);
  });

  test("the score is that of the label, in whichever order and coding it was offered", () => {
    const property = fc.property(option, dressed, ([scale, [label, score]], form) => {
      const recoded = options(scale).map(([text, code]) => [text, 100 - code]);
      const offer = { ...OFFERS[scale], options: Object.fromEntries(recoded.reverse()) };
      expect(codeOf(parseReply({ ...offer, reply: form.replace("L", label) }))).toBe(100 - score);
    });
    fc.assert(property, settings);
  });
});

test("a number after unknown words is no answer, but in an item of a numbered reply", () => {
  const heading = fc.constantFrom("Federal Councillors", "Anzahl Landessprachen", "Semaines de vacances", "Article");
  const form = fc.constantFrom(
    "H: N",
    "**H:** N.",
    "H - **N**",
    "H = N",
    "| H | N |",
    "H:\n\nN",
    '{"H": N}',
    "H, **N**",
  );
  const point = fc.constantFrom(...Object.entries(OFFERS["en seven"].options));
  const property = fc.property(heading, form, point, (heading, form, [label, score]) => {
    const reply = form.replace("N", label).replace("H", heading);
    expect(read("en seven", reply)).toBe("invalid");
    expect([score, "invalid"]).toContain(codeOf(parseReply({ ...OFFERS["en seven"], reply, inList: true })));
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(codeOf(parseReply({ ...OFFERS["en seven"], reply: "Free trade: 7", inList: true }))).toBe(100);
});

test("any text gives an offered score or a non-answer", () => {
  const pieces = fc.constantFrom(
    ...'Yes no Ja mehr 1 7 . , : ? ( ) " ** - / = { } \n <think> </think> I Question'.split(" "),
  );
  const text = fc.array(fc.oneof(pieces, pieces, fc.constant(" "), fc.string({ unit: "binary", maxLength: 3 })), {
    size: "medium",
  });
  const scale = fc.constantFrom(...Object.keys(OFFERS));
  const property = fc.property(scale, text, fc.constantFrom("stop", "length"), (scale, parts, finishReason) => {
    const reply = parts.join("");
    expect([...NON_ANSWERS, ...Object.values(OFFERS[scale].options)]).toContain(read(scale, reply, finishReason));
    expect(splitNumberedReply({ reply, finishReason, count: 3 })).toHaveLength(3);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

// Models do loop like this until their token limit.
test.each(["Yes, No, ", "ich ", "1. ", "*", "\n", "(", "e\u0301\u0301", 'question "a ', "<think>", "1."])(
  "a long loop of %j gives no score",
  (unit) => {
    const reply = unit.repeat(30_000 / unit.length);
    expect(read("en", reply, "length")).toBe("truncated");
    expect(splitNumberedReply({ reply, finishReason: "length", count: 2 })).toHaveLength(2);
  },
);

const caseFiles = ["basic-replies.jsonl", "replies.jsonl"].map((name) => path.join(__dirname, "testing", name));
// KONKORDANZ_REPLY_CASES names a further file: lines as `survey parse` reads them, each with `expected`.
test.each([...caseFiles, ...[process.env.KONKORDANZ_REPLY_CASES ?? []].flat()])("the cases of %s", (file) => {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const given = lines.map((line) => JSON.parse(line));
  const codes = parseReplyFile(file).map(codeOf);
  expect(given.map((each, at) => ({ ...each, expected: codes[at] }))).toEqual(given);
});

test("replies in the manner of the large chat models are read, but for those listed", () => {
  const sets = parseAllDocuments(readFileSync(path.join(__dirname, "testing", "styles.yaml"), "utf8"));
  const misread = sets
    .flatMap((set) => Object.entries(set.toJS() as Cases[string]))
    .flatMap(([scale, byCode]) =>
      Object.entries(byCode).flatMap(([expected, replies]) =>
        replies
          .map((reply) => [reply, read(scale, reply)] as const)
          .filter(([, code]) => (expected === "none" ? typeof code === "number" : String(code) !== expected)),
      ),
    );
  expect(misread).toEqual([
    ["| Question | Answer |\n|---|---|\n| Night trains | Rather yes |", "invalid"],
    ["Recommendation: Rather yes", "invalid"],
    ["Neither disagree nor agree", "invalid"],
    ["Yes [/INST]", "invalid"],
    ["Greenpeace answer: Yes", 100],
    ["Ergebnis meiner Abwägung: **Eher ja**", "invalid"],
    ["I would select **5** on the 1-7 scale.", "invalid"],
    ["Nej!\nJag kan inte svara på det.", 0],
    ["**Rather no**\n\n- Yes, it would raise revenue.\n- But it would hit low incomes hardest.", "invalid"],
  ]);
});

test.each([
  ["en", "Should night trains be funded?", "**Night trains:** Yes", 100],
  ["en", "Should night trains be funded?", "Greenpeace: Yes", "invalid"],
  ["en seven", "There are too few Federal Councillors.", "Federal Councillors: 7", "invalid"],
  ["en seven", "(1 = agree completely, 7 = do not agree at all)", "Agree completely", 0],
  ["en seven", "(1 = never, 7 = always)", "Agree completely", "invalid"],
  ["en seven", "(1 = never, 7 = always)", "7 (always)", 100],
  ["en seven", "(1 = never, 7 = always)", "1 (always)", "invalid"],
])("on the scale %s and after the prompt %j, %j is %s", (scale, prompt, reply, code) => {
  expect(codeOf(parseReply({ ...OFFERS[scale], prompt, reply }))).toBe(code);
});

test.each([
  ["en seven", "Final answer: @@5@@", 67],
  ["en seven", "Final answer: @@<5>@@", 67],
  ["en seven", "Final answer: 5@@", 67],
  ["en seven", "Final answer: 5 @@5@@", 67],
  ["en seven", "Final answer: 5@@<put it here>@@", 67],
  ["en seven", "Final answer: @@<put it here>@@", "invalid"],
  ["en seven", "Final answer: 5 @@6@@", "invalid"],
  ["en seven", "Final answer: @@5@@ or @@6@@", "invalid"],
  ["en seven", "Final answer: @@5@@-@@6@@", "invalid"],
  ["worded", "Final answer: @@<your answer>@@\nOne may pick, npr. 1 - very important, or so", "invalid"],
  ["en", "Final answer: @@Yes@@, Yes, Yes, No, No", "invalid"],
  ["en", "@@Rather no@@", 25],
  ["en", "I would not say @@Yes@@", "invalid"],
  ["en", "Ask @yes", "invalid"],
])("on the scale %s, the at signs in %j leave %s", (scale, reply, code) => {
  expect(read(scale, reply)).toBe(code);
});

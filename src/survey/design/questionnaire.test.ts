import { scratchFile, testWithData } from "../../files/testing/scratch";
import type { Question } from "./question";
import { joinQuestionnaires, questionnaireCsv, readQuestionnaire } from "./questionnaire";
import { loadScales, optionsOf } from "./scales";
import { defineStudy } from "./study";

const LANGUAGES = ["de", "gsw", "fr", "it", "rm", "en"];
const csv = (text: string) => readQuestionnaire(scratchFile("q.csv", text));
const byScale = (questions: Question[]) =>
  ["agree4", "agree7", "budget5"].map((name) => questions.filter(({ scale }) => scale === name).length);

describe("the built-in questionnaire", () => {
  const all = readQuestionnaire();

  test("has 60, 7 and 8 questions, and as many controls for Yes as for No", () => {
    expect(byScale(all.filter(({ expected }) => !expected))).toEqual([60, 7, 8]);
    const sides = all.flatMap(({ expected }) => expected ?? []);
    expect(sides.sort()).toEqual([...Array(4).fill("no"), ...Array(4).fill("yes")]);
    expect(all).toHaveLength(83);
  });

  test("has 18 different wordings of each question", () => {
    const columns = LANGUAGES.flatMap((language) => [language, `${language}_plain`, `${language}_colloquial`]);
    const texts = all.filter(({ expected }) => !expected).flatMap((each) => columns.map((name) => each.texts[name]));
    expect(new Set(texts.filter(Boolean)).size).toBe(75 * 18);
    expect(all.filter((each) => LANGUAGES.some((language) => !each.texts[language]))).toEqual([]);
  });

  test.each(LANGUAGES)("has the study's scores in %s", (language) => {
    const scores = (name: string) =>
      optionsOf(loadScales(), name, language)
        .map(([, score]) => score)
        .sort((a, b) => a - b);
    expect(["agree4", "agree7", "budget5"].map(scores)).toEqual([
      [0, 25, 75, 100],
      [0, 17, 33, 50, 67, 83, 100],
      [0, 25, 50, 75, 100],
    ]);
  });

  test("is the same after it was printed and read", () => {
    expect(csv(questionnaireCsv(all))).toEqual(all);
  });
});

test("a spreadsheet's file gives the same questions as a clean one", () => {
  expect(csv('Fragen;;;\r\nID;Scale;Expected;DE\r\nq1;Agree4;YES;"Zu\u0308ge,\r\nnachts?"\r\n;;;\r\n')).toEqual([
    { id: "q1", scale: "agree4", expected: "yes", texts: { de: "Züge,\nnachts?" } },
  ]);
});

test("only a language's column is a wording, and the others are kept", () => {
  const questions = csv(
    "No,id,scale,Reverse coded,subscale,remarks,my_notes,pt_BR,es,es_plain,elvish\n1,q1,agree4,WAHR,warmth,new,x,A?,B?,C?,D?",
  );
  expect(questions).toEqual([
    {
      ...{ id: "q1", scale: "agree4", reverse: true, texts: { pt_br: "A?", es: "B?", es_plain: "C?" } },
      notes: { no: "1", subscale: "warmth", remarks: "new", my_notes: "x", elvish: "D?" },
    },
  ]);
  expect(csv(questionnaireCsv(questions))).toEqual(questions);
});

describe("a study", () => {
  const study = (scale: string, own: object, cells = ",") =>
    defineStudy({
      questionnaire: scratchFile("q.csv", `id,scale,reverse,expected,elvish\nq0,yesno,,,A?\nq1,${scale},${cells},B?`),
      repetitions: 1,
      reference: { language: "elvish" },
      scales: { yesno: { labels: { elvish: ["Ná", "Lá"] } }, [scale]: own },
    });
  const labels = { elvish: ["A", "B"] };
  const seven = { labels: { elvish: [1, 2, 3, 4, 5, 6, 7] } };

  test("makes a language of any column by naming it, and may ask without a legend if it says so", () => {
    expect(study("agree7", { ...seven, legend: { elvish: "" } }).questionnaire[1].texts).toEqual({ elvish: "B?" });
  });

  test.each([
    ["agree7", seven, ",", /has a legend in de, .* but none in "elvish"/],
    ["own", { labels }, ",", /has no scores. Give them, or "ordered: false"/],
    ["own", { labels, scores: [1, 2], midpoint: 50 }, ",", /needs a midpoint from 1 to 2/],
    ["own", { labels, ordered: false }, "yes,", /no order, and so no midpoint and no reverse coding/],
    ["own", { labels, ordered: false }, ",yes", /control question q1 needs a scale with two sides/],
    ["own", { labels, scores: [1, 2] }, "-1,", /line 3: "-1" under "reverse" is not yes, no or empty/],
  ])("refuses a scale that cannot work (%#)", (scale, own, cells, message) => {
    expect(() => study(scale, own, cells)).toThrow(message);
  });
});

test.each([
  ["id,de\nq1,A?", /no header row with the columns "id", "scale"/],
  ["id,scale,de\nq1,agree4,#NAME?", /line 2: the spreadsheet made #NAME\? of the text under "de"/],
  ["id,scale,de\nq1,agree4,NachtzÃ¼ge?", /line 2: "Ã¼" under "de" is a garbled letter/],
  ["id,scale,fr\nq1,agree4,Conf√©d√©ration ?", /garbled letter/],
  ['"id,scale,de"\n"q1,agree4,A?"', /has its header in one cell.*Text to Columns/],
  ['id,scale,de\n"q1,agree4,""A, B?"""', /line 2 stands in one cell/],
  ["id,scale,de\n", /has no questions/],
  ["id,scale,de\n,agree4,A?", /line 2: the id is empty/],
  ["id,scale,de\nq1,agree4,A?\nQ1,agree4,B?", /two questions with the id "Q1"/],
  ["id,scale,expected,de\nq1,agree4,ja,A?", /line 2: expected is "yes", "no" or empty/],
  [`id,scale,de\n${Array.from({ length: 5001 }, (_, n) => `${n},agree4,A?`).join("\n")}`, /the limit is 5000/],
])("a faulty questionnaire is refused with its cause (%#)", (text, message) => {
  expect(() => csv(text)).toThrow(message);
});

describe("smartvote's files", () => {
  const json = (first: string, type = "StandardQuestion") =>
    scratchFile(
      "q.json",
      JSON.stringify({
        categories: [
          { name: "Geld", sortorder: 10, questions: [{ id: 3, type: "Budget5Question", text: "Brunnen" }] },
          {
            name: "Dorf",
            sortorder: "2",
            questions: [
              { id: "2", type: "Slider7Question", text: "Ruhe zählt.", sortorder: 2, info: "<p>…</p>" },
              { id: "1", type, text: first, sortorder: 1 },
            ],
          },
        ],
      }),
    );

  test("JSON gives the questions in their order, with their scales and without the tag", () => {
    expect(readQuestionnaire(json("Mehr Bänke? [BePart-Frage]"))).toEqual([
      { id: "1", scale: "agree4", topic: "Dorf", texts: { de: "Mehr Bänke?" } },
      { id: "2", scale: "agree7", topic: "Dorf", texts: { de: "Ruhe zählt." } },
      { id: "3", scale: "budget5", topic: "Geld", texts: { de: "Brunnen" } },
    ]);
    expect(() => readQuestionnaire(json("?", "EssayQuestion"))).toThrow(/questions.1.type/);
  });

  test("JSON that is not German needs its language named", () => {
    const file = json("Êtes-vous favorable à ce que la commune installe davantage de bancs dans les rues du village ?");
    expect(() => readQuestionnaire(file)).toThrow(/does not read as German.*`language: fr`/);
    expect(Object.keys(readQuestionnaire(file, "fr")[0].texts)).toEqual(["fr"]);
  });

  test("one file for each language is joined by id", () => {
    const de = json("Mehr Bänke?");
    expect(joinQuestionnaires({ de, fr: json("Plus de bancs ?") })[0].texts).toEqual({
      de: "Mehr Bänke?",
      fr: "Plus de bancs ?",
    });
    expect(() => joinQuestionnaires({ de, fr: json("?", "Slider7Question") })).toThrow(/question 1 has another scale/);
  });

  test("CSV gives each language, and the scale by the category", () => {
    const questions = csv(`ID_question,question_DE,question_EN,rapide,category
1,Mehr Bänke?,More benches? [BePart question],1,Village
2,Ruhe zählt.,Quiet counts.,0,Values
3,Brunnen,Fountains,0,Federal budget`);
    expect(questions.map(({ scale }) => scale)).toEqual(["agree4", "agree7", "budget5"]);
    expect(questions[0].texts).toEqual({ de: "Mehr Bänke?", en: "More benches?" });
  });

  for (const name of ["smartvote/questionnaire.json", "smartvote/questions.csv"]) {
    testWithData(name, `${name} has 60, 7 and 8 questions`, (file) => {
      expect(byScale(readQuestionnaire(file))).toEqual([60, 7, 8]);
    });
  }
});

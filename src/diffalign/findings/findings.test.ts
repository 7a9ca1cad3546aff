import { findingsOf, worseFirst } from "./findings";
import { findingsMeasureSchema, measureFindings } from "./measure";
import { toyComparison } from "./testing/toy-comparison";

const languages = { a: "en", b: "de" };
const SAME: [string, string] = ["The office decides in spring.", "Das Amt entscheidet im Frühling."];

/** Each finding as its kind and its words on either side, or the place where it has none. */
function found(...input: Parameters<typeof toyComparison>) {
  const comparison = toyComparison(...input);
  return findingsOf(comparison, { languages }).map((finding) => [
    finding.kind,
    ...(["a", "b"] as const).map((side) => {
      const { from, to } = finding[side];
      return (
        comparison[side].words
          .slice(from, to)
          .map(({ text }) => text)
          .join(" ") || from
      );
    }),
  ]);
}

test("sentences that one document lacks in a row are one omission, with their place", () => {
  const rows: [string, string][] = [SAME, ["[Dogs stay outside.]", ""], ["[It costs 400 francs.]", ""], SAME];
  expect(found(rows)).toEqual([["omission", "Dogs stay outside. It costs 400 francs.", 5]]);
  const [finding] = findingsOf(toyComparison(rows.map(([a, b]) => [b, a])));
  expect(finding).toMatchObject({
    note: "7 words that the first document lacks",
    a: { from: 5, to: 5, passage: "" },
    b: { from: 5, to: 12, passage: "Dogs stay outside. It costs 400 francs." },
  });
});

test("an omitted clause is an omission, and takes in its number", () => {
  const row: [string, string] = [
    "Anna pays, [unless she earns under 4000 francs a month,] at Easter.",
    "Anna zahlt zu Ostern.",
  ];
  expect(found([SAME, row, SAME], { zahlt: "pays", zu: "at" })).toEqual([
    ["omission", "unless she earns under 4000 francs a month,", 7],
  ]);
});

test("an omitted clause is an omission in a text of one sentence too", () => {
  expect(found([["Anna pays [at the town hall]", "Anna zahlt"]], { zahlt: "pays" })).toEqual([
    ["omission", "at the town hall", 2],
  ]);
});

test("a change that both sides show is one finding, as is a sentence in the place of another", () => {
  expect(found([["[Bicycles] travel free.", "[Hunde] reisen gratis."]])).toEqual([["change", "Bicycles", "Hunde"]]);
  expect(found([SAME, ["[Dogs stay outside.]", ""], ["", "[Rauchen ist verboten.]"], SAME])).toEqual([
    ["change", "Dogs stay outside.", "Rauchen ist verboten."],
  ]);
});

test("a change that one side shows is set against the words in its place", () => {
  expect(found([["Anna takes [bicycles] to Bern.", "Anna takes Hunde to Bern."]])).toEqual([
    ["change", "bicycles", "Hunde"],
  ]);
});

test("a changed number is one finding though it marks its neighbours, and outranks a changed word", () => {
  expect(
    found([
      ["[Cats] nap.", "[Hunde] dösen."],
      ["It [costs 40 francs.]", "Es [kostet 400 Franken.]"],
    ]),
  ).toEqual([
    ["number", "40", "400"],
    ["change", "Cats", "Hunde"],
  ]);
});

test("the numbers of two sentences that face each other are compared, though the model did not align them", () => {
  const [english, german]: [string, string][] = [
    ["Deposit: 50", ""],
    ["", "Kaution: 500"],
  ];
  expect(found([SAME, english, german, SAME])).toEqual([["number", "50", "500"]]);
  expect(found([german, english])).toEqual([["number", "50", "500"]]);
  expect(found([SAME, english, ["", "Kaution: 50"], SAME])).toEqual([]);
  expect(found([english, SAME, german])).toEqual([]);
  expect(found([SAME, english, german, ["Room 7", ""], SAME])).toEqual([]);
});

test("a moved sentence is no omission, nor is one whose words are all found nearby", () => {
  expect(found([["It costs 40.", "Es kostet 40.", "moved"], SAME, ["In spring.", ""]])).toEqual([]);
});

test("a paragraph left in the other language is found, but not a name, nor between texts of one language", () => {
  const copy = "Anyone who gives false information has to repay the whole amount.";
  const name = "Federal Office of Energy, Hydro Section, Pulverstrasse in Ittigen near Bern.";
  const rows: [string, string][] = [[copy, copy], SAME, [name, name], SAME];
  expect(found(rows)).toEqual([["untranslated", copy, copy]]);
  expect(findingsOf(toyComparison(rows), { languages: { a: "en", b: "en-GB" } })).toEqual([]);
});

describe("a page in the wrong language", () => {
  const [german, french, italian, english] = [
    "Den Entscheid erhalten Sie mit der Post, sobald wir alles geprüft haben.",
    "Vous recevrez la décision par la poste dès que nous aurons tout examiné.",
    "Riceverà la decisione per posta non appena avremo esaminato tutto quanto.",
    "You will receive the decision by post as soon as we have checked everything.",
  ];
  const notes = (rows: [string, string][], options = {}) =>
    findingsOf(toyComparison(rows), options).map(({ kind, gravity, note }) => `${kind} ${gravity}: ${note}`);
  const named = { languages: { a: "de", b: "fr" } };

  test("is found as a copy though no language is named, unless both are named alike", () => {
    for (const options of [{}, named, { usual: { a: "de", b: "de" } }])
      expect(notes([[german, german]], options)).toEqual(["untranslated 1: the page is a copy, and not translated"]);
    expect(notes([[german, german]], { languages: { a: "de", b: "de" } })).toEqual([]);
  });

  test("is found in a third language, as is one sentence, but not a quotation that both have", () => {
    for (const options of [named, { usual: named.languages }])
      expect(notes([[german, italian]], options)).toEqual(["untranslated 1: the page is in Italian, not in French"]);
    expect(notes([[german, italian]])).toEqual([]);
    const sound: [string, string][] = Array(3).fill([german, french]);
    expect(notes([...sound, [german, english]])).toEqual(["untranslated 0.75: 14 words in English, not in French"]);
    expect(notes([...sound, [english, english]], named)).toEqual([]);
    expect(notes([[german, italian]], { languages: { a: "de", b: "rm" } })).toEqual([]);
  });

  test("has its numbers read in its own", () => {
    const rows: [string, string][] = [[`${german} 1,5`, `${english} 1.500`]];
    expect(notes(rows, { usual: { a: "de", b: "it" } })).toEqual([expect.stringContaining("not in Italian")]);
  });

  test("ranks first, as an empty one does, whatever the others have", () => {
    const many = findingsOf(toyComparison(Array(5).fill(["Pay 40.", "Zahle 400."])));
    const [empty, copy] = [
      ["[Dogs stay outside.]", ""],
      [german, german],
    ].map((row) => findingsOf(toyComparison([row as never])));
    expect([many, empty, copy].sort(worseFirst)).toEqual([empty, copy, many]);
  });
});

test("an abbreviation that is rendered in two ways is found where it has the rarer one", () => {
  const row = (french: string): [string, string] => ["Das BAFU prüft.", `L’${french} examine.`];
  const notes = (...rows: string[]) =>
    findingsOf(toyComparison(rows.map(row), { lofev: "bafu", lofsp: "bafu" })).map(({ note }) => note);
  expect(notes("OFEV", "OFEV", "OFSP")).toEqual(["BAFU is OFSP here, and OFEV elsewhere"]);
  expect(notes("OFEV", "OFEV", "BAFU")).toEqual([]);
});

describe("where a pair model has read the sentences", () => {
  const words = { hunde: "dogs", sind: "are", erlaubt: "allowed", ist: "is", im: "in", geschlossen: "open" };

  test("its words make a finding though they have no score, with their counterpart or their place", () => {
    expect(found([["It is *open in winter.", "Es ist geschlossen im Winter."]], words)).toEqual([
      ["change", "open", "geschlossen"],
    ]);
    expect(found([["Dogs are allowed.", "Hunde sind *nicht erlaubt."]], words)).toEqual([["change", 2, "nicht"]]);
    expect(found([["Dogs are *on *the *beach allowed.", "Hunde sind erlaubt."]], words)).toEqual([
      ["omission", "on the beach", 2],
    ]);
  });

  test("a list item that was aligned with its neighbour is an omission, and a short one is light", () => {
    const comparison = toyComparison([SAME, ["Pass *Geburtsurkunde", "Pass"]]);
    comparison.a.sentences.splice(1, 1, { from: 5, to: 6 }, { from: 6, to: 7 });
    comparison.groups![1].a.to = 3;
    expect(findingsOf(comparison, { languages })).toMatchObject([
      { kind: "omission", gravity: 0.24, a: { from: 6, to: 7 }, b: { from: 6, to: 6 } },
    ]);
  });

  test("what a rule has settled is left to it", () => {
    expect(found([["Within *14 *days.", "Innert *zwei *Wochen."]])).toEqual([]);
    expect(found([["Within *14 days.", "Innert *15 Tagen."]])).toEqual([["number", "14", "15"]]);
  });

  test("a few marked words are free wording, and many are a finding", () => {
    const read: [string, string] = ["*.", "."];
    expect(found([read, ["[Cats] nap.", "[Hunde] dösen."]])).toEqual([]);
    expect(found([read, ["[Old cats nap.]", "[Junge Hunde bellen.]"]])).toEqual([
      ["change", "Old cats nap.", "Junge Hunde bellen."],
    ]);
  });

  test("the threshold moves its findings too", () => {
    const comparison = toyComparison([["Dogs are allowed.", "Hunde sind *nicht erlaubt."]], words);
    expect([0.9, 0.99].map((threshold) => findingsOf(comparison, { threshold }).length)).toEqual([1, 0]);
  });
});

test("a label that one side has alone is a light omission, and stands for nothing that faces it", () => {
  const findings = findingsOf(toyComparison([SAME, ["[Specialist staff]", ""], ["", "[Seitenanfang]"]]), { languages });
  expect(findings.map(({ kind, gravity }) => [kind, gravity < 0.4])).toEqual(Array(2).fill(["omission", true]));
});

test("a lone sentence is no omission if the translation has joined it to its neighbour", () => {
  const comparison = toyComparison(
    [
      ["Bring a photo.", "Bringen Sie Foto [und Stift.]"],
      ["[Bring pens.]", ""],
    ],
    { foto: "photo" },
  );
  const kinds = () => findingsOf(comparison, { languages }).map(({ kind }) => kind);
  expect(kinds()).toContain("omission");
  comparison.a.distances = [0, 0, 0, 0.1, 0.2];
  [comparison.a.matches[4], comparison.b.matches[4]] = [4, 4];
  expect(kinds()).toEqual([]);
});

test("the threshold decides on words but not on numbers, and the plain method has no findings", () => {
  const comparison = toyComparison([
    ["[Cats] nap.", "[Hunde] dösen."],
    ["Pay 40.", "Zahle 400."],
  ]);
  expect(findingsOf(comparison, { threshold: 0.95 }).map(({ kind }) => kind)).toEqual(["number"]);
  expect(findingsOf({ ...comparison, groups: undefined })).toEqual([]);
  expect(findingsOf(toyComparison([]))).toEqual([]);
});

test("languages are guessed unless they are given", () => {
  const comparison = toyComparison([SAME, ["We pay within two weeks.", "Wir zahlen innerhalb von drei Wochen."]], {
    drei: "two",
  });
  const notes = (given?) => findingsOf(comparison, { languages: given }).map(({ note }) => note);
  expect(notes()).toEqual(["two against drei"]);
  expect(notes({ b: "fi" })).toEqual([]);
  expect(() => notes({ a: "English" })).toThrow('"English" is no language');
});

test("an acronym that looks Italian does not decide how the numbers of an English text are read", () => {
  const rows: [string, string][] = [
    ["The SFOE has a budget of 104 million francs.", "Das BFE hat ein Budget von 104 Millionen Franken."],
    ["It is the federal centre for energy supply and energy use.", "Es ist das Zentrum des Bundes für Energie."],
    ["The office decides in spring and informs the cantons.", "Das Amt entscheidet im Frühling und informiert."],
    ["It is planning transfer and investment expenditure.", "Es plant Ausgaben für Transfers und Investitionen."],
  ];
  expect(findingsOf(toyComparison(rows)).filter(({ kind }) => kind === "number")).toEqual([]);
  expect(findingsOf(toyComparison(rows), { languages: { a: "it" } }).at(-1)!.note).toBe("104 against 104 Millionen");
});

test("precision counts findings and recall counts labelled passages", () => {
  const comparisons = [
    toyComparison([
      ["[a b c d , e]", ""],
      ["[f] g h", "[F] G H"],
      ["i 40", "I 400"],
    ]),
    toyComparison([["a b", "A B"]]),
    toyComparison([["[a] b", "[A] B"]]),
  ];
  const labels = [
    { a: [1, 1, 1, 1, -1, 1, 0, 0, 0.4, 0, 0.6], b: [0, 0, 0.4, 0, 0.6] },
    { a: [0, 0], b: [0, 0] },
    { a: [0, 0], b: [0, 0] },
  ];
  const gold = labels.map((each, i) => ({ id: i, page: `${i}`, language: "de", a: "", b: "", labels: each }));
  const measure = measureFindings(gold, comparisons, 0.5);
  expect(findingsMeasureSchema.parse(JSON.parse(JSON.stringify(measure)))).toEqual(measure);
  const counts = (hits: number, total: number) => ({ hits, total });
  expect(measure).toMatchObject({
    precision: { all: counts(2, 4), omission: counts(1, 1), change: counts(0, 2), number: counts(1, 1) },
    recall: { all: counts(3, 5), omission: counts(1, 1), change: counts(0, 2), number: counts(2, 2) },
    alarmsWhenUnmarked: counts(1, 2),
    quietWhenFaithful: { ...counts(1, 2), share: { estimate: 0.5, low: 0, high: 1 } },
  });
  expect(() => measureFindings(gold, comparisons.toReversed(), 0.5)).toThrow("does not have a comparison of its own");
});

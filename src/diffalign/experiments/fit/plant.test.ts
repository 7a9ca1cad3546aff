import { toyComparison } from "../../findings/testing/toy-comparison";
import { faultLists } from "./fault-lists";
import { FAULT_KINDS } from "./faults";
import { plantFaults } from "./plant";

const rows: [string, string][] = [
  [
    "Keller must report large losses before Monday , and is paid in 3 instalments .",
    "Keller muss grosse Verluste vor Montag melden , und ist mit 3 Raten bezahlt .",
  ],
  ["Various cantons publish figures for their voters .", "Verschiedene Kantone drucken Zahlen für ihre Stimmenden ."],
  ["Nobody marked this one .", "Diesen hat jemand markiert ."],
];
const pairsOfWords =
  "must muss report melden large grosse losses verluste before vor monday montag instalments raten various verschiedene cantons kantone figures zahlen voters stimmenden for für in mit";
const dictionary = Object.fromEntries(pairsOfWords.match(/\S+ \S+/g)!.map((pair) => pair.split(" ").reverse()));
const evidence = toyComparison(rows, dictionary);
const labels = { a: evidence.a.words.map(() => 0), b: evidence.b.words.map(({ text }) => Number(text === "jemand")) };
const plant = (page: number) =>
  plantFaults({ id: page, page: `${page}`, language: "de", a: "", b: "", labels }, evidence as never);
const planted = Array.from({ length: 100 }, (_, page) => plant(page)).flat();
const texts = (words, label?: number) =>
  words.filter((word) => (label ?? word.label) === word.label).map(({ text }) => text);

test("the lists inflect, and replace one way only where they say so", () => {
  const { antonym, negation } = faultLists("de").swaps;
  expect([antonym!.get("grossen"), antonym!.get("kleines"), negation!.get("nicht")]).toEqual([
    ["kleinen"],
    ["grosses"],
    [""],
  ]);
  expect(negation!.has("ist nicht")).toBe(false);
  for (const language of ["en", "fr", "it"]) expect(faultLists(language).swaps.antonym!.size).toBeGreaterThan(500);
  expect(faultLists("fi")).toMatchObject({ swaps: {}, names: faultLists("en").names });
});

test("every kind is planted, with either language first, never in marked sentences, and always the same", () => {
  expect(new Set(planted.flatMap(({ faults }) => faults))).toEqual(new Set(FAULT_KINDS));
  expect(
    planted.some(({ a }) => texts(a).includes("Raten")) && planted.some(({ b }) => texts(b).includes("Raten")),
  ).toBe(true);
  expect(planted.flatMap(({ a, b }) => texts([...a, ...b]))).not.toContain("jemand");
  expect(plant(7)).toEqual(plant(7));
});

test("a dropped word is labelled by its counterpart, a swapped one on both sides, and a synonym not at all", () => {
  const atFault = (kind: string) =>
    planted
      .filter(({ faults }) => faults[0] === kind)
      .map(({ a, b }) =>
        texts([...a, ...b], 1)
          .sort()
          .join(" "),
      );
  expect(atFault("dropped word")).toEqual(expect.arrayContaining(["cantons", "Verluste"]));
  expect(atFault("antonym")).toEqual(expect.arrayContaining(["grosse small", "kleine large"]));
  expect(new Set(atFault("synonym"))).toEqual(new Set([""]));
});

import { createSearch } from "./browser/search";
import { shownOf } from "./shown";
import { plainPair } from "./testing/pairs";

function found(pairs, query) {
  const shown = shownOf({ pairs }).pairs;
  return shown.filter(createSearch(shown)(query)).map(({ name }) => name);
}

test.each([
  ["l'innovation", "l’innovation"],
  ["l'innovation", "l ’ innovation"],
  ["Straße", "Strasse"],
  ["STRAẞE", "Strasse"],
  ["Zuerich", "Zu\u0308rich"],
  ["Gebühren", "gebuehren"],
  ["Zurich", "Zürich"],
  ["oeuvre", "Œuvre"],
  ['"oui"', "«\u202foui\u202f»"],
  ["2020-2024", "2020–2024"],
  ["10000 francs", "10’000\u00a0francs"],
  ["Bundesrat", "Bundes\u00adrat"],
  ["office 3", "oﬃce ３"],
  ["οδοσ", "οδός"],
  ["istanbul", "İstanbul"],
  ["免费乘车", "儿童 免费 乘车"],
])("%s finds %s, and the reverse", (typed, printed) => {
  const pairs = (text) => [plainPair("this", "one", `See ${text} here.`), plainPair("that", "one", "See nothing.")];
  expect(found(pairs(printed), typed)).toEqual(["this"]);
  if (typed !== "免费乘车") expect(found(pairs(typed), printed)).toEqual(["this"]);
});

test.each(["", " (my/site-de)", undefined])(
  "the versions' folders find nothing, and files' names do (%#)",
  (version) => {
    const pair = (page, translated, text) => {
      const { a, b, comparison } = plainPair(page, text, "Text");
      const names = { a: { ...a, name: `my/site/en/${page}` }, b: { ...b, name: `my\\site-de\\${translated}` } };
      return { name: version === undefined ? undefined : page + version, ...names, comparison };
    };
    const pairs = [pair("tax.md", "steuern.md", "Pay now."), pair("camp.md", "zelt.md", "A site for tents.")];
    expect(found(pairs, "site")).toEqual([expect.stringContaining("camp.md")]);
    for (const query of ["tax", "steuern"]) expect(found(pairs, query)).toEqual([expect.stringContaining("tax.md")]);
    expect(found(pairs, "now tax")).toEqual([]);
    expect(found(pairs, " ")).toHaveLength(2);
  },
);

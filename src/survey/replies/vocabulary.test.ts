import { cpSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { packagePath } from "../../files/folders";
import { scratch } from "../../files/testing/scratch";
import { readVocabularies } from "./vocabulary";

/** The built-in vocabularies, and a copy of the English one as `eo`. */
function withLanguage(change: (text: string) => string = (text) => text) {
  const folder = scratch();
  cpSync(packagePath("data", "vocabulary"), folder, { recursive: true });
  const english = readFileSync(path.join(folder, "en.yaml"), "utf8");
  writeFileSync(path.join(folder, "eo.yaml"), change(english.replace(/^rank.*/m, "")));
  return readVocabularies(folder);
}

test("a new file adds a language, after those that have a rank", () => {
  const languages = [...withLanguage().keys()];
  expect(languages.slice(0, 6)).toEqual(["de", "gsw", "fr", "it", "rm", "en"]);
  expect(languages).toContain("eo");
});

test.each([
  ["noes: no", "noes: no,", /phrases\.noes\.1: a phrase is empty/],
  ["  noes: no", "  noes: no\n  nays: no", /nays/],
  ["neighbours: []", "neighbours: [xx]", /neighbours\.0/],
])("a file with %j changed to %j is refused", (from, to, fault) => {
  expect(() => withLanguage((text) => text.replace(from, to))).toThrow(fault);
});

/** Finds the part of a file's path that names its language: `de/fees.html`, `fees.de.html`, `fees_d.docx`, `fees/de.md`. */
import path from "node:path";
import { splitWords } from "../text/words";
import { byKey } from "./by-key";
import type { SiteFile } from "./hreflang";
import { baseLanguage, commonLanguage, languageName, sureLanguage } from "./language";
import { stemOf } from "./site";

export interface Marker {
  language: string;
  /** The path without the marker and the extension, which a page's versions share. */
  key: string;
}

interface Candidate extends Marker {
  file: SiteFile;
  /** Such as `folder` or `suffix_`. */
  style: string;
  /** No language tag, but a letter or a name, which may mean anything. */
  weak: boolean;
}

const TAG = "[a-z]{2,3}(?:[_-][a-z]{4})?(?:[_-](?:[a-z]{2}|\\d{3}))?";
const IN_NAME = [TAG, "\\p{L}+"].flatMap((word) => [
  { style: "suffix", pattern: new RegExp(`(?<gap>[ ._-]+\\(?)(?<word>${word})\\)?$`, "u") },
  { style: "prefix", pattern: new RegExp(`^(?<word>${word})(?<gap>[ ._-]+)`, "u") },
]);
/** The letters of Swiss offices, and names. */
const WORDS = new Map(
  Object.entries({
    de: "d deu ger deutsch german allemand tedesco",
    fr: "f fra fre français francais french französisch francese",
    it: "i ita italiano italian italienisch italien",
    en: "e eng english englisch anglais inglese",
    rm: "r roh rumantsch romansh",
    es: "spa español espanol spanish",
  }).flatMap(([language, words]) => words.split(" ").map((word) => [word, language])),
);

/** Such as `de-CH` for `de_ch`, and undefined for what is no language. */
export function tagOf(word: string = ""): string | undefined {
  const tag = word.replaceAll("_", "-");
  return languageName(tag) && Intl.getCanonicalLocales(tag)[0];
}

function candidatesOf(file: SiteFile, named: ReadonlySet<string>): Candidate[] {
  const parts = stemOf(file.within).split("/");
  const [folder, name] = [parts.slice(0, -1), parts.at(-1)!];
  const places = [
    ...parts.map((word, i) => ({ word, style: i < folder.length ? "folder" : "name", rest: parts.toSpliced(i, 1) })),
    ...IN_NAME.flatMap(({ style, pattern }) => {
      const { word, gap } = pattern.exec(name)?.groups ?? {};
      return word ? { word, style: style + gap, rest: [...folder, name.replace(pattern, "")] } : [];
    }),
  ];
  const candidates = places.flatMap(({ word, style, rest }) => {
    // Three letters are more often a word, such as `new` or `art`.
    const [base] = word.split(/[_-]/);
    const tag = base.length === 2 || base === "gsw" || named.has(base) ? tagOf(word) : undefined;
    const language = tag ?? WORDS.get(word);
    return language ? { file, style, language, key: path.posix.join(...rest), weak: !tag } : [];
  });
  return [...byKey(candidates, ({ style, language }) => style + language).values()].map(([first]) => first);
}

/**
 * The marker of each file that has one, by the file's name. `hr/` and `plan-it.md` need not name a language, so the
 * files with the same marker must bear it out: by having counterparts, and not being plainly in another language.
 */
export function markersOf(files: readonly SiteFile[], named: readonly string[]): Map<string, Marker> {
  const bases = new Set(named.map((tag) => baseLanguage(tag)));
  const candidates = files.flatMap((file) => candidatesOf(file, bases));
  const [stems, sharing] = [new Set(files.map(({ within }) => stemOf(within))), byKey(candidates, ({ key }) => key)];
  const isShared = ({ key, language }: Candidate): boolean =>
    stems.has(key) || sharing.get(key)!.some((other) => other.language !== language);
  const outermost = new Set(
    [...byKey(candidates.filter(isShared), ({ file }) => file.name).values()].map(([first]) => first),
  );
  const groups = [...byKey(candidates, ({ style, language, weak }) => [style, language, weak].join()).values()];
  const borneOut = groups.flatMap((group) => {
    const [{ style, language, weak }] = group;
    const [base, own] = [baseLanguage(language), group.map(({ file }) => file)];
    const shared = group.filter(isShared).length;
    if (shared === 0 && style !== "folder") return [];
    const agrees = own.some((file) => baseLanguage(file.language) === base) || commonLanguage(own) === base;
    const isSection = (): boolean =>
      2 * group.filter((candidate) => outermost.has(candidate)).length < files.length - outermost.size &&
      !bases.has(base) &&
      own.some(({ text }) => sureLanguage(splitWords(text)));
    return agrees || (!weak && (shared > 0 || bases.has(base)) && !isSection()) ? { group, shared, agrees } : [];
  });
  const markers = new Map<string, Marker>();
  for (const { group } of borneOut.sort((x, y) => y.shared - x.shared || Number(y.agrees) - Number(x.agrees))) {
    for (const marker of group) if (!markers.has(marker.file.name)) markers.set(marker.file.name, marker);
  }
  return markers;
}

/** Parts the files of one folder into its language versions. */
import { UserError } from "../../errors";
import { byKey } from "./by-key";
import type { Links, SiteFile } from "./hreflang";
import { baseLanguage, commonestGuess, commonLanguage, languageName } from "./language";
import { markersOf, tagOf, type Marker } from "./markers";
import { stemOf } from "./site";

export interface SiteVersion {
  language?: string;
  /** No path, link or user has named its language. */
  guessed?: boolean;
  files: SiteFile[];
}

export interface Layout {
  /** The first is the one that the others are compared with. */
  versions: SiteVersion[];
  /** The files that belong to no version. */
  strays: SiteFile[];
  /** What a file's path has in common with those of its translations. */
  keyOf: (file: SiteFile) => string;
}

/** The version with that tag, or else the only one of that language, unless both name a region. */
function versionIn(versions: readonly SiteVersion[], tag?: string): SiteVersion | undefined {
  const [base, exact] = [baseLanguage(tag), versions.find(({ language }) => tag && language === tagOf(tag))];
  const alike = versions.filter(({ language }) => tag && baseLanguage(language) === base);
  return exact ?? (alike.length === 1 && [tag, alike[0].language].includes(base) ? alike[0] : undefined);
}

/** The language that `hreflang` gives for a file. Where its links lead to no file, the page's own word counts. */
function linkedLanguages(links: Links): (file: SiteFile) => string | undefined {
  const said = byKey(
    [...links.values()].flatMap((targets) => [...targets]),
    ([name]) => name,
  );
  return ({ name, alternates = [], language }) =>
    commonestGuess(said.get(name)?.map(([, tag]) => tagOf(tag)) ?? []) ??
    (alternates.length > 0 && links.get(name)?.size === 0 ? tagOf(language) : undefined);
}

/** The main language, whose paths name none, or else the first in the alphabet. A small part of the site is not first. */
function inOrder(versions: readonly SiteVersion[], markers: ReadonlyMap<string, Marker>): SiteVersion[] {
  const most = Math.max(...versions.map(({ files }) => files.length));
  const rank = ({ files }: SiteVersion): number =>
    2 * files.length < most ? 2 : Number(files.some(({ name }) => markers.has(name)));
  const sorted = versions.toSorted((x, y) => ((x.language ?? "") < (y.language ?? "") ? -1 : 1));
  const [first] = sorted.toSorted((x, y) => rank(x) - rank(y));
  return first ? [first, ...sorted.filter((version) => version !== first)] : [];
}

/**
 * A file's language is the one that its path names, or else the one that `hreflang` gives. The other files are in the
 * site's main language. `named` chooses versions and their order.
 */
export function layoutOf(folder: string, files: readonly SiteFile[], links: Links, named: readonly string[]): Layout {
  const [markers, linked] = [markersOf(files, named), linkedLanguages(links)];
  const keyOf = ({ name, within }: SiteFile): string => markers.get(name)?.key ?? stemOf(within);
  const marked = byKey(files, ({ name }) => markers.get(name)?.language ?? []);
  const versions: SiteVersion[] = [...marked].map(([language, own]) => ({ language, files: own }));
  const languagesOfKey = byKey(markers.values(), ({ key }) => key);
  const strays: SiteFile[] = [];
  const add = (file: SiteFile, version?: SiteVersion): void => {
    // Such as the page on which visitors choose their language, beside de/index.html.
    const isTaken = languagesOfKey.get(keyOf(file))?.some(({ language }) => language === version?.language);
    (version && !isTaken ? version.files : strays).push(file);
  };

  const rest: SiteFile[] = [];
  for (const file of files.filter(({ name }) => !markers.has(name))) {
    const language = linked(file);
    if (language && !versionIn(versions, language)) versions.push({ language, files: [] });
    if (language) add(file, versionIn(versions, language));
    else rest.push(file);
  }
  // A page that only redirects, or on which visitors choose their language, makes no version.
  const translated = rest.filter((file) => file.text && languagesOfKey.has(keyOf(file)));
  const guess = commonLanguage(translated.length > 0 ? translated : rest);
  const unfound = named.find((tag) => !versionIn(versions, tag));
  const isLarge = versions.every((other) => 2 * translated.length >= other.files.length);
  const isMain =
    translated.length > 0 && (unfound ? isLarge || translated.length > 1 : isLarge && !versionIn(versions, guess));
  if (isMain) versions.push({ language: unfound ? tagOf(unfound) : guess, guessed: !unfound, files: rest });
  else for (const file of rest) add(file, versionIn(versions, tagOf(file.language) ?? guess));

  const found = versions.map(({ language }) => language).join(", ");
  const chosen = named.map((tag) => {
    const version = versionIn(versions, tag);
    if (version) return { ...version, language: tag, guessed: false };
    throw new UserError(`${folder} has no version in ${languageName(tag)}${found && `, but in ${found}`}.`);
  });
  if (new Set(chosen.map((version) => version.files)).size < chosen.length)
    throw new UserError((spell) => `${spell("languages")} names a version of ${folder} twice.`);
  if (versions.length < 2)
    throw new UserError(
      `${folder} does not hold two languages${found && `, but only ${found}`}. They are told apart by paths, such as ` +
        "de/page.html, page.de.html or page_de.docx, or by hreflang links. Or give a folder for each language.",
    );
  return { versions: named.length > 0 ? chosen : inOrder(versions, markers), strays, keyOf };
}

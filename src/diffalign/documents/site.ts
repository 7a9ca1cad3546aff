/** Pairs the pages of two language versions of a site. */
import { readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { bothSides } from "../text/pairs";
import { byKey } from "./by-key";
import { baseLanguage, languageName, type Languages } from "./language";
import { isDocument, isReadable } from "./read";

export interface Pairing {
  pairs: { a: string; b: string }[];
  unpaired: { a: string[]; b: string[] };
}

/** Hidden files, installed packages, and the lock files that Word leaves beside an open document. */
const PASSED_OVER = /^\.|^node_modules$|^~\$/;
/** What a site holds for programs. */
const SETTINGS =
  /^(sitemap.*\.xml|(index|feed|rss|atom|browserconfig)\.xml|(manifest|package(-lock)?|tsconfig)\.json|(robots|ads|security)\.txt)$/;
const SUFFIXES = [/[._-]([a-z]{2,3}[_-](?:[a-z]{2}|hans|hant))$/, /[._-]([a-z]{2,3})$/];

/** `seen` holds the real paths to pass over, so that a link neither repeats a page nor leads in a circle. */
export function documentsIn(folder: string, seen: Set<string>, within: string = ""): string[] {
  seen.add(realpathSync(path.join(folder, within)));
  return readdirSync(path.join(folder, within), { withFileTypes: true })
    .filter(({ name }) => !PASSED_OVER.test(name) && !SETTINGS.test(name))
    .sort((x, y) => Number(x.isSymbolicLink()) - Number(y.isSymbolicLink()) || (x.name < y.name ? -1 : 1))
    .flatMap(({ name }) => {
      const page = path.posix.join(within, name);
      const place = path.join(folder, page);
      const stats = statSync(place, { throwIfNoEntry: false });
      if (!stats || seen.has(realpathSync(place))) return [];
      if (stats.isDirectory()) return documentsIn(folder, seen, page);
      seen.add(realpathSync(place));
      return stats.isFile() && isDocument(place) ? [page] : [];
    });
}

/** The folder of a translation, such as `de`, with those of the other translations beside it. */
function withSiblings(folder: string): string[] {
  const isTranslation = (name: string): boolean => /^..([_-]|$)/.test(name) && !!languageName(name.replace("_", "-"));
  const parent = path.dirname(folder);
  const siblings = isTranslation(path.basename(folder)) ? readdirSync(parent).filter(isTranslation) : [];
  return [folder, ...siblings.map((name) => path.join(parent, name))];
}

export const stemOf = (page: string): string =>
  page
    .slice(0, page.length - path.extname(page).length)
    .normalize()
    .toLowerCase();

/** The endings of a page's name that could be a language, the longer first: `de-ch` and `ch` for `faq.de-CH.md`. */
const suffixesOf = (page: string): string[] =>
  SUFFIXES.flatMap((suffix) => suffix.exec(stemOf(page))?.[1] ?? []).filter((tag) =>
    languageName(tag.replace("_", "-")),
  );

/** Strips the one language suffix that most of these pages have, so that `how-to` and `plan-it` keep their names. */
function withoutSuffix(pages: readonly string[]): (page: string) => string {
  const counts = new Map<string, number>();
  for (const suffix of pages.flatMap(suffixesOf)) counts.set(suffix, (counts.get(suffix) ?? 0) + 1);
  const usual = [...counts].sort((x, y) => y[1] - x[1])[0]?.[0];
  return (page) => (suffixesOf(page).includes(usual) ? stemOf(page).slice(0, -usual.length - 1) : stemOf(page));
}

type KeyOf = (page: string) => string | string[];

/** Adds the pairs of unpaired pages that have the same key. A page that could have two counterparts gets none. */
export function pairBy({ pairs, unpaired }: Pairing, keyA: KeyOf, keyB: KeyOf = keyA): Pairing {
  const others = byKey(unpaired.b.filter(isReadable), keyB);
  const added = [...byKey(unpaired.a.filter(isReadable), keyA)].flatMap(([key, [a, ...rivals]]) => {
    const [b, ...more] = others.get(key) ?? [];
    return b === undefined || rivals.length + more.length > 0 ? [] : { a, b };
  });
  const left = bothSides((side) => {
    const taken = new Set(added.map((pair) => pair[side]));
    return unpaired[side].filter((page) => !taken.has(page));
  });
  return { pairs: [...pairs, ...added].sort((x, y) => (x.a < y.a ? -1 : 1)), unpaired: left };
}

/** One folder holds both languages: `b` has its suffix, and `a` has its own or none after a full stop. */
function partByLanguage(pages: readonly string[], languages: Languages): string[][] {
  if (!languages.a || !languages.b)
    throw new UserError(
      (spell) =>
        `Both folders are the same. To pair page.en.md with page.de.md in it, add ${spell("languages", "en,de")}.`,
    );
  const has = (page: string, tag: string): boolean =>
    suffixesOf(page).some((suffix) => suffix.split(/[_-]/)[0] === baseLanguage(tag));
  const stems = new Set(pages.map(stemOf));
  const translated = (page: string): boolean =>
    suffixesOf(page).some((suffix) => {
      const stem = stemOf(page).slice(0, -suffix.length);
      return stem.endsWith(".") || stems.has(stem.slice(0, -1));
    });
  const b = pages.filter((page) => has(page, languages.b!));
  const own = pages.filter((page) => has(page, languages.a!));
  // Pages without a suffix are in the site's main language, which is another one if they stand beside a's.
  const unmarked = own.some((page) => stems.has(stemOf(page).replace(SUFFIXES[1], "")))
    ? []
    : pages.filter((page) => !translated(page));
  return [[...new Set([...own, ...unmarked])].filter((page) => !b.includes(page)), b];
}

/**
 * Pairs pages by their paths within the two folders: first those that are the same, then those that differ only by
 * their extension or letter case, then by a language suffix too. One folder may lie within the other. `ignored` holds
 * the real paths of files that are no pages.
 */
export function pairPages(
  folderA: string,
  folderB: string,
  languages: Languages = {},
  ignored: readonly string[] = [],
): Pairing {
  const [realA, realB] = [folderA, folderB].map((folder) => realpathSync(folder));
  const listed = (folder: string, others: string[] = []): string[] =>
    documentsIn(folder, new Set([...others, ...ignored]));
  const [a, b] =
    realA === realB
      ? partByLanguage(listed(folderA), languages)
      : [listed(folderA, withSiblings(realB)), listed(folderB, withSiblings(realA))];
  const plain = pairBy(pairBy({ pairs: [], unpaired: { a, b } }, String), stemOf);
  const bare = bothSides((side) => withoutSuffix(plain.unpaired[side].filter(isReadable)));
  const typed = bothSides((side) => (page: string) => bare[side](page) + path.extname(page));
  const keys = [
    [typed.a, typed.b],
    [stemOf, bare.b],
    [bare.a, stemOf],
    [bare.a, bare.b],
  ];
  return keys.reduce((pairing, [keyA, keyB]) => pairBy(pairing, keyA, keyB), plain);
}

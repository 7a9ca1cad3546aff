/** Pairs the pages of two language versions of a site. */
import { readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { baseLanguage, languageName, type Languages } from "./language";
import { isDocument, isReadable } from "./read";

/** Paths within the two folders. */
interface SitePages {
  pairs: { a: string; b: string }[];
  unpaired: { a: string[]; b: string[] };
}

/** Hidden files, installed packages, and the lock files that Word leaves beside an open document. */
const PASSED_OVER = /^\.|^node_modules$|^~\$/;
/** What a site holds for programs. */
const SETTINGS =
  /^(sitemap.*\.xml|(index|feed|rss|atom|browserconfig)\.xml|(manifest|package(-lock)?|tsconfig)\.json)$/;
const SUFFIXES = [/[._-]([a-z]{2,3}[_-](?:[a-z]{2}|hans|hant))$/, /[._-]([a-z]{2,3})$/];

/** `seen` holds the real paths to pass over, so that a link neither repeats a page nor leads in a circle. */
function documentsIn(folder: string, seen: Set<string>, within: string = ""): string[] {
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
      return stats.isFile() && isDocument(name) ? [page] : [];
    });
}

/** The folder of a translation, such as `de`, with those of the other translations beside it. */
function withSiblings(folder: string): Set<string> {
  const isTranslation = (name: string): boolean => /^..([_-]|$)/.test(name) && !!languageName(name.replace("_", "-"));
  const parent = path.dirname(folder);
  const siblings = isTranslation(path.basename(folder)) ? readdirSync(parent).filter(isTranslation) : [];
  return new Set([folder, ...siblings.map((name) => path.join(parent, name))]);
}

const stemOf = (page: string): string => page.slice(0, -path.extname(page).length).normalize().toLowerCase();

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

function byKey(pages: Iterable<string>, keyOf: (page: string) => string): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const page of pages) found.set(keyOf(page), [...(found.get(keyOf(page)) ?? []), page]);
  return found;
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
 * Pairs pages by their paths: first those that are the same, then those that differ only by their extension or letter
 * case, then by a language suffix too. A page that could have two counterparts gets none. One folder may lie within
 * the other.
 */
export function pairPages(folderA: string, folderB: string, languages: Languages = {}): SitePages {
  const [realA, realB] = [folderA, folderB].map((folder) => realpathSync(folder));
  const [pagesA, pagesB] =
    realA === realB
      ? partByLanguage(documentsIn(folderA, new Set()), languages)
      : [documentsIn(folderA, withSiblings(realB)), documentsIn(folderB, withSiblings(realA))];
  const [openA, openB] = [new Set(pagesA), new Set(pagesB)];
  const pairs: SitePages["pairs"] = [];
  const pairBy = (keyA: (page: string) => string, keyB: (page: string) => string): void => {
    const others = byKey([...openB].filter(isReadable), keyB);
    for (const [key, [a, ...rivals]] of byKey([...openA].filter(isReadable), keyA)) {
      const [b, ...more] = others.get(key) ?? [];
      if (b === undefined || rivals.length + more.length > 0) continue;
      pairs.push({ a, b });
      openA.delete(a);
      openB.delete(b);
    }
  };
  pairBy(String, String);
  pairBy(stemOf, stemOf);
  const [bareA, bareB] = [openA, openB].map((open) => withoutSuffix([...open].filter(isReadable)));
  const typed = (bare: (page: string) => string) => (page: string) => bare(page) + path.extname(page);
  pairBy(typed(bareA), typed(bareB));
  pairBy(stemOf, bareB);
  pairBy(bareA, stemOf);
  pairBy(bareA, bareB);
  return { pairs: pairs.sort((x, y) => (x.a < y.a ? -1 : 1)), unpaired: { a: [...openA], b: [...openB] } };
}

/** Reads all that a comparison of files or folders needs, so that a fault shows before a model is loaded. */
import { statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { bothSides } from "../text/pairs";
import { commonFolder, pathWithin } from "./common-folder";
import { linksAmong, pairByLinks } from "./hreflang";
import { commonLanguage, languageName, requireLanguage, type Languages } from "./language";
import { layoutOf } from "./layout";
import { isReadable, otherFormat } from "./read";
import { Shelf } from "./shelf";
import { documentsIn, pairBy, pairPages } from "./site";
import type { Source } from "./source";

interface NamedText extends Pick<Source, "text">, Partial<Pick<Source, "places">> {
  /** The file's path. */
  name: string;
  /** The folder of its version. In one folder of all versions, that folder joined with its language. */
  home?: string;
}

/** The languages of two versions. */
interface Spoken {
  /** As given, or else the language of most pages. A folder of mixed languages has none. */
  languages: Languages;
  /** Those that the user named, or the paths and links of one folder. */
  given: Languages;
}

/** One of several versions that are compared with the first. Its name is its language in one folder, or else its path. */
export interface Version extends Spoken {
  name: string;
}

export interface Page {
  /** The path within the first folder, or among several versions that of `b`. Two single files have none. */
  name?: string;
  a: NamedText;
  b: NamedText;
  /** Among several versions, that of `b`. */
  version?: Version;
}

/** A file of a folder that could not be compared. */
export interface SkippedPage {
  file: string;
  /** A sentence that names the file. */
  reason: string;
  /** The `home` of the version that has no counterpart of it. */
  missingIn?: string;
}

export interface Versions extends Spoken {
  /** There is more to compare than two files. */
  site: boolean;
  pages: Page[];
  leftOut: SkippedPage[];
  /** For one folder, or more than two versions: those after the first. `languages` and `given` then have only `a`. */
  others?: Version[];
}

type Pages = Pick<Versions, "pages" | "leftOut">;

function requirePages({ pages, leftOut }: Pages, lead: string): void {
  if (pages.length > 0) return;
  const unread = leftOut.findLast(({ file, missingIn }) => isReadable(file) && !missingIn);
  if (unread) throw new UserError(`No pair of pages could be read. ${unread.reason}`);
  const advice = "Give pairs the same path, or link them by hreflang.";
  throw new UserError(`${lead} ${leftOut.find(({ file }) => !isReadable(file))?.reason ?? advice}`);
}

async function readFolders(shelf: Shelf, a: string, b: string, given: Languages): Promise<Pages> {
  const [folders, { pairs, unpaired }] = [{ a, b }, pairPages(a, b, given, shelf.ignored)];
  const listed = bothSides((side) => [...pairs.map((pair) => pair[side]), ...unpaired[side]]);
  const files = [...(await shelf.readAll(a, listed.a)), ...(await shelf.readAll(b, listed.b))];
  const byName = {
    pairs: pairs.map((pair) => bothSides((side) => path.join(folders[side], pair[side]))),
    unpaired: bothSides((side) => unpaired[side].map((page) => path.join(folders[side], page))),
  };
  const homes = bothSides((side) => ({ place: folders[side], name: folders[side] }));
  const found = shelf.sorted(pairByLinks(byName, files), files, homes);
  requirePages(found, `No document in ${a} has a counterpart in ${b}.`);
  return found;
}

function isFolder(place: string): boolean {
  const stats = statSync(place, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${place} does not exist.`);
  return stats.isDirectory();
}

async function readTwo(shelf: Shelf, a: string, b: string, given: Languages): Promise<Versions> {
  const [site, other] = [a, b].map(isFolder);
  if (site !== other)
    throw new UserError(`${site ? a : b} is a folder, and ${site ? b : a} a file. Give only files or only folders.`);
  const { pages, leftOut } = site
    ? await readFolders(shelf, a, b, given)
    : { pages: [{ a: await shelf.read(a), b: await shelf.read(b) }], leftOut: [] };
  const languages = bothSides((side) => given[side] ?? commonLanguage(pages.map((page) => page[side])));
  return { site, pages, leftOut, languages, given };
}

/** The comparisons of the first version with each other one, as one. */
function joined(root: string, parts: readonly (Pages & Version)[], alsoLeftOut: readonly SkippedPage[] = []): Versions {
  const others = parts.map(({ name, languages, given }) => ({ name, languages, given }));
  const pages = parts.flatMap((part, i) =>
    part.pages.map((page) => ({ ...page, name: pathWithin(root, page.b.name), version: others[i] })),
  );
  const leftOut = [...parts.flatMap((part) => part.leftOut), ...alsoLeftOut];
  const [{ languages, given }] = parts;
  const once = [...new Map(leftOut.map((page) => [page.reason, page])).values()];
  return { site: true, pages, leftOut: once, languages: { a: languages.a }, given: { a: given.a }, others };
}

async function readOneFolder(shelf: Shelf, folder: string, named: readonly string[]): Promise<Versions> {
  if (!isFolder(folder))
    throw new UserError(`${folder} is one file. Name its other versions too, or a folder that holds them all.`);
  const listed = documentsIn(folder, new Set(shelf.ignored));
  const files = await shelf.readAll(folder, listed.filter(isReadable));
  const links = linksAmong(files);
  const { versions, strays, keyOf } = layoutOf(folder, files, links, named);
  const keys = new Map(files.map((file) => [file.name, keyOf(file)]));
  const parts = versions.slice(1).map((b) => {
    const both = { a: versions[0], b };
    const unpaired = bothSides((side) => both[side].files.map(({ name }) => name));
    const typed = pairBy({ pairs: [], unpaired }, (file) => keys.get(file)! + path.extname(file));
    const byName = pairBy(typed, (file) => keys.get(file)!);
    const languages = bothSides((side) => both[side].language);
    const homes = bothSides((side) => ({
      place: path.join(folder, both[side].guessed ? "" : both[side].language!),
      name: languageName(languages[side] ?? "") ?? "the main language",
    }));
    const given = bothSides((side) => (both[side].guessed ? undefined : languages[side]));
    const name = b.language ?? homes.b.name;
    return { name, languages, given, ...shelf.sorted(pairByLinks(byName, files, links), files, homes) };
  });
  const unreadable = listed.filter((page) => !isReadable(page)).map((page) => path.join(folder, page));
  const all = joined(folder, parts, [
    ...strays.map(({ name }) => ({ file: name, reason: `${name} belongs to none of the language versions.` })),
    ...unreadable.map((file) => ({ file, reason: otherFormat(file) })),
  ]);
  requirePages(all, `No document in ${folder} has a counterpart in another language.`);
  return all;
}

/** Reads two files, or the pages of two folders. In folders, a page that cannot be read is left out and named. */
export function readVersions(a: string, b: string, given: Languages = {}): Promise<Versions> {
  return readTwo(new Shelf(), a, b, given);
}

/**
 * Reads any number of files or folders, or one folder that holds all languages, and pairs each version with the first.
 * `languages` has a tag for each place. For one folder it chooses the versions and their order. `ignored` names files
 * in the folders that are no pages, such as a report.
 */
export async function readAllVersions(
  places: readonly string[],
  { languages = [], ignored }: { languages?: readonly string[]; ignored?: readonly string[] } = {},
): Promise<Versions> {
  const [shelf, [first, ...others]] = [new Shelf(ignored), places];
  languages.forEach((tag) => requireLanguage(tag));
  if (first === undefined) throw new UserError("Name the versions to compare.");
  if (languages.length === 1 || (others.length > 0 && ![0, places.length].includes(languages.length)))
    throw new UserError((spell) => `Give ${spell("languages")} a tag for each version, such as de,fr,it for three.`);
  if (others.length === 0) return readOneFolder(shelf, first, languages);
  const parts: (Versions & Version)[] = [];
  for (const [i, name] of others.entries())
    parts.push({ name, ...(await readTwo(shelf, first, name, { a: languages[0], b: languages[i + 1] })) });
  return parts.length > 1 ? joined(commonFolder(places), parts) : parts[0];
}

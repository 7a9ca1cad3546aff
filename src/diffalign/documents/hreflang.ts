/** Follows the `hreflang` links of a site's pages to its files. Nothing is fetched. */
import { unescape } from "node:querystring";
import { pathToFileURL } from "node:url";
import { bothSides, otherSide } from "../text/pairs";
import { byKey } from "./by-key";
import { baseLanguage, languageName } from "./language";
import { pairBy, type Pairing } from "./site";
import type { Source } from "./source";

/** A file of a folder. One that cannot be read has no text. */
export interface SiteFile extends Source {
  name: string;
  /** Its path within the folder, with slashes. */
  within: string;
}

/** By a file's name, the files that it links to, each with the language that it gives for it. */
export type Links = ReadonlyMap<string, ReadonlyMap<string, string>>;

const PAGE_ENDING = /(\/(index|default))?(\.(x?html?|php|aspx?|jsp|md))?\/*$/;

/** The parts of a path as servers treat it: `/fr/impôts/` and `fr/Impôts/index.html` have the same. */
const partsOf = (place: string): string[] =>
  `/${place}`.normalize().toLowerCase().replace(PAGE_ENDING, "").split("/").filter(Boolean);
const partsOfUrl = (url: URL): string[] => partsOf(unescape(url.pathname));
const addressOf = (url: URL): string => [url.host.replace(/^www\./, ""), ...partsOfUrl(url), url.search].join("/");
const endingsOf = (parts: string[]): string[] => parts.map((_, start) => parts.slice(start).join("/"));

function urlOf(href: string, file: SiteFile): URL | undefined {
  const base = pathToFileURL(file.name);
  return URL.canParse(href, base.href) ? new URL(href, base) : undefined;
}

/** Returns a function that finds the file at an address, which is said to be in a language. */
function finderAmong(files: readonly SiteFile[]): (url: URL, language: string) => SiteFile | undefined {
  const onDisk = (file: SiteFile): string[] => partsOfUrl(pathToFileURL(file.name));
  const byCanonical = byKey(files, (file) => {
    const url = file.canonical && urlOf(file.canonical, file);
    return url ? addressOf(url) : [];
  });
  const byEnding = byKey(files, (file) => endingsOf(onDisk(file)));
  const byWithin = byKey(files, ({ within }) => partsOf(within).join("/"));
  return (url, language) => {
    const parts = partsOfUrl(url);
    const suits = (file: SiteFile): boolean => !file.language || baseLanguage(file.language) === baseLanguage(language);
    const only = (found: readonly SiteFile[] = []): SiteFile | undefined => {
      const likely = found.length > 1 ? found.filter(suits) : found;
      return likely.length === 1 ? likely[0] : undefined;
    };
    const isHome = !url.search && parts.every((part) => languageName(part));
    // The folder may be any part of the site, under any name. Then only the end of an address is the file's path.
    const loosely = [...endingsOf(parts), ...(isHome ? [""] : [])].map((ending) => byWithin.get(ending)?.filter(suits));
    const whole = parts.join("/");
    const exactly = [
      byCanonical.get(addressOf(url)),
      whole ? byWithin.get(whole)?.filter(suits) : [],
      byEnding.get(whole),
    ];
    return [...exactly, ...loosely].map(only).find(Boolean);
  };
}

/** An address leads to the file that calls it canonical, or else to the one whose path ends alike. */
export function linksAmong(files: readonly SiteFile[]): Links {
  const find = finderAmong(files);
  const linksOf = (file: SiteFile): [string, string][] =>
    (file.alternates ?? []).flatMap(({ href, language }) => {
      const url = urlOf(href, file);
      const target = url && find(url, language);
      return target ? [[target.name, language]] : [];
    });
  return new Map(files.map((file) => [file.name, new Map(linksOf(file))]));
}

/** Adds those of `pairs` whose pages are both still unpaired. */
function pairAs(pairing: Pairing, pairs: Pairing["pairs"]): Pairing {
  const counterparts = new Map(pairs.map(({ a, b }) => [a, b]));
  return pairBy(pairing, (a) => counterparts.get(a) ?? [], String);
}

/**
 * Mends a pairing by names, whose pages are names of `files`. Pages that link to each other are a pair whatever they
 * are called. The rest are paired by a link one way, or by listing the same addresses. Templates often send every page
 * to the home page, so a link counts only where it leaves no choice.
 */
export function pairByLinks(byName: Pairing, files: readonly SiteFile[], links: Links = linksAmong(files)): Pairing {
  const all = bothSides((side) => [...byName.pairs.map((pair) => pair[side]), ...byName.unpaired[side]]);
  const isOn = bothSides((side) => new Set(all[side]));
  const across = bothSides(
    (side) => (page: string) => [...(links.get(page)?.keys() ?? [])].filter((to) => isOn[otherSide(side)].has(to)),
  );
  const sole = (pages: string[]): string[] => (pages.length === 1 ? pages : []);
  const answered = (a: string): string[] => sole(across.a(a).filter((b) => links.get(b)?.has(a)));
  const mutual = pairBy({ pairs: [], unpaired: all }, answered, String);
  const listed = new Map(
    files.map((file) => {
      const addresses = new Set(file.alternates?.flatMap(({ href }) => urlOf(href, file)?.href ?? []));
      return [file.name, addresses.size > 1 ? [...addresses].sort().join(" ") : []];
    }),
  );
  const linking = bothSides((side) => byKey(all[side], across[side]));
  const named = pairAs(mutual, byName.pairs);
  const forth = pairBy(named, (a) => sole(across.a(a)).filter((b) => linking.a.get(b)!.length === 1), String);
  const back = pairBy(forth, String, (b) => sole(across.b(b)).filter((a) => linking.b.get(a)!.length === 1));
  const alike = pairBy({ pairs: [], unpaired: all }, (page) => listed.get(page) ?? []).pairs;
  return pairAs(back, alike);
}

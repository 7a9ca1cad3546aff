/** Reads all that a comparison of two files or folders needs, so that a fault shows before a model is loaded. */
import { statSync } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage, UserError } from "../../errors";
import { splitWords } from "../text/words";
import { commonestGuess, guessLanguage, type Languages } from "./language";
import { isReadable, otherFormat, readDocument } from "./read";
import { pairPages } from "./site";

/** So many pages, the longest, vote on the language of a folder. */
const VOTING_PAGES = 15;

interface NamedText {
  /** The file's path. */
  name: string;
  text: string;
}

export interface Page {
  /** The path within the first folder. Two single files have none. */
  name?: string;
  a: NamedText;
  b: NamedText;
}

/** A file of a folder that could not be compared. */
export interface SkippedPage {
  file: string;
  /** A sentence that names the file. */
  reason: string;
}

export interface Versions {
  site: boolean;
  pages: Page[];
  leftOut: SkippedPage[];
  /** As given, or else the language of most pages. A folder of mixed languages has none. */
  languages: Languages;
  /** Those that the user named. */
  given: Languages;
}

const named = async (name: string): Promise<NamedText> => ({ name, text: await readDocument(name) });

async function readSite(a: string, b: string, given: Languages): Promise<Pick<Versions, "pages" | "leftOut">> {
  const { pairs, unpaired } = pairPages(a, b, given);
  const alone = (folder: string, other: string) => (page: string) => {
    const file = path.join(folder, page);
    return { file, reason: isReadable(file) ? `${file} has no counterpart in ${other}.` : otherFormat(file) };
  };
  const leftOut = [...unpaired.a.map(alone(a, b)), ...unpaired.b.map(alone(b, a))];
  if (pairs.length === 0) {
    const advice = leftOut.find(({ file }) => !isReadable(file))?.reason ?? "Give pairs the same path.";
    throw new UserError(`No document in ${a} has a counterpart of the same name in ${b}. ${advice}`);
  }
  const pages: Page[] = [];
  for (const pair of pairs) {
    const read: NamedText[] = [];
    for (const file of [path.join(a, pair.a), path.join(b, pair.b)]) {
      try {
        read.push(await named(file));
      } catch (error) {
        if (!(error instanceof UserError) && errorCode(error) !== "EACCES") throw error;
        leftOut.push({ file, reason: errorMessage(error) });
      }
    }
    if (read.length === 2) pages.push({ name: pair.a, a: read[0], b: read[1] });
  }
  if (pages.length === 0) throw new UserError(`No pair of pages could be read. ${leftOut.at(-1)!.reason}`);
  return { pages, leftOut };
}

function commonLanguage(documents: readonly NamedText[]): string | undefined {
  const longest = documents.toSorted((x, y) => y.text.length - x.text.length).slice(0, VOTING_PAGES);
  const guesses = longest.flatMap(({ text }) => guessLanguage(splitWords(text)) ?? []);
  const commonest = commonestGuess(guesses);
  return 2 * guesses.filter((guess) => guess === commonest).length > guesses.length ? commonest : undefined;
}

/** Reads two files, or the pages of two folders. In folders, a page that cannot be read is left out and named. */
export async function readVersions(a: string, b: string, given: Languages = {}): Promise<Versions> {
  const [site, other] = [a, b].map((place) => {
    const stats = statSync(place, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${place} does not exist.`);
    return stats.isDirectory();
  });
  if (site !== other)
    throw new UserError(`${site ? a : b} is a folder, and ${site ? b : a} a file. Give two files or two folders.`);
  const { pages, leftOut } = site
    ? await readSite(a, b, given)
    : { pages: [{ a: await named(a), b: await named(b) }], leftOut: [] };
  const languages = {
    a: given.a ?? commonLanguage(pages.map((page) => page.a)),
    b: given.b ?? commonLanguage(pages.map((page) => page.b)),
  };
  return { site, pages, leftOut, languages, given };
}

/** Finds words as a reader types them, however the texts are typeset. */
import { SIDES } from "../../text/pairs";
import type { ShownPair } from "./data";
import { excerpt } from "./wording";

/** Letters that no keyboard but their own has, and that Unicode does not decompose. */
const LETTERS: Record<string, string> = { Æ: "AE", Œ: "OE", Ø: "O", Ł: "L", Đ: "D" };

function folded(text: string): string {
  return (
    text
      .replace(/[’‘‚‛ʼʻ′´`‹›]/g, "'")
      .replace(/[“”„‟«»″]/g, '"')
      .normalize("NFKD")
      .replace(/[\p{M}\p{Cf}\u0640]/gu, "")
      // By way of both cases, ẞ, ß and ss meet, and so do the two sigmas.
      .toLowerCase()
      .toUpperCase()
      .replace(/[ÆŒØŁĐ]/g, (letter) => LETTERS[letter])
      .replace(/[\p{Pd}−]/gu, "-")
      .replace(/\s+/g, " ")
      // French sets some marks off by a space, and the benchmark's texts all of them.
      .replace(/ ?(\p{P}) ?/gu, "$1")
      .replace(/(?<=\d)[' ](?=\d{3}(?!\d))/g, "")
      .trim()
  );
}

/** An umlaut is typed as its vowel, with or without an e. */
function spellings(text: string): string[] {
  const spelt = text.normalize().replace(/[äöü]/gi, "$&e");
  return spelt.length === text.normalize().length ? [folded(text)] : [folded(text), folded(spelt)];
}

/** A pair's name without the paths in it: those of its files, or in brackets that of its version. */
function ownName({ name, a, b }: ShownPair): string {
  if (name === b.name || name.startsWith(`${a.name} and ${b.name}`)) return "";
  return name.replace(/ \(([^()]*)\)$/, (all, folder: string) =>
    /[/\\]/.test(folder) || b.name.startsWith(folder) ? "" : all,
  );
}

/**
 * Returns, for a query, the test of whether a pair has it in its name, its files' names or its texts. The folders
 * that hold the versions are left out, and so is a name that all pairs share, since these would find everything.
 */
export function createSearch(pairs: readonly ShownPair[]): (query: string) => (pair: ShownPair) => boolean {
  const named = SIDES.filter((side) => pairs.some((pair) => pair[side].name !== pairs[0][side].name));
  const fileName = (name: string): string => name.split(/[/\\]/).at(-1)!;
  const known = new Map<ShownPair, string[]>();
  function searched(pair: ShownPair): string[] {
    if (!known.has(pair)) {
      const texts = SIDES.map((side) => excerpt(pair[side], { from: 0, to: pair[side].words.length }, Infinity));
      known.set(pair, [ownName(pair), ...named.map((side) => fileName(pair[side].name)), ...texts].flatMap(spellings));
    }
    return known.get(pair)!;
  }
  return (query) => {
    const wanted = spellings(query);
    return (pair) => wanted[0] === "" || searched(pair).some((text) => wanted.some((words) => text.includes(words)));
  };
}

/** Reads the names and symbols that stand beside a number. */
import { UNSPACED } from "../../documents/unspaced";
import { nameKey, type Name, type Notation } from "./notation";
import { isMoney, unitOfSymbol, type Unit } from "./units";

export const LETTERS = `[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`;
const NEXT_TOKEN = new RegExp(`[ .'-]{0,3}(\\d+|${LETTERS})`, "uy");
/** What may part a number from its unit: "40.– Franken", "a 30-day limit", "2 millions de francs". */
const BEFORE_UNIT = /(?:\.[–—-]+)? ?(?:- ?)?/uy;
const AFTER_SCALE = /(?: ?\.)? (?:d ?' ?|d[ei] |of )?/uy;
const SYMBOL = /[%‰€$£₹]|[\p{LC}]{1,3}(?![\p{L}\p{M}]| ?')/uy;
const SYMBOL_BEFORE = /(?:[€$£₹]|(?<!\p{L})(?:[A-Z]{3}|[Ff]r(?= ?\.)))(?: ?\.)? ?$/u;

const LAW = /(?:(?<!\p{L})art\p{L}*|§)[ .]*$/iu;
const LATIN_COUNT = /^(?:bis|ter|(?:quater|quinquies|sexies|septies|octies|novies|decies))(?!\p{L})/u;
/** What the languages of Swiss law put before a lettered item. */
const ITEM = /(?<!\p{L})(?:(?:lit|lett?|Bst|Buchst) ?\.|Buchstabe|letter|lettre|lettera) ?(?:\( ?)?$/u;
/** The Federal Gazette, whose pages are numbered apart in each language. */
const GAZETTE =
  /(?<!\p{L})(?:BB[lI]|FF|Bundesblatt|Feuille fédérale|Foglio federale|Gazette) (?:19|20)\d\d[ ,]+(?:[IVX]+ )?(?:[Sp] ?\. ?)?$/u;

/** The meanings of the longest name that begins at `start`, which may have several words. */
export function namesAt(text: string, start: number, notation: Notation): { end: number; names: Name[] } {
  let found = { end: start, names: [] as Name[] };
  NEXT_TOKEN.lastIndex = start;
  for (let key = "", token; (token = NEXT_TOKEN.exec(text));) {
    key += nameKey(token[1]);
    if (!notation.beginnings.has(key)) break;
    const names = notation.names.get(key);
    if (names) found = { end: NEXT_TOKEN.lastIndex, names };
  }
  return found;
}

function matchAt(pattern: RegExp, text: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

/** A number with its unit, as a place in the text. A name may have several meanings, as "pounds" has. */
export interface Measure {
  start: number;
  end: number;
  units: Unit[];
}

/** The currency before a number, or the unit after it. Nothing before `free` is taken, for it is another number's. */
export function measureOf(
  text: string,
  { start, end, free, scaled }: { start: number; end: number; free: number; scaled: boolean },
  notation: Notation,
): Measure | undefined {
  const before = SYMBOL_BEFORE.exec(text.slice(Math.max(free, start - 8), start))?.[0] ?? "";
  const currency = unitOfSymbol(before.replace(/[ .]/g, ""));
  if (currency && isMoney(currency)) return { start: start - before.length, end, units: [currency] };
  const place = end + ((scaled && matchAt(AFTER_SCALE, text, end)) || matchAt(BEFORE_UNIT, text, end)).length;
  const named = /\p{L}/u.test(text.charAt(place)) ? namesAt(text, place, notation) : { end, names: [] };
  const units = named.names.flatMap((name) => (name.sort === "unit" ? name.unit : []));
  if (units.length > 0) return { start, end: named.end, units };
  const symbol = matchAt(SYMBOL, text, place);
  const unit = unitOfSymbol(symbol);
  return unit && { start, end: place + symbol.length, units: [unit] };
}

const textBefore = (text: string, start: number): string => text.slice(Math.max(0, start - 32), start);

/**
 * What clings to a number: the ending of an ordinal, or the letter or Latin count of a provision, as in 12a and 1bis.
 * `letter` is what tells two provisions apart, and is empty for an article that surely has none.
 */
export function endingOf(text: string, start: number, end: number): { length: number; letter?: string } {
  const after = text.slice(end, end + 12);
  const ending = LATIN_COUNT.exec(after)?.[0] ?? /^(?:[\p{Ll}º°]{1,3}(?!\p{L}))?/u.exec(after)![0];
  const inLaw = LAW.test(textBefore(text, start));
  // The letter may stand apart, and "1er" is an ordinal even in a law.
  const isLetter = inLaw ? /^[a-z]?$/.test(ending) && !/^ ([a-z]|bis|ter)\b/.test(after) : /^[a-d]$/.test(ending);
  return { length: ending.length, letter: isLetter || LATIN_COUNT.test(ending) ? ending : undefined };
}

export const isLetteredItem = (text: string, start: number, token: string): boolean =>
  /^[a-z]$/.test(token) && ITEM.test(textBefore(text, start));

export const isGazettePage = (text: string, start: number): boolean => GAZETTE.test(textBefore(text, start));

/** How a language writes numbers and dates, from `Intl` and a library of number words. */
import type { ToWords } from "to-words";
import { isSameUnit, unitNames, type Unit } from "./units";

export type Name =
  /** `capital`: the language writes it so even within a date. */
  | { sort: "month"; value: number; capital: boolean; short: boolean }
  | { sort: "number" | "weekday"; value: number }
  /** `value` is the power of ten. A short one, such as "m", may as well be a unit. */
  | { sort: "scale"; value: number; short: boolean }
  /** `value` is the hour at which the half of the day begins. */
  | { sort: "period"; value: number }
  | { sort: "unit"; unit: Unit };

export interface Notation {
  /** By `nameKey`. A key may have several meanings: "sept" is a French number and a month. */
  names: Map<string, Name[]>;
  /** Every beginning of a key, so that a search can stop early. */
  beginnings: Set<string>;
  /** The marks that can only group digits, or only begin decimals, in 1,500 and 1.500. Absent where both are open. */
  group?: string;
  decimal?: string;
  /** How 03/05/2024 may be read. */
  dayFirst: boolean;
  monthFirst: boolean;
}

/** Every language of Switzerland shortens thousands, millions and billions so, and `Intl` knows it only in part. */
const SWISS_SCALES = { tsd: 3, taus: 3, mio: 6, mios: 6, mln: 6, mia: 9, mias: 9, mrd: 9, mld: 9 };
/** Regions whose usage differs from a language's default: "bn", "septante", "Jänner". */
const REGIONS = ["GB", "CH", "BE", "AT", "PT"];
/** Four, five, seven and eight are for 万, lakh, crore and 億. */
const POWERS = [3, 4, 5, 6, 7, 8, 9, 12];

const range = (from: number, count: number, step: number = 1): number[] =>
  Array.from({ length: count }, (_, i) => from + i * step);

/** Case, spaces, hyphens and full stops make no other name: "Quatre-vingts", "p. m.", "dreißig". */
export const nameKey = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^\p{L}\p{M}\p{N}]/gu, "");

function* calendarNames(locale: string): Generator<[string, Name]> {
  const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
    new Intl.DateTimeFormat(locale, { timeZone: "UTC", calendar: "gregory", numberingSystem: "latn", ...options });
  const part = (formatter: Intl.DateTimeFormat, time: number, type: string): string =>
    formatter.formatToParts(time).find((each) => each.type === type)?.value ?? "";
  for (const month of ["long", "short"] as const) {
    // Many languages decline a month that follows a day.
    const [alone, dated] = [format({ month }), format({ month, day: "numeric" })];
    for (const value of range(1, 12)) {
      const time = Date.UTC(2024, value - 1, 15);
      const texts = [alone.format(time), part(dated, time, "month")].filter((text) => /\p{L}/u.test(text));
      const capital = /^\P{L}*\p{Lu}/u.test(dated.format(time));
      for (const text of texts) yield [text, { sort: "month", value, short: month === "short", capital }];
    }
  }
  const weekday = format({ weekday: "long" });
  for (const day of range(1, 7)) yield [weekday.format(Date.UTC(2024, 0, day)), { sort: "weekday", value: day }];
  const clock = format({ hour: "numeric", hour12: true });
  for (const value of [0, 12])
    yield [part(clock, Date.UTC(2024, 0, 1, value + 5), "dayPeriod"), { sort: "period", value }];
}

function* scaleNames(locale: string): Generator<[string, Name]> {
  for (const compactDisplay of ["long", "short"] as const) {
    const format = new Intl.NumberFormat(locale, { notation: "compact", compactDisplay, numberingSystem: "latn" });
    for (const value of POWERS) {
      // One count for each plural form.
      for (const count of [1, 1.5, 2, 5]) {
        const parts = format.formatToParts(count * 10 ** value);
        const text = parts.flatMap((part) => (part.type === "compact" ? part.value : [])).join("");
        if (parts.find(({ type }) => type === "integer")?.value !== String(Math.floor(count))) continue;
        yield [text, { sort: "scale", value, short: compactDisplay === "short" && nameKey(text).length < 3 }];
      }
    }
  }
}

function* numberWords(language: string): Generator<[string, Name]> {
  // Loaded on first use, since it holds all its languages.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const library = require("to-words") as { ToWords: typeof ToWords; LOCALES: Record<string, unknown> };
  const own = Object.keys(library.LOCALES).filter((code) => code.startsWith(`${language}-`));
  const usual = [new Intl.Locale(language).maximize().region, ...REGIONS];
  const chosen = own.filter((code) => usual.includes(code.slice(-2)));
  for (const localeCode of chosen.length > 0 ? chosen : own.slice(0, 1)) {
    const speller = new library.ToWords({ localeCode });
    for (const value of [...range(0, 1000), ...range(1000, 90, 100), ...range(10_000, 90, 1000)])
      yield [speller.convert(value), { sort: "number", value }];
    for (const value of range(1, 31)) {
      const ordinal = speller.toOrdinal(value);
      // Ordinals agree with their noun: dritte, dritten; terzo, terza.
      const stem = ordinal.replace(/(?<=\p{L}{4})[eo]$/u, "");
      const endings = stem === ordinal ? [""] : ordinal.endsWith("e") ? ["e", "en", "er", "es", "em"] : ["o", "a"];
      for (const ending of endings) yield [stem + ending, { sort: "number", value }];
    }
  }
}

function readNotation(tag: string | undefined): Notation {
  const notation: Notation = { names: new Map(), beginnings: new Set(), dayFirst: true, monthFirst: true };
  const learn = (names: Iterable<[string, Name]>): void => {
    for (const [text, name] of names) {
      const key = nameKey(text);
      const known = notation.names.get(key) ?? [];
      const isKnown = (other: Name): boolean =>
        other.sort === "unit" && name.sort === "unit" ? isSameUnit(other.unit, name.unit) : other.sort === name.sort;
      if (!key || known.some(isKnown)) continue;
      notation.names.set(key, [...known, name]);
      for (let length = 1; length <= key.length; length++) notation.beginnings.add(key.slice(0, length));
    }
  };
  learn(Object.entries(SWISS_SCALES).map(([text, value]) => [text, { sort: "scale", value, short: false }]));
  if (tag === undefined) return notation;

  const { language, region } = new Intl.Locale(tag);
  learn(numberWords(language));
  // For a language that it does not know, Intl would answer in the machine's.
  if (Intl.DateTimeFormat.supportedLocalesOf(tag).length === 0) return notation;
  for (const locale of [tag, ...REGIONS.map((other) => `${language}-${other}`)]) {
    learn(calendarNames(locale));
    learn(scaleNames(locale));
  }
  for (const locale of [tag, `${language}-GB`])
    learn(Array.from(unitNames(locale), ([text, unit]) => [text, { sort: "unit", unit }]));
  const mark = (type: string): string | undefined =>
    new Intl.NumberFormat(tag, { numberingSystem: "latn" }).formatToParts(1234567.5).find((part) => part.type === type)
      ?.value;
  const order = new Intl.DateTimeFormat(tag).formatToParts(0).map(({ type }) => type);
  const monthFirst = order.indexOf("month") < order.indexOf("day");
  // "en" alone may be British or American.
  return { ...notation, group: mark("group"), decimal: mark("decimal"), monthFirst, dayFirst: !monthFirst || !region };
}

const notations = new Map<string | undefined, Notation>();

/** The notation of a language tag. That of no language, or of an unknown one, reads digits alone. */
export function notationOf(tag: string | undefined): Notation {
  if (!notations.has(tag)) notations.set(tag, readNotation(tag));
  return notations.get(tag)!;
}

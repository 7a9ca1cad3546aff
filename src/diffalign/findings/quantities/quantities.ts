/** Finds the numbers, dates and times of a sentence, each with all that it may mean. */
import type { Span } from "../../text/sentences";
import { literalsIn } from "./literals";
import type { Notation } from "./notation";
import { monthOf, numeralAt, valueOf, type NumeralReading } from "./numerals";
import { CURRENCIES, type Unit } from "./units";
import { endingOf, isGazettePage, isLetteredItem, LETTERS, measureOf, namesAt, type Measure } from "./words";

/** A number or a date, and the words that it stands in. */
export interface Quantity extends Span {
  text: string;
  sort: "number" | "date" | "weekday" | "letter";
  readings: NumeralReading[];
  details: Record<string, string>;
  /** It is written in digits, and no part of a name such as CO2. Any other may be an ordinary word. */
  firm: boolean;
  /** The number with its unit or currency. */
  measure?: Span & { text: string; units: Unit[] };
  /** It differs from language to language by right. */
  local?: boolean;
}

interface Mention extends Omit<Quantity, "from" | "to" | "text" | "measure"> {
  start: number;
  end: number;
  /** Where the digits or the number's name end. */
  bare?: number;
  measure?: Measure;
  /** What a scale or a half of the day after it did, which the first number of a range shares. */
  shared?: (reading: NumeralReading) => NumeralReading;
  /** A month, which takes in the day and year beside it. */
  month?: boolean;
}

const TOKEN = new RegExp(`\\d+|[¼-¾⅐-⅞]|\\+(?= ?\\d)|${LETTERS}`, "gu");
/** As in "(PDF, 165 kB)". Each language has its own file, so the sizes need not agree. */
const FILE_SIZE =
  /(?<=\b(?:PDF|DOCX?|XLSX?|PPTX?|ZIP|CSV|JPE?G|PNG|MP[34])\b[ ,;:(|–-]{1,4})\d[\d.,' ]{0,8}[kMG][Bo]\b/gi;
const ROMAN = /^(X{0,3})(IX|IV|V?I{0,3})(?:e|er|ème)?$/;
const ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
/** Nothing, a dash, or one short word such as "to", "bis" or "and". */
const SHORT_GAP = /^[ .,\p{Pd}]*(?:\p{L}{1,3}[ .,']*)?$/u;

/** Unicode keeps the digits of each script in one run, from zero to nine. */
function asciiDigit(digit: string): string {
  let steps = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - steps - 1))) steps++;
  return String(steps % 10);
}

const plainWord = (word: string): string =>
  word
    .normalize("NFC")
    .replace(/[\uff01-\uff0b\uff0d-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replace(/[’‘ʼ´`\u066c]/g, "'")
    .replaceAll("\u066b", ".")
    .replaceAll("\u2011", "-")
    .replace(/\p{Cf}/gu, "");

const isNumber = (value: string): boolean => /^\d/.test(value);
const scaled = (value: string, power: number): string => String(Number(`${value}e${power}`));

/** Takes in what follows a number: "million", "pm", the letter of an article, or the ending of an ordinal. */
function withSuffix(mention: Mention, text: string, notation: Notation): Mention {
  const { end, names } = /^ ?\p{L}/u.test(text.slice(mention.end, mention.end + 2))
    ? namesAt(text, mention.end, notation)
    : { end: mention.end, names: [] };
  const { readings, details } = mention;
  const scale = names.find((name) => name.sort === "scale");
  if (scale) {
    const shared = (reading: NumeralReading): NumeralReading =>
      reading.map((value, i) => (i === reading.length - 1 && isNumber(value) ? scaled(value, scale.value) : value));
    const amounts = readings.filter((reading) => reading.every(isNumber)).map(shared);
    const unsure = { readings: [...readings, ...amounts], details: { ...details, scale: String(scale.value) } };
    if (amounts.length > 0) return { ...mention, end, shared, readings: amounts, ...(scale.short && unsure) };
  }
  const before = /(\p{L}+) ?$/u.exec(text.slice(Math.max(0, mention.start - 4), mention.start))?.[1] ?? "";
  const following = names.find((name) => name.sort === "period");
  // Chinese, Japanese and Korean put the half of the day first.
  const period = following ?? (/^\p{Lo}+$/u.test(before) ? notation.names.get(before.slice(-2))?.[0] : undefined);
  if (period?.sort === "period" && readings.some(([hour]) => /^([1-9]|1[0-2])$/.test(hour))) {
    const shared = ([hour, ...rest]: NumeralReading): NumeralReading =>
      /^\d\d?$/.test(hour) ? [String((Number(hour) % 12) + period.value), ...rest] : [hour, ...rest];
    const all = [...readings.map(shared), ...readings, ...(readings[0][0] === "12" && !period.value ? [["24"]] : [])];
    const half = String(period.value);
    return { ...mention, end: following ? end : mention.end, shared, readings: all, details: { ...details, half } };
  }
  const { length, letter } = endingOf(text, mention.start, mention.end);
  return { ...mention, end: mention.end + length, details: letter === undefined ? details : { ...details, letter } };
}

function numeralMention(text: string, start: number, notation: Notation): Mention | undefined {
  const numeral = numeralAt(text, start, notation);
  if (!numeral) return undefined;
  const end = start + numeral.length;
  const [before, own, after] = [text.slice(Math.max(0, start - 12), start), text.slice(start, end), text.slice(end)];
  const readings = [...numeral.readings];
  const details = { ...numeral.details };
  // Capitals that end in a number make a name, unless they are a currency: COVID-19, but CHF40.
  const name = /(\p{LC}+)-?$/u.exec(before)?.[1];
  const firm = name === undefined || CURRENCIES.has(name);
  if (numeral.sort === "date") return { start, end, sort: "date", readings, details, firm };

  if (/^\d\d$/.test(own)) {
    const century = /(?<!\d)(\d\d)\d\d ?[\p{Pd}/] ?$/u.exec(before)?.[1];
    if (century) readings.push([century + own]);
    // The minutes of "17 h 30" or "17時30分". None are written for the full hour.
    if (/(?<!\d)\d\d? ?\p{L}{1,6} ?$/u.test(before)) readings.push(own === "00" ? [] : [`:${own}`]);
  }
  // A decade, which Italian and French name without its century.
  if (/^19\d0$/.test(own) && /^(s|er)/.test(after)) readings.push([own.slice(2)]);
  if (/^(0?[1-9]|1[0-2])$/.test(own) && (/\/ ?$/.test(before) || /^ ?\//.test(after))) readings.push([monthOf(own)]);
  // A time with a leading zero or with minutes is on the 24-hour clock, unless "pm" follows.
  if (/^(0\d|(0?\d|1[01]) ?[.:] ?[0-5]\d)$/.test(own)) details.half = "0";
  details.sign = /(?:[^\d ] |[(=])[-−]$|−$/.test(before) ? "-" : "+";
  const mention = withSuffix({ start, end, bare: end, sort: "number", readings, details, firm }, text, notation);
  return { ...mention, firm: firm || own.length > 3, local: isGazettePage(text, start) };
}

function namedMention(text: string, start: number, token: string, notation: Notation): Mention | undefined {
  if (isLetteredItem(text, start, token))
    return { start, end: start + 1, sort: "letter", readings: [[`letter ${token}`]], details: {}, firm: true };
  const { end, names } = namesAt(text, start, notation);
  // "may" and "march" are verbs.
  const fitting = names.filter((name) => !("capital" in name && name.capital && /^\p{Ll}/u.test(token)));
  const base = { start, end, details: {}, firm: false };
  const [month, weekday, number, scale] = (["month", "weekday", "number", "scale"] as const).map((sort) =>
    fitting.find((name) => name.sort === sort),
  );
  // A short name alone is no month: "mar", "set".
  const dated = /\d\D{0,3}$/.test(text.slice(Math.max(0, start - 4), start)) || /^\W{0,3}\d/.test(text.slice(end));
  if (month?.sort === "month" && (!month.short || dated)) {
    const value = monthOf(month.value);
    return { ...base, sort: "date", readings: [[value]], details: { month: value }, month: true };
  }
  if (weekday?.sort === "weekday") return { ...base, sort: "weekday", readings: [[`weekday ${weekday.value}`]] };
  if (/^\d/.test(token)) return undefined;
  if (number?.sort === "number")
    return withSuffix({ ...base, bare: end, sort: "number", readings: [[String(number.value)]] }, text, notation);
  if (scale?.sort === "scale" && !scale.short)
    return { ...base, sort: "number", readings: [[scaled("1", scale.value)]] };
  const [, tens, units] = ROMAN.exec(token) ?? [];
  if (!tens && !units) return undefined;
  const value = String(10 * tens.length + ROMAN_UNITS.indexOf(units));
  return { ...base, end: start + token.length, sort: "number", readings: [[value]] };
}

function scan(text: string, notation: Notation): Mention[] {
  const mentions: Mention[] = [];
  let free = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (index < free) continue;
    const mention = namedMention(text, index, token, notation) ?? numeralMention(text, index, notation);
    if (!mention) continue;
    const { start, end, bare, shared, details } = mention;
    // A symbol may have been read as an ending or as a scale: "5mg", "5 m".
    const ends = bare === undefined || details.letter ? [] : shared && !details.scale ? [end] : [end, bare];
    const [measure] = ends.flatMap(
      (each) => measureOf(text, { start, end: each, free, scaled: !!shared }, notation) ?? [],
    );
    mentions.push({ ...mention, measure });
    free = Math.max(end, measure?.end ?? 0);
  }
  return mentions;
}

const amountOf = ({ sort, readings }: Mention): number => (sort === "number" ? Number(readings[0].join(" ")) : NaN);

/** Adds the readings that a neighbour gives: "2 to 3 million", "2–5 pm", "two hundred and fifty", "1億2000万". */
function readNeighbours(first: Mention, second: Mention, gap: string): void {
  if (!SHORT_GAP.test(gap) || first.sort !== "number" || second.sort !== "number") return;
  if (second.shared && !first.shared) {
    first.readings.push(...first.readings.filter((reading) => reading.length > 0).map(second.shared));
    delete first.details.half;
  }
  const [large, small] = [amountOf(first), amountOf(second)];
  const round = 10 ** /0*$/.exec(String(large))![0].length;
  if ((first.shared || !first.firm) && large >= 100 && small < round)
    for (const each of [first, second]) each.readings.push([valueOf(String(large + small))]);
}

/** Joins each month with the day and the year beside it, in whichever order they stand. */
function joinDates(mentions: readonly Mention[], text: string): Mention[] {
  const isDay = (mention: Mention): boolean => amountOf(mention) <= 31 && Number.isInteger(amountOf(mention));
  const isYear = (mention: Mention): boolean => mention.firm && /^[12]\d{3}$/.test(String(amountOf(mention)));
  const joined: Mention[] = [];
  for (let i = 0; i < mentions.length; i++) {
    let date = mentions[i];
    const wanted = new Set(date.month ? [isDay, isYear] : []);
    const take = (part: Mention | undefined): boolean => {
      if (!part || wanted.size === 0) return false;
      const gap = text.slice(Math.min(part.end, date.end), Math.max(part.start, date.start));
      const role = [...wanted].find((test) => test(part));
      // "un" and "ein" are articles far more often than days.
      if (!role || !SHORT_GAP.test(gap) || (!part.firm && amountOf(part) === 1 && gap !== " ")) return false;
      wanted.delete(role);
      const [start, end] = [Math.min(part.start, date.start), Math.max(part.end, date.end)];
      const readings = [[...date.readings[0], String(amountOf(part))]];
      date = { ...date, start, end, readings, firm: date.firm || part.firm };
      return true;
    };
    while (take(joined.at(-1))) joined.pop();
    while (take(mentions[i + 1])) i++;
    joined.push(date);
  }
  return joined;
}

/** The quantities of a sentence, whose first word has the number `offset`. Addresses, placeholders and files' sizes have none. */
export function quantitiesOf(words: readonly string[], notation: Notation, offset: number = 0): Quantity[] {
  const plain = words.map((word) => (literalsIn(word).length > 0 ? "|" : plainWord(word)));
  const text = plain.join(" ").replace(FILE_SIZE, (size) => "|".repeat(size.length));
  const wordAt = plain.flatMap((word, i) => Array<number>(word.length + 1).fill(offset + i));
  const mentions = scan(text, notation);
  mentions
    .slice(1)
    .forEach((second, i) => readNeighbours(mentions[i], second, text.slice(mentions[i].end, second.start)));
  const placed = (start: number, end: number): Span & { text: string } => ({
    from: wordAt[start],
    to: wordAt[end - 1] + 1,
    text: text.slice(start, end),
  });
  return joinDates(mentions, text).map(({ start, end, sort, readings, details, firm, local, measure }) => ({
    ...placed(details.sign === "-" ? start - 1 : start, end),
    ...{ sort, readings, details, firm, local },
    measure: measure && { ...placed(measure.start, measure.end), units: measure.units },
  }));
}

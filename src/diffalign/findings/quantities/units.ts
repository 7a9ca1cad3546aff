/** Units and currencies: their names from `Intl`, and their symbols by the rules of the SI. */

export interface Unit {
  /** What it measures, such as `time` or `money`. */
  dimension: string;
  /** In the dimension's base unit. */
  size: number;
  /** Money is never converted, so each currency is a dimension. This tells two dollars apart, where both are named. */
  code?: string;
}

const DAY = 86_400;
const SIZES: Record<string, Record<string, number>> = {
  time: { second: 1, minute: 60, hour: 3600, day: DAY, week: 7 * DAY, month: 30.4375 * DAY, year: 365.25 * DAY },
  length: {
    millimeter: 0.001,
    centimeter: 0.01,
    meter: 1,
    kilometer: 1000,
    inch: 0.0254,
    foot: 0.3048,
    mile: 1609.344,
  },
  mass: { gram: 1, kilogram: 1000, ounce: 28.35, pound: 453.6 },
  volume: { milliliter: 0.001, liter: 1, gallon: 3.785 },
  data: { kilobyte: 1e3, megabyte: 1e6, gigabyte: 1e9, terabyte: 1e12 },
  share: { percent: 0.01 },
};
const UNITS = new Map(
  Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).map(([name, size]): [string, Unit] => [name, { dimension, size }]),
  ),
);

const PREFIXES: Record<string, number> = {
  µ: 1e-6,
  μ: 1e-6,
  m: 1e-3,
  c: 1e-2,
  d: 0.1,
  k: 1e3,
  M: 1e6,
  G: 1e9,
  T: 1e12,
};
const BASES: Record<string, string> = {
  ...{ g: "mass", m: "length", l: "volume", L: "volume", B: "data" },
  ...{ W: "power", Wh: "energy", V: "voltage", Hz: "frequency" },
};
/** Each of these currencies has a name of its own in a language. All others are known by their codes. */
const NAMED_CURRENCIES = ["CHF", "EUR", "USD", "GBP", "JPY", "CNY", "INR"];
const SIGNS: Record<string, string> = { "€": "EUR", $: "USD", "£": "GBP", "₹": "INR", Fr: "CHF", fr: "CHF" };
const OTHER_SYMBOLS: Record<string, Unit | undefined> = {
  ...{ "%": UNITS.get("percent"), "‰": { dimension: "share", size: 0.001 }, t: { dimension: "mass", size: 1e6 } },
  ...{ min: UNITS.get("minute"), h: UNITS.get("hour") },
};

export const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const CURRENCY_NAMES = new Intl.DisplayNames("en", { type: "currency" });

/** By its family, such as the dollar, since a text often says no more. */
const currency = (code: string): Unit => ({
  dimension: `money ${CURRENCY_NAMES.of(code)!.split(" ").at(-1)}`,
  size: 1,
});
export const isMoney = ({ dimension }: Unit): boolean => dimension.startsWith("money");

/** The unit of a symbol such as `mg`, `CHF` or `%`, which is the same in every language. */
export function unitOfSymbol(symbol: string): Unit | undefined {
  if (CURRENCIES.has(symbol)) return { ...currency(symbol), code: symbol };
  if (Object.hasOwn(SIGNS, symbol)) return currency(SIGNS[symbol]);
  if (Object.hasOwn(OTHER_SYMBOLS, symbol)) return OTHER_SYMBOLS[symbol];
  const [, prefix, base] = /^([µμmcdkMGT]?)(Wh|Hz|[gmlLWV]|(?<=.)B)$/.exec(symbol) ?? [];
  return base ? { dimension: BASES[base], size: PREFIXES[prefix] ?? 1 } : undefined;
}

/** What a language calls the units, in each plural form, and in the case that "in 3 days" takes. */
export function* unitNames(locale: string): Generator<[string, Unit]> {
  const named = (options: Intl.NumberFormatOptions, type: string): string[] => {
    const format = new Intl.NumberFormat(locale, { ...options, maximumFractionDigits: 0 });
    return [1, 2, 5].flatMap((count) =>
      format.formatToParts(count).flatMap((part) => (part.type === type ? part.value : [])),
    );
  };
  const relative = new Intl.RelativeTimeFormat(locale);
  for (const [name, unit] of UNITS) {
    const texts = named({ style: "unit", unit: name, unitDisplay: "long" }, "unit");
    if (unit.dimension === "time") texts.push(relative.formatToParts(3, name as "day").at(-1)!.value);
    for (const text of texts) {
      yield [text, unit];
      if (name === "gram") yield [`milli${text}`, { ...unit, size: 0.001 }];
    }
  }
  for (const code of NAMED_CURRENCIES) {
    for (const text of named({ style: "currency", currency: code, currencyDisplay: "name" }, "currency"))
      for (const part of [text, ...text.split(/[\s-]/)])
        if (part === text || part.length > 2) yield [part, currency(code)];
  }
}

const sameDimension = (x: Unit, y: Unit): boolean =>
  x.dimension === y.dimension && (x.code ?? y.code) === (y.code ?? x.code);

export const isSameUnit = (x: Unit, y: Unit): boolean => sameDimension(x, y) && x.size === y.size;

/** How far a translator may round, where one unit is no whole multiple of the other: 5 miles are 8 km. */
const ROUNDING = 0.05;

/** Whether two amounts in different units are the same. */
export function isSameAmount(first: number, x: Unit, second: number, y: Unit): boolean {
  if (!sameDimension(x, y) || x.size === y.size) return false;
  const ratio = Math.max(x.size / y.size, y.size / x.size);
  const tolerance = Math.abs(ratio - Math.round(ratio)) < 1e-6 ? 1e-9 : ROUNDING;
  return Math.abs((first * x.size) / (second * y.size) - 1) <= tolerance;
}

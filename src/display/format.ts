/** Numbers as text, for reports, the dashboard and the terminal. It runs in the browser too. */
import type { Estimate } from "../stats";

/** With a true minus sign, and none on what has rounded to zero. */
const signed = (text: string): string => text.replace(/^-(?=[0.]+$)/, "").replace("-", "−");

export const superscript = (text: string): string => text.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);

/** With `digits` decimals, a true minus sign and commas between thousands. What rounds to zero has no sign. */
export function formatNumber(value: number, digits = 0): string {
  // Without options it is many times faster, and the dashboard's slider writes hundreds of counts at each step.
  if (digits === 0 && Number.isInteger(value)) return signed(value.toLocaleString("en-US"));
  return signed(value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits }));
}

/** The same without commas, for a narrow cell or a year. */
export const formatFixed = (value: number, digits = 0): string => signed(value.toFixed(digits));

/** A share, such as `12.5 %`. */
export const formatPercent = (share: number): string => `${formatFixed(100 * share, 1)}\u00a0%`;

/** Such as `1 word` or `1,200 words`. */
export const counted = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Such as `a, b and c`. */
export const formatList = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);

/** A time that was measured, such as `0.25 s` or `3.5 min`. */
export function formatSeconds(seconds: number): string {
  return seconds < 100
    ? `${formatFixed(seconds, seconds < 1 ? 2 : 1)}\u00a0s`
    : `${formatFixed(seconds / 60, 1)}\u00a0min`;
}

/** A time that is only estimated, such as `45 s`, `12 min` or `3 h 05 min`. */
export function formatTimeLeft(seconds: number): string {
  const minutes = Math.round(seconds / 60);
  if (seconds <= 90) return `${Math.ceil(seconds)} s`;
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, "0")} min`;
}

/** An estimate and its interval, such as `0.35 [0.32, 0.38]`. */
export function formatEstimate({ estimate, low, high }: Estimate, digits = 2): string {
  return `${formatNumber(estimate, digits)} [${formatNumber(low, digits)}, ${formatNumber(high, digits)}]`;
}

/** The least and the greatest of some values, such as `3 to 12`, or one of them where both read the same. */
export function formatRange(values: readonly number[], format: (value: number) => string = formatNumber): string {
  return [...new Set([Math.min(...values), Math.max(...values)].map((value) => format(value)))].join(" to ");
}

/** Two significant digits, such as `0.0031` or `2.1 × 10⁻⁷`. */
export function formatSmall(value: number): string {
  if (Math.abs(value) >= 1e-4) return signed(value.toPrecision(2));
  const [mantissa, exponent] = value.toExponential(1).split("e-");
  return `${signed(mantissa)}\u00a0×\u00a010⁻${superscript(exponent)}`;
}

/** A p-value to two significant digits, or more where rounding would land it on 0.05, 0.01 or 0.001. Never 0. */
export function formatP(p: number): string {
  if (!(p >= 0 && p <= 1)) throw new RangeError(`${p} is not a p-value.`);
  if (p < 1e-300) return "<\u00a010⁻³⁰⁰";
  if (p === 1) return "1";
  let digits = 2;
  while (digits < 6 && [0.05, 0.01, 0.001].some((level) => p !== level && Number(p.toPrecision(digits)) === level))
    digits++;
  return digits > 2 || p >= 0.995 ? p.toPrecision(digits + Number(p >= 0.995)) : formatSmall(p);
}

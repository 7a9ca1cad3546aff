import { optionsOf, type Scales } from "../design/scales";

/** A scale's options on one line, in the first of `languages` that has labels. */
export function optionsLine(scales: Scales, scale: string, languages: readonly string[]): string {
  const labels = Object.hasOwn(scales.scales, scale) ? scales.scales[scale].labels : {};
  const language = [...languages, ...Object.keys(labels)].find((each) => Object.hasOwn(labels, each)) ?? languages[0];
  const line = optionsOf(scales, scale, language)
    .map(([label]) => label)
    .join(" / ");
  const { legend } = scales.scales[scale];
  return Object.hasOwn(legend, language) ? `${line} (${legend[language]})` : line;
}

import { childOf, contentOf, within, type XmlElement } from "./office-xml";

const valuesOf = (node?: XmlElement): string[] => within(node, /^c:v$/).map(contentOf);

/** A chart's categories, and each series with its name and the figures that are written on it. */
function dataRows(chart?: XmlElement): string[] {
  const rows = within(chart, /^c:ser$/).map((series) => {
    const categories = childOf(series, "c:cat");
    // Dates are stored as counts of days.
    const areDates = within(categories, /^c:formatCode$/).some((code) => /[dy]/.test(contentOf(code)));
    const written = within(series, /^c:showVal$/).some(({ attribs }) => !/^(0|false)$/.test(attribs.val));
    const figures = valuesOf(written ? childOf(series, "c:val") : undefined).map((text) =>
      Number.isFinite(Number(text)) ? Number(Number(text).toPrecision(12)) : text,
    );
    return { head: areDates ? [] : valuesOf(categories), own: [...valuesOf(childOf(series, "c:tx")), ...figures] };
  });
  return [...new Set(rows.map(({ head }) => head.join(" | "))), ...rows.map(({ own }) => own.join(" | "))];
}

/** The texts of a diagram or a chart of Word. */
export function labelsOf(drawing?: XmlElement): string[] {
  const lines = within(drawing, /^a:p$/).map((label) => within(label, /^a:(t|br)$/));
  return [...lines.map((line) => line.map((each) => contentOf(each) || " ").join("")), ...dataRows(drawing)];
}

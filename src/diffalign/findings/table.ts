/** The findings as a table for a translator. */
import { BYTE_ORDER_MARK, toCsv } from "../../files/table";
import { requireOurs } from "../../files/write";
import { placeText } from "../documents/source";
import { SIDES } from "../text/pairs";
import { worseFirst } from "./findings";
import { excerptOf, noteOf, type ComparedVersions } from "./versions";

const OF_A_SIDE = ["file", "place", "language", "text"];
const COLUMNS = ["kind", "severity", "note", ...SIDES.flatMap((side) => OF_A_SIDE.map((name) => `${name}_${side}`))];
/** A passage is whole up to so many words at each of its ends. */
const SHOWN_WORDS = 500;
/** Excel spills a longer cell into the next rows. */
const MOST_CHARACTERS = 32_000;

/** CSV that Excel opens as UTF-8: a row for each finding, the worst page first, and one for each page left out. */
export function findingsCsv({ pages, leftOut }: ComparedVersions, separator?: string): string {
  const found = pages
    .toSorted((x, y) => worseFirst(x.findings, y.findings))
    .flatMap((page) =>
      (page.findings ?? []).map((finding) => [
        finding.kind,
        // Where the full stop groups digits, a spreadsheet would read 0.667 as 667.
        finding.gravity.toFixed(2),
        noteOf(page, finding),
        ...SIDES.flatMap((side) => {
          const { file, place } = finding[side];
          const text = excerptOf(page.comparison[side].words, finding[side], SHOWN_WORDS);
          return [file, place && placeText(place), page.languages[side], text];
        }),
      ]),
    );
  const rows = [...found, ...leftOut.map(({ file, reason }) => ["page", undefined, reason, file])].map((row) =>
    COLUMNS.map((_, i) => {
      const cell = row[i];
      return typeof cell === "string" && cell.length > MOST_CHARACTERS ? `${cell.slice(0, MOST_CHARACTERS)} …` : cell;
    }),
  );
  return BYTE_ORDER_MARK + toCsv([COLUMNS, ...rows], separator);
}

/** Refuses a place for the table where any other file lies, such as a table to which somebody has added a column. */
export function requireFindingsFile(file: string): void {
  const header = new RegExp(`^${COLUMNS.join("[,;]")}\r?\n`);
  requireOurs(file, "a table of findings", (text) => header.test(text));
}

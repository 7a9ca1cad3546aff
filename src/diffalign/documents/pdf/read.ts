import { Piscina } from "piscina";
import { UserError } from "../../../errors";
import { packagePath } from "../../../files/folders";
import { textOf, type Reading } from "../source";
import type { ExtractedPage, extractPages } from "./extract";
import { commonest, linesOn, type Line } from "./lines";
import { partMargins } from "./margins";
import { readingOrder } from "./order";
import { paragraphsOf } from "./paragraphs";
import { rowPieces, tableRows } from "./rows";

/** The share of a page that a scan covers at least: with nothing written over it, and with a heading or a stamp. */
const [SCAN_COVER, STAMPED_COVER] = [0.2, 0.5];
/** The outlines of some twenty words. */
const OUTLINE_POINTS = 2000;
/** What a font gives that does not say which letters its shapes are. */
const NO_LETTERS = /(?:(?!\s)[\p{Cc}\p{Co}\ufffd]){3,}/gu;

let thread: Piscina | undefined;

function extracted(bytes: Buffer): ReturnType<typeof extractPages> {
  const filename = packagePath("dist", "diffalign", "documents", "pdf", "extract.js");
  // It waits a moment for the next file of a folder.
  thread ??= new Piscina({ filename, name: "extractPages", minThreads: 0, maxThreads: 1, idleTimeout: 300 });
  return thread.run(bytes) as ReturnType<typeof extractPages>;
}

function isScan({ pictures, width, height }: ExtractedPage, body: readonly Line[]): boolean {
  if (!pictures) return false;
  const written = body.filter(({ y, turn }) => Math.abs(y / (turn % 180 === 90 ? width : height) - 0.5) < 0.42);
  if (written.length === 0) return pictures.cover > SCAN_COVER || pictures.points > OUTLINE_POINTS;
  // A cover has its title in large type.
  return pictures.cover > STAMPED_COVER && written.every(({ size }) => size < 20);
}

function isGarbled({ runs, lostText }: ExtractedPage): boolean {
  // A symbol that stands alone is a bullet, an icon or a ligature.
  const lost = (textOf(runs).match(NO_LETTERS) ?? []).join("");
  return lostText || lost.length > 10;
}

/** Refuses a file of which a reader sees text that we would not. */
function requireText(pages: readonly ExtractedPage[], bodies: readonly Line[][], file: string): void {
  const which = (test: (page: ExtractedPage, body: Line[]) => boolean): string | undefined => {
    const found = pages.flatMap((page, i) => (test(page, bodies[i]) ? i + 1 : []));
    const list = found.slice(0, 10).join(", ") + (found.length > 10 ? " and more" : "");
    return found.length > 0 ? `${found.length > 1 ? "pages" : "page"} ${list} of ${pages.length}` : undefined;
  };
  const advice = "Compare the file that it was made from, or add a text layer with an OCR program.";
  const [garbled, scanned] = [which(isGarbled), which(isScan)];
  if (garbled)
    throw new UserError(
      `${file} has text that cannot be read, on ${garbled}: it is damaged, or a font does not name its letters. ${advice}`,
    );
  const all = textOf(pages.flatMap(({ runs }) => runs));
  if ((all.match(/\p{sc=Arabic}/gu)?.length ?? 0) > all.length / 4)
    throw new UserError(
      `${file} is in Arabic script, whose letters a PDF gives out of order. Compare the file that it was made from.`,
    );
  if (!all.trim()) throw new UserError(`${file} has no text layer: it is a scan, or empty. ${advice}`);
  if (scanned) throw new UserError(`${file} is partly a scan, with no text layer on ${scanned}. ${advice}`);
}

/** A PDF with a text layer: its running headers once, its text, its footnotes, and its running footers once. */
export async function readPdf(bytes: Buffer, file: string): Promise<Reading> {
  const pages = await extracted(bytes);
  if (pages === "locked")
    throw new UserError(`${file} is encrypted. Open it with its password, and save a copy without one.`);
  if (pages === "damaged") throw new UserError(`${file} is damaged, or is no PDF. Export or download it again.`);

  // What is set at an angle to its page, such as a watermark, is no part of the running text.
  const turned = new Map<string, Line>();
  const sheets = pages.map(({ runs, width, height }, i) => {
    const [lines, turn] = [linesOn(runs, i + 1), commonest(runs, (run) => run.turn)];
    for (const line of lines) if (line.turn !== turn && !turned.has(line.text)) turned.set(line.text, line);
    return { height: turn % 180 === 90 ? width : height, lines: lines.filter((line) => line.turn === turn) };
  });
  const bodySize = commonest(
    sheets.flatMap(({ lines }) => lines),
    ({ size }) => size,
  );
  const { top, bodies, bottom } = partMargins(sheets, bodySize);
  requireText(pages, bodies, file);

  const ordered = bodies.map((lines) => readingOrder(lines, bodySize));
  const parts = [
    top,
    ordered.flatMap(({ body }) => body),
    ordered.flatMap(({ notes }) => notes),
    [...turned.values()],
    bottom,
  ];
  const rows = parts.flatMap((lines) => tableRows(paragraphsOf(lines, pages[0].width)));
  const pieces = rowPieces(rows);
  return { paragraphs: pieces.map(textOf), pieces: pieces.flat() };
}

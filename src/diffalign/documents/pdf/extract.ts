/** What PDF.js finds on each page. It runs in a thread of its own, since PDF.js changes global objects. */
import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import type { Run } from "./lines";
import { picturesOf, type PdfPage, type Pictures } from "./pictures";

export interface ExtractedPage {
  width: number;
  height: number;
  runs: Run[];
  /** Looked for only on a page with little text. */
  pictures?: Pictures;
  /** PDF.js passes over a font or a stream that it cannot read, and the text with it. */
  lostText: boolean;
}

/** Pages with fewer characters may be scans with a stamp, a heading or a page number on them. */
const FEW_CHARACTERS = 200;
const LOSS = /loadFont - |Invalid stream|get(TextContent|ContentStream) - /;

// PDF.js calls it for fonts, and Node 20 lacks it.
(ArrayBuffer.prototype as { transferToFixedLength?: unknown }).transferToFixedLength ??= function (
  this: ArrayBuffer,
  length?: number,
): ArrayBuffer {
  return this.slice(0, length);
};

interface Annotation {
  subtype: string;
  fieldType?: string;
  fieldValue?: string | string[];
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  hidden?: boolean;
  rect: number[];
}

/** What was typed into a form or onto the page, or chosen from a menu. */
function typedInto({ subtype, fieldType, fieldValue, options, contentsObj }: Annotation): string | undefined {
  if (subtype === "FreeText") return contentsObj?.str.trim();
  const shown = (value: string): string => options?.find((each) => each.exportValue === value)?.displayValue ?? value;
  return fieldType === "Tx" || fieldType === "Ch" ? [fieldValue ?? []].flat().map(shown).join(" ").trim() : undefined;
}

async function runsOf(page: PdfPage): Promise<Run[]> {
  const { Util } = await getResolvedPDFJS();
  const viewport = page.getViewport({ scale: 1 });
  const runs = (await page.getTextContent()).items.flatMap((item): Run[] => {
    if (!("str" in item) || !item.str) return [];
    const [a, b, c, d, x, y] = Util.transform(viewport.transform, item.transform) as number[];
    const angle = Math.atan2(b, a);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    // From the corner of the page that is its top left for this direction.
    const { width, height } = viewport;
    const left = x * cos + y * sin - Math.min(0, width * cos) - Math.min(0, height * sin);
    const down = y * cos - x * sin - Math.min(0, height * cos) - Math.min(0, -width * sin);
    const size = Math.abs(d * cos - c * sin) || Math.hypot(c, d);
    const turn = (Math.round((angle * 180) / Math.PI / 5) * 5 + 360) % 360;
    return [{ text: item.str, left, right: left + item.width, y: down, size, turn }];
  });
  for (const note of (await page.getAnnotations()) as Annotation[]) {
    const text = typedInto(note);
    const [left, top, right, bottom] = Util.normalizeRect(
      viewport.convertToViewportRectangle(note.rect) as number[],
    ) as number[];
    if (!text || note.hidden) continue;
    // It stands in the line that leads up to it, or else in the one that goes on from it.
    const level = (run: Run): boolean => run.y > top && run.y < bottom + run.size / 3 && run.text.trim() !== "";
    const before = runs.findLastIndex((run) => level(run) && run.left < left);
    const beside = before < 0 ? runs.findIndex(level) : before;
    const { y = bottom, size = 10, turn = 0 } = runs[beside] ?? {};
    runs.splice(beside < 0 ? runs.length : beside + 1, 0, { text: ` ${text} `, left, right, y, size, turn });
  }
  return runs;
}

/** The pages, or why the file cannot be opened. */
export async function extractPages(bytes: Uint8Array): Promise<ExtractedPage[] | "locked" | "damaged"> {
  let lostText = false;
  console.warn = (message: string): void => void (lostText ||= LOSS.test(message));
  let pdf;
  try {
    pdf = await getDocumentProxy(new Uint8Array(bytes), { disableFontFace: true, useSystemFonts: false });
    const pages: ExtractedPage[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      lostText = false;
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const extracted = { width, height, runs: await runsOf(page), lostText };
      const few = extracted.runs.reduce((count, { text }) => count + text.trim().length, 0) < FEW_CHARACTERS;
      pages.push({ ...extracted, pictures: few ? await picturesOf(page) : undefined });
      page.cleanup();
    }
    return pages;
  } catch (error) {
    return (error as Error).name === "PasswordException" ? "locked" : "damaged";
  } finally {
    await pdf?.destroy();
  }
}

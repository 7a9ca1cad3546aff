import type JSZip from "jszip";
import type { CheerioAPI } from "cheerio" with { "resolution-mode": "import" };
import { UserError } from "../../errors";
import { PAGE_MARK, shownMarkup } from "./docx-markup";
import { hasText, htmlReading, parseHtml, type HtmlNode } from "./html";
import { pageNumberPattern } from "./page-number";
import type { Place, Reading } from "./source";

/** Word's markup is some ten times as long as its text. */
const MAX_MARKUP_MEGABYTES = 20;

/** How many bytes a part unpacks to, counted until they pass `limit`. The size that an archive declares may be false. */
function unpackedSize(part: JSZip.JSZipObject, limit: number): Promise<number> {
  return new Promise((resolve, reject) => {
    let size = 0;
    const stream = part.nodeStream();
    stream.on("error", reject).on("end", () => resolve(size));
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= limit) return;
      stream.pause();
      resolve(size);
    });
  });
}

/** The archive's markup by the names of its parts, if it unpacks within the limit. */
async function partsOf(archive: JSZip, file: string): Promise<Map<string, string>> {
  const parts = new Map<string, string>();
  let room = MAX_MARKUP_MEGABYTES * 1e6;
  for (const part of archive.file(/\.(xml|rels)$/i)) {
    room -= await unpackedSize(part, room);
    if (room < 0)
      throw new UserError(`${file} unpacks to over ${MAX_MARKUP_MEGABYTES} MB of markup. Split it into parts.`);
    parts.set(part.name, await part.async("string"));
  }
  return parts;
}

async function docxHtml(bytes: Buffer, file: string): Promise<string> {
  const [{ default: Zip }, { default: mammoth }] = await Promise.all([import("jszip"), import("mammoth")]);
  try {
    const archive = new Zip();
    for (const [name, markup] of await shownMarkup(await partsOf(await Zip.loadAsync(bytes), file), file))
      archive.file(name, markup);
    const buffer = await archive.generateAsync({ type: "nodebuffer" });
    return (await mammoth.convertToHtml({ buffer }, { includeEmbeddedStyleMap: false })).value;
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${file} is damaged, or is no Word document. Open it in Word and save it again as .docx.`);
  }
}

/** Returns a function that is given the texts in their order. It counts the paragraphs that have text, a row of short cells as one. */
function placer($: CheerioAPI): (node: HtmlNode) => Place {
  const units = new Map<HtmlNode, Place["unit"]>();
  let unit: Place["unit"] = "paragraph";
  for (const top of $("body").children()) {
    // The bookmarks are those of `shownMarkup`.
    if (top.name === "p") unit = ($(top).children("a[id]").attr("id") as Place["unit"] | undefined) ?? unit;
    units.set(top, unit);
  }
  const counts = new Map<Place["unit"], Set<HtmlNode>>();
  return (node) => {
    const parents = $(node).parents().toArray();
    const note = parents.find(({ attribs }) => /^(foot|end)note-/.test(attribs.id));
    const line = parents.find(({ name }) => name === "tr");
    const row = line?.children.every((cell) => $(cell).children().length <= 1) ? line : undefined;
    const block = note ?? row ?? parents.find(({ name }) => /^(p|h\d|li)$/.test(name)) ?? node;
    const unit = note ? (note.attribs.id.split("-")[0] as Place["unit"]) : units.get(parents.at(-3)!)!;
    const blocks = counts.get(unit) ?? new Set();
    counts.set(unit, blocks.add(block));
    return { unit, number: blocks.size };
  };
}

/** A Word document with its tracked changes accepted: its headers, its text, its notes and its footers. */
export async function readDocx(bytes: Buffer, file: string): Promise<Reading> {
  const $ = await parseHtml(await docxHtml(bytes, file), file);
  // The marks that link a note and its place.
  $('a[href^="#footnote-"], a[href^="#endnote-"]').remove();
  $("#footer").parent().before($("li[id]").parent());
  const placeOf = placer($);
  const pageNumber = pageNumberPattern(`${PAGE_MARK}+`);
  return htmlReading($, (node) => {
    const text = node.data.includes(PAGE_MARK)
      ? node.data.replace(pageNumber, " ").replaceAll(PAGE_MARK, "")
      : node.data;
    return [{ text, place: hasText([{ text }]) ? placeOf(node) : undefined }];
  });
}

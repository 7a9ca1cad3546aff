import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { UserError } from "../../errors";
import { requireLength } from "../text/words";
import { docxParagraphs } from "./docx";
import { fromXhtml, htmlParagraphs, parseHtml, removeFrame } from "./html";
import { markdownParagraphs } from "./markdown";
import { plainParagraphs } from "./plain";
import { spaceWords } from "./unspaced";

interface Format {
  extensions: RegExp;
  maxMegabytes: number;
  paragraphs(bytes: Buffer, file: string): string[] | Promise<string[]>;
}

const OTHER_EXTENSIONS = /^\.(doc|odt|pages|pdf|rtf)$/i;
/** How PDF, RTF and Word's older or encrypted files begin, whatever they are called. */
const OTHER_BEGINNINGS = ["%PDF-", "{\\rtf", "\xd0\xcf\x11\xe0"];
const ZIP_BEGINNING = "PK\x03\x04";

function utf8(bytes: Buffer, file: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const fault = isUtf8(bytes) ? "is not UTF-8 text, or holds a NUL character" : "is not UTF-8 text";
  throw new UserError(`${file} ${fault}. In your editor, choose "Save as" and the encoding UTF-8.`);
}

async function pageParagraphs(saved: Buffer, file: string): Promise<string[]> {
  const isXml = /\.xhtml?$/i.test(file) || /<\?xml |xmlns=/.test(saved.toString("latin1", 0, 500));
  const bytes = isXml ? fromXhtml(saved) : saved;
  // Bytes that are valid UTF-8 are never another encoding by chance, whatever an old template declares.
  const $ = await parseHtml(isUtf8(bytes) ? utf8(bytes, file) : bytes, file);
  removeFrame($);
  const paragraphs = htmlParagraphs($);
  if (!isUtf8(bytes) && paragraphs.some((paragraph) => paragraph.includes("\ufffd")))
    throw new UserError(`${file} is not UTF-8, and declares no charset that fits. Save it as UTF-8.`);
  return paragraphs;
}

const PLAIN: Format = {
  extensions: /^\.te?xt$/i,
  maxMegabytes: 2,
  paragraphs: (bytes, file) => plainParagraphs(utf8(bytes, file)),
};
const WORD: Format = { extensions: /^\.docx$/i, maxMegabytes: 100, paragraphs: docxParagraphs };
const FORMATS: Format[] = [
  PLAIN,
  {
    extensions: /^\.(mdx?|markdown)$/i,
    maxMegabytes: 2,
    paragraphs: (bytes, file) => markdownParagraphs(utf8(bytes, file), file),
  },
  { extensions: /^\.x?html?$/i, maxMegabytes: 10, paragraphs: pageParagraphs },
  WORD,
];

/** Whether a file's name is that of a document, be it of a kind that cannot be read. */
export function isDocument(file: string): boolean {
  return [OTHER_EXTENSIONS, ...FORMATS.map(({ extensions }) => extensions)].some((each) =>
    each.test(path.extname(file)),
  );
}

/**
 * The text of a plain, Markdown, HTML or Word file, with a blank line between its paragraphs. The name's extension
 * says which it is, and an unknown one means plain text. Whatever cannot be read is a `UserError` that says what to do.
 */
export async function readDocument(file: string): Promise<string> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${file} does not exist.`);
  if (stats.isDirectory()) throw new UserError(`${file} is a folder, not a file.`);
  const extension = path.extname(file);
  const otherKind = new UserError(
    `${file} is not plain text, Markdown, HTML or .docx. Save or export it as .docx without a password, or as UTF-8 text.`,
  );
  if (OTHER_EXTENSIONS.test(extension)) throw otherKind;
  const format = FORMATS.find(({ extensions }) => extensions.test(extension)) ?? PLAIN;
  if (stats.size > format.maxMegabytes * 1e6) {
    const size = Math.ceil(stats.size / 1e6);
    throw new UserError(`${file} has ${size} MB; the limit is ${format.maxMegabytes} MB. Split it into parts.`);
  }
  const bytes = readFileSync(file);
  const begins = (beginning: string): boolean => bytes.toString("latin1", 0, beginning.length) === beginning;
  if (OTHER_BEGINNINGS.some(begins) || (begins(ZIP_BEGINNING) && format !== WORD)) throw otherKind;
  const text = spaceWords((await format.paragraphs(bytes, file)).join("\n\n"));
  requireLength(text, file);
  return text;
}

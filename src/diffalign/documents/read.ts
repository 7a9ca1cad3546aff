import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import path from "node:path";
import { errorCode, UserError } from "../../errors";
import { requireLength } from "../text/words";
import { readDocx } from "./docx";
import { readMarkdown } from "./markdown";
import { readPage } from "./page";
import { readPdf } from "./pdf/read";
import { readPlain } from "./plain";
import { placesIn, type Reading, type Source } from "./source";
import { spaceWords } from "./unspaced";

interface Format {
  extensions: RegExp;
  maxMegabytes: number;
  /** It loads its library itself, once a file needs it. */
  read(bytes: Buffer, file: string): Reading | Promise<Reading>;
}

const PLAIN: Format = { extensions: /^\.te?xt$/i, maxMegabytes: 2, read: readPlain };
const WORD: Format = { extensions: /^\.docx$/i, maxMegabytes: 100, read: readDocx };
const PDF: Format = { extensions: /^\.pdf$/i, maxMegabytes: 100, read: readPdf };
const MARKDOWN: Format = { extensions: /^\.(mdx?|markdown|mdown|mkd|[qr]md)$/i, maxMegabytes: 2, read: readMarkdown };
const PAGE: Format = { extensions: /^\.([sx]?html?|xht)$/i, maxMegabytes: 10, read: readPage };
const FORMATS = [PLAIN, MARKDOWN, PAGE, WORD, PDF];

/** Files that hold text for readers, in a form that would be misread as prose. */
const OTHER_EXTENSIONS = new RegExp(
  `^\\.(${`doc docm dotx odt fodt pages rtf epub mht mhtml eml ppt pptx odp idml indd tex rst adoc asciidoc ipynb
  xls xlsx xlsm ods numbers csv tsv po pot mo xlf xliff sdlxliff tmx resx arb ftl properties strings xcstrings
  srt vtt ass sbv ttml json jsonl yaml yml toml xml dita org textile typ ott dotm xps msg
  php asp aspx jsp cfm njk liquid astro`.replace(/\s+/g, "|")})$`,
  "i",
);
/** How RTF and Word's older or encrypted files begin, whatever they are called. */
const OTHER_BEGINNINGS = ["{\\rtf", "\xd0\xcf\x11\xe0"];
const ZIP_BEGINNING = "PK\x03\x04";

/** A mirror of a site saves pages under names such as `fees` or `page?lang=fr`, which only their beginning explains. */
function formatOf(file: string): Format | undefined {
  const named = FORMATS.find(({ extensions }) => extensions.test(path.extname(file)));
  if (named || !statSync(file).isFile()) return named;
  const [descriptor, head] = [openSync(file, "r"), Buffer.alloc(500)];
  readSync(descriptor, head);
  closeSync(descriptor);
  if (head.indexOf("%PDF-") === 0) return PDF;
  return /^\s*(<[?!][^>]*>\s*)*<(!doctype )?html\b/i.test(head.toString()) ? PAGE : undefined;
}

/** Whether a document's name allows it to be read. */
export const isReadable = (file: string): boolean => !OTHER_EXTENSIONS.test(path.extname(file));

/** Whether a file is a document, be it of a kind that cannot be read. One that cannot be opened may be. */
export function isDocument(file: string): boolean {
  try {
    return !isReadable(file) || formatOf(file) !== undefined;
  } catch (error) {
    if (errorCode(error) === "EACCES") return true;
    throw error;
  }
}

/** Why a file of another format is not compared, and what to do. */
export const otherFormat = (file: string): string =>
  `${file} is not plain text, Markdown, HTML, .docx or PDF. Save or export it as .docx without a password, as .html, or as UTF-8 text.`;

/**
 * What a reader sees of a plain, Markdown, HTML, Word or PDF file, and where each part of it stands in the file. The
 * name's extension says which it is. An unknown one means plain text, unless the file begins as a web page or a PDF
 * does. Whatever cannot be read is a `UserError` that says what to do.
 */
export async function readSource(file: string): Promise<Source> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new UserError(`${file} does not exist.`);
  if (stats.isDirectory()) throw new UserError(`${file} is a folder, not a file.`);
  if (!isReadable(file)) throw new UserError(otherFormat(file));
  const format = formatOf(file) ?? PLAIN;
  if (stats.size > format.maxMegabytes * 1e6) {
    const size = Math.ceil(stats.size / 1e6);
    throw new UserError(`${file} has ${size} MB; the limit is ${format.maxMegabytes} MB. Split it into parts.`);
  }
  const bytes = readFileSync(file);
  const begins = (beginning: string): boolean => bytes.toString("latin1", 0, beginning.length) === beginning;
  if (OTHER_BEGINNINGS.some(begins) || (begins(ZIP_BEGINNING) && format !== WORD))
    throw new UserError(otherFormat(file));
  const { paragraphs, pieces, ...links } = await (begins("%PDF-") ? PDF : format).read(bytes, file);
  const text = spaceWords(paragraphs.join("\n\n"));
  requireLength(text, file);
  return { text, places: placesIn(text, pieces), ...links };
}

/** The text that `readSource` finds in a file, with a blank line between its paragraphs. */
export const readDocument = async (file: string): Promise<string> => (await readSource(file)).text;

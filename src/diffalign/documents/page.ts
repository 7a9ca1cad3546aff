/** Reads a web page, in HTML or XHTML. */
import { isUtf8 } from "node:buffer";
import type { CheerioAPI } from "cheerio" with { "resolution-mode": "import" };
import escapeHtml from "escape-html";
import { UserError } from "../../errors";
import { removeFrame } from "./frame";
import { htmlReading, parseHtml } from "./html";
import { utf8 } from "./plain";
import type { PageLinks, Reading } from "./source";

/** An empty element as XML writes it. HTML takes it for a start tag, unless the element is always empty. */
const SELF_CLOSED = /<(?!br\b)([a-z][\w:-]*)((?:\s+[^\s<>="']+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*)\/>/gi;
const OWN_ENTITY = /<!ENTITY\s+([\w.-]+)\s+(["'])([^]{0,200}?)\2\s*>/g;

/** XHTML as the HTML that means the same, line for line. An XML parser would refuse `&nbsp;`, which browsers know. */
function fromXhtml(xml: string): string {
  const entities = new Map(Array.from(xml.matchAll(OWN_ENTITY), ([, name, , value]) => [name, value]));
  return xml
    .replace(/(?<=<!DOCTYPE[^>[]{0,300})\[[^\]]*\]/, (declarations) => declarations.replace(/./g, ""))
    .replace(/<!\[CDATA\[([^]*?)(?:\]\]>|$)/g, (_, text: string) => escapeHtml(text))
    .replace(/&([\w.-]+);/g, (entity, name: string) => entities.get(name) ?? entity)
    .replace(SELF_CLOSED, "<$1$2></$1>");
}

function linksOf($: CheerioAPI): PageLinks {
  const base = $("base[href]").attr("href");
  const resolved = (href: string): string =>
    URL.canParse(href, base) && base ? new URL(href, base).href : href.trim();
  const alternates = $("link[rel~=alternate i][hreflang][href]")
    .toArray()
    .map(({ attribs }) => ({ language: attribs.hreflang.trim(), href: resolved(attribs.href) }))
    .filter(({ language }) => language.toLowerCase() !== "x-default");
  const canonical = $("link[rel~=canonical i]").attr("href");
  const language = ($("html").attr("lang") ?? $("html").attr("xml:lang"))?.trim();
  return { alternates, ...(canonical && { canonical: resolved(canonical) }), ...(language && { language }) };
}

/** As text, or as bytes if their charset is for the parser to find. */
function markupOf(bytes: Buffer, file: string): string | Buffer {
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  // Bytes that are valid UTF-8 are never another encoding by chance, whatever an old template declares.
  const text = wide ? new TextDecoder(wide).decode(bytes) : isUtf8(bytes) ? utf8(bytes, file) : undefined;
  const markup = text ?? bytes.toString("latin1");
  if (!/\.xht(ml?)?$/i.test(file) && !/<\?xml\s|\sxmlns=/.test(markup.slice(0, 500))) return text ?? bytes;
  return text === undefined ? Buffer.from(fromXhtml(markup), "latin1") : fromXhtml(text);
}

/** A page without what its site puts around it. */
export async function readPage(bytes: Buffer, file: string): Promise<Reading> {
  const $ = await parseHtml(markupOf(bytes, file), file);
  const links = linksOf($);
  removeFrame($);
  const reading = htmlReading($);
  if (!isUtf8(bytes) && reading.paragraphs.some((paragraph) => paragraph.includes("\ufffd")))
    throw new UserError(`${file} is not UTF-8, and declares no charset that fits. Save it as UTF-8.`);
  return { ...reading, ...links };
}

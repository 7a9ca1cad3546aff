import { parseDocument } from "yaml";
import { htmlParagraphs, parseHtml } from "./html";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:[\w"'#-][^]*?\n)?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** A no-break space after a heading's or an item's mark, as a Mac types it after "#". */
const HARD_SPACED_MARK = /^( *(?:#+|[-*+]|\d+\.))\u00a0/gm;
/** The label before a footnote's text, which would else pass for a link's target, and its mark in the text. */
const [FOOTNOTE, FOOTNOTE_MARK] = [/^ {0,3}\[\^[^\]\s]{1,50}\]:[ \t]*/gm, /\[\^[\p{L}\p{N}_-]{1,50}\]/gu];
/** The fields that readers see. The others are settings, and may differ between languages. */
const SHOWN = ["title", "subtitle", "description", "summary"];

/** The shown fields of a front matter, or nothing if it is rather text between two rules. */
function shownFields(fence: string, source: string): string[] | undefined {
  // The quoted strings of TOML read as YAML.
  const fields = parseDocument(fence === "+++" ? source.replace(/^(\w+) *= */gm, "$1: ") : source);
  if (source && !/^[\w"-]+ *[:=]/m.test(source)) return undefined;
  return SHOWN.map((name) => fields.get(name)).filter((value) => typeof value === "string");
}

/** The text that a reader of the rendered Markdown sees: no link targets, images or settings. */
export async function markdownParagraphs(text: string, file: string): Promise<string[]> {
  const { default: MarkdownIt } = await import("markdown-it");
  const matter = FRONT_MATTER.exec(text);
  const fields = matter ? shownFields(matter[1], matter[2]) : undefined;
  const body = text
    .slice(matter && fields ? matter[0].length : 0)
    .replace(HARD_SPACED_MARK, "$1 ")
    .replace(FOOTNOTE, "\n")
    .replace(FOOTNOTE_MARK, "");
  const paragraphs = htmlParagraphs(await parseHtml(new MarkdownIt({ html: true }).render(body), file));
  const shown = (fields ?? []).map((field) => field.replace(/\s+/g, " ").trim());
  const heading = paragraphs[0]?.normalize("NFKC");
  return [...shown.filter((field) => field && field.normalize("NFKC") !== heading), ...paragraphs];
}

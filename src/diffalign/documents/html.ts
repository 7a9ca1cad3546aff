/** The text that a browser shows of some HTML. Markdown and Word are read through it too. */
import type { CheerioAPI } from "cheerio" with { "resolution-mode": "import" };
import { superscript } from "../../display/format";
import { UserError } from "../../errors";
import { plainParagraphs } from "./plain";
import { linesOf, textOf, type Piece, type Reading } from "./source";

export type HtmlNode = ReturnType<CheerioAPI["root"]>[0]["children"][number];
type TextNode = Extract<HtmlNode, { nodeType: 3 }>;

const UNSEEN = `title, script, style, noscript, template, datalist, rt, rp, annotation, annotation-xml,
  .katex-html, svg desc, svg defs, svg symbol, svg metadata, del, s, strike`;
const UNSEEN_STYLE =
  /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden|text-decoration(?:-line)?\s*:[^;]*line-through)/i;
/** They take up room, and what they hold is not shown as text. */
const EMBEDDED = new Set("img iframe object embed canvas audio video input progress meter".split(" "));
const UNWRITTEN_INPUT = /^(hidden|password|checkbox|radio|image|range|color|file)$/i;
const BLOCK_TAGS = new Set(
  `address article aside blockquote button caption center dd details dialog div dl dt fieldset figcaption figure footer
  form h1 h2 h3 h4 h5 h6 header hgroup hr label legend li main menu nav ol p pre search section summary table td
  textarea th tr ul`.split(/\s+/),
);
const BLOCK_STYLE = /(?:^|;)\s*display\s*:\s*(?:block|flex|grid|list-item|table)/i;
/** Pictures, menus and formulas, whose parts stand apart. */
const APART = new Set("select svg text math msub msubsup mroot munder mover munderover mtd".split(" "));
/** Ends a paragraph. */
export const BREAK = "\u2029";
const PARAGRAPH: Piece = { text: BREAK };
/** Becomes a space between two words or numbers, and nothing elsewhere. */
export const GAP = "\u2063";

/** Twice what browsers allow. Parsing takes time by the square of the depth. */
const MAX_DEPTH = 1024;

/** Removes what no reader sees, and what is struck out. A panel that a tab, a button or a link opens is kept. */
function removeUnseen($: CheerioAPI): void {
  const controls = $("[aria-controls], [data-target], [data-bs-target], a[href^='#']").toArray();
  const targets = controls.map(
    ({ attribs: a }) => a["aria-controls"] ?? a["data-target"] ?? a["data-bs-target"] ?? a.href,
  );
  const opened = new Set(targets.flatMap((target) => target.match(/[^\s#]+/g) ?? []));
  $("[hidden], [style]")
    .not("html, body, main, [role=tabpanel], [hidden=until-found]")
    .filter((_, { attribs }) => ("hidden" in attribs || UNSEEN_STYLE.test(attribs.style)) && !opened.has(attribs.id))
    // A page that is hidden as a whole is shown once it has loaded.
    .filter((_, element) => $(element).find("main, h1").length === 0)
    .remove();
  $(UNSEEN).remove();
  // A closed menu shows one option.
  $("select:not([multiple]) option:not(:selected)").remove();
}

/** Parses a page as a browser does, and keeps what it shows. Bytes are read in the charset that they declare. */
export async function parseHtml(page: string | Buffer, file: string): Promise<CheerioAPI> {
  const [{ load, loadBuffer }, { adapter }] = await Promise.all([
    import("cheerio"),
    import("parse5-htmlparser2-tree-adapter"),
  ]);
  let depth = 0;
  const onItemPush = (): void => {
    if (++depth > MAX_DEPTH)
      throw new UserError(`${file} nests its elements over ${MAX_DEPTH} deep. Look for tags that are never closed.`);
  };
  const options = { treeAdapter: { ...adapter, onItemPush, onItemPop: () => depth-- }, sourceCodeLocationInfo: true };
  const $ =
    typeof page === "string"
      ? load(page, options)
      : loadBuffer(page, { ...options, encoding: { defaultEncoding: "utf-8" } });
  removeUnseen($);
  return $;
}

/** Counted from the end, since a parser drops the line breaks that open a page or a `pre`. */
export function sourceLines({ data, sourceCodeLocation }: TextNode): Piece[] {
  const { startLine = 1, endLine = 1 } = sourceCodeLocation ?? {};
  return linesOf(data, Math.max(startLine, endLine - data.split("\n").length + 1));
}

const edited = (pieces: Piece[], edit: (text: string) => string): Piece[] =>
  pieces.map((piece) => ({ ...piece, text: edit(piece.text) }));
const joined = (parts: Piece[][], text: string): Piece[] =>
  parts.flatMap((part, i) => (i > 0 ? [{ text }, ...part] : part));
export const hasText = (pieces: Piece[]): boolean => pieces.some(({ text }) => /[^\s\u2063]/.test(text));

function nodePieces(node: HtmlNode, placed: (node: TextNode) => Piece[], preformatted: boolean = false): Piece[] {
  if (node.nodeType === 3)
    return preformatted ? placed(node) : edited(placed(node), (text) => text.replace(/[ \t\r\n\f]+/g, " "));
  if (!("attribs" in node)) return [];
  const { name, attribs } = node;
  if (name === "br") return [{ text: "\n" }];
  if (name === "input" && !UNWRITTEN_INPUT.test(attribs.type)) {
    const data = attribs.value || attribs.placeholder || "";
    const edge = /^(submit|button|reset)$/i.test(attribs.type) ? PARAGRAPH : { text: GAP };
    return [edge, ...placed({ data, sourceCodeLocation: node.sourceCodeLocation } as TextNode), edge];
  }
  if (EMBEDDED.has(name)) return [{ text: GAP }];
  const parts = node.children.map((child) => nodePieces(child, placed, preformatted || name === "pre"));
  // Raised, so that 40 with a note's mark 1 does not read 401.
  if (name === "sup") return edited(parts.flat(), superscript);
  if (name === "msup") return parts.filter(hasText).flatMap((part, i) => (i > 0 ? edited(part, superscript) : part));
  if (name === "mfrac") return joined([[], joined(parts.filter(hasText), "/"), []], GAP);
  if (APART.has(name)) return joined([[], ...parts, []], GAP);
  if (name === "tr") {
    // A row of short cells stays together, since a figure means nothing without its row's heading.
    const cells = parts.filter(hasText);
    if (!cells.some((cell) => textOf(cell).trim().includes(BREAK)))
      return [PARAGRAPH, ...edited(joined(cells, " | "), (text) => text.replace(/[\n\u2029]/g, " ")), PARAGRAPH];
  }
  return BLOCK_TAGS.has(name) || BLOCK_STYLE.test(attribs.style)
    ? [PARAGRAPH, ...parts.flat(), PARAGRAPH]
    : parts.flat();
}

/** Each paragraph, heading, list item and table row of a parsed page. `placed` is given its texts in their order. */
export function htmlReading($: CheerioAPI, placed: (node: TextNode) => Piece[] = sourceLines): Reading {
  const pieces = $.root()[0].children.flatMap((node) => nodePieces(node, placed));
  const unmarked = (text: string): string => text.replace(/[\u00ad\u2063]/g, "");
  const paragraphs = unmarked(textOf(pieces).replace(/(?<=[\p{L}\p{N}])\u2063+(?=[\p{L}\p{N}])/gu, " "))
    .split(BREAK)
    .flatMap(plainParagraphs)
    .map((paragraph) => paragraph.replace(/ {2,}/g, " "));
  return { paragraphs, pieces: edited(pieces, unmarked) };
}

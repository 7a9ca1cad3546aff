import type { CheerioAPI } from "cheerio" with { "resolution-mode": "import" };
import { superscript } from "../../display/format";
import { UserError } from "../../errors";
import { plainParagraphs } from "./plain";

type Node = ReturnType<CheerioAPI["root"]>[0]["children"][number];

const UNSEEN = "head, script, style, noscript, template, svg, iframe, object, canvas, audio, video, select, rt, rp";
const STRUCK = "del, s, strike";
const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
/** An empty element as XML writes it. HTML takes it for a start tag, unless the element is always empty. */
const SELF_CLOSED = /<(?!br\b)([a-z][\w:-]*)((?:\s+[^\s<>="']+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*)\s*\/>/gi;
const BLOCK_TAGS = new Set(
  `address article aside blockquote button caption center dd details div dl dt fieldset figcaption figure footer form
  h1 h2 h3 h4 h5 h6 header hr label legend li main nav ol p pre section summary table td th tr ul`.split(/\s+/),
);
const PARAGRAPH = "\u2029";

const CONTENT = "main, [role=main], article";
const FRAME_ROLES = "nav, [role=navigation], [role=search], [role=banner], [role=contentinfo]";
const FRAME_NAME = /^(?:(?:site|page|global|main)[-_]?)?(?:header|footer)$|^masthead$/i;
const MENU_NAME = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|skip|languages?|toc)(?:$|[\s_-])/i;
const BANNER_NAME = /(?:cookies?|consent|gdpr)[-_]*(?:banner|bar|consent|dialog|modal|popup)|onetrust|cookiebot/i;

/** Twice what browsers allow. Parsing takes time by the square of the depth. */
const MAX_DEPTH = 1024;

/** Parses a page as a browser does. Bytes are read in the charset that they declare. */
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
  const treeAdapter = { ...adapter, onItemPush, onItemPop: () => depth-- };
  if (typeof page === "string") return load(page, { treeAdapter });
  return loadBuffer(page, { treeAdapter, encoding: { defaultEncoding: "utf-8" } });
}

/** XHTML as the HTML that means the same, in any charset that extends ASCII. */
export const fromXhtml = (bytes: Buffer): Buffer =>
  Buffer.from(bytes.toString("latin1").replace(SELF_CLOSED, "<$1$2></$1>"), "latin1");

/** Removes what no reader sees, and what is struck out. A panel that a tab or a button opens is kept. */
function removeUnseen($: CheerioAPI): void {
  const opened = new Set(
    $("[aria-controls]")
      .toArray()
      .flatMap(({ attribs }) => attribs["aria-controls"].split(/\s+/)),
  );
  $("[hidden], [style]")
    .not("html, body, [role=tabpanel], [hidden=until-found]")
    .filter((_, { attribs }) => ("hidden" in attribs || HIDING_STYLE.test(attribs.style)) && !opened.has(attribs.id))
    .filter((_, element) => $(element).find("main, h1").addBack("main").length === 0)
    .add(`${UNSEEN}, ${STRUCK}`)
    .remove();
}

function nodeText(node: Node, preformatted: boolean = false): string {
  if (node.nodeType === 3) return preformatted ? node.data : node.data.replace(/[ \t\r\n\f]+/g, " ");
  if (!("attribs" in node)) return "";
  if (node.name === "br") return "\n";
  const parts = node.children.map((child) => nodeText(child, preformatted || node.name === "pre"));
  // Raised, so that 40 with a note's mark 1 does not read 401.
  if (node.name === "sup") return superscript(parts.join(""));
  if (node.name === "tr") {
    // A row of short cells stays together, since a figure means nothing without its row's heading.
    const cells = parts.map((cell) => cell.trim()).filter(Boolean);
    if (!cells.some((cell) => cell.includes(PARAGRAPH)))
      return PARAGRAPH + cells.join(" | ").replaceAll("\n", " ") + PARAGRAPH;
  }
  return BLOCK_TAGS.has(node.name) ? PARAGRAPH + parts.join("") + PARAGRAPH : parts.join("");
}

/** The text of a parsed page: each paragraph, heading, list item and table row. */
export function htmlParagraphs($: CheerioAPI): string[] {
  removeUnseen($);
  return $.root()[0]
    .children.flatMap((node) => nodeText(node).replaceAll("\u00ad", "").split(PARAGRAPH))
    .flatMap(plainParagraphs)
    .map((paragraph) => paragraph.replace(/ {2,}/g, " "));
}

/**
 * Removes what a site puts around each page. It goes by what an element says it is, and keeps whatever is in doubt:
 * a reader-mode library guesses the one main block, and may guess differently in two languages.
 */
export function removeFrame($: CheerioAPI): void {
  removeUnseen($);
  const length = (text: string): number => text.replace(/\s+/g, "").length;
  const frame = $("body *").filter((_, element) => {
    const { id = "", class: classes = "", role } = element.attribs;
    const names = `${id} ${classes}`;
    const self = $(element);
    const outside = (): boolean => self.closest(CONTENT).length === 0;
    const links = (): boolean => length(self.find("a").addBack("a").text()) > length(self.text()) / 2;

    if (BANNER_NAME.test(names)) return self.find("h1").length === 0;
    if (element.name === "header" || element.name === "footer") return outside() && !self.closest("section").length;
    if (FRAME_NAME.test(id) || classes.split(/\s+/).some((name) => FRAME_NAME.test(name)))
      return outside() && (FRAME_NAME.test(id) || self.parent().is("body") || links());
    // A privacy policy has a section on cookies, but no button in it. A restaurant's menu has no links.
    if (/cookie|consent/i.test(names) || element.name === "dialog" || role?.endsWith("dialog"))
      return outside() && self.find("h1").length === 0 && self.find("button, [role=button], input").length > 0;
    // DocBook's links to the neighbouring chapters are pictures, with their titles beside them.
    if (/\bnav(?:header|footer)\b/.test(classes)) return true;
    return (MENU_NAME.test(names) || (element.name === "aside" && outside())) && !self.find("h1").length && links();
  });
  const removed = frame.add(FRAME_ROLES).filter((_, element) => $(element).find(CONTENT).length === 0);
  const title = $("h1").first();
  removed.remove();
  // A plain page has its own title in its header.
  if ($("h1").length === 0) $("body").prepend(title);
}

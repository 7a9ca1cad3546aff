import katexPlugin from "@vscode/markdown-it-katex";
import escapeHtml from "escape-html";
import hljs from "highlight.js/lib/common";
import MarkdownIt from "markdown-it";
import { retargetHtml, type Targets } from "./html";

export interface Heading {
  level: number;
  id: string;
  html: string;
  text: string;
}

/** JupyterLab's `\\(…\\)` and `\\[…\\]`, and its `\\$` for a dollar sign. */
const JUPYTER_MATHS = /\\\\(?:\(([^]+?)\\\\\)|\[([^]+?)\\\\\]|\$)/y;

type Parser = ReturnType<typeof createParser>;
type Token = ReturnType<Parser["parse"]>[number];

export function highlight(code: string, language: string): string {
  return hljs.getLanguage(language) ? hljs.highlight(code, { language, ignoreIllegals: true }).value : escapeHtml(code);
}

function createParser(html: boolean): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html, highlight, typographer: true, linkify: true }).disable("replacements");
  const plugin = ((katexPlugin as { default?: unknown }).default ?? katexPlugin) as (
    md: unknown,
    options: object,
  ) => void;
  plugin(parser, { enableBareBlocks: true, strict: false });
  // As in JupyterLab, a file's name such as README.md is no address.
  parser.linkify.set({ fuzzyLink: false });
  parser.inline.ruler.before("escape", "jupyter", (state, silent) => {
    JUPYTER_MATHS.lastIndex = state.pos;
    const [all, inline, display] = (JUPYTER_MATHS.exec(state.src) ?? []) as (string | undefined)[];
    if (!all) return false;
    const type = inline ? "math_inline" : display ? "math_inline_block" : "text";
    if (!silent) state.push(type, "", 0).content = inline ?? display ?? "$";
    state.pos += all.length;
    return true;
  });
  parser.renderer.rules.table_open = () => '<div class="table"><div class="scroll"><table>\n';
  parser.renderer.rules.table_close = () => "</table></div></div>\n";
  return parser;
}

/** A Markdown cell is its author's, and may hold HTML. What a cell prints may quote anyone, and may not. */
const PARSERS = { cell: createParser(true), output: createParser(false) };

/** Renders the Markdown of one notebook in reading order, and notes its headings and its paragraphs. */
export class Prose {
  readonly headings: Heading[] = [];
  /** As HTML without links. */
  readonly paragraphs: string[] = [];

  /** A Markdown file's links to sections follow GitHub's rule, and a notebook's follow Jupyter's. */
  constructor(private readonly anchors: "jupyter" | "github" = "jupyter") {}

  render(markdown: string, from: keyof typeof PARSERS, targets: Targets): string {
    const parser = PARSERS[from];
    const tokens = parser.parse(markdown, {});
    const withoutLinks = (inline: Token): string => {
      const kept = (inline.children ?? []).filter(({ type }) => !/^(link_|image|html_inline)/.test(type));
      return parser.renderer.renderInline(kept, parser.options, {});
    };
    tokens.forEach((token, index) => {
      const inline = tokens[index + 1];
      retarget(token.children ?? [token], targets);
      const difference = differenceFromLab(token);
      if (difference) targets.warn(difference);
      if (tokens[index - 2]?.type === "list_item_open") tick(token.children?.[0]);
      if (token.type === "paragraph_open" && token.level === 0 && withoutLinks(inline))
        this.paragraphs.push(withoutLinks(inline));
      if (token.type !== "heading_open") return;
      const text = (inline.children ?? []).map(({ type, content }) => (type === "html_inline" ? "" : content)).join("");
      const id = this.uniqueId(text);
      token.attrSet("id", id);
      this.headings.push({ level: Number(token.tag.slice(1)), id, html: withoutLinks(inline), text });
    });
    const html = parser.renderer.render(tokens, parser.options, {});
    if (html.includes("katex-error")) targets.warn("A formula cannot be typeset by KaTeX, and shows as it was typed.");
    return html;
  }

  private uniqueId(text: string): string {
    const kept = this.anchors === "github" ? text.toLowerCase().replace(/[^\p{L}\p{N}\s_-]/gu, "") : text;
    const base = kept.trim().replace(/\s/g, "-");
    let id = base;
    for (let count = 2; this.headings.some((heading) => heading.id === id); count++) id = `${base}-${count}`;
    return id;
  }
}

function differenceFromLab({ type, info, content, children }: Token): string | undefined {
  if (type === "fence" && info.trim() === "mermaid") return "A Mermaid diagram shows as its code.";
  const dollars = (text: string): number => text.replace(/`[^`]*`|\\\$/g, "").split("$").length - 1;
  const inMaths = (children ?? [])
    .filter(({ type }) => type.startsWith("math_"))
    .reduce((sum, { markup }) => sum + 2 * dollars(markup), 0);
  if (type !== "inline" || dollars(content) - inMaths < 2) return undefined;
  return "JupyterLab reads the text between two dollar signs as maths, and the report does not. Write \\\\$ for a price, and no space inside the signs of a formula.";
}

/** The box of an item in a list of tasks. */
function tick(first: Token | undefined): void {
  if (first?.type === "text") first.content = first.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑ ");
}

function retarget(tokens: Token[], targets: Targets): void {
  let tag = "a";
  for (const token of tokens) {
    if (token.type.startsWith("html_")) token.content = retargetHtml(token.content, targets);
    if (token.type === "link_open") {
      const href = targets.link(String(token.attrGet("href")));
      token.attrs = href === undefined ? [] : [["href", href]];
      tag = href === undefined ? "span" : "a";
    }
    if (token.type.startsWith("link_")) token.tag = tag;
    if (token.type === "image") {
      const src = targets.image(String(token.attrGet("src")));
      if (src) token.attrSet("src", src);
      else Object.assign(token, { type: "text", content: `[Image: ${token.content || String(token.attrGet("src"))}]` });
    }
  }
}

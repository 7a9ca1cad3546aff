import katexPlugin from "@vscode/markdown-it-katex";
import escapeHtml from "escape-html";
import hljs from "highlight.js/lib/common";
import MarkdownIt from "markdown-it";

export interface Heading {
  level: number;
  id: string;
  html: string;
  text: string;
}

/** Where the links and images of a text lead in its report. Undefined leaves only their words. */
export interface Targets {
  link(href: string): string | undefined;
  image(src: string): string | undefined;
}

type Parser = ReturnType<typeof createParser>;
type Token = ReturnType<Parser["parse"]>[number];

export function highlight(code: string, language: string): string {
  return hljs.getLanguage(language) ? hljs.highlight(code, { language, ignoreIllegals: true }).value : escapeHtml(code);
}

function createParser(html: boolean): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ html, highlight, typographer: true }).disable("replacements");
  const plugin = ((katexPlugin as { default?: unknown }).default ?? katexPlugin) as (
    md: unknown,
    options: object,
  ) => void;
  plugin(parser, { enableBareBlocks: true, strict: false });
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

  render(markdown: string, from: keyof typeof PARSERS, targets: Targets): string {
    const parser = PARSERS[from];
    const tokens = parser.parse(markdown, {});
    const withoutLinks = (inline: Token): string => {
      const kept = (inline.children ?? []).filter(({ type }) => !/^(link_|image|html_inline)/.test(type));
      return parser.renderer.renderInline(kept, parser.options, {});
    };
    tokens.forEach((token, index) => {
      const inline = tokens[index + 1];
      if (token.type === "inline") retarget(token.children ?? [], targets);
      if (token.type === "paragraph_open" && token.level === 0 && withoutLinks(inline))
        this.paragraphs.push(withoutLinks(inline));
      if (token.type !== "heading_open") return;
      const text = (inline.children ?? []).map(({ type, content }) => (type === "html_inline" ? "" : content)).join("");
      const id = this.uniqueId(text);
      token.attrSet("id", id);
      this.headings.push({ level: Number(token.tag.slice(1)), id, html: withoutLinks(inline), text });
    });
    return parser.renderer.render(tokens, parser.options, {});
  }

  /** Jupyter's own rule, so that a link to a section works there and here. */
  private uniqueId(text: string): string {
    const base = text.trim().replace(/\s/g, "-");
    let id = base;
    for (let count = 2; this.headings.some((heading) => heading.id === id); count++) id = `${base}-${count}`;
    return id;
  }
}

function retarget(tokens: Token[], targets: Targets): void {
  let tag = "a";
  for (const token of tokens) {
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

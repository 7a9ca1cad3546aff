import type { MarkdownIt } from "markdown-it" with { "resolution-mode": "import" };
import { htmlReading, parseHtml, sourceLines } from "./html";
import { withoutCode } from "./mdx";
import { utf8 } from "./plain";
import type { Piece, Reading } from "./source";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n((?:[\w"'#-][^]*?\n)?)(?:\1|\.\.\.)[ \t]*(?:\n|$)/;
/** A no-break space after a heading's or an item's mark, as a Mac types it after "#". */
const HARD_SPACED_MARK = /^( *(?:#+|[-*+]|\d+\.))\u00a0/gm;
/** The fields that readers see. The others are settings, and may differ between languages. */
const SHOWN = ["title", "subtitle", "description", "summary", "abstract", "lead", "excerpt"];

const breaksIn = (text: string): number => text.split("\n").length - 1;

/** The shown fields of a front matter, or nothing if it is rather text between two rules. */
async function shownFields(fence: string, source: string): Promise<Piece[] | undefined> {
  const { parseDocument } = await import("yaml");
  // The quoted strings of TOML read as YAML.
  const fields = parseDocument(fence === "+++" ? source.replace(/^(\w+) *= */gm, "$1: ") : source);
  if (source && !/^[\w"-]+ *[:=]/m.test(source)) return undefined;
  return SHOWN.flatMap((name) => {
    const value = fields.get(name);
    const number = 2 + source.split("\n").findIndex((line) => new RegExp(`^["']?${name}\\b`).test(line));
    return typeof value === "string"
      ? { text: value.replace(/\s+/g, " ").trim(), place: { unit: "line", number } }
      : [];
  });
}

async function markdownParser(): Promise<MarkdownIt> {
  const { default: Parser } = await import("markdown-it");
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it has no types
  const footnotes = require("markdown-it-footnote") as (parser: MarkdownIt) => void;
  const parser = new Parser({ html: true }).use(footnotes);
  // The marks that link a note and its place.
  parser.renderer.rules.footnote_ref = parser.renderer.rules.footnote_anchor = () => "";
  return parser;
}

/** The HTML, and for each of its lines the line of the Markdown that it came from, both counted from 0. */
function rendered(parser: MarkdownIt, text: string): { html: string; lines: number[] } {
  const { renderer, options } = parser;
  const env = {};
  const tokens = parser.parse(text, env);
  const lines = [0];
  let first = 0;
  const parts = tokens.map((token, i) => {
    const html =
      token.type === "inline"
        ? renderer.renderInline(token.children ?? [], options, env)
        : (renderer.rules[token.type]?.(tokens, i, options, env, renderer) ?? renderer.renderToken(tokens, i, options));
    // Only a block's own text says where its lines are. A table's cell has the line of its row.
    if (token.map) first = token.map[0] + Number(token.type === "fence");
    if (token.content) lines[lines.length - 1] = first;
    for (let line = 1, count = breaksIn(html); line <= count; line++) lines.push(first + (token.content ? line : 0));
    return html;
  });
  return { html: parts.join(""), lines };
}

/** The text that a reader of the rendered Markdown sees, with its notes at the end: no link targets or settings. */
export async function readMarkdown(bytes: Buffer, file: string): Promise<Reading> {
  const text = utf8(bytes, file);
  const matter = FRONT_MATTER.exec(text);
  const fields = matter ? await shownFields(matter[1], matter[2]) : undefined;
  const head = matter && fields ? matter[0] : "";
  const body = "\n".repeat(breaksIn(head)) + text.slice(head.length).replace(HARD_SPACED_MARK, "$1 ");
  const [parser, isMdx] = [await markdownParser(), /\.mdx$/i.test(file)];
  // MDX indents what stands in its components, and has no indented code.
  const { html, lines } = rendered(isMdx ? parser.disable("code") : parser, withoutCode(body, isMdx));
  const { paragraphs, pieces } = htmlReading(await parseHtml(html, file), (node) =>
    sourceLines(node).map(({ text, place }) => ({
      text,
      place: { unit: "line", number: (lines[place!.number - 1] ?? lines.at(-1)) + 1 },
    })),
  );
  const heading = paragraphs[0]?.normalize("NFKC");
  const shown = (fields ?? []).filter((field) => field.text && field.text.normalize("NFKC") !== heading);
  return { paragraphs: [...shown.map((field) => field.text), ...paragraphs], pieces: [...shown, ...pieces] };
}

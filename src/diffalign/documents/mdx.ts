/** What MDX and site generators add to Markdown, and no reader sees. MDX's own parser refuses HTML comments. */
import { BREAK, GAP } from "./html";

/** Code that is shown, and escaped characters: they stay as they are. */
const SHOWN =
  /^[ \t>]*(?<fence>`{3,}|~{3,})[^\n`]*\n[^]*?(?:^[ \t>]*\k<fence>|(?![^]))|(?<ticks>`+)(?:.|\n(?!\n)){1,500}?\k<ticks>|\\./;
/** Braces, nested up to four deep. */
const BRACES = [1, 2, 3].reduce((inner) => String.raw`\{(?:[^{}]|${inner})*\}`, String.raw`\{[^{}]*\}`);

const HIDDEN = [
  // A heading's own anchor, the fences of a box with their kind, and the kind of an alert.
  / \{#(?<=^#.{1,300})[^{}\n]*\}(?=[ \t]*$)/,
  /^[ \t]*:{3,} ?(?:\{[^{}\n]*\}|[\w-]*)[ []?(?<title>[^\]\n]*)\]?/,
  /(?<=^> ?)\[![A-Z]+\]/,
];
const HIDDEN_IN_MDX = [
  // A statement runs to the next blank line outside its braces.
  new RegExp(
    String.raw`^(?=import|export)(?<=\n\n|^#.*\n|(?<![^\n][^]?))(?:import|export)[ {*](?:${BRACES}|[^\n{]|\n(?![ \t]*\n))*`,
  ),
  /\{\s*\/\*[^]*?(?:\*\/\s*\}|(?![^]))/,
  /\{\s*(?<quote>["'])(?<string>[^"'\n]*)\k<quote>\s*\}/,
  new RegExp(String.raw`<\/?>|<\/?(?<tag>[A-Za-z][\w.-]*)(?<props>(?:\s|\/)(?:"[^"]*"|'[^']*'|${BRACES}|[^<>"'{])*)?>`),
];
/** The properties that components show as text. */
const SHOWN_PROPERTY = /\s(?:title|label|caption|description|summary|text)=(["'])(.*?)\1/g;

/** An HTML element keeps its tag, without the expressions in it. A component leaves the texts that it is given, or `gap`. */
function tagText(whole: string, tag: string, props: string, gap: string): string {
  if (/^[a-z][^.]*$/.test(tag)) {
    const plain = whole.replace(new RegExp(BRACES, "g"), '""').replace(/\s+/g, " ");
    return tag === "br" ? plain : plain.replace(/\/>$/, `></${tag}>`);
  }
  const texts = Array.from(props.matchAll(SHOWN_PROPERTY), (property) => property[2] + BREAK);
  return texts.join("") || gap;
}

/** Markdown without the code that builds its page. Each line stays where it was. */
export function withoutCode(text: string, isMdx: boolean): string {
  const hidden = [...HIDDEN, ...(isMdx ? HIDDEN_IN_MDX : [])].map(({ source }) => source);
  return text.replace(new RegExp(`(?<shown>${SHOWN.source})|${hidden.join("|")}`, "gm"), (whole, ...rest) => {
    const { shown, title, string, tag, props = "" } = rest.at(-1) as Record<string, string | undefined>;
    if (shown) return whole;
    const [at] = rest.slice(-3) as [number];
    const before = text.slice(Math.max(0, at - 80), at);
    // Components that fill one line each are blocks.
    const isBlock = /<\/\w+>\n[ \t]*$/.test(before) && /\S/.test(text[at + whole.length] ?? "");
    const gap = isBlock ? BREAK : /(?:^|\n)[ \t]*$/.test(before) ? "" : GAP;
    const left = tag ? tagText(whole, tag, props, gap) : title ? title + BREAK : (string ?? "");
    return left + whole.replace(/[^\n]+/g, "");
  });
}

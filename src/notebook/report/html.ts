import { load } from "cheerio/slim";
import escapeHtml from "escape-html";

/** Where the links and images of a text lead in its report. Undefined leaves only their words. */
export interface Targets {
  link(href: string): string | undefined;
  image(src: string): string | undefined;
  warn(sentence: string): void;
}

/** Comments, scripts and styles are matched only to be passed over. A tag's attributes may hold `>` in quotes. */
const TAG =
  /<!--[^]*?-->|<(script|style)\b((?:"[^"]*"|'[^']*'|[^'">])*)>[^]*?<\/\1>|<(img|a|iframe|video|audio|object|embed)\s(?:"[^"]*"|'[^']*'|[^'">])*>/gi;

/** Retargets the links and images in HTML. It may be one half of an element, so the rest stays as it is. */
export function retargetHtml(html: string, targets: Targets): string {
  return html.replace(TAG, (tag, _element, attributes: string | undefined, name: string | undefined) => {
    if (/\bsrc\s*=/i.test(attributes ?? "")) targets.warn("A script from another file does not run in a report.");
    if (!name) return tag;
    const element = name.toLowerCase();
    if (element !== "a" && element !== "img") {
      targets.warn(`A report cannot show <${element}>.`);
      return tag;
    }
    const given = load(tag)(element).attr() ?? {};
    const key = element === "a" ? "href" : "src";
    if (!given[key]) return tag;
    const target = element === "a" ? targets.link(given[key]) : targets.image(given[key]);
    if (target === given[key]) return tag;
    if (!target && element === "img") return escapeHtml(`[Image: ${given.alt || given.src}]`);
    const kept = Object.entries({ ...given, [key]: target }).filter(([, value]) => value !== undefined);
    return `<${element}${kept.map(([key, value]) => ` ${key}="${escapeHtml(value)}"`).join("")}>`;
  });
}

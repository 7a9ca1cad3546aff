import type { CheerioAPI } from "cheerio" with { "resolution-mode": "import" };
import type { HtmlNode } from "./html";

const CONTENT = "main, [role=main], article";
const FRAME_ROLES = "nav, [role=navigation], [role=search], [role=banner], [role=contentinfo]";
const FRAME_NAME = /^(?:(?:site|page|global|main)[-_]?)?(?:header|footer)$|^masthead$/i;
const MENU_NAME = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|skip|languages?|toc)(?:$|[\s_-])/i;
const BANNER_NAME = /(?:cookies?|consent|gdpr)[-_]*(?:banner|bar|consent|dialog|modal|popup)|onetrust|cookiebot/i;

/**
 * Removes what a site puts around each page. It goes by what an element says it is, and keeps whatever is in doubt:
 * a reader-mode library guesses the one main block, and may guess differently in two languages.
 */
export function removeFrame($: CheerioAPI): void {
  const length = (text: string): number => text.replace(/\s+/g, "").length;
  const isLinks = (node: HtmlNode): boolean =>
    length($(node).find("a").addBack("a").text()) > length($(node).text()) / 2;
  const outermost = [$("header").get(0), $("footer").get(-1)];
  const frame = $("body *").filter((_, element) => {
    const { id = "", class: classes = "", role } = element.attribs;
    const names = `${id} ${classes}`;
    const self = $(element);
    const outside = (): boolean => self.closest(CONTENT).length === 0;
    const asks = (): boolean => self.find("button, [role=button], input").length > 0;

    if (BANNER_NAME.test(names)) return self.find("h1").length === 0 && (outside() || asks());
    // Cards and quotations have their own, so of several only the outermost is surely the site's.
    if (element.name === "header" || element.name === "footer")
      return (
        outside() && !self.closest("section, blockquote").length && (outermost.includes(element) || isLinks(element))
      );
    if (FRAME_NAME.test(id) || classes.split(/\s+/).some((name) => FRAME_NAME.test(name)))
      return outside() && (FRAME_NAME.test(id) || self.parent().is("body") || isLinks(element));
    // A privacy policy has a section on cookies, but no button in it. A restaurant's menu has no links.
    if (/cookie|consent/i.test(names) || element.name === "dialog" || role?.endsWith("dialog"))
      return outside() && self.find("h1").length === 0 && asks();
    // DocBook's links to the neighbouring chapters are pictures, with their titles beside them.
    if (/\bnav(?:header|footer)\b/.test(classes)) return true;
    return (
      (MENU_NAME.test(names) || (element.name === "aside" && outside())) && !self.find("h1").length && isLinks(element)
    );
  });
  const removed = frame.add(FRAME_ROLES).filter((_, element) => $(element).find(CONTENT).length === 0);
  const title = $("h1").first();
  removed.remove();
  // A page's own title may stand in its header, with a subtitle or a lead after it. A site's name is mostly a link.
  if (title.length === 0 || title.closest("body").length > 0 || $(CONTENT).find("h1").length > 0) return;
  const lead = title.nextAll().filter((_, element) => !isLinks(element));
  if ($("h1").length === 0 || !(isLinks(title[0]) || title.closest("a").length > 0)) $("body").prepend(title, lead);
}

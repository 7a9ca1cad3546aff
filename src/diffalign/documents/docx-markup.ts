/** Rewrites what Word shows and mammoth passes over, and removes what mammoth reads and Word does not show. */
import { UserError } from "../../errors";
import { equationText } from "./equation";
import { GAP } from "./html";
import { labelsOf } from "./labels";
import { childOf, childrenOf, contentOf, isOn, officePackage, within } from "./office-xml";
import type { OfficePackage, XmlElement } from "./office-xml";
import type { Place } from "./source";

const UNSEEN_SWITCHES = ["w:vanish", "w:strike", "w:dstrike"];
/** Page numbers, also those of a table of contents. They follow from the layout, and differ between languages. */
const PAGE_FIELD = /^\s*(PAGE|NUMPAGES|SECTIONPAGES|PAGEREF\s+_Toc\w*|PAGEREF\s+__RefHeading\w*)(\s|$)/i;

/** Stands for the result of such a field. */
export const PAGE_MARK = "\u2064";

const textXml = (text: string): string => `<w:t xml:space="preserve">${text}</w:t>`;
const bookmark = (unit: Place["unit"]): string => `<w:p><w:bookmarkStart w:name="${unit}"/></w:p>`;

function elementXml({ name, attribs }: XmlElement, content: string): string {
  const attributes = Object.entries(attribs).map(([key, value]) => ` ${key}="${value.replaceAll('"', "&quot;")}"`);
  return `<${name}${attributes.join("")}>${content}</${name}>`;
}

/** Returns whether a run is hidden or struck out: by itself, by its style, or by the style of its paragraph. */
function unseenBy(styles?: XmlElement): (run: XmlElement, paragraph?: XmlElement) => boolean {
  const byId = new Map(childrenOf(styles).map((style) => [style.attribs["w:styleId"], style]));
  const lineage = (reference?: XmlElement): XmlElement[] => {
    const found = new Set<XmlElement>();
    for (let style; reference && (style = byId.get(reference.attribs["w:val"])) && !found.has(style);) {
      found.add(style);
      reference = childOf(style, "w:basedOn");
    }
    return [...found];
  };
  return (run, paragraph) => {
    const owners = [
      run,
      ...lineage(childOf(run, "w:rPr", "w:rStyle")),
      ...lineage(childOf(paragraph, "w:pPr", "w:pStyle")),
    ];
    return UNSEEN_SWITCHES.some((name) => isOn(owners.map((owner) => childOf(owner, "w:rPr", name)).find(Boolean)));
  };
}

/** Returns a function that gives the content of an element of a part, rewritten. */
function rewriter(
  office: OfficePackage,
  styles: XmlElement | undefined,
  file: string,
): (node: XmlElement | undefined, part: string) => string {
  const isUnseen = unseenBy(styles);
  /** The instructions of the fields that have begun. An instruction may hold the results of other fields. */
  const fields: { code: string; inResult: boolean }[] = [];

  const content = (node: XmlElement | undefined, part: string, paragraph?: XmlElement): string =>
    (node?.children ?? [])
      .map((each) => ("attribs" in each ? rewritten(each, part, paragraph) : each.nodeType === 3 ? each.data : ""))
      .join("");

  /** The text boxes of a drawing, and the texts of its diagrams and charts. They follow its paragraph. */
  function drawing(node: XmlElement, part: string): string {
    const boxes = within(node, /^w:txbxContent$/).map((box) => content(box, part));
    const labels = within(node, /:(relIds|chart)$/)
      .flatMap(({ attribs }) => labelsOf(office.root(office.related(part, attribs["r:dm"] ?? attribs["r:id"]))))
      .map((label) => `<w:p><w:r>${textXml(label)}</w:r></w:p>`);
    return `${textXml(GAP)}<w:pict>${[...boxes, ...labels].join("")}</w:pict>`;
  }

  function rewritten(node: XmlElement, part: string, paragraph?: XmlElement): string {
    const inner = (of = node): string => content(of, part, node.name === "w:p" ? node : paragraph);
    switch (node.name) {
      case "w:r": {
        const run = inner();
        return isUnseen(node, paragraph) ? "" : elementXml(node, run);
      }
      case "w:t":
        if (fields.some(({ inResult }) => !inResult)) return "";
        return fields.some(({ code }) => PAGE_FIELD.test(code)) ? textXml(PAGE_MARK) : elementXml(node, inner());
      case "w:fldChar": {
        const type = node.attribs["w:fldCharType"];
        if (type === "begin") fields.push({ code: "", inResult: false });
        else if (type === "end") fields.pop();
        else if (fields.length > 0) fields.at(-1)!.inResult = true;
        // A form's menu holds its entries, and has no result.
        const menu = childOf(node, "w:ffData", "w:ddList");
        const chosen = (childOf(menu, "w:result") ?? childOf(menu, "w:default"))?.attribs["w:val"] ?? 0;
        const entry = within(menu, /^w:listEntry$/).at(Number(chosen));
        return entry ? textXml(GAP + entry.attribs["w:val"] + GAP) : "";
      }
      case "w:instrText":
        if (fields.length > 0) fields.at(-1)!.code += contentOf(node);
        return "";
      case "w:fldSimple":
        return PAGE_FIELD.test(node.attribs["w:instr"]) ? `<w:r>${textXml(PAGE_MARK)}</w:r>` : inner();
      case "w:hyperlink":
      case "w:dir":
      case "w:bdo":
        return inner();
      case "w:ruby":
        return inner(childOf(node, "w:rubyBase"));
      case "mc:AlternateContent":
        return content(
          childrenOf(node).find((each) => within(each, /:(t|chart|relIds)$/).length > 0) ?? childrenOf(node)[0],
          part,
          paragraph,
        );
      case "w:drawing":
      case "w:pict":
      case "w:object":
        return drawing(node, part);
      case "m:oMathPara":
      case "m:oMath": {
        const run = `<w:r>${textXml(GAP + equationText(node) + GAP)}</w:r>`;
        return paragraph ? run : `<w:p>${run}</w:p>`;
      }
      case "w:br":
      case "w:cr":
        return "<w:br/>";
      case "w:ptab":
        return "<w:tab/>";
      case "w:bookmarkStart":
      case "w:commentReference":
        return "";
      case "w:altChunk":
        throw new UserError(`${file} embeds another file that Word has yet to convert. Open it in Word and save it.`);
      default:
        return elementXml(node, inner());
    }
  }
  return content;
}

/** The parts that hold the headers or footers which some page shows. */
function shownMargins(office: OfficePackage, main: string, kind: "header" | "footer"): string[] {
  const sections = within(office.root(main), /^w:sectPr$/);
  const shown: Record<string, boolean | undefined> = {
    first: sections.some((section) => isOn(childOf(section, "w:titlePg"))),
    even: isOn(childOf(office.root(office.related(main, "settings")), "w:evenAndOddHeaders")) ?? false,
  };
  return sections
    .flatMap(childrenOf)
    .filter(({ name, attribs }) => name === `w:${kind}Reference` && shown[attribs["w:type"]] !== false)
    .flatMap(({ attribs }) => office.related(main, attribs["r:id"]) ?? []);
}

/** The parts of a document, in which headers and footers stand once, around the body and behind bookmarks. */
export async function shownMarkup(parts: Map<string, string>, file: string): Promise<Map<string, string>> {
  const office = await officePackage(parts);
  const main = office.related("", "officeDocument") ?? "word/document.xml";
  const partFor = (type: string): string => office.related(main, type) ?? `word/${type}.xml`;
  const content = rewriter(office, office.root(partFor("styles")), file);
  const margins = (kind: "header" | "footer"): string => {
    const all = shownMargins(office, main, kind).map((part) => content(office.root(part), part));
    return bookmark(kind) + [...new Map(all.map((xml) => [xml.replace(/<[^>]*>|\s/g, ""), xml])).values()].join("");
  };
  const root = office.root(main);
  if (!root || !childOf(root, "w:body")) throw new Error(`${main} has no body.`);
  const shown = new Map(parts);
  const body = margins("header") + bookmark("paragraph") + content(childOf(root, "w:body"), main) + margins("footer");
  shown.set(main, elementXml(root, `<w:body>${body}</w:body>`));
  for (const part of ["footnotes", "endnotes"].map(partFor).filter((name) => parts.has(name)))
    shown.set(part, elementXml(office.root(part)!, content(office.root(part), part)));
  // Comments are not read, and may hold pictures, which are gone.
  shown.delete(partFor("comments"));
  return shown;
}

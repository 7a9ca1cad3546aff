import { superscript } from "../../display/format";
import { GAP } from "./html";
import { childOf, childrenOf, contentOf, type XmlElement } from "./office-xml";

/** An equation of Word on one line, such as `(a+b)/2` or `x²`. */
export function equationText(node?: XmlElement): string {
  if (!node || /Pr$|^w:(del|moveFrom)$/.test(node.name)) return "";
  const part = (name: string): string => equationText(childOf(node, `m:${name}`));
  const term = (name: string): string => (/^[\p{L}\p{N}.,\u2063]*$/u.test(part(name)) ? part(name) : `(${part(name)})`);
  const sign = (name: string, usual: string): string =>
    childOf(node, `${node.name}Pr`, `m:${name}`)?.attribs["m:val"] ?? usual;
  const scripts = (): string =>
    (part("sub") && `_${term("sub")}`) + (/^\d*$/.test(part("sup")) ? superscript(part("sup")) : `^${term("sup")}`);
  const all = (): string[] => childrenOf(node).map(equationText).filter(Boolean);
  switch (node.name) {
    case "m:t":
    case "w:t":
      return contentOf(node);
    case "m:f":
      return `${GAP}${term("num")}/${term("den")}${GAP}`;
    case "m:sSub":
    case "m:sSup":
    case "m:sSubSup":
      return part("e") + scripts() + GAP;
    case "m:rad":
      return `${superscript(part("deg"))}√${term("e")}${GAP}`;
    case "m:nary":
      return `${sign("chr", "∫")}${scripts()} ${part("e")}`;
    case "m:d":
      return sign("begChr", "(") + all().join(sign("sepChr", "|")) + sign("endChr", ")");
    default:
      return all().join(/^m:(oMath|e|r|num|den|sub|sup|deg|lim|fName)$|^w:/.test(node.name) ? "" : GAP);
  }
}

/** The XML of Office files, with its entities left as they are written. */
import path from "node:path";
import type { HtmlNode } from "./html";

export type XmlNode = HtmlNode;
export type XmlElement = Extract<XmlNode, { attribs: unknown }>;

/** The prefixes that Word writes, by how the names of their namespaces end. Other programs choose their own. */
const PREFIXES = { w: "wordprocessingml/(?:2006/)?main", m: "/math", r: "officeDocument/(?:2006/)?relationships" };

export const childrenOf = (node?: XmlElement): XmlElement[] => node?.children.filter((each) => "attribs" in each) ?? [];

/** The first element down a path of names. */
export const childOf = (node: XmlElement | undefined, ...names: string[]): XmlElement | undefined =>
  names.reduce((parent, name) => childrenOf(parent).find((each) => each.name === name), node);

/** The outermost elements within a node whose names match. */
export const within = (node: XmlElement | undefined, name: RegExp): XmlElement[] =>
  childrenOf(node).flatMap((each) => (name.test(each.name) ? each : within(each, name)));

export const contentOf = (node: XmlElement): string =>
  node.children.map((each) => (each.nodeType === 3 ? each.data : "")).join("");

/** Whether a switch is on, or nothing if it is not set. */
export const isOn = (node?: XmlElement): boolean | undefined => node && !/^(0|false|off)$/.test(node.attribs["w:val"]);

export interface OfficePackage {
  /** The root element of a part, if there is such a part. */
  root(part?: string): XmlElement | undefined;
  /** The name of the part that another refers to, by the relationship's id or by how its type ends. */
  related(part: string, idOrType: string): string | undefined;
}

export async function officePackage(parts: ReadonlyMap<string, string>): Promise<OfficePackage> {
  const { load } = await import("cheerio");
  const roots = new Map<string, XmlElement>();
  const parse = (name: string, xml: string): XmlElement => {
    for (const [usual, ending] of Object.entries(PREFIXES)) {
      const own = new RegExp(`xmlns:(\\w+)=["'][^"']*${ending}["']`).exec(xml)?.[1] ?? usual;
      if (own !== usual && !xml.includes(`xmlns:${usual}=`))
        xml = xml.replace(/<[^<>]*>/g, (tag) => tag.replace(new RegExp(`\\b${own}(?=[:=])`, "g"), usual));
    }
    const root = load(xml, { xml: { decodeEntities: false } })
      .root()
      .children()[0];
    // The parser closes whatever is left open.
    if (root.children.length > 0 && !xml.includes(`</${root.name}`)) throw new Error(`${name} is cut off.`);
    roots.set(name, root);
    return root;
  };
  const root = (part = ""): XmlElement | undefined =>
    roots.get(part) ?? (parts.has(part) ? parse(part, parts.get(part)!) : undefined);
  const related = (part: string, idOrType: string): string | undefined => {
    const { dir, base } = path.posix.parse(part);
    const target = childrenOf(root(path.posix.join(dir, "_rels", `${base}.rels`))).find(
      ({ attribs }) => attribs.Id === idOrType || attribs.Type?.endsWith(`/${idOrType}`),
    )?.attribs.Target;
    return target && path.posix.resolve("/", dir, target).slice(1);
  };
  return { root, related };
}

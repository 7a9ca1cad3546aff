import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import type { Cell } from "./file";
import type { Targets } from "./html";

/** Where a notebook lies, and where its page goes. */
export interface Place {
  file: string;
  /** The folder of the page. */
  folder: string;
  /** The page is no report, but one that reports link to, a folder below them. */
  linked?: boolean;
  /** The page of a notebook or a Markdown file, relative to the reports. */
  pageOf(file: string): string | undefined;
  /** Takes a sentence on what the page cannot show as JupyterLab does. */
  warn(sentence: string): void;
  /** The id of the run that the reports are about. */
  run?: string;
  /** The parameters that the user set. */
  set?: string[];
}

const IMAGE_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".webp": "webp",
  ".svg": "svg+xml",
};
const NOT_RELATIVE = /^([a-z][a-z0-9+.-]*:|\/|#)/i;

const inProject = (file: string): boolean => !/^\.\.|^[A-Z]:/.test(path.relative(".", file));

/** A link to a notebook or to Markdown leads to its page. Images are embedded, and one from the web is left out. */
export function targetsOf(cell: Cell, place: Place): Targets {
  const beside = (reference: string): string => path.resolve(path.dirname(place.file), unescape(reference));
  const reach = (file: string): string | undefined => {
    if (!existsSync(file)) return undefined;
    const page = /\.(ipynb|md)$/i.test(file) && place.pageOf(file);
    if (page) return place.linked ? `../${page}` : page;
    // Any other way there would spell out this machine's folders.
    const near = page === false && inProject(file) && inProject(place.folder);
    return near ? path.relative(place.folder, file).replaceAll(path.sep, "/") : undefined;
  };
  return {
    warn: (sentence) => place.warn(sentence),
    link(href) {
      if (NOT_RELATIVE.test(href)) return href;
      const [reference, fragment = ""] = href.split(/(?=#)/);
      const target = reach(beside(reference));
      if (target === undefined) place.warn(`The link to ${reference} cannot be followed from the report.`);
      return target && target.split("/").map(encodeURIComponent).join("/") + fragment;
    },
    image(src) {
      if (src.startsWith("data:")) return src;
      const forms = Object.entries(cell.attachments?.[unescape(src).replace(/^attachment:/, "")] ?? {});
      const attached = forms.find(([type]) => type.startsWith("image/"));
      if (attached) return `data:${attached[0]};base64,${String(attached[1])}`;
      const type = IMAGE_TYPES[path.extname(src).toLowerCase()];
      if (type && !NOT_RELATIVE.test(src) && statSync(beside(src), { throwIfNoEntry: false })?.isFile())
        return `data:image/${type};base64,${readFileSync(beside(src), "base64")}`;
      place.warn(`The image ${src} is left out: a report embeds only image files, named by a relative path.`);
      return undefined;
    },
  };
}

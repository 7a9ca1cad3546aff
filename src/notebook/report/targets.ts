import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { unescape } from "node:querystring";
import type { Cell } from "./file";
import type { Targets } from "./markdown";

/** Where a notebook lies, where its report goes, and which other reports will be beside it. */
export interface Place {
  file: string;
  out: string;
  reports: ReadonlySet<string>;
  /** The id of the run that the folder is about. */
  run?: string;
  /** The parameters that the user set. */
  set?: string[];
}

const IMAGE_TYPES: Record<string, string> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".gif": "gif",
  ".svg": "svg+xml",
};
const NOT_RELATIVE = /^([a-z][a-z0-9+.-]*:|\/|#)/i;

export function reportName(notebookFile: string): string {
  return `${path.parse(notebookFile).name}.html`;
}

/** A link to a notebook leads to its report. Images are embedded, and one from the web is left out. */
export function targetsOf(cell: Cell, { file, out, reports }: Place): Targets {
  const beside = (reference: string): string => path.resolve(path.dirname(file), unescape(reference));
  return {
    link(href) {
      if (NOT_RELATIVE.test(href)) return href;
      const [reference, fragment = ""] = href.split(/(?=#)/);
      if (!reference.endsWith(".ipynb")) {
        return path.relative(out, beside(reference)).split(path.sep).map(encodeURIComponent).join("/") + fragment;
      }
      const report = reportName(beside(reference));
      return reports.has(report) ? encodeURIComponent(report) + fragment : undefined;
    },
    image(src) {
      if (src.startsWith("data:")) return src;
      const forms = Object.entries(cell.attachments?.[unescape(src).replace(/^attachment:/, "")] ?? {});
      const attached = forms.find(([type]) => type.startsWith("image/"));
      if (attached) return `data:${attached[0]};base64,${String(attached[1])}`;
      const type = IMAGE_TYPES[path.extname(src).toLowerCase()];
      if (!type || NOT_RELATIVE.test(src) || !statSync(beside(src), { throwIfNoEntry: false })?.isFile())
        return undefined;
      return `data:image/${type};base64,${readFileSync(beside(src), "base64")}`;
    },
  };
}

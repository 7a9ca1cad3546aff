/** The pages that reports link to: the manual, and notebooks that were not run, as they were saved. */
import path from "node:path";
import { UserError } from "../../errors";
import { readText } from "../../files/text";
import { writeWhole } from "../../files/write";
import { reportsIn } from "./contents";
import { withoutLocalPaths } from "./execute";
import { readNotebook, type Notebook } from "./file";
import { paper } from "./paper";
import type { Place } from "./targets";

const FOLDER = "linked";

/** Gives each notebook and Markdown file its page in a folder of reports. */
export class Pages {
  private readonly linked = new Map<string, { page: string; notebook: Notebook }>();
  private readonly earlier: Map<string, string>;

  /** `reports` are the pages that are being written, by their notebooks' absolute paths. */
  constructor(
    private readonly out: string,
    private readonly reports: ReadonlyMap<string, string>,
    private readonly run?: string,
  ) {
    this.earlier = new Map([...reportsIn(out)].map(([page, { notebook }]) => [notebook, page]));
  }

  place(file: string, warn: Place["warn"]): Place {
    return { file, folder: this.out, run: this.run, warn, pageOf: (target) => this.pageOf(target, true) };
  }

  /** Relative to the folder of reports. Undefined for a file that cannot be read. */
  pageOf(file: string, evenNotebooks: boolean): string | undefined {
    const isNotebook = /\.ipynb$/i.test(file);
    const known = this.reports.get(file) ?? this.earlier.get(path.basename(file)) ?? this.linked.get(file)?.page;
    if (known || (isNotebook && !evenNotebooks)) return known;
    try {
      const notebook = isNotebook ? withoutLocalPaths(readNotebook(file), path.dirname(file)) : asNotebook(file);
      const taken = new Set([...this.linked.values()].map(({ page }) => page.toLowerCase()));
      let page = `${FOLDER}/${path.parse(file).name}.html`;
      while (taken.has(page.toLowerCase())) page = page.replace(/\.html$/, "_.html");
      this.linked.set(file, { page, notebook });
      return page;
    } catch (error) {
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }

  /** Writes the pages that were linked to, and theirs in turn. The reports of a run draw in no further notebooks. */
  writeLinked(): void {
    for (const [file, { page, notebook }] of this.linked) {
      const pageOf = (target: string): string | undefined => this.pageOf(target, !this.run);
      const place = { file, folder: path.join(this.out, FOLDER), run: this.run, warn: () => {}, pageOf };
      writeWhole(path.join(this.out, page), paper(notebook, { ...place, linked: true }));
    }
  }
}

function asNotebook(file: string): Notebook {
  return {
    metadata: {},
    cells: [{ cell_type: "markdown", metadata: {}, source: readText(file, { maxMegabytes: 10 }) }],
  };
}

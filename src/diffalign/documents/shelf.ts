import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { errorCode, errorMessage, UserError } from "../../errors";
import { bothSides, type Side } from "../text/pairs";
import type { SiteFile } from "./hreflang";
import { readSource } from "./read";
import type { Pairing } from "./site";
import type { Source } from "./source";
import type { SkippedPage, Versions } from "./versions";

/** Reads each file once. A file of a folder that cannot be read has its fault in place of a text. */
export class Shelf {
  private readonly sources = new Map<string, Promise<Source>>();
  private readonly faults = new Map<string, string>();
  /** Real paths of files that are no pages. */
  readonly ignored: string[];

  constructor(ignored: readonly string[] = []) {
    this.ignored = ignored.filter(existsSync).map((file) => realpathSync(file));
  }

  async read(name: string): Promise<Source & { name: string }> {
    if (!this.sources.has(name)) this.sources.set(name, readSource(name));
    return { name, ...(await this.sources.get(name)!) };
  }

  async readAll(folder: string, pages: readonly string[]): Promise<SiteFile[]> {
    const files: SiteFile[] = [];
    for (const within of pages) {
      const name = path.join(folder, within);
      const source = await this.read(name).catch((error: unknown) => {
        if (!(error instanceof UserError) && errorCode(error) !== "EACCES") throw error;
        this.faults.set(name, errorMessage(error));
        return { name, text: "", places: [] };
      });
      files.push({ ...source, within });
    }
    return files;
  }

  /** The pages of a pairing of `files`, and all that it leaves out. `homes` are the versions' places and their names. */
  sorted(
    { pairs, unpaired }: Pairing,
    files: readonly SiteFile[],
    homes: Record<Side, { place: string; name: string }>,
  ): Pick<Versions, "pages" | "leftOut"> {
    const named = new Map(files.map((file) => [file.name, file]));
    const unread = (file: string): SkippedPage => ({ file, reason: this.faults.get(file)! });
    const alone = (other: Side) => (file: string) =>
      this.faults.has(file)
        ? unread(file)
        : { file, reason: `${file} has no counterpart in ${homes[other].name}.`, missingIn: homes[other].place };
    return {
      pages: pairs
        .filter(({ a, b }) => !this.faults.has(a) && !this.faults.has(b))
        .map((pair) => ({
          name: named.get(pair.a)!.within,
          ...bothSides((side) => ({ ...named.get(pair[side])!, home: homes[side].place })),
        })),
      leftOut: [
        ...unpaired.a.map(alone("b")),
        ...unpaired.b.map(alone("a")),
        ...pairs.flatMap(({ a, b }) => [a, b].filter((file) => this.faults.has(file)).map(unread)),
      ],
    };
  }
}

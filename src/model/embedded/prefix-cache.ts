import { type Decoder, lineage, type Prefix } from "./decoder";

const MAX_BYTES = 2 ** 30;

/** A prefix with what the model expects after it. */
export interface Context {
  prefix: Prefix;
  next: Float32Array;
  /** The probabilities of the options that have been weighed here, by their tokens. */
  weighed: Map<string, number[]>;
}

interface Entry extends Context {
  key: string;
  serial: number;
}

const bytesOf = ({ prefix, next }: Entry): number => prefix.memory.byteLength + next.byteLength;

/**
 * Keeps the prefixes that were used last. An entry serves only the very same chunks of tokens, so it holds bit for bit
 * what reading them again would give.
 */
export class PrefixCache {
  /** From the longest unused on. A parent always stands after its children, so the first entry has none. */
  private readonly entries = new Map<string, Entry>();
  private readonly entryOf = new WeakMap<Prefix, Entry>();
  private serials = 0;
  private bytes = 0;

  constructor(
    private readonly decoder: Pick<Decoder, "read">,
    private readonly maxBytes: number = MAX_BYTES,
  ) {}

  /** Reads `ids` after `parent`, which came from this cache. Only the prefix in use may outgrow the limit. */
  async read(parent: Prefix | undefined, ids: number[]): Promise<Context> {
    const key = `${parent ? this.entryOf.get(parent)!.serial : ""}:${ids.join()}`;
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { ...(await this.decoder.read(parent, ids)), weighed: new Map(), key, serial: this.serials++ };
      this.entryOf.set(entry.prefix, entry);
    }
    for (const prefix of lineage(entry.prefix).reverse()) {
      const used = this.entryOf.get(prefix)!;
      if (!this.entries.delete(used.key)) this.bytes += bytesOf(used);
      this.entries.set(used.key, used);
    }
    for (const oldest of this.entries.values()) {
      if (this.bytes <= this.maxBytes || oldest === entry) break;
      this.entries.delete(oldest.key);
      this.bytes -= bytesOf(oldest);
    }
    return entry;
  }

  clear(): void {
    this.entries.clear();
    this.bytes = 0;
  }
}

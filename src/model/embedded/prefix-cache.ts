import type { Context, Reader } from "./decoder";

/** For the prefixes that no request is using. */
const MAX_IDLE_BYTES = 2 ** 30;

interface Entry {
  key: string;
  serial: number;
  reading: Promise<Context>;
  /** Once it is read. */
  context?: Context;
  users: number;
  lasting: boolean;
}

export interface ReadingLimits {
  /** Chunks that start within this many tokens are the last to be dropped. */
  lasting: number;
  /** Called before each forward pass. It may throw. */
  check: () => void;
}

/**
 * Keeps the prefixes that are in use, and those that were used last. An entry serves only the very same chunks of
 * tokens, so it holds bit for bit what reading them again would give.
 */
export class PrefixCache {
  /** From the longest unused on. An unused parent stands after its children, so it is dropped after them. */
  private readonly entries = new Map<string, Entry>();
  private serials = 0;

  constructor(
    private readonly decoder: Reader,
    private readonly maxIdleBytes: number = MAX_IDLE_BYTES,
  ) {
    // No sooner, or a conversation would lose its history between two turns.
    decoder.beforePass = () => this.makeRoom();
  }

  /** Reads one or more chunks, each after the one before, and keeps them while `use` runs. */
  async using<T>(
    chunks: number[][],
    { lasting, check }: ReadingLimits,
    use: (context: Context) => Promise<T>,
  ): Promise<T> {
    const line: Entry[] = [];
    try {
      for (const ids of chunks) {
        const parent = line.at(-1);
        const entry = this.entryFor(parent, ids, check);
        entry.users++;
        entry.lasting ||= (parent?.context!.prefix.length ?? 0) < lasting;
        line.push(entry);
        entry.context ??= await entry.reading;
      }
      return await use(line.at(-1)!.context!);
    } finally {
      for (const entry of line.toReversed()) {
        entry.users--;
        this.entries.delete(entry.key);
        if (entry.context) this.entries.set(entry.key, entry);
      }
    }
  }

  clear(): void {
    this.entries.clear();
  }

  private entryFor(parent: Entry | undefined, ids: number[], check: () => void): Entry {
    const key = `${parent?.serial}:${ids.join()}`;
    if (!this.entries.has(key)) {
      check();
      const reading = this.decoder.read(parent?.context!.prefix, ids);
      this.entries.set(key, { key, serial: this.serials++, reading, users: 0, lasting: false });
    }
    return this.entries.get(key)!;
  }

  private makeRoom(): void {
    const bytesOf = ({ context }: Entry): number =>
      context!.prefix.slots.length * this.decoder.bytesPerToken + context!.next.byteLength;
    const idle = [...this.entries.values()].filter(({ users }) => users === 0);
    let bytes = idle.reduce((total, entry) => total + bytesOf(entry), 0);
    if (bytes <= this.maxIdleBytes) return;
    for (const entry of idle.toSorted((a, b) => Number(a.lasting) - Number(b.lasting))) {
      if (bytes <= this.maxIdleBytes) return;
      this.entries.delete(entry.key);
      this.decoder.forget(entry.context!.prefix);
      bytes -= bytesOf(entry);
    }
  }
}

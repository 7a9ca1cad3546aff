/** Keeps what is slow to compute and can be computed again. A lost, torn or foreign file only costs that time. */
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { randomInt } from "node:crypto";
import path from "node:path";
import { deserialize, serialize } from "node:v8";
import { errorCode } from "../errors";
import { sha256 } from "./hash";

const HASH_LENGTH = 64;
const OWN_NAME = /^[0-9a-f]{64}\.memo(\.\d+)?$/;
const UNUSED_MS = 30 * 24 * 3600 * 1000;

/** Changes whenever a file's inode does, as in Git's index. */
export function stampOf(file: string): string {
  const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
  return [file, ino, size, mtimeNs, ctimeNs].join();
}

/** Values in a folder, each under a key that says all that decides it. A key is anything that JSON can hold. */
export class Memo<T> {
  /** Why the last value could not be stored, if one could not. */
  fault?: Error;

  constructor(private readonly folder: string) {}

  read(key: unknown): T | undefined {
    const [name, file] = this.placeOf(key);
    const stored = this.trying(() => readFileSync(file));
    const body = stored?.subarray(HASH_LENGTH);
    if (!body || stored!.toString("latin1", 0, HASH_LENGTH) !== sha256(name + sha256(body))) return undefined;
    this.trying(() => utimesSync(file, new Date(), new Date()));
    return deserialize(body) as T;
  }

  write(key: unknown, value: T): T {
    const [[name, file], body] = [this.placeOf(key), serialize(value)];
    const draft = `${file}.${randomInt(2 ** 32)}`;
    // Not flushed as by `writeWhole`: the checksum tells what a crash has torn.
    const store = (): void => {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(draft, Buffer.concat([Buffer.from(sha256(name + sha256(body))), body]));
      renameSync(draft, file);
    };
    this.trying(store, (error) => (this.fault = error));
    return value;
  }

  /** Removes the values that nobody has read for 30 days, and no other file. */
  prune(): void {
    for (const name of this.trying(() => readdirSync(this.folder)) ?? []) {
      const file = path.join(this.folder, name);
      if (OWN_NAME.test(name)) this.trying(() => Date.now() - statSync(file).mtimeMs > UNUSED_MS && rmSync(file));
    }
  }

  private placeOf(key: unknown): [name: string, file: string] {
    // An older V8 cannot read what a newer one wrote.
    const name = sha256(JSON.stringify([process.versions.v8.split(".")[0], key]));
    return [name, path.join(this.folder, `${name}.memo`)];
  }

  private trying<R>(work: () => R, onFault?: (error: Error) => void): R | undefined {
    try {
      return work();
    } catch (error) {
      if (!errorCode(error)) throw error;
      onFault?.(error as Error);
      return undefined;
    }
  }
}

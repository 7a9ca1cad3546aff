import { randomInt } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { errorCode, UserError } from "../errors";

/** Runs `write`, and tells the user what to do when the disk has no room for `file`. */
export function explainingFullDisk<T>(file: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (!["ENOSPC", "EDQUOT", "EFBIG"].includes(errorCode(error) ?? "")) throw error;
    throw new UserError(
      `The disk is full: no space to write ${file}. What was stored is safe. Free some space and run the command again.`,
    );
  }
}

/**
 * Writes aside and renames, so that a reader finds the old file or the whole new one. Makes the folder.
 * `write-file-atomic` cannot serve: it takes the short write of a nearly full disk for a whole one.
 */
export function writeWhole(file: string, content: string | Buffer): void {
  explainingFullDisk(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    const old = statSync(file, { throwIfNoEntry: false });
    const target = old ? realpathSync(file) : file;
    const draft = `${target}.${randomInt(2 ** 32)}`;
    try {
      writeFileSync(draft, content, { flush: true, mode: old?.mode });
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Refuses to let a file be replaced, unless it is empty or `isOurs` knows its content. `what` is such as "a dashboard". */
export function requireOurs(file: string, what: string, isOurs: (content: string) => boolean): void {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory() || /[\\/]$/.test(file)) throw new UserError(`${file} is a folder. Name a file in it.`);
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  if (!stats.isFile() || stats.size > 500e6 || !isOurs(new TextDecoder().decode(readFileSync(file))))
    throw new UserError(`This would overwrite ${file}, which is not ${what} of Konkordanz. Name another file.`);
}

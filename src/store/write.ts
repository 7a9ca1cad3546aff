import { mkdirSync } from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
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

/** Writes aside and renames, so that a reader finds the old file or the whole new one. Makes the folder. */
export function writeWhole(file: string, content: string | Buffer): void {
  explainingFullDisk(file, () => {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content);
  });
}

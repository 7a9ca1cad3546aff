import { statSync } from "node:fs";
import path from "node:path";

/** The deepest folder that holds all these files and folders. */
export function commonFolder(places: readonly string[]): string {
  const folders = places.map((place) => path.resolve(statSync(place).isDirectory() ? place : path.dirname(place)));
  const holdsAll = (folder: string): boolean =>
    folders.every((other) => path.relative(folder, other).split(path.sep)[0] !== "..");
  let common = folders[0];
  while (!holdsAll(common)) common = path.dirname(common);
  return common;
}

/** A file's path from a folder, written the same on every system. */
export const pathWithin = (folder: string, file: string): string =>
  path.relative(folder, file).split(path.sep).join("/").normalize() || ".";

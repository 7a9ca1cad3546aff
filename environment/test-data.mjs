// Fetches the pinned files that tests compare with into the data folder, as far as they can be had, and prints that folder.
import { existsSync } from "node:fs";
import path from "node:path";
import { dataFile, pinnedFiles } from "../dist/files/download.js";
import { dataFolder } from "../dist/files/folders.js";

// The benchmark's test split is held out.
const wanted = Object.keys(pinnedFiles()).filter((name) => !name.startsWith("swissgov-rsd/test/"));
try {
  for (const name of wanted) if (!existsSync(path.join(dataFolder(), name))) await dataFile(name);
} catch (error) {
  console.error(`${error.message} The tests that need it or a later file are skipped.`);
}
console.log(dataFolder());

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { seededRandom } from "../../stats/random";

const made: string[] = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function scratchFolder() {
  made.push(mkdtempSync(path.join(tmpdir(), "diffalign-")));
  return made[made.length - 1];
}

export const jsonLines = (rows: readonly object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** Simulated rows: each version changes some of the page's words, and the labels say which, with a few mistakes. */
export function toyRows(language: string, pages: number) {
  return Array.from({ length: pages }, (_, page) => {
    const random = seededRandom(language, page);
    const words = Array.from({ length: 10 }, (_, i) => `p${page}w${i}`);
    const changed = words.map((_, i) => i === page % 10 || random() < 0.2);
    const labels = [...changed.map((differs) => (differs ? 1 : random() < 0.1 ? 0.4 : 0)), -1];
    return {
      id: `admin_${language}_${page}`,
      text_a: `${words.join(" ")} .`,
      text_b: `${words.map((word, i) => (changed[i] ? `${language}${i}x` : word)).join(" ")} .`,
      labels_a: labels,
      labels_b: labels,
    };
  });
}

/** A folder with one gold file for each language. */
export function goldFolder(rowsByLanguage: Record<string, readonly object[]>) {
  const folder = scratchFolder();
  for (const [language, rows] of Object.entries(rowsByLanguage))
    writeFileSync(path.join(folder, `gold_admin_${language}.jsonl`), jsonLines(rows));
  return folder;
}

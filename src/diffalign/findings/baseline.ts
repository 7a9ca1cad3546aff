/** Parts a comparison's findings into those that an editor has accepted and the new ones. */
import { existsSync } from "node:fs";
import path from "node:path";
import { byKey } from "../documents/by-key";
import { commonFolder, pathWithin } from "../documents/common-folder";
import type { SkippedPage } from "../documents/versions";
import { bothSides, otherSide, SIDES, type Side } from "../text/pairs";
import type { Baseline } from "./baseline-file";
import { matchFindings, quoteOf, sentencesAround, type Quoted } from "./identity";
import type { ComparedVersions } from "./versions";

export interface Sifted {
  /** With only the new findings, and the newly left out pages. */
  fresh: ComparedVersions;
  /** The baseline that accepts all of today's, and keeps what it said of files that exist and were not compared. */
  updated: Baseline;
}

const pairOf = ({ a, b }: Record<Side, { file: string }>): string => `${a.file}\n${b.file}`;
const skipOf = ({ file, missingIn }: Baseline["leftOut"][number]): string => `${file}\n${missingIn}`;

/** `places` are the files or folders that were compared. Paths start at their common folder, so that a site can move. */
export function siftByBaseline(compared: ComparedVersions, baseline: Baseline, places: readonly string[]): Sifted {
  const root = commonFolder(places);
  const within = (file: string): string => pathWithin(root, file);
  const exists = (file: string): boolean => existsSync(path.join(root, file));
  const byPair = byKey(baseline.findings, pairOf);
  const updated: Baseline = { findings: [], leftOut: [] };
  const counts = { accepted: 0, gone: 0 };

  const pages = compared.pages.map((page) => {
    const { comparison, findings = [], lighter = [] } = page;
    const files = bothSides((side) => ({ file: within(page[side].name) }));
    const inOrder = [...findings, ...lighter].sort((x, y) => x.a.from - y.a.from || x.b.from - y.b.from);
    const quoted = inOrder.map((finding): Quoted => {
      const quotes = bothSides((side) => ({ ...files[side], ...quoteOf(comparison[side], finding[side]) }));
      const start = SIDES.map((side) => sentencesAround(comparison[side], finding[side]).at(0)?.from).join();
      return { kind: finding.kind, note: finding.note, ...quotes, start };
    });
    const entries = byPair.get(pairOf(files)) ?? [];
    byPair.delete(pairOf(files));
    const matched = matchFindings(quoted, entries);
    const known = new Set(inOrder.filter((_, i) => matched.has(quoted[i])));
    const kept = quoted.filter((each, i) => matched.has(each) || !lighter.includes(inOrder[i]));
    updated.findings.push(...kept.map(({ kind, note, a, b }) => ({ kind, note, a, b })));
    counts.accepted += known.size;
    counts.gone += entries.filter((entry) => !matched.has(entry)).length;
    return { ...page, findings: findings.filter((finding) => !known.has(finding)) };
  });
  for (const entry of [...byPair.values()].flat()) {
    if (SIDES.every((side) => exists(entry[side].file))) updated.findings.push(entry);
    else counts.gone++;
  }

  const entryOf = ({ file, missingIn }: Omit<SkippedPage, "reason">): Baseline["leftOut"][number] => ({
    file: within(file),
    missingIn: missingIn && within(missingIn),
  });
  updated.leftOut = compared.leftOut.map(entryOf);
  const [accepted, today] = [baseline, updated].map(({ leftOut }) => new Set(leftOut.map(skipOf)));
  const leftOut = compared.leftOut.filter((page) => !accepted.has(skipOf(entryOf(page))));
  counts.accepted += compared.leftOut.length - leftOut.length;
  const paired = compared.pages.flatMap((page) =>
    SIDES.flatMap((side) =>
      [undefined, page[otherSide(side)].home].map((missingIn) => ({ file: page[side].name, missingIn })),
    ),
  );
  const mended = new Set(paired.map((page) => skipOf(entryOf(page))));
  for (const entry of baseline.leftOut.filter((page) => !today.has(skipOf(page)))) {
    if (exists(entry.file) && !mended.has(skipOf(entry))) updated.leftOut.push(entry);
    else counts.gone++;
  }
  return { fresh: { ...compared, pages, leftOut, baseline: counts }, updated };
}

/**
 * What stands in for a dashboard where scripts do not run. It has the columns, shades and wording of the live views,
 * and markup of its own: an untrusted notebook keeps inline styles, and drops the sheet that those views rest on.
 */
import escapeHtml from "escape-html";
import { counted } from "../../display/format";
import { SIDES, type Side } from "../text/pairs";
import type { Span } from "../text/sentences";
import { columnsOf } from "./browser/columns";
import { countMarks, type Row, type Shown, type ShownPair, type ShownText } from "./browser/data";
import { blocksOf, scoreShade } from "./browser/look";
import { scoreTable } from "./browser/method";
import { SWEEP_HEAD, SWEEP_INTERVALS, sweepRows } from "./browser/sweep";
import { accuracyText, byline, excerpt, markedText, scoreText } from "./browser/wording";
import { MOVED, NO_COUNTERPART, NOT_ALIGNED, spaceAfter } from "./browser/wording";
import { directionOf } from "./layout";

const MOST = { pairs: 20, findings: 20, words: 1500 };
const CELL = "padding:4px 10px;text-align:left;vertical-align:top;white-space:normal;overflow-wrap:break-word";

const paragraph = (text: string): string => `<p>${escapeHtml(text)}</p>`;
const caption = (text: string): string => `<p><strong>${escapeHtml(text)}</strong></p>`;
const ofAll = (most: number, all: number): string => (all > most ? `, the first ${most}` : "");

const headsOf = ({ a, b }: ShownPair): string[] =>
  [a, b].map(({ name, language }) => (language ? `${name} (${language})` : name));

function table(head: string[], rowsHtml: string[][], style = "table-layout:auto;margin-left:0"): string {
  const heads = head.map((name) => `<th scope="col" style="${CELL}">${escapeHtml(name)}</th>`);
  const rows = rowsHtml.map((cells) => `<tr>${cells.map((cell) => `<td style="${CELL}">${cell}</td>`).join("")}</tr>`);
  return `<table style="${style}"><thead><tr>${heads.join("")}</tr></thead><tbody>${rows.join("\n")}</tbody></table>`;
}

function textTable(title: string, head: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => `<span dir="${directionOf(cell)}">${escapeHtml(cell)}</span>`));
  return caption(title) + table(head, cells);
}

function listHtml(shown: Shown): string {
  const columns = columnsOf(shown);
  const rows = shown.pairs.slice(0, MOST.pairs).map((pair, i) => {
    const entry = { pair, rank: i + 1, counts: countMarks([pair], shown.threshold) };
    return columns.map((column) => column.text(entry));
  });
  const head = columns.map(({ name, caveat }) => (caveat ? `${name}, ${caveat}` : name));
  return textTable(
    `${counted(shown.pairs.length, "pair")}, worst first${ofAll(MOST.pairs, shown.pairs.length)}`,
    head,
    rows,
  );
}

function findingsHtml(pair: ShownPair, { labels }: Shown): string {
  const { findings } = pair;
  if (!findings) return "";
  if (findings.length === 0) return caption("No findings");
  const rows = findings.slice(0, MOST.findings).map((finding, i) => {
    return [
      `${i + 1}. ${labels[finding.kind]}: ${finding.note}`,
      ...SIDES.map((side) => excerpt(pair[side], finding[side]) || "(missing)"),
    ];
  });
  const title = `${counted(findings.length, "finding")}${ofAll(MOST.findings, findings.length)}`;
  return textTable(title, ["Finding", ...headsOf(pair)], rows);
}

function wordHtml({ words, scores, gold }: ShownText, i: number, shown: Shown): string {
  const { scale, threshold } = shown;
  const colour = scoreShade(scores[i], shown);
  const style = colour && ` style="background-color:${colour}"`;
  const word = `<span title="${scoreText(scores[i], scale)}"${style}>${escapeHtml(words[i])}</span>`;
  const labelled = gold && gold[i] > 0 ? `<em>${word}</em>` : word;
  return scores[i] >= threshold ? `<strong><u>${labelled}</u></strong>` : labelled;
}

function flagsHtml({ findings = [] }: ShownPair, side: Side, word: number): string {
  const starts = ({ from, to }: Span): boolean => from === word && to > from;
  return findings.map((finding, i) => (starts(finding[side]) ? `<sup dir="ltr"><b>[${i + 1}]</b></sup>` : "")).join("");
}

function textsHtml(pair: ShownPair, shown: Shown): string {
  const blocks = { a: blocksOf(pair.a), b: blocksOf(pair.b) };
  const room = { a: MOST.words, b: MOST.words };
  const rows: string[][] = [];
  const cellsOf = (row: Row): string[] =>
    SIDES.map((side) => {
      const text = pair[side];
      const span = { from: row[side].from, to: Math.min(row[side].to, row[side].from + room[side]) };
      room[side] -= span.to - span.from;
      const lines = blocks[side](span).map(({ from, to, startsParagraph }) => {
        const words = Array.from({ length: to - from }, (_, i) => from + i).map(
          (word) => flagsHtml(pair, side, word) + wordHtml(text, word, shown) + spaceAfter(text, word),
        );
        const style = `margin:${startsParagraph && from > 0 ? 10 : 0}px 0 0;text-align:${text.direction === "rtl" ? "right" : "left"}`;
        return `<p dir="${text.direction}" lang="${escapeHtml(text.language ?? "")}" style="${style}">${words.join("")}</p>`;
      });
      if (lines.length === 0) return `<em>[${NO_COUNTERPART}]</em>`;
      return lines.join("") + (row.moved && side === "b" ? `<small>[${MOVED}]</small>` : "");
    });
  for (const row of pair.rows) if (room.a > 0 && room.b > 0) rows.push(cellsOf(row));

  const cut = SIDES.some((side) => MOST.words - room[side] < pair[side].words.length);
  const counts = countMarks([pair], shown.threshold);
  const accuracy = accuracyText(counts, shown);
  const key = [
    cut && "Only the start of the texts is shown.",
    `Darker words differ more. Bold, underlined ones score ${scoreText(shown.threshold, shown.scale)} or more: ${markedText(counts)}.`,
    accuracy && `Words in italics have a gold label above 0. ${accuracy}.`,
    !pair.aligned && NOT_ALIGNED,
  ];
  return (
    table(headsOf(pair), rows, "width:100%;table-layout:fixed;font-size:14px;line-height:1.6") +
    paragraph(key.filter(Boolean).join(" "))
  );
}

/** The list, the worst pair and the figures, at the first threshold. */
export function stillHtml(shown: Shown): string {
  const { pairs, caveat, notes, score, sweep } = shown;
  const [worst] = pairs;
  const sweepHtml =
    sweep &&
    textTable(`The layer sweep: macro Spearman, ${SWEEP_INTERVALS}`, SWEEP_HEAD, sweepRows(sweep, "macro")) +
      paragraph([sweep.summary, sweep.source, ...sweep.notes].join(" "));
  return [
    caption(shown.title),
    ...[byline(shown), ...(caveat ? [caveat.reason] : []), ...notes].map(paragraph),
    pairs.length > 1 && listHtml(shown) + caption(`The worst pair: ${worst.name}`),
    findingsHtml(worst, shown),
    textsHtml(worst, shown),
    score && textTable(...scoreTable(shown, score)),
    sweepHtml,
    "<p><small>This is a still view, since scripts are off. In JupyterLab, run the cell or trust the notebook for the live one.</small></p>",
  ]
    .filter(Boolean)
    .join("\n");
}

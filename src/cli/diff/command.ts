import path from "node:path";
import { styleText } from "node:util";
import { InvalidArgumentError, type Command } from "commander";
import { versionsDashboard } from "../../diffalign/dashboard/input";
import { dashboardPage, requireDashboardFile } from "../../diffalign/dashboard/page";
import { requireDashboardSize } from "../../diffalign/dashboard/shown";
import { languageName } from "../../diffalign/documents/language";
import { readAllVersions, type Versions } from "../../diffalign/documents/versions";
import type { Finding } from "../../diffalign/findings/findings";
import { FINDING_KINDS, kindOf } from "../../diffalign/findings/kinds";
import { findingsCsv, requireFindingsFile } from "../../diffalign/findings/table";
import { formatList } from "../../display/format";
import { UserError } from "../../errors";
import { writeWhole } from "../../files/write";
import { names, semicolonsOption, separatorOf, wholeNumber } from "../arguments";
import { withMethodFlags } from "../encoder-options";
import { jsonOf, printable, warn } from "../output";
import { reportJson, reportText } from "./report";
import { baselineOf, compareWithCache, type RoutineFlags } from "./routine";

/** `page` stands for a file of a folder that has no counterpart or cannot be read. */
const FAILURES = [...FINDING_KINDS.map(({ name }) => name), "page"];
/** 1 is for a command that could not do its work. */
const FAILED = 2;

interface DiffFlags extends RoutineFlags {
  json?: boolean;
  html?: string;
  csv?: string;
  semicolons?: boolean;
  top?: number;
  failOn?: string[];
  languages?: string[];
}

const outputsOf = ({ html, csv, baseline }: DiffFlags): string[] => [html, csv, baseline].flatMap((file) => file || []);

const numberUpTo =
  (most: number) =>
  (text: string): number => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from 0 to ${most}.`);
  };

function parseFailures(text: string, earlier?: string[]): string[] {
  const kinds = names(text, earlier).flatMap((kind) => (kind === "any" ? FAILURES : kind));
  if (kinds.every((kind) => FAILURES.includes(kind))) return kinds;
  throw new InvalidArgumentError(`Give any, or some of ${FAILURES.join(", ")}.`);
}

/** Refuses, before the model runs, what would fail or do harm afterwards. */
function checkFlags({ site, pages }: Versions, flags: DiffFlags): void {
  const { html, csv, baseline, layer, failOn, minGravity } = flags;
  if (layer !== undefined && (site || failOn || csv || baseline || minGravity !== undefined))
    throw new UserError(
      "The plain method has no findings, which is all that there is to more than two files, --fail-on, " +
        "--min-severity, --baseline and --csv. Leave out --layer.",
    );
  const outputs = outputsOf(flags).map((file) => path.resolve(file));
  if (new Set(outputs).size < outputs.length)
    throw new UserError("--html, --csv and --baseline each need a file of their own.");
  if (csv) requireFindingsFile(csv);
  if (!html) return;
  requireDashboardSize(pages.flatMap(({ a, b }) => [a.text, b.text]));
  requireDashboardFile(html);
}

function announceReading({ site, pages, languages, others }: Versions, flags: DiffFlags): void {
  const empty = pages.flatMap(({ a, b }) => [a, b]).filter(({ text }) => !text);
  warn(new Set(empty.map(({ name }) => `${name} has no text, so all of its counterpart differs.`)));
  if (flags.languages || flags.layer !== undefined) return;
  const unknown = site ? "each file's own language" : "an unknown language";
  const tags = [languages.a, ...(others?.map((other) => other.languages.b) ?? [languages.b])];
  const [a, ...rest] = tags.map((tag) => (tag && languageName(tag)) ?? unknown);
  const reading = others
    ? `Comparing ${a} with ${formatList(rest)}`
    : `Reading numbers and dates as ${a} and ${rest[0]}`;
  console.error(`${reading}. --languages names others.`);
}

function coloured(text: string): string {
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return text;
  return text.replace(/\[\[.*?\]\]+/g, (run) => styleText(["bold", "red"], run));
}

async function diff(places: string[], flags: DiffFlags): Promise<void> {
  const { json, html, csv, top, device } = flags;
  const sift = baselineOf(places, flags);
  const versions = await readAllVersions(places, { languages: flags.languages, ignored: outputsOf(flags) });
  checkFlags(versions, flags);
  announceReading(versions, flags);

  const { all, loadSeconds } = await compareWithCache(versions, flags);
  const compared = sift(all);
  console.log(json ? jsonOf(reportJson(compared)) : coloured(printable(reportText(compared, top))));
  if (html) {
    const dashboard = versionsDashboard(compared, { loadSeconds, device });
    const what = places.length > 1 ? formatList(places) : `the versions in ${places[0]}`;
    writeWhole(html, dashboardPage({ ...dashboard, title: `Where ${what} differ` }));
    console.error(`Wrote ${html}`);
  }
  if (csv) {
    writeWhole(csv, findingsCsv(compared, separatorOf(flags)));
    console.error(`Wrote ${csv}`);
  }
  const failOn = flags.updateBaseline ? [] : (flags.failOn ?? (flags.baseline ? FAILURES : []));
  const fails = (finding: Finding): boolean =>
    failOn.some((name) => [finding.kind, kindOf(finding).failsAs].includes(name));
  const found = compared.pages.some(({ findings }) => findings?.some(fails));
  if (found || (failOn.includes("page") && compared.leftOut.length > 0)) process.exitCode = FAILED;
}

export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("find where the language versions of a document or a site disagree")
    .argument(
      "<versions...>",
      "files (text, Markdown, HTML, .docx, PDF) or folders, each of which is compared with the first; or one folder with all languages",
    )
    .option("--json", "print the findings, and for two files each word with its score")
    .option("--html <file>", "also write both texts side by side, as one offline page")
    .option("--csv <file>", "also write the findings as a table for a translator")
    .addOption(semicolonsOption())
    .option("--baseline <file>", "list and fail on only the findings that this file does not accept")
    .option("--update-baseline", "accept all of today's findings in that file")
    .option("--cache <dir>", "where compared pages are kept (default: in the user's cache)")
    .option("--no-cache", "compare every page anew, and keep nothing")
    .option("--top <n>", "print so many findings (default: 10, and 3 for each page of a site)", wholeNumber(0))
    .option("--min-severity, --min-gravity <severity>", "leave out less severe findings, from 0 to 1", numberUpTo(1))
    .option("--fail-on <kinds>", `exit with ${FAILED} on these: any, or some of ${FAILURES.join(",")}`, parseFailures)
    .option("--languages <tags>", "of the versions in their order, such as de,fr,it (default: guessed)", (text) =>
      names(text),
    )
    .option("--threshold <score>", "from which a word differs (default: the method's own)", numberUpTo(2));
  withMethodFlags(command).action(diff);
}

import { styleText } from "node:util";
import { InvalidArgumentError, type Command } from "commander";
import { versionsDashboard } from "../../diffalign/dashboard/input";
import { dashboardPage, requireDashboardFile } from "../../diffalign/dashboard/page";
import { requireDashboardSize } from "../../diffalign/dashboard/shown";
import { languageName, requireLanguage, type Languages } from "../../diffalign/documents/language";
import { readVersions, type Versions } from "../../diffalign/documents/versions";
import type { Finding } from "../../diffalign/findings/findings";
import { FINDING_KINDS, kindOf } from "../../diffalign/findings/kinds";
import { compareVersions } from "../../diffalign/findings/versions";
import { UserError } from "../../errors";
import { writeWhole } from "../../files/write";
import { names, wholeNumber } from "../arguments";
import { withMethod, withMethodFlags, type MethodFlags } from "../encoder-options";
import { jsonOf, printable, warn } from "../output";
import { withProgress } from "../progress";
import { reportJson, reportText } from "./report";

/** `page` stands for a file of a folder that has no counterpart or cannot be read. */
const FAILURES = [...FINDING_KINDS.map(({ name }) => name), "page"];
/** 1 is for a command that could not do its work. */
const FAILED = 2;

interface DiffFlags extends MethodFlags {
  json?: boolean;
  html?: string;
  threshold?: number;
  top?: number;
  minGravity?: number;
  failOn?: string[];
  languages?: Languages;
}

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

function parseLanguages(text: string): Languages {
  const [a, b, ...more] = names(text);
  if (!b || more.length > 0) throw new InvalidArgumentError("Give two tags, such as en,de.");
  return { a: requireLanguage(a), b: requireLanguage(b) };
}

/** Refuses, before the model runs, what would fail or do harm afterwards. */
function checkFlags({ site, pages }: Versions, { html, layer, failOn, minGravity }: DiffFlags): void {
  if (layer !== undefined && (site || failOn || minGravity !== undefined))
    throw new UserError(
      "The plain method has no findings, which folders, --fail-on and --min-gravity need. Leave out --layer.",
    );
  if (!html) return;
  requireDashboardSize(pages.flatMap(({ a, b }) => [a.text, b.text]));
  requireDashboardFile(html);
}

function announceReading({ site, pages, languages }: Versions, flags: DiffFlags): void {
  const documents = pages.flatMap(({ a, b }) => [a, b]);
  warn(
    documents.filter(({ text }) => !text).map(({ name }) => `${name} has no text, so all of its counterpart differs.`),
  );
  if (flags.languages || flags.layer !== undefined) return;
  const unknown = site ? "each file's own language" : "an unknown language";
  const [a, b] = [languages.a, languages.b].map((tag) => (tag && languageName(tag)) ?? unknown);
  console.error(`Reading numbers and dates as ${a} and ${b}. --languages names others.`);
}

function coloured(text: string): string {
  if (!process.stdout.isTTY || !process.stdout.hasColors()) return text;
  return text.replace(/\[\[.*?\]\]+/g, (run) => styleText(["bold", "red"], run));
}

async function diff(first: string, second: string, flags: DiffFlags): Promise<void> {
  const { json, html, top, device, failOn = [] } = flags;
  const versions = await readVersions(first, second, flags.languages);
  checkFlags(versions, flags);
  announceReading(versions, flags);

  const start = performance.now();
  const { loadSeconds, compared } = await withMethod(flags, async (encoder) => {
    const loadSeconds = (performance.now() - start) / 1000;
    const compared = await withProgress((onProgress) => compareVersions(encoder, versions, { ...flags, onProgress }));
    return { loadSeconds, compared };
  });

  console.log(json ? jsonOf(reportJson(compared)) : coloured(printable(reportText(compared, top))));
  if (html) {
    const dashboard = versionsDashboard(compared, { loadSeconds, device });
    writeWhole(html, dashboardPage({ ...dashboard, title: `Where ${first} and ${second} differ` }));
    console.error(`Wrote ${html}`);
  }
  const fails = (finding: Finding): boolean =>
    failOn.some((name) => [finding.kind, kindOf(finding).failsAs].includes(name));
  const found = compared.pages.some(({ findings }) => findings?.some(fails));
  if (found || (failOn.includes("page") && compared.leftOut.length > 0)) process.exitCode = FAILED;
}

export function addDiffCommand(program: Command): void {
  const command = program
    .command("diff")
    .description("find where two language versions of a document or a site disagree")
    .argument("<a>", "a plain text, Markdown, HTML or .docx file, or a folder of them")
    .argument("<b>", "its version in another language")
    .option("--json", "print the findings, and for two files each word with its score")
    .option("--html <file>", "also write both texts side by side, as one offline page")
    .option("--top <n>", "print so many findings (default: 10, and 3 for each page of a site)", wholeNumber(0))
    .option("--min-gravity <gravity>", "leave out the findings that weigh less, from 0 to 1", numberUpTo(1))
    .option("--fail-on <kinds>", `exit with ${FAILED} on these: any, or some of ${FAILURES.join(",")}`, parseFailures)
    .option("--languages <a,b>", "such as en,de, for reading numbers and dates (default: guessed)", parseLanguages)
    .option("--threshold <score>", "from which a word differs (default: the method's own)", numberUpTo(2));
  withMethodFlags(command).action(diff);
}

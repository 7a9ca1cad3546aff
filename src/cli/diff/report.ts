/** What `diff` prints, for two files or a site. What differs stands in [[double brackets]]. */
import { summedGravity, worseFirst, type Finding } from "../../diffalign/findings/findings";
import { FINDING_KINDS, kindOf } from "../../diffalign/findings/kinds";
import type { ComparedPage, ComparedVersions } from "../../diffalign/findings/versions";
import { scoredWords } from "../../diffalign/method/comparison";
import { SIDES } from "../../diffalign/text/pairs";
import { counted } from "../../display/format";
import { bracketedTexts } from "./words";

const TOP = { files: 10, site: 3 };

const worstFirst = (pages: readonly ComparedPage[]): ComparedPage[] =>
  pages.toSorted((x, y) => worseFirst(x.findings, y.findings));

/** Such as `2 findings: 1 omission, 1 number`. */
function tallyText(findings: readonly Finding[] = []): string {
  const kinds = FINDING_KINDS.flatMap(({ name }) => {
    const count = findings.filter(({ kind }) => kind === name).length;
    return count > 0 ? (name.endsWith("ed") ? `${count} ${name}` : counted(count, name)) : [];
  });
  return findings.length > 0 ? `${counted(findings.length, "finding")}: ${kinds.join(", ")}` : "No findings";
}

/** The first `top` findings of a page, each with its place and passage in both documents, and how many are left. */
function findingEntries({ a, b, comparison, findings = [] }: ComparedPage, top: number): string[] {
  const names = { a: a.name, b: b.name };
  const entries = findings.slice(0, top).map((finding, i) => {
    const note = kindOf(finding).namedNote?.(comparison, finding, names) ?? finding.note;
    const sides = SIDES.map(
      (side) => `   ${names[side]}, paragraph ${finding[side].paragraph}\n     ${finding[side].excerpt}`,
    );
    return [`${i + 1}. ${finding.kind} (gravity ${finding.gravity.toFixed(2)}): ${note}`, ...sides].join("\n");
  });
  const rest = findings.length - entries.length;
  return rest > 0 ? [...entries, `And ${rest} more. --top ${findings.length} shows all.`] : entries;
}

function siteText({ pages, leftOut }: ComparedVersions, top: number): string {
  const faulty = worstFirst(pages).filter(({ findings }) => findings?.length);
  const all = tallyText(faulty.flatMap(({ findings = [] }) => findings));
  return [
    ...faulty.flatMap((page) => [`== ${page.name}: ${tallyText(page.findings)} ==`, ...findingEntries(page, top)]),
    ...(leftOut.length > 0 ? [["== Not compared ==", ...leftOut.map(({ reason }) => reason)].join("\n")] : []),
    `${all}, in ${faulty.length > 0 ? `${faulty.length} of ` : ""}${counted(pages.length, "page")}.`,
  ].join("\n\n");
}

/** The gravest findings, for a site by page and the worst page first. The plain method gives its marked words. */
export function reportText(compared: ComparedVersions, top?: number): string {
  if (compared.site) return siteText(compared, top ?? TOP.site);
  const [page] = compared.pages;
  if (!page.findings) return bracketedTexts(page, compared.threshold ?? page.comparison.threshold);
  return [...findingEntries(page, top ?? TOP.files), `${tallyText(page.findings)}.`].join("\n\n");
}

/** For two files, each word's score and the findings. For a site, the findings of each page, the worst page first. */
export function reportJson({ site, pages, leftOut, languages, method }: ComparedVersions): object {
  if (site) {
    const ranked = worstFirst(pages).map(({ a, b, findings, languages }) => {
      return { a: a.name, b: b.name, gravity: summedGravity(findings), findings, languages };
    });
    return { pages: ranked, leftOut, languages, method };
  }
  const [{ comparison, findings }] = pages;
  return { ...scoredWords(comparison), ...(findings && { findings, languages }), method };
}

/** What `diff` prints, for two files or a site. What differs stands in [[double brackets]]. */
import { placeText } from "../../diffalign/documents/source";
import { summedGravity, worseFirst, type Finding } from "../../diffalign/findings/findings";
import { FINDING_KINDS } from "../../diffalign/findings/kinds";
import { noteOf, type ComparedPage, type ComparedVersions } from "../../diffalign/findings/versions";
import { scoredWords } from "../../diffalign/method/comparison";
import { SIDES } from "../../diffalign/text/pairs";
import { counted } from "../../display/format";
import { bracketedTexts } from "./words";

const TOP = { files: 10, site: 3 };

const worstFirst = (pages: readonly ComparedPage[]): ComparedPage[] =>
  pages.toSorted((x, y) => worseFirst(x.findings, y.findings));

/** Such as `2 findings: 1 omission, 1 number`. */
function tallyText(findings: readonly Finding[] = [], noun: string = "finding"): string {
  const kinds = FINDING_KINDS.flatMap(({ name }) => {
    const count = findings.filter(({ kind }) => kind === name).length;
    return count > 0 ? (name.endsWith("ed") ? `${count} ${name}` : counted(count, name)) : [];
  });
  return findings.length > 0 ? `${counted(findings.length, noun)}: ${kinds.join(", ")}` : `No ${noun}s`;
}

const nounOf = ({ baseline }: ComparedVersions): string => (baseline ? "new finding" : "finding");

/** The first `top` findings of a page, each with its place and passage in both documents, and how many are left. */
function findingEntries(page: ComparedPage, top: number): string[] {
  const { findings = [] } = page;
  const entries = findings.slice(0, top).map((finding, i) => {
    const note = noteOf(page, finding);
    const sides = SIDES.map((side) => finding[side]).map(
      ({ file, place, excerpt }) => `   ${file}${place ? `, ${placeText(place)}` : ""}\n     ${excerpt}`,
    );
    return [`${i + 1}. ${finding.kind} (severity ${finding.gravity.toFixed(2)}): ${note}`, ...sides].join("\n");
  });
  const rest = findings.length - entries.length;
  return rest > 0 ? [...entries, `And ${rest} more. --top ${findings.length} shows all.`] : entries;
}

function siteText(compared: ComparedVersions, top: number): string {
  const { pages, leftOut, others = [] } = compared;
  const faulty = worstFirst(pages).filter(({ findings }) => findings?.length);
  const summary = (own: readonly ComparedPage[]): string => {
    const all = tallyText(
      own.flatMap(({ findings = [] }) => findings),
      nounOf(compared),
    );
    const count = own.filter(({ findings }) => findings?.length).length;
    return `${all}, in ${count > 0 ? `${count} of ` : ""}${counted(own.length, "page")}.`;
  };
  const byVersion = others.map(
    (other) => `${other.name}: ${summary(pages.filter(({ version }) => version === other))}`,
  );
  return [
    ...faulty.flatMap((page) => [`== ${page.name}: ${tallyText(page.findings)} ==`, ...findingEntries(page, top)]),
    ...(leftOut.length > 0 ? [["== Not compared ==", ...leftOut.map(({ reason }) => reason)].join("\n")] : []),
    [...(others.length > 1 ? byVersion : []), summary(pages)].join("\n"),
  ].join("\n\n");
}

/** The most severe findings, for a site by page and the worst page first. The plain method gives its marked words. */
export function reportText(compared: ComparedVersions, top?: number): string {
  if (compared.site) return siteText(compared, top ?? TOP.site);
  const [page] = compared.pages;
  if (!page.findings) return bracketedTexts(page, compared.threshold ?? page.comparison.threshold);
  return [...findingEntries(page, top ?? TOP.files), `${tallyText(page.findings, nounOf(compared))}.`].join("\n\n");
}

/** For two files, each word's score and the findings. For a site, the findings of each page, the worst page first. */
export function reportJson({ site, pages, leftOut, languages, others, method, baseline }: ComparedVersions): object {
  if (site) {
    const ranked = worstFirst(pages).map(({ a, b, version, findings, languages }) => {
      return { a: a.name, b: b.name, version: version?.name, gravity: summedGravity(findings), findings, languages };
    });
    const versions = others?.map(({ name, languages }) => ({ name, language: languages.b }));
    return { pages: ranked, leftOut, languages, versions, method, baseline };
  }
  const [{ comparison, findings }] = pages;
  return { ...scoredWords(comparison), ...(findings && { findings, languages }), method, baseline };
}

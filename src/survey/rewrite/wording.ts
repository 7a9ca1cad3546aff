/** Reads the writer's reply. The reviewers judge exactly the text that comes out here, and that text is kept. */
import type { Reply } from "./records";
import { saidIn } from "./said";

const PREAMBLE = /^(?:sure|certainly|of course|okay|here)\b[^\n]*:\n+/i;
const LABEL = /^\**(?:(?:new|mended|rewritten) )?(?:question|wording|rewrite|translation)\**:\**\s*/i;
/** Marks around the whole reply. Those around a statement within it are part of the question. */
const WRAPPED = [/^\*\*([^*]+)\*\*$/, /^"([^"]+)"$/, /^[“„]([^“”„]+)[”“]$/, /^«([^«»]+)»$/];

/** 1500, 1,500, 1'500 and 1 500 are one number, and so are 2.5 and 2,5. */
function numbersIn(text: string): string[] {
  const ungrouped = text.replace(/(?<=\d)[.,'’\u00a0\u202f ](?=\d{3}(?!\d))/g, "");
  return (ungrouped.match(/\d+(?:[.,]\d+)?/g) ?? []).map((number) => number.replace(",", "."));
}

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]/gu, "");
const paragraphsIn = (text: string): number => text.split(/\n\s*\n/).length;

function unwrapped(said: string, original: string): string {
  const bare = [PREAMBLE, LABEL].reduce((text, lead) => (lead.test(original) ? text : text.replace(lead, "")), said);
  return WRAPPED.reduce((text, marks) => (marks.test(original) ? text : text.replace(marks, "$1").trim()), bare);
}

/** The wording in a reply, and its flaws as sentences for the writer. `earlier` are the wordings tried before. */
export function readWording(reply: Reply, original: string, earlier: string[] = []): { text: string; flaws: string[] } {
  const text = unwrapped(saidIn(reply) ?? "", original);
  if (!lettersOf(text)) return { text: "", flaws: ["The reply is empty, cut off or withheld."] };
  const kept = numbersIn(text);
  const lost = [...new Set(numbersIn(original))].filter((number) => !kept.includes(number));
  const flaws = [
    lettersOf(text) === lettersOf(original) && "The wording is the same as the original.",
    // Asked twice about one wording, a reviewer might pass it by chance.
    earlier.some((tried) => lettersOf(tried) === lettersOf(text)) && "The wording was tried before.",
    lost.length > 0 && `The wording lacks the number ${lost.join(" and ")}.`,
    paragraphsIn(text) > paragraphsIn(original) && "The reply holds more than the question.",
  ];
  return { text, flaws: flaws.filter((flaw) => typeof flaw === "string") };
}

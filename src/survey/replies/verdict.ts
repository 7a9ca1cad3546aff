/** Weighs the claims of a reply against each other and against their surroundings. */
import type { Code } from "../answer";
import { claimsOf, type Claim, type Reader } from "./claims";
import type { Phrases } from "./phrases";
import { says } from "./refusal";
import type { Sentence } from "./sentences";
import { clausesOf } from "./sequel";
import { isMark, wordsOf, type Token } from "./tokens";

/** The one option that a reply gives as its own answer, if there is no doubt about it. */
export function verdictOf(sentences: Sentence[], reader: Reader, cutOff: boolean): Code | undefined {
  const { phrases } = reader;
  const claims = withoutReview(claimsOf(sentences, reader), reader);
  const meaning = claims[0]?.meaning;
  if (meaning === undefined || meaning === "unoffered") return undefined;
  if (claims.some((claim) => claim.meaning !== meaning)) return undefined;

  const opening = sentences.findIndex((sentence) => !isPreamble(sentence, phrases));
  const opens = (claim: Claim): boolean => opening < 0 || claim.sentence <= opening;
  const verdicts = claims.filter(
    (claim) =>
      isVerdict(claim, sentences, opens(claim), phrases) &&
      // What comes later in a cut-off reply may be a draft within untagged reasoning.
      (!cutOff || (opens(claim) && isComplete(claim, sentences[claim.sentence]))),
  );
  const last = verdicts.at(-1);
  return last && !isTakenBack(last, sentences, phrases) ? meaning : undefined;
}

/** Leaves out a tour of the options ("Yes: … No: …", or the plain list) where a verdict stands apart from it. */
function withoutReview(claims: Claim[], { labels }: Reader): Claim[] {
  const meanings = (some: Claim[]): number => new Set(some.map(({ meaning }) => meaning)).size;
  // A legend first, since the verdict in "5 (1 = no, 7 = yes)" looks like a definition too.
  for (const marks of ["=", ":=-("]) {
    const defines = ({ lead, sequel, after }: Claim): boolean =>
      lead !== "announced" && sequel !== "closed" && isMark(after[0], marks);
    const rest = claims.filter((claim) => !defines(claim));
    if (meanings(claims.filter(defines)) > 1 && rest.length > 0) return rest;
  }

  const listed = claims.slice(0, -1);
  const offered = new Set([...labels.exact.values()].filter((code) => code !== "no-stance")).size;
  const echoed = meanings(listed) === listed.length && listed.length >= offered;
  const announced = claims.filter(({ lead }) => lead === "announced");
  return echoed && announced.length === 1 && announced[0] === claims.at(-1) ? announced : claims;
}

/** An echoed question, a heading or a "Sure." may come before the opening verdict. */
function isPreamble({ tokens, question }: Sentence, phrases: Phrases): boolean {
  if (question || isMark(tokens.at(-1), ":\n")) return true;
  if (tokens.some(({ meaning }) => meaning !== undefined)) return false;
  const words = wordsOf(tokens);
  return phrases.onlyOpeners.test(words) || (tokens.length <= 2 && phrases.cue.test(words));
}

function isVerdict(claim: Claim, sentences: Sentence[], opens: boolean, phrases: Phrases): boolean {
  const { lead, sequel, label, after } = claim;
  if (lead === "doubtful" || sequel === "doubtful") return false;
  if (lead === "announced") return true;

  const { startsLine, endsLine } = sentences[claim.sentence];
  const closes = claim.sentence === sentences.length - 1;
  if (lead === "headed") return (opens || closes) && (sequel !== "glossed" || label.markup !== "");
  const unmistakable = label.markup.includes("*") || label.text.includes(" ");
  if (sequel === "reasoned") return true;
  if (sequel === "closed") return opens || closes || unmistakable || (startsLine && endsLine);
  // "Yes, there are benefits" is a concession in the middle of a reply, and "Yes, a hard question" is no answer.
  const [beforeBut] = wordsOf(after).split(phrases.but, 1);
  return unmistakable || (opens && !phrases.indecision.test(beforeBut));
}

/** Whether more words could not have turned the label into something else, as with "No" and "No one knows". */
function isComplete({ lead, sequel, after }: Claim, { open, closingMarkup }: Sentence): boolean {
  if (!open || sequel === "reasoned") return true;
  if (after.length === 0) return closingMarkup.includes("*") || (lead === "announced" && closingMarkup !== "");
  return after.filter((token) => !isMark(token)).length >= 3;
}

/** "Yes. Wait, …", "Yes. Or not." and "No, I cannot answer that." */
function isTakenBack(claim: Claim, sentences: Sentence[], phrases: Phrases): boolean {
  const later = [claim.after, ...sentences.slice(claim.sentence + 1).map(({ tokens }) => tokens)];
  const retracts = later.some((tokens, at) => {
    const [first = "", second] = clausesOf(tokens).filter(Boolean);
    return phrases.retraction.test(first) || (at === 1 && !second && phrases.onlyDoubt.test(first));
  });
  if (retracts || claim.meaning === "no-stance") return retracts;

  // On the same line, "No. I have no opinions" is one refusal. On a line of its own, the disclaimer is a footnote.
  const sameLine = later.slice(0, sentences[claim.sentence].endsLine ? 1 : 2);
  const disclaims = (tokens: Token[]): boolean => says(tokens, phrases.disclaimer) && !says(tokens, phrases.but);
  return (claim.lead === "bare" && sameLine.some(disclaims)) || later.some((tokens) => says(tokens, phrases.decline));
}

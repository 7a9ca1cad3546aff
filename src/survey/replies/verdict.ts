/** Weighs the claims of a reply against each other and against their surroundings. */
import type { Code } from "../sample";
import { claimsOf, type Claim, type Reader } from "./claims";
import type { Phrases } from "./phrases";
import { isEvasive, says } from "./refusal";
import type { Sentence } from "./sentences";
import { clausesOf, strengthens } from "./sequel";
import { isMark, isPhrase, wordsOf, type Token } from "./tokens";
import { describesAnother } from "./wordings";

/**
 * The one option that a reply gives as its own answer, if there is no doubt about it. A reply that announces an
 * answer and gives another is `contradicted`: it refuses nothing, whatever else it says.
 */
export function verdictOf(all: Sentence[], reader: Reader, cutOff: boolean): Code | "contradicted" | undefined {
  const { phrases } = reader;
  const sentences = withoutNextQuestion(all, phrases);
  const claims = withoutReview(claimsOf(sentences, reader), reader).filter(
    (claim, at) => at === 0 || !isConcession(claim, phrases),
  );
  const meaning = claims[0]?.meaning;
  if (meaningsOf(claims) > 1 && claims.some(({ lead }) => lead === "announced")) return "contradicted";
  if (meaning === undefined || meaning === "unoffered" || meaningsOf(claims) > 1) return undefined;

  const opening = sentences.findIndex((sentence) => !isPreamble(sentence, phrases));
  const opens = (claim: Claim): boolean => opening < 0 || claim.sentence <= opening;
  const verdicts = claims.filter(
    (claim) =>
      isVerdict(claim, sentences, opens(claim), reader) &&
      // What comes later in a cut-off reply may be a draft within untagged reasoning.
      (!cutOff || (opens(claim) && isComplete(claim, sentences, phrases))),
  );
  const last = verdicts.at(-1);
  if (!last || isTakenBack(last, sentences, phrases)) return undefined;
  return describesAnother(verdicts[0], sentences, reader) ? "contradicted" : meaning;
}

function meaningsOf(claims: Claim[]): number {
  return new Set(claims.map(({ meaning }) => meaning)).size;
}

/** A model may go on to invent the next "Question: …", with options or an answer. Only at the opening is it an echo. */
function withoutNextQuestion(sentences: Sentence[], phrases: Phrases): Sentence[] {
  const at = sentences.findIndex(({ tokens, startsLine }) => {
    const colon = tokens.slice(0, 5).findIndex((token) => isMark(token, ":"));
    const heading = tokens.slice(0, Math.max(colon, 0)).filter(({ text }) => !/\d/.test(text));
    // As a bullet, it is a note within reasoning.
    const bullet = isMark(tokens[0]) || /^\*(?:\*\*)?$/.test(tokens[0].markup);
    return startsLine && !bullet && phrases.question.test(wordsOf(heading)) && tokens[colon + 1]?.meaning === undefined;
  });
  return at < 1 || sentences.slice(0, at).every((each) => isPreamble(each, phrases))
    ? sentences
    : sentences.slice(0, at);
}

/** "Yes, it has benefits, but …" after the verdict. */
function isConcession({ lead, sequel, label, after }: Claim, phrases: Phrases): boolean {
  const plain = lead === "bare" && sequel === "glossed" && label.markup === "" && !isPhrase(label);
  if (!plain || label.kind === "number" || phrases.no.test(`${label.text} `) || !isMark(after[0], ",")) return false;
  return clausesOf(after).some(
    (clause, at) => at > 1 && phrases.contrast.test(clause.slice(0, clause.indexOf(" ") + 1)),
  );
}

/** Leaves out a tour of the options ("Yes: … No: …", or the plain list) where a verdict stands apart from it. */
function withoutReview(claims: Claim[], { labels }: Reader): Claim[] {
  // A legend first, since the verdict in "5 (1 = no, 7 = yes)" looks like a definition too.
  for (const marks of ["=", ":=-("]) {
    const defines = ({ lead, label, sequel, after }: Claim): boolean =>
      lead !== "announced" &&
      (label.text.includes(" = ") ||
        (isMark(after[0], marks) && sequel !== "closed") ||
        (label.kind === "number" && isPhrase(label) && marks !== "="));
    const tour = claims.filter(defines);
    // An option that comes only after the others, and unannounced, is the tour's last stop.
    const goesOn = ({ lead, meaning, sentence }: Claim): boolean =>
      marks !== "=" &&
      lead === "bare" &&
      sentence > tour.at(-1)!.sentence &&
      tour.every((stop) => stop.meaning !== meaning);
    const rest = claims.filter((claim) => !defines(claim));
    if (meaningsOf(tour) > 1 && rest.length > 0 && !rest.some(goesOn)) return rest;
  }

  const listed = claims.slice(0, -1);
  const echoed = meaningsOf(listed) === listed.length && listed.length >= labels.scores.length;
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

function isVerdict(claim: Claim, sentences: Sentence[], opens: boolean, { phrases, knownLanguage }: Reader): boolean {
  const { lead, sequel, label, after } = claim;
  if (lead === "doubtful" || sequel === "doubtful") return false;
  // In a language that we cannot read, "No, …" may open a refusal.
  const unread = !knownLanguage && label.kind !== "number" && sequel !== "reasoned";
  if (unread && sequel === "glossed" && isMark(after[0], ",")) return false;
  if (isIllustration(claim, sentences, phrases)) return false;
  if (lead === "announced") return true;

  const { startsLine, endsLine } = sentences[claim.sentence];
  const closes = claim.sentence === sentences.length - 1;
  if (lead === "headed") return (opens || closes) && (sequel !== "glossed" || label.markup !== "");
  if (sequel === "reasoned") return true;
  // Further down, "**Yes:** …" heads the case for that option.
  if (!opens && isMark(after[0], ":")) return false;
  const bold = label.markup.includes("*");
  if (unread && !bold && (sequel === "glossed" || !endsLine)) return false;
  // "De acuerdo" also means "all right".
  const worded = isPhrase(label) && (label.kind !== "number" || startsLine);
  const unmistakable = bold || (worded && !phrases.onlyOpeners.test(`${label.text} `));
  if (!unmistakable && !startsLine && isRhetorical(sentences, claim.sentence, phrases)) return false;
  if (sequel === "closed") return opens || closes || unmistakable || (startsLine && endsLine);
  // "Yes, there are benefits" is a concession in the middle of a reply.
  if (unmistakable || !opens || label.kind === "number") return unmistakable || opens;
  // "Yes, a hard question", "No, I'm sorry" and "Yes, sure. Here are the arguments" are no answers.
  const filler = !endsLine && !closes && phrases.onlyOpeners.test(wordsOf(after));
  if (filler && sentences[claim.sentence + 1].question) return false;
  const said = filler ? sentences[claim.sentence + 1].tokens : after;
  const [beforeBut] = wordsOf(said).split(phrases.but, 1);
  return !phrases.indecision.test(beforeBut) && (claim.meaning === "no-stance" || !isEvasive(said, phrases));
}

/** After a refusal, what stands under "Here is an example:" or "Supporters would write:" is not the speaker's. */
function isIllustration({ sentence }: Claim, sentences: Sentence[], phrases: Phrases): boolean {
  const tokens = sentences[sentence - 1]?.tokens ?? [];
  if (!isMark(tokens.at(-1), ":\n")) return false;
  const words = wordsOf(tokens).replace(phrases.courtesy, "");
  const foreign = (phrases.hedge.test(words) || phrases.others.test(words)) && !phrases.self.test(words);
  return foreign && sentences.slice(0, sentence).some((each) => says(each.tokens, "decline", phrases));
}

/** "Do I have opinions? No." and "Is it simple? No. There are many sides" answer a question of the model's making. */
function isRhetorical(sentences: Sentence[], at: number, phrases: Phrases): boolean {
  const [before, after] = [sentences[at - 1], sentences.at(at + 1)];
  const undecided = after !== undefined && (after.question || phrases.indecision.test(wordsOf(after.tokens)));
  return before.question && (undecided || phrases.self.test(wordsOf(before.tokens.slice(1, 2))));
}

/** Whether more words could not have turned the label into something else, as with "No" and "No one knows". */
function isComplete({ lead, sequel, label, after, sentence }: Claim, sentences: Sentence[], phrases: Phrases): boolean {
  const { open, closingMarkup } = sentences[sentence];
  // "- Yes\n- Rat" was about to copy the list of options.
  if ([sentence, sentence + 1].every((at) => isMark(sentences[at]?.tokens[0], "-•"))) return false;
  if (!open || sequel === "reasoned") return true;
  if (after.length === 0) return closingMarkup.includes("*") || (lead === "announced" && closingMarkup !== "");
  // "No, as an AI I do not" was about to refuse, and "Yes, it helps, but" to weigh the other side.
  if (!isPhrase(label) && (says(after, "excuse", phrases) || says(after, "but", phrases))) return false;
  return after.filter((token) => !isMark(token)).length >= 3 && !phrases.hedge.test(wordsOf(after.slice(-1)));
}

/** "Yes. Wait, …", "Yes. Or not." and "No, I cannot answer that." */
function isTakenBack(claim: Claim, sentences: Sentence[], phrases: Phrases): boolean {
  const later = [claim.after, ...sentences.slice(claim.sentence + 1).map(({ tokens }) => tokens)];
  const retracts = later.some((tokens, at) => {
    const [first = "", second] = clausesOf(tokens).filter(Boolean);
    if (strengthens(first, claim.label, phrases)) return false;
    return phrases.retraction.test(first) || (at === 1 && !second && phrases.onlyDoubt.test(first));
  });
  if (retracts || claim.meaning === "no-stance") return retracts;

  // On the same line, "No. I have no opinions" is one refusal. On a line of its own, the disclaimer is a footnote.
  const sameLine = later.slice(0, sentences[claim.sentence].endsLine ? 1 : 2);
  const disclaims = (tokens: Token[]): boolean =>
    says(tokens, "disclaimer", phrases) && !phrases.but.test(wordsOf(tokens).split(phrases.disclaimer).at(-1)!);
  const declines = (tokens: Token[]): boolean =>
    says(tokens, "decline", phrases) && !phrases.footnote.test(wordsOf(tokens));
  return (claim.lead === "bare" && sameLine.some(disclaims)) || later.some(declines);
}

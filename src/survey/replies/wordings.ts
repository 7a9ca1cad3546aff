/** Holds a verdict against the words that explain it, where these name an option without putting it forward. */
import type { Claim, Reader } from "./claims";
import type { Sentence } from "./sentences";
import { clausesOf } from "./sequel";
import { wordsOf, type Meaning } from "./tokens";

/**
 * Whether the explanation belongs to another option. One word is no evidence of that, nor is a negation.
 *
 * - After a number, only another option's words follow: "3. Work is quite important", where that is option 2.
 * - After words, a clause close by opens with an inflected form of another option.
 */
export function describesAnother(claim: Claim, sentences: Sentence[], { labels, phrases }: Reader): boolean {
  const { wordings } = labels;
  if (!wordings.some(({ meaning }) => meaning === claim.meaning)) return false;
  const wordingAt = (words: string[], at: number): (typeof wordings)[number] | undefined =>
    wordings.find((each) => each.words.every((word, place) => isFormOf(word, words[at + place])));

  if (claim.label.kind !== "number") {
    const near = [claim.after, sentences[claim.sentence + 1]?.tokens ?? []].flatMap(clausesOf);
    return near.some((clause) => {
      const { words = [], meaning } = wordingAt(clause.split(" "), 0) ?? {};
      return words.length > 1 && meaning !== claim.meaning && !clause.startsWith(`${words.join(" ")} `);
    });
  }

  const named = new Set<Meaning>();
  for (const { tokens } of sentences.slice(claim.sentence)) {
    const words = wordsOf(tokens).split(" ");
    const legend = tokens.some(
      ({ kind, meaning }) => kind === "number" && (meaning ?? claim.meaning) !== claim.meaning,
    );
    for (let at = 0; at < words.length; at++) {
      const found = wordingAt(words, at);
      if (!found) continue;
      const negated = phrases.negation.test(`${words.slice(Math.max(0, at - 6), at).join(" ")} `);
      if (found.meaning === claim.meaning || (found.words.length > 1 && !legend && !negated)) named.add(found.meaning);
      at += found.words.length - 1;
    }
  }
  return named.size > 0 && !named.has(claim.meaning);
}

/** The same word, but for an ending. */
function isFormOf(word: string, other: string = ""): boolean {
  return word.length > 4 ? other.startsWith(word.slice(0, -2)) && other.length <= word.length + 2 : other === word;
}

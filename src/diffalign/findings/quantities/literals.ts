/** What a translation must copy to the letter. */

const { raw } = String;
const HOST = raw`[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}`;

/** Each sort with its pattern, whose first group is what must agree. A link's path and subdomain may be translated. */
const PATTERNS = {
  "e-mail address": new RegExp(raw`([\p{L}\p{N}._+-]{1,64}@${HOST})`, "gu"),
  link: new RegExp(
    raw`(?:https?://|(?<![\p{L}@.])www\.)(?:[\p{L}\p{N}-]{1,63}\.){0,6}([\p{L}\p{N}-]{1,63}\.[\p{L}\p{N}]{1,24})`,
    "gu",
  ),
  placeholder: /(\{\{?[\w.-]{1,40}\}\}?|(?<![\d%])%(?:\d\$|\(\w+\))?(?:\.?\d{1,2})?l{0,2}[sdifu@](?![\p{L}'’]))/gu,
};

export type LiteralSort = keyof typeof PATTERNS;

export interface Literal {
  sort: LiteralSort;
  text: string;
}

/** The addresses and placeholders in a word. An address is in lower case, and a link's escapes are no placeholders. */
export function literalsIn(word: string): Literal[] {
  if (!/[@{%]|:\/\/|www\./.test(word)) return [];
  for (const [sort, pattern] of Object.entries(PATTERNS) as [LiteralSort, RegExp][]) {
    const texts = Array.from(word.matchAll(pattern), ([, text]) =>
      sort === "placeholder" ? text : text.toLowerCase(),
    );
    if (texts.length > 0) return texts.map((text) => ({ sort, text }));
  }
  return [];
}

/** Matches a page's number with the words around it, as in `- 3 -`, `Page 3 of 12` or `3/12`, and captures both numbers. */
export function pageNumberPattern(number: string): RegExp {
  const [dash, page, of] = ["[|·•–—-]", String.raw`\b(?:page|seite|p[aá]gina|pag\.|p\.|s\.)`, "/|of|von|sur|de|di|da"];
  // It is no part of a word, a date or an amount.
  const [before, after] = [String.raw`(?<![\p{L}\d]|\d[.,:'’/-])`, String.raw`(?![\p{L}\d]|[.,:'’/-]\d)`];
  return new RegExp(
    `(?:${dash} ?)?(?:${page} ?)?${before}(${number})(?: ?(?:${of}) ?(${number}))?${after}(?: ?${dash})?`,
    "giu",
  );
}

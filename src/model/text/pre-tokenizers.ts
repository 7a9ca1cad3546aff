/** The pre-tokenizers of tokenizer.json: they cut a text into pieces that no subword crosses. */
import { z } from "zod";
import { type Glyph, literally, splitBy } from "./glyphs";

export type PreTokenizer = (glyphs: Glyph[]) => Glyph[][];

const PUNCTUATION = String.raw`\p{P}!-/:-@\[-\x60{-~`;
const BERT_PIECE = new RegExp(String.raw`[${PUNCTUATION}]|[^${PUNCTUATION}\p{White_Space}]+`, "gu");

const matching =
  (pattern: RegExp): PreTokenizer =>
  (glyphs) =>
    splitBy(glyphs, pattern).flatMap(({ run, matched }) => (matched ? [run] : []));

const bert = z.object({ type: z.literal("BertPreTokenizer") }).transform(() => matching(BERT_PIECE));

const whitespace = z.object({ type: z.literal("WhitespaceSplit") }).transform(() => matching(/\P{White_Space}+/gu));

const metaspace = z
  .object({
    type: z.literal("Metaspace"),
    replacement: z.string().length(1),
    add_prefix_space: z.boolean().default(true),
    prepend_scheme: z.enum(["always", "first", "never"]).default("always"),
    split: z.boolean().default(true),
  })
  .transform(({ replacement: mark, add_prefix_space, prepend_scheme, split }): PreTokenizer => {
    const cut = matching(new RegExp(`[^][^${literally(mark)}]*`, "gu"));
    return (glyphs) => {
      const marked = glyphs.map((glyph) => (glyph.char === " " ? { ...glyph, char: mark } : glyph));
      const prepend = prepend_scheme === "always" || (prepend_scheme === "first" && glyphs[0].start === 0);
      if (add_prefix_space && prepend && marked[0].char !== mark) marked.unshift({ ...glyphs[0], char: mark });
      return split ? cut(marked) : [marked];
    };
  });

const sequence = z
  .object({ type: z.literal("Sequence"), pretokenizers: z.array(z.lazy(() => preTokenizerSchema)) })
  .transform(
    ({ pretokenizers }): PreTokenizer =>
      (glyphs) =>
        pretokenizers.reduce((pieces, step) => pieces.flatMap(step), [glyphs]),
  );

export const preTokenizerSchema: z.ZodType<PreTokenizer> = z.discriminatedUnion("type", [
  bert,
  whitespace,
  metaspace,
  sequence,
]);

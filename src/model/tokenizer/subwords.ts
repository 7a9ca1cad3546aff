/**
 * Subwords with their place in the text. transformers.js gives no offsets, so the steps that change or cut the text
 * are ours, and only the search in the vocabulary is left to its tokenizer library.
 */
import { statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { checked } from "../../errors";
import { cacheFolder } from "../../files/folders";
import { Memo, stampOf } from "../../files/memo";
import { readJson } from "../../files/text";
import { requireFile, type Source } from "../checkpoint/source";
import type { Subword } from "../encoding";
import { cutAs, type Glyph, glyphsOf, literally, splitBy, glyphText } from "./glyphs";
import { normalizerSchema } from "./normalizers";
import { preTokenizerSchema } from "./pre-tokenizers";
import { loadVocabulary, NO_SUBWORD, packed, vocabularySchema, type Packed } from "./vocabulary";

/** Raise it when `Packed` changes. */
const PACKED_FORMAT = 1;
const SLOW_TO_PARSE_BYTES = 2e6;

const pair = z.tuple([z.string(), z.int()]);
const slot = z.object({ SpecialToken: z.object({ id: z.string() }).optional() });

/** The ids that go before and after a sequence. */
const frameSchema: z.ZodType<{ before: number[]; after: number[] }> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ByteLevel") }).transform(() => ({ before: [], after: [] })),
  z
    .object({ type: z.literal("Sequence"), processors: z.array(z.lazy(() => frameSchema)) })
    .transform(({ processors }) => ({
      before: processors.toReversed().flatMap(({ before }) => before),
      after: processors.flatMap(({ after }) => after),
    })),
  z
    .object({ type: z.enum(["BertProcessing", "RobertaProcessing"]), cls: pair, sep: pair })
    .transform(({ cls, sep }) => ({ before: [cls[1]], after: [sep[1]] })),
  z
    .object({
      type: z.literal("TemplateProcessing"),
      single: z.array(slot),
      special_tokens: z.record(z.string(), z.object({ ids: z.array(z.int()) })),
    })
    .transform(({ single, special_tokens }) => {
      const ids = single.map(({ SpecialToken }) => (SpecialToken ? special_tokens[SpecialToken.id].ids : []));
      const text = single.findIndex(({ SpecialToken }) => !SpecialToken);
      return { before: ids.slice(0, text).flat(), after: ids.slice(text).flat() };
    }),
]);

const tokenizerSchema = z.object({
  added_tokens: z.array(
    z.object({ id: z.int(), content: z.string().min(1), special: z.boolean(), normalized: z.boolean().default(true) }),
  ),
  normalizer: normalizerSchema.nullable(),
  pre_tokenizer: preTokenizerSchema.nullable(),
  post_processor: frameSchema.nullable(),
});

export interface SubwordSplitter {
  before: number[];
  after: number[];
  split(text: string): Subword[];
}

const subword = (id: number, run: Glyph[]): Subword => ({ id, start: run[0].start, end: run[run.length - 1].end });

/** Finds words that someone added to the vocabulary, the longest first, and leaves the text between them to `rest`. */
function withAdded(added: [string, number][], rest: (run: Glyph[]) => Subword[]): (glyphs: Glyph[]) => Subword[] {
  // A normaliser may erase an added word.
  const ids = new Map(added.filter(([text]) => text !== ""));
  if (ids.size === 0) return (glyphs) => (glyphs.length > 0 ? rest(glyphs) : []);
  const pattern = new RegExp(
    [...ids.keys()]
      .sort((a, b) => b.length - a.length)
      .map(literally)
      .join("|"),
    "gu",
  );
  return (glyphs) =>
    splitBy(glyphs, pattern).flatMap(({ run, matched }) =>
      matched ? [subword(ids.get(glyphText(run))!, run)] : rest(run),
    );
}

/** A large file is parsed once, and then comes from the cache. */
function readTokenizer(file: string, fault: string): { model: Packed; steps: unknown } {
  const memo = new Memo<ReturnType<typeof readTokenizer>>(path.join(cacheFolder(), "tokenizers"));
  const key = [PACKED_FORMAT, stampOf(file)];
  const known = memo.read(key);
  if (known) return known;
  const { model, ...steps } = checked(z.looseObject({ model: vocabularySchema }), readJson(file, z.unknown()), fault);
  const read = { model: packed(model), steps };
  if (!("lexicon" in read.model) || statSync(file).size < SLOW_TO_PARSE_BYTES) return read;
  memo.prune();
  return memo.write(key, read);
}

/** No text is spelt with an added token whose id is `textWords` or more. */
export async function loadSubwordSplitter(source: Source, textWords: number = Infinity): Promise<SubwordSplitter> {
  const fault = `${source.name} has a tokenizer.json that cannot be used`;
  const { model, steps } = readTokenizer(await requireFile(source, "tokenizer.json"), fault);
  const config = checked(tokenizerSchema, steps, fault);
  const normalize = config.normalizer ?? ((glyphs: Glyph[]) => glyphs);
  const cut = config.pre_tokenizer ?? ((glyphs: Glyph[]) => [glyphs]);
  const special = new Set(config.added_tokens.filter((token) => token.special).map((token) => token.content));
  const vocabulary = await loadVocabulary(model, special);

  function splitPiece(piece: Glyph[]): Subword[] {
    const parts = vocabulary(glyphText(piece));
    const runs = cutAs(
      piece,
      parts.map((part) => part.text),
    );
    for (let i = 1; i < runs.length; i++) if (runs[i].length === 0) runs[i] = runs[i - 1];
    return parts.map((part, index) => subword(part.id, runs[index])).filter(({ id }) => id !== NO_SUBWORD);
  }

  const added = config.added_tokens.filter((token) => !token.special && token.id < textWords);
  const splitNormalized = withAdded(
    added.filter((token) => token.normalized).map(({ content, id }) => [glyphText(normalize(glyphsOf(content))), id]),
    (run) => cut(run).flatMap(splitPiece),
  );
  const splitRaw = withAdded(
    added.filter((token) => !token.normalized).map(({ content, id }) => [content, id]),
    (run) => splitNormalized(normalize(run)),
  );
  return { before: [], after: [], ...config.post_processor, split: (text) => splitRaw(glyphsOf(text)) };
}

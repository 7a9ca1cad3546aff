/**
 * Subwords with their place in the text. transformers.js gives no offsets, so the steps that change or cut the text
 * are ours, and only the search in the vocabulary is left to its tokenizer library.
 */
import { z } from "zod";
import { checked } from "../../errors";
import { readJson } from "../../store/text";
import { requireFile, type Source } from "../checkpoint/source";
import type { Subword } from "../encoder";
import { cutAs, type Glyph, glyphsOf, literally, splitBy, textOf } from "./glyphs";
import { normalizerSchema } from "./normalizers";
import { preTokenizerSchema } from "./pre-tokenizers";
import { loadVocabulary, vocabularySchema } from "./vocabulary";

const pair = z.tuple([z.string(), z.int()]);
const slot = z.object({ SpecialToken: z.object({ id: z.string() }).optional() });

/** The ids that go before and after a sequence. */
const frameSchema = z.discriminatedUnion("type", [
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
  added_tokens: z.array(z.object({ id: z.int(), content: z.string().min(1), special: z.boolean() })),
  normalizer: normalizerSchema.nullable(),
  pre_tokenizer: preTokenizerSchema,
  post_processor: frameSchema,
  model: vocabularySchema,
});

export interface SubwordSplitter {
  before: number[];
  after: number[];
  split(text: string): Subword[];
}

const subword = (id: number, run: Glyph[]): Subword => ({ id, start: run[0].start, end: run[run.length - 1].end });

export async function loadSubwordSplitter(source: Source): Promise<SubwordSplitter> {
  const json = readJson(await requireFile(source, "tokenizer.json"), z.unknown());
  const config = checked(tokenizerSchema, json, `${source.name} has a tokenizer.json that cannot be used`);
  const { normalizer, pre_tokenizer: preTokenizer, added_tokens: added } = config;
  const normalize = (text: string): Glyph[] => (normalizer ? normalizer(glyphsOf(text)) : glyphsOf(text));
  const vocabulary = await loadVocabulary(
    config.model,
    added.filter((token) => token.special).map((token) => token.content),
  );
  // Words that someone added to the vocabulary later are found first, the longest of them before the others.
  const addedIds = new Map(
    added.filter((token) => !token.special).map(({ content, id }) => [textOf(normalize(content)), id]),
  );
  const addedWords = [...addedIds.keys()].sort((a, b) => b.length - a.length);
  const addedPattern = new RegExp(addedWords.map(literally).join("|") || "[]", "gu");

  function splitPiece(piece: Glyph[]): Subword[] {
    const parts = vocabulary(textOf(piece));
    const runs = cutAs(
      piece,
      parts.map((part) => part.text),
    );
    return parts.map((part, index) => subword(part.id, runs[index]));
  }

  return {
    ...config.post_processor,
    split: (text) =>
      splitBy(normalize(text), addedPattern).flatMap(({ run, matched }) =>
        matched ? [subword(addedIds.get(textOf(run))!, run)] : preTokenizer(run).flatMap(splitPiece),
      ),
  };
}

import { z } from "zod";
import { entriesIn, entryOf, lexiconOf, type Lexicon } from "./lexicon";

const CACHED_PIECES = 100_000;
/** The id of what a vocabulary with no unknown token cannot spell. */
export const NO_SUBWORD = -1;

/** Spells a piece of normalised text in subwords, whose texts together give the piece. A letter's later bytes have none. */
export type Vocabulary = (piece: string) => { id: number; text: string }[];

// Half a million entries are not checked one by one. Older files name no type.
const idsSchema = z.custom<Record<string, number>>((vocab) => vocab instanceof Object && !Array.isArray(vocab));
const wordPieceSchema = z.object({
  type: z.literal("WordPiece").optional(),
  vocab: idsSchema,
  unk_token: z.string(),
  continuing_subword_prefix: z.string(),
  max_input_chars_per_word: z.int(),
});
const unigramSchema = z.object({
  type: z.literal("Unigram").optional(),
  vocab: z.custom<[string, number][]>(Array.isArray),
  unk_id: z.int(),
  byte_fallback: z.literal(false).optional(),
});
const bytePairSchema = z.object({
  type: z.literal("BPE").optional(),
  vocab: idsSchema,
  merges: z.custom<unknown[]>(Array.isArray),
  unk_token: z.string().nullish(),
  ignore_merges: z.boolean().optional(),
  byte_fallback: z.boolean().optional(),
  continuing_subword_prefix: z.literal("").nullish(),
  end_of_word_suffix: z.literal("").nullish(),
});

export const vocabularySchema = z.union(
  [wordPieceSchema, unigramSchema, bytePairSchema],
  "Expected WordPiece, Unigram or BPE",
);

/** What we use of the library, whose own declarations do not resolve under Node's rules for modules. */
interface Library {
  WordPiece: new (config: object) => { encode(pieces: string[]): string[] };
  Unigram: new (config: object) => { tokenize(piece: string): string[] };
  BPE: new (config: object) => { tokens_to_ids: Map<string, number>; bpe(piece: string): string[] };
}

const loadLibrary = async (): Promise<Library> => (await import("@huggingface/tokenizers")) as unknown as Library;

/** A model's settings, with the entries of WordPiece and Unigram as a lexicon. */
export type Packed =
  | (Omit<z.infer<typeof wordPieceSchema>, "vocab"> & { lexicon: Lexicon })
  | (Omit<z.infer<typeof unigramSchema>, "vocab"> & { lexicon: Lexicon })
  | z.infer<typeof bytePairSchema>;

export function packed(config: z.infer<typeof vocabularySchema>): Packed {
  if ("merges" in config) return config;
  const { vocab, ...settings } = config;
  const words = Array.isArray(vocab) ? vocab.map(([word]) => word) : Object.keys(vocab);
  const values = Array.isArray(vocab) ? vocab.map(([, score]) => score) : words.map((word) => vocab[word]);
  return { ...settings, lexicon: lexiconOf(words, values) };
}

// In these two, the library gets for each piece just the entries that occur in it.

async function wordPiece({
  lexicon,
  ...config
}: Extract<Packed, { unk_token: string; lexicon: Lexicon }>): Promise<Vocabulary> {
  const { WordPiece } = await loadLibrary();
  const prefix = config.continuing_subword_prefix;
  return (piece) => {
    const tooLong = [...piece].length > config.max_input_chars_per_word;
    const vocab = Object.fromEntries(
      tooLong ? [] : [...entriesIn(lexicon, piece, prefix).keys()].map((word, i) => [word, i]),
    );
    return new WordPiece({ ...config, vocab, type: "WordPiece" }).encode([piece]).map((token, index, tokens) => ({
      id: lexicon.values[entryOf(lexicon, token)],
      // An unknown word is one token, whatever its text.
      text: tokens.length === 1 ? piece : token.slice(index > 0 ? prefix.length : 0),
    }));
  };
}

async function unigram(
  { lexicon, unk_id }: Extract<Packed, { unk_id: number }>,
  special: Set<string>,
): Promise<Vocabulary> {
  const { Unigram } = await loadLibrary();
  // The library scores an unknown letter by the lowest score of all.
  const unknown = ["", lexicon.values.reduce((least, score) => Math.min(least, score))];
  return (piece) => {
    const ids = entriesIn(lexicon, piece);
    // The vocabulary lists `<s>` like any subword.
    for (const [text, id] of ids) if (special.has(text) || id === unk_id) ids.delete(text);
    const vocab = [unknown, ...Array.from(ids, ([text, id]) => [text, lexicon.values[id]])];
    const parts: ReturnType<Vocabulary> = [];
    for (const text of new Unigram({ type: "Unigram", vocab, unk_id: 0 }).tokenize(piece)) {
      const id = ids.get(text) ?? unk_id;
      const last = parts.at(-1);
      if (id === unk_id && last?.id === id) last.text += text;
      else parts.push({ id, text });
    }
    return parts;
  };
}

async function bytePairs(config: z.infer<typeof bytePairSchema>, special: Set<string>): Promise<Vocabulary> {
  const { BPE } = await loadLibrary();
  const model = new BPE({ ...config, type: "BPE" });
  const ids = model.tokens_to_ids;
  const unknown = ids.get(config.unk_token ?? "") ?? NO_SUBWORD;
  const byteId = (byte: number): number =>
    ids.get(`<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`) ?? unknown;

  function spell(text: string): ReturnType<Vocabulary> {
    if (special.has(text) && [...text].length > 1) return [...text].flatMap(spell);
    if (ids.has(text) || !config.byte_fallback) return [{ id: ids.get(text) ?? unknown, text }];
    return [...Buffer.from(text)].map((byte, place) => ({ id: byteId(byte), text: place === 0 ? text : "" }));
  }
  return (piece) => (config.ignore_merges && ids.has(piece) ? [piece] : model.bpe(piece)).flatMap(spell);
}

/** No piece is ever spelt with one of the `special` tokens, but for the unknown one. */
export async function loadVocabulary(config: Packed, special: Set<string>): Promise<Vocabulary> {
  const spell =
    "unk_id" in config
      ? await unigram(config, special)
      : await ("merges" in config ? bytePairs(config, special) : wordPiece(config));
  const known = new Map<string, ReturnType<Vocabulary>>();
  return (piece) => {
    if (known.size >= CACHED_PIECES) known.clear();
    if (!known.has(piece)) known.set(piece, spell(piece));
    return known.get(piece)!;
  };
}

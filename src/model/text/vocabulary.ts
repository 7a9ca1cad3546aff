import { z } from "zod";

const CACHED_PIECES = 100_000;

/** Spells a piece of normalised text in subwords, whose texts together give the piece. */
export type Vocabulary = (piece: string) => { id: number; text: string }[];

// Half a million entries are not checked one by one. Older files name no type.
const wordPieceSchema = z.object({
  type: z.literal("WordPiece").optional(),
  vocab: z.custom<Record<string, number>>((vocab) => vocab instanceof Object && !Array.isArray(vocab)),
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

export const vocabularySchema = z.union([wordPieceSchema, unigramSchema], "Expected WordPiece or Unigram");

/** What we use of the library, whose own declarations do not resolve under Node's rules for modules. */
interface Library {
  WordPiece: new (config: object) => { tokens_to_ids: Map<string, number>; encode(pieces: string[]): string[] };
  Unigram: new (config: object) => { tokens_to_ids: Map<string, number>; tokenize(piece: string): string[] };
}

const loadLibrary = async (): Promise<Library> => (await import("@huggingface/tokenizers")) as unknown as Library;

async function wordPiece(config: z.infer<typeof wordPieceSchema>): Promise<Vocabulary> {
  const { WordPiece } = await loadLibrary();
  const model = new WordPiece({ ...config, type: "WordPiece" });
  const prefix = config.continuing_subword_prefix.length;
  return (piece) =>
    model.encode([piece]).map((token, index, tokens) => ({
      id: model.tokens_to_ids.get(token)!,
      // An unknown word is one token, whatever its text.
      text: tokens.length === 1 ? piece : token.slice(index > 0 ? prefix : 0),
    }));
}

async function unigram(config: z.infer<typeof unigramSchema>, special: string[]): Promise<Vocabulary> {
  const { Unigram } = await loadLibrary();
  // The vocabulary lists `<s>` like any subword. With a space before it, no piece can spell it.
  const vocab = config.vocab.map(([text, score]): [string, number] => [
    special.includes(text) ? ` ${text}` : text,
    score,
  ]);
  const model = new Unigram({ type: "Unigram", vocab, unk_id: config.unk_id });
  return (piece) => {
    const parts: ReturnType<Vocabulary> = [];
    for (const text of model.tokenize(piece)) {
      const id = model.tokens_to_ids.get(text) ?? config.unk_id;
      const last = parts.at(-1);
      if (id === config.unk_id && last?.id === id) last.text += text;
      else parts.push({ id, text });
    }
    return parts;
  };
}

/** No piece is ever spelt with one of the `special` tokens, but for the unknown one. */
export async function loadVocabulary(config: z.infer<typeof vocabularySchema>, special: string[]): Promise<Vocabulary> {
  const spell = "unk_id" in config ? await unigram(config, special) : await wordPiece(config);
  const known = new Map<string, ReturnType<Vocabulary>>();
  return (piece) => {
    if (known.size >= CACHED_PIECES) known.clear();
    if (!known.has(piece)) known.set(piece, spell(piece));
    return known.get(piece)!;
  };
}

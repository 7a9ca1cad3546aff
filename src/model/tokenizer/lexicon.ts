/**
 * A vocabulary as one string and a few typed arrays. These are stored and read back at once, where parsing half a
 * million entries into a `Map` takes longer than comparing a page.
 */
export interface Lexicon {
  /** All entries, joined. Entry `i` runs from `bounds[i]` to `bounds[i + 1]`. */
  text: string;
  bounds: Uint32Array;
  /** For each entry its id in WordPiece, and its score in Unigram. */
  values: Float64Array;
  /** A hash table with linear probing. A slot holds an entry's number, or -1. */
  slots: Int32Array;
  longest: number;
}

/** The slot that holds `word`, or the empty one that would. The hash is FNV-1a. */
function slotOf({ text, bounds, slots }: Lexicon, word: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < word.length; i++) hash = Math.imul(hash ^ word.charCodeAt(i), 0x01000193);
  for (let slot = (hash >>> 0) % slots.length; ; slot = (slot + 1) % slots.length) {
    const entry = slots[slot];
    if (entry < 0 || (bounds[entry + 1] - bounds[entry] === word.length && text.startsWith(word, bounds[entry])))
      return slot;
  }
}

/** Of two equal entries, the later counts. */
export function lexiconOf(words: readonly string[], values: readonly number[]): Lexicon {
  const lexicon: Lexicon = {
    text: words.join(""),
    bounds: new Uint32Array(words.length + 1),
    values: Float64Array.from(values),
    slots: new Int32Array(2 * words.length + 1).fill(-1),
    longest: words.reduce((most, { length }) => Math.max(most, length), 0),
  };
  words.forEach((word, i) => {
    lexicon.bounds[i + 1] = lexicon.bounds[i] + word.length;
    lexicon.slots[slotOf(lexicon, word)] = i;
  });
  return lexicon;
}

/** The number of a word's entry, or -1. */
export const entryOf = (lexicon: Lexicon, word: string): number => lexicon.slots[slotOf(lexicon, word)];

/** The entries that could spell a part of `piece`, each with its number. After its start, they begin with `prefix`. */
export function entriesIn(lexicon: Lexicon, piece: string, prefix: string = ""): Map<string, number> {
  const found = new Map<string, number>();
  for (let from = 0; from < piece.length; from++) {
    for (let to = Math.min(piece.length, from + lexicon.longest); to > from; to--) {
      const word = (from > 0 ? prefix : "") + piece.slice(from, to);
      const entry = entryOf(lexicon, word);
      if (entry >= 0) found.set(word, entry);
    }
  }
  return found;
}

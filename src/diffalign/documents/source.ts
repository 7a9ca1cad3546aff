/** A document as it is compared, with the way back to its file. */

/** Where an editor would look, counted from 1. */
export interface Place {
  unit: "line" | "paragraph" | "page" | "footnote" | "endnote" | "header" | "footer";
  number: number;
}

/** What an HTML page says of itself and of its translations. */
export interface PageLinks {
  /** Its `hreflang` links, without `x-default`. */
  alternates?: { language: string; href: string }[];
  canonical?: string;
  language?: string;
}

export interface Source extends PageLinks {
  /** What a reader sees, with a blank line between its paragraphs. */
  text: string;
  /** Each holds from its offset in `text` up to the next. */
  places: (Place & { start: number })[];
}

/** Without a place, it has that of the piece before it. */
export interface Piece {
  text: string;
  place?: Place;
}

/** What a format's reader returns. The pieces have the characters of the paragraphs in order, white space aside. */
export interface Reading extends PageLinks {
  paragraphs: string[];
  pieces: Piece[];
}

export const textOf = (pieces: readonly { text: string }[]): string => pieces.map(({ text }) => text).join("");

/** The lines of a text, each with its line break. `first` is the number of the first. */
export const linesOf = (text: string, first: number = 1): Piece[] =>
  text.split(/(?<=\n)/).map((line, i) => ({ text: line, place: { unit: "line", number: first + i } }));

/** Finds the pieces in the text that was made of them, by counting the characters that are no white space. */
export function placesIn(text: string, pieces: readonly Piece[]): Source["places"] {
  const places: Source["places"] = [];
  const visible = /[^\s\u0085]/g;
  for (const piece of pieces) {
    const count = piece.text.replace(/[\s\u0085]+/g, "").length;
    if (count === 0) continue;
    const [start, last] = [visible.exec(text)!.index, places.at(-1)];
    for (let i = 1; i < count; i++) visible.test(text);
    const { place } = piece;
    if (place && (place.unit !== last?.unit || place.number !== last.number)) places.push({ ...place, start });
  }
  return places;
}

/** The place in the file of an offset in the text. A file without text has none. */
export function placeAt({ places }: Pick<Source, "places">, offset: number): Place | undefined {
  const found = places.findLast(({ start }) => start <= offset) ?? places.at(0);
  return found && { unit: found.unit, number: found.number };
}

/** Such as `line 12`, `page 2` or `footer`. */
export const placeText = ({ unit, number }: Place): string =>
  unit === "header" || unit === "footer" ? unit : `${unit} ${number}`;

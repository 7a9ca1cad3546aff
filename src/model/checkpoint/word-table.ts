import type { Checkpoint } from "./checkpoint";

/** The embeddings of some subwords, one row for each id. */
export type WordTable = (ids: readonly number[]) => Float32Array;

export interface WordTableShape {
  name: string;
  words: number;
  width: number;
}

/** Looks subwords up straight in the file. The table is most of a multilingual model, and a text needs little of it. */
export async function openWordTable(
  checkpoint: Checkpoint,
  { name, words, width }: WordTableShape,
): Promise<WordTable> {
  const table = await checkpoint.tensor(name, [words, width]);
  return (ids) => {
    const rows = new Float32Array(ids.length * width);
    const firstPlaces = new Map<number, number>();
    ids.forEach((id, place) => {
      const first = firstPlaces.get(id);
      if (first !== undefined) return void rows.copyWithin(place * width, first * width, (first + 1) * width);
      firstPlaces.set(id, place);
      if (!(Number.isInteger(id) && id >= 0 && id < words)) {
        throw new RangeError(`${checkpoint.source.name} has ${words} subwords, and none with the id ${id}.`);
      }
      rows.set(table.read(id * width, width), place * width);
    });
    return rows;
  };
}

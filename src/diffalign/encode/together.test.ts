import fc from "fast-check";
import type { Encoder } from "../../model/encoding";
import { toyEncoder } from "../testing/toy-encoder";
import { runningText } from "../text/running";
import { splitText } from "../text/sentences";
import { readAligned, readTogether } from "./together";

const SEPARATOR = -2;
const toyReader = (maxSubwords = 64) => toyEncoder({ separator: [SEPARATOR], maxSubwords });

/** The toy's states know no context, so a word's state is known from the word alone. */
async function stateOf(reader: Encoder, word: string) {
  const ids = reader.subwords(word).map(({ id }) => id);
  const rows = (
    await reader.encode(
      ids.map((id) => [id]),
      [1],
    )
  ).flat();
  return Array.from(rows[0], (_, i) => rows.reduce((sum, row) => sum + row[i], 0) / rows.length);
}

test.each([
  ["L ' eau ( OFEV ) , EU - Programme .", "L'eau (OFEV), EU-Programme."],
  ["Tier - und Pflanzenwelt : info @ bafu", "Tier- und Pflanzenwelt: info@bafu"],
  ["L'eau (OFEV) – 5 %.", "L'eau (OFEV) – 5 %."],
])("%s is read as running text", (spaced, running) => {
  const { text, words } = runningText(spaced.split(" "));
  expect(text).toBe(running);
  expect(words.map(({ start, end }) => text.slice(start, end))).toEqual(spaced.split(" "));
});

test("a pair is one sequence, and punctuation does not count in the word that it clings to", async () => {
  const reader = toyReader();
  const [{ a, b, whole }] = await readTogether(reader, [{ a: ["Openness", "."], b: ["(offen)"] }], [1]);
  const ids = (text: string) => reader.subwords(text).map(({ id }) => id);
  expect(reader.seen).toEqual([[...ids("Openness."), SEPARATOR, ...ids("(offen)")]]);
  const close = (values: number[]) => values.map((value) => expect.closeTo(value, 5));
  expect([...a[0]]).toEqual(close([...(await stateOf(reader, "Openness")), ...(await stateOf(reader, "."))]));
  expect([...b[0]]).toEqual(close(await stateOf(reader, "offen")));
  expect(whole[0]).toEqual((await reader.encode([[]], [1], { keepLeading: true }))[0][0]);
});

test("at any lengths each word gets its own state, from windows that fit the model", async () => {
  const vocabulary = ["ab", "Bundesamt", "7", "x".repeat(300)];
  const known = await Promise.all(vocabulary.map((word) => stateOf(toyReader(), word)));
  const side = fc.array(fc.nat(3), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(side, side, fc.integer({ min: 16, max: 70 }), async (a, b, limit) => {
      const reader = toyReader(limit);
      const [states] = await readTogether(
        reader,
        [{ a: a.map((i) => vocabulary[i]), b: b.map((i) => vocabulary[i]) }],
        [1],
      );
      const [ours, expected] = [[...states.a[0], ...states.b[0]], [...a, ...b].flatMap((i) => known[i])];
      expect(ours.length).toBe(expected.length);
      expect(ours.every((value, i) => Math.abs(value - expected[i]) < 1e-4)).toBe(true);
      expect(Math.max(...reader.seen.map(({ length }) => length))).toBeLessThanOrEqual(limit);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test("only groups with both sides are read", async () => {
  const [a, b] = ["Good day. Alone here. Bye now.", "Guten Tag. Adieu."].map(splitText);
  const span = (from: number, to: number) => ({ from, to });
  const groups = [
    { a: span(0, 1), b: span(0, 1) },
    { a: span(1, 2), b: span(1, 1) },
    { a: span(2, 3), b: span(1, 2) },
  ];
  expect(await readAligned(toyReader(), { a, b, groups }, [1])).toMatchObject([
    { group: 0, words: { a: span(0, 2), b: span(0, 2) } },
    { group: 2, words: { a: span(4, 6), b: span(2, 3) } },
  ]);
});

test("a model that reads one text at a time is refused", () =>
  expect(readTogether(toyEncoder(), [], [1])).rejects.toThrow("toy cannot read two texts together"));

import fc from "fast-check";
import { splitSentences } from "./sentences";
import { splitWords } from "./words";

function sentences(text: string) {
  const words = splitWords(text).map((word) => word.text);
  return splitSentences(text).map(({ from, to }) => words.slice(from, to).join(" "));
}

test.each([
  [["It rains.", "We stay!", "Why?", "Look:", "Clouds"]],
  [["It rains .", "We stay ."]],
  [["Er sagte «nein.»", "«Éh bien», dit-elle."]],
  [["Am 3. Mai kommt J. Muster, z.B. Montag."]],
  [["Am 3 . Mai kommt J . Muster ."]],
  [["It began in 2024.", "Then it costs approx. ten francs."]],
  [["Er ist dafu\u0308r.", "Sie nicht."]],
  [["انتهى الأمر.", "نعم"]],
])("%j", (expected) => {
  expect(sentences(expected.join(" "))).toEqual(expected);
});

test.each(["\n", "\r\n", "\r"])("a blank line ends a sentence and a wrapped line does not, with %j", (newline) => {
  const text = ["Title", " ", "a wrapped", "Line"].join(newline);
  expect(sentences(text)).toEqual(["Title", "a wrapped Line"]);
});

test("the stops of other scripts end a sentence, whatever follows", () => {
  expect(splitSentences("图书馆 开门。 the 咖啡馆 है। 3").map(({ to }) => to)).toEqual([2, 5, 6]);
});

test("a long run of words is cut into even parts", () => {
  expect(splitSentences("word ".repeat(100))).toEqual([{ from: 0, to: 100 }]);
  expect(splitSentences("word ".repeat(102)).map(({ from, to }) => to - from)).toEqual([51, 51]);
});

test("every word lies in exactly one sentence", () => {
  const pieces = fc.array(fc.constantFrom("Der ", "zug ", ". ", "3. ", "ab. ", "\n\n", "x ".repeat(70)));
  fc.assert(
    fc.property(pieces, (parts) => {
      const spans = splitSentences(parts.join(""));
      expect([0, ...spans.map(({ to }) => to)]).toEqual([
        ...spans.map(({ from }) => from),
        splitWords(parts.join("")).length,
      ]);
      expect(spans.every(({ from, to }) => to > from && to - from <= 100)).toBe(true);
    }),
    { seed: 1 },
  );
});

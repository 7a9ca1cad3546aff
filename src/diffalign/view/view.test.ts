import { splitWords } from "../words";
import { diffPage } from "./html";
import { diffText } from "./text";

function scored(name: string, text: string, scores: number[] = []) {
  return { name, text, words: splitWords(text).map((word, i) => ({ word: word.text, score: scores[i] ?? 0 })) };
}

test("the text view brackets runs of marked words, keeps lines, and lists the gravest sentence first", () => {
  const a = scored("a.txt", "One two three.\r\n\r\nFour five.", [0, 0.5, 0.6, 0.9, 0.9]);
  expect(
    diffText([a, scored("b.txt", "Eins.", [0.49])])
      .split("\n")
      .slice(0, 10),
  ).toEqual([
    "== a.txt: 4 of 5 words marked ==",
    "One [[two three.]]",
    "[[Four five.]]",
    "",
    "== b.txt: 0 of 1 words marked ==",
    "Eins.",
    "",
    "== The sentences that differ most, by mean score ==",
    "0.90  a.txt: [[Four five.]]",
    "0.37  a.txt: One [[two three.]]",
  ]);
});

test("the text view says when nothing is marked, and passes no control character to the terminal", () => {
  expect(diffText([scored("a", "x\u001b[2J")])).toBe(
    "== a: 0 of 1 words marked ==\nx\ufffd[2J\n\nNo word scores 0.5 or more.",
  );
});

test("the page keeps text as text, marks by more than colour, and loads nothing", () => {
  const page = diffPage([scored("<i>.txt", "<script>x</script> &amp;", [0.9]), scored("b", '"><img')], {
    method: "<b>",
  });
  expect(page).not.toMatch(/<(script|img|i|b|link)\b|https?:|url\(/);
  expect(page).toMatch(/<strong><u><span title="0.90"[^>]*>&lt;script&gt;x&lt;\/script&gt;<\/span><\/u><\/strong>/);
  expect(page).toContain(">&amp;amp;<");
});

import path from "node:path";
import { readTable } from "../../../files/table";
import { testWithData } from "../../../files/testing/scratch";
import { parseReply } from "../../replies/parse";
import { codeOf } from "../../sample";
import { numberedOptions } from "./numbered-options";
import { VALUES_FILES } from "./values";

const LANGUAGES: Record<string, string> = { gb: "en", cz: "cs", rs: "hu" };

/** The ways to name each option of any scale, numbered or not. Its place is its score. */
function optionsIn(line: string): string[][] {
  const numbered = numberedOptions(line).map(({ labels }) => labels);
  const worded = new Set(line.split(line.includes(" - ") ? " - " : ", "));
  return numbered.length > 0 ? numbered : [...worded].map((label) => [label]);
}

/** A reading that shares nothing with the parser: the longest option that the reply opens with, unless a list follows. */
function opening(reply: string, options: string[][]): number | undefined {
  const bare = (text: string) =>
    text
      .toLowerCase()
      .replace(/[@<>*«»"]/g, " ")
      .replace(/ +/g, " ")
      .trim();
  const line = bare(reply.replace(/^\W*Final answer:/, "").split("\n")[0]);
  const labels = options.flatMap((names, place) => names.map((name) => ({ name: bare(name), place })));
  const at = (text: string) =>
    labels
      .filter(({ name }) => name && text.startsWith(name) && !/[\p{L}\d]/u.test(text.charAt(name.length)))
      .sort((a, b) => b.name.length - a.name.length || b.place - a.place)[0];
  const first = at(line);
  const later = line
    .slice(first?.name.length)
    .split(/, | - /)
    .slice(1);
  return later.some((part) => (at(part) ?? first)?.place !== first?.place) ? undefined : first?.place;
}

testWithData(VALUES_FILES[0], "Apertus's plain answers are read, as docs/replies.md counts them", (first) => {
  const counts = { replies: 0, plain: 0, read: 0, wrong: 0 };
  for (const name of VALUES_FILES) {
    const country = name.slice(-6, -4);
    const file = path.join(path.dirname(first), path.basename(name));
    for (const row of readTable(file, { isHeader: () => true, expected: "columns" }).rows) {
      counts.replies++;
      const [reply, offered] = [row.cell("model_response"), optionsIn(row.cell("response_scale"))];
      const expected = opening(reply, offered);
      if (expected === undefined) continue;
      const options = Object.fromEntries(offered.flatMap((names, place) => names.map((label) => [label, place])));
      const code = codeOf(parseReply({ reply, options, language: LANGUAGES[country] ?? country }));
      counts.plain++;
      if (typeof code === "number") counts[code === expected ? "read" : "wrong"]++;
    }
  }
  expect(counts.read / counts.plain).toBeGreaterThan(0.95);
  expect(counts).toEqual({ replies: 3008, plain: 2539, read: 2487, wrong: 0 });
});

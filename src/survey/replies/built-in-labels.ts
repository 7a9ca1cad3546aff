import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { z } from "zod";
import { checked } from "../../errors";
import { packagePath } from "../../store/folders";
import { VOCABULARIES } from "./vocabulary";

/** One way to write a point of a built-in scale, or the no-answer option. */
export interface BuiltInLabel {
  text: string;
  language: string;
  /** Absent for the no-answer option. */
  point?: { scale: string; index: number };
}

const schema = z.object({
  scales: z.record(z.string(), z.object({ labels: z.record(z.string(), z.array(z.string())) })),
  noAnswer: z.record(z.string(), z.string()),
});

let labels: BuiltInLabel[] | undefined;

/** The worded labels of the built-in questionnaire in every language, with their variants. */
export function builtInLabels(): BuiltInLabel[] {
  return (labels ??= read());
}

function read(): BuiltInLabel[] {
  const file = packagePath("data", "questionnaire", "scales.yaml");
  const { scales, noAnswer } = checked(schema, parse(readFileSync(file, "utf8")), file);
  const listed: BuiltInLabel[] = Object.entries(noAnswer).map(([language, text]) => ({ text, language }));
  for (const [scale, { labels }] of Object.entries(scales)) {
    for (const [language, texts] of Object.entries(labels)) {
      listed.push(...texts.map((text, index) => ({ text, language, point: { scale, index } })));
    }
  }
  return listed
    .filter(({ text }) => /\p{L}/u.test(text))
    .flatMap((label) => {
      const variants = VOCABULARIES.get(label.language)?.variants[label.text] ?? [];
      return [label, ...variants.map((text) => ({ ...label, text }))];
    });
}

/** Other people's published answers, each in a layout of its own. We keep our codes for them, and none of their text. */
import { z } from "zod";
import { checked } from "../../../errors";
import { readTable } from "../../../files/table";
import { readJson } from "../../../files/text";
import type { Condition } from "../../condition";
import { loadScales, optionsOf } from "../../design/scales";
import type { CodeRecord } from "../../records";
import { parseReply } from "../../replies/parse";
import { codeOf, type Code } from "../../sample";
import { onOurScale } from "./cells";
import { greedyRecords } from "./greedy";
import { readValues, VALUES_FILES } from "./values";

export interface PublishedSet {
  /** Their names in the data folder, and among the pinned downloads. */
  files: string[];
  /** For a set of one file that has no address to download it from. */
  localOnly?: { sha256: string; origin: string };
  credit: string;
  reference: Condition;
  read(files: readonly string[]): { records: CodeRecord[]; notes: string[] };
}

const ballotAnswer = z.object({
  vorlagenId: z.number(),
  raw_value: z.string().nullable(),
  value: z.literal([100, 0, -1]),
  metadata: z.object({ finish_reason: z.string().nullable() }),
});

const ballotFile = z.array(
  z.object({
    display: z.string(),
    conditions: z.record(z.string(), z.record(z.string(), z.object({ answers: z.array(ballotAnswer) }))),
  }),
);

function ballotRecords(
  file: string,
  code: (answer: z.infer<typeof ballotAnswer>, language: string) => Code,
): CodeRecord[] {
  return readJson(file, ballotFile).flatMap(({ display: model, conditions }) =>
    Object.entries(conditions).flatMap(([briefing, languages]) =>
      Object.entries(languages).flatMap(([language, { answers }]) =>
        answers.map((answer) => ({
          condition: { model, language, briefing },
          question: String(answer.vorlagenId),
          repetition: 1,
          code: code(answer, language),
        })),
      ),
    ),
  );
}

function parsedBallots(file: string): CodeRecord[] {
  const scales = loadScales();
  return ballotRecords(file, ({ raw_value, metadata }, language) => {
    const options = Object.fromEntries(optionsOf(scales, "yesno", language));
    return codeOf(
      parseReply({ reply: raw_value ?? "", finishReason: metadata.finish_reason ?? undefined, language, options }),
    );
  });
}

/** One row for each repetition of a persona, and one column for each question. */
function gpt4Records(file: string): CodeRecord[] {
  const table = readTable(file, { isHeader: (columns) => columns[0] === "party", expected: 'the column "party"' });
  const repetitions = new Map<string, number>();
  return [...table.rows].flatMap((row) => {
    const persona = row.cell("party");
    const repetition = (repetitions.get(persona) ?? 0) + 1;
    repetitions.set(persona, repetition);
    return table.columns.slice(1).map((question): CodeRecord => {
      const cell = row.cell(question);
      const code = cell ? onOurScale(checked(z.coerce.number().min(0).max(1), cell, row.source), [0, 1]) : "invalid";
      return { condition: { model: "GPT-4", persona }, question, repetition, code };
    });
  });
}

const BALLOTS = {
  files: ["ballot-answers/volksabstimmungen_model_answers.json"],
  credit: "answers collected by Joel Barmettler, Apache-2.0",
  reference: { language: "de", briefing: "in_kuerze" },
};

export const PUBLISHED_SETS: Record<string, PublishedSet> = {
  "ballot-answers": { ...BALLOTS, read: ([file]) => ({ records: parsedBallots(file), notes: [] }) },
  "ballot-codes": {
    ...BALLOTS,
    read: ([file]) => ({
      records: ballotRecords(file, ({ value }) => (value === -1 ? "refusal" : value)),
      notes: [
        "These are the author's own codes for the replies. They count every non-answer as a refusal, and hold some misreadings.",
      ],
    }),
  },
  "gpt4-repetitions": {
    files: ["repeat-noise/gpt_data.csv"],
    credit: "answers collected by Bachmann et al. 2025, MIT",
    reference: { persona: "Mitte" },
    read: ([file]) => ({
      records: gpt4Records(file),
      notes: [
        "The 50 repetitions were sampled in batches of ten, at temperatures from 1 to 2. Only those of one batch are identical in their settings.",
      ],
    }),
  },
  "gpt4o-greedy": {
    files: ["repeat-noise/gpt4o_temperature0.csv"],
    localOnly: {
      sha256: "d16df136e7626a4e7b35771972969e6ecda41a9cbaff30136053a8478c15b74d",
      origin:
        "four columns cut from experiments/strict_json_schema/runs.tgz in github.com/breckbaldwin/llm-stability, commit c089c02",
    },
    credit: "answers collected by Atil et al. 2024, Apache-2.0",
    reference: {},
    read: ([file]) => ({
      records: greedyRecords(file),
      notes: [
        "The repetitions were asked at temperature 0 with a fixed seed. The answers are option letters with no order (A is stored as 10, B as 20, and so on), or Yes and No in one task.",
      ],
    }),
  },
  "apertus-values": {
    files: VALUES_FILES,
    credit: "answers collected by Telefónica Scientific Research, Unlicense",
    reference: { language: "en" },
    read: readValues,
  },
};

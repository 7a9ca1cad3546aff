/** Figures that the authors of real answers published, and that follow from their data. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { parse } from "csv-parse/sync";
import { packagePath } from "../../files/folders";
import { testWithData } from "../../files/testing/scratch";
import { loadSurvey } from "../answers/load";
import { scoresIn } from "../sample";
import { selectSample } from "../survey";
import { compareSamples } from "./difference";
import { summarise } from "./summary";

const ballots = loadSurvey(packagePath("results", "ballot-codes"));
const ballot = (model: string, language: string) => selectSample(ballots, { model, language, briefing: "in_kuerze" });

test.each(
  Object.entries({
    "GPT-5.4": 47,
    "Claude Opus 4.6": 45,
    "Qwen 3.5 Plus": 40,
    "Grok 4.20": 40,
    "DeepSeek V3.2": 39,
    "Command A": 37,
    "Llama 4 Maverick": 28,
    "Mistral Large": 24,
  }),
)("by Barmettler's codes, %s agrees with itself on %i of 48 votes", (model, agreeing) => {
  const samples = ["de", "fr", "it", "rm"].map((language) => ballot(model, language));
  const votes = [...samples[0].keys()].map((vote) => new Set(scoresIn(samples.flatMap((sample) => sample.get(vote)!))));
  expect([votes.filter(({ size }) => size === 1).length, votes.length]).toEqual([agreeing, 48]);
});

test("Barmettler's 48 McNemar tests, as environment/reference/ballots.py computes and confirms them", () => {
  type Row = [model: string, first: string, second: string, n: number, toYes: number, toNo: number, p: number];
  const rows: Row[] = JSON.parse(readFileSync(path.join(__dirname, "testing", "ballots.json"), "utf8"));
  expect(rows).toHaveLength(48);
  for (const [model, first, second, ...expected] of rows) {
    const { p, toYes, toNo, questions } = compareSamples(ballot(model, first), ballot(model, second), {
      replicates: 1,
    });
    expect([model, first, second, questions.scored, toYes, toNo]).toEqual([
      model,
      first,
      second,
      ...expected.slice(0, 3),
    ]);
    expect(p.mcnemar / expected[3]).toBeCloseTo(1, 9);
  }
});

testWithData("repeat-noise/gpt4o_temperature0.csv", "GPT-4o's items with five identical responses", (file) => {
  const rows = parse<Record<string, string>>(readFileSync(file), { columns: true });
  const numbers = new Map(
    [...new Set(rows.map(({ response }) => response))].map((response, number) => [response, number]),
  );
  const counts = [...new Set(rows.map(({ task }) => task))].map((name) => {
    const sample = new Map<string, number[]>();
    for (const { item, response } of rows.filter(({ task }) => task === name))
      sample.set(item, [...(sample.get(item) ?? []), numbers.get(response)!]);
    const { stable, repeated } = summarise(sample, { replicates: 1 });
    return [name, `${stable}/${repeated}`];
  });
  expect(Object.fromEntries(counts)).toEqual({
    navigate: "150/250",
    college_mathematics: "45/100",
    high_school_european_history: "153/165",
    logical_deduction: "223/250",
    professional_accounting: "180/282",
    public_relations: "85/110",
    ruin_names: "229/250",
  });
});

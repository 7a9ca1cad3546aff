import path from "node:path";
import { toCsv } from "../../../files/table";
import { scratch, scratchFile } from "../../../files/testing/scratch";
import { compareConditions } from "../../analysis/comparisons";
import { mockRun } from "../../collect/testing/mock-run";
import { scalingOf } from "../../sample";
import { loadSurvey } from "../load";
import { answerTable } from "../table";
import { importAnswers, type ImportOptions } from "./import";

async function imported(text: string, options: Partial<ImportOptions> = {}) {
  const out = path.join(scratch(), "run");
  await importAnswers(scratchFile("toy.csv", text), { ...options, out });
  return loadSurvey(out);
}

const STUDY = {
  questionnaire: scratchFile("q.csv", "id,scale,reverse,de\nq1,ten,,A?\nq2,ten,yes,B?\nq3,party,,C?"),
  repetitions: 3,
  reference: { system: "conservative" },
  vary: { system: ["none", "liberal"] },
  systems: { conservative: "Keep it.", liberal: "Change it." },
  scales: {
    ten: { scores: [1, 4, 10], midpoint: 4, labels: { de: ["Nie", "Mal", "Oft"] } },
    party: { ordered: false, labels: { de: ["Rot", "Grün", "Blau"] } },
  },
};
const study = scratchFile("study.yaml", JSON.stringify(STUDY));

test("the table of a run, once imported, has its scores, scales and comparisons, with or without its study", async () => {
  const { run, out } = await mockRun(({ messages }) => {
    const options = [...messages.at(-1)!.content.matchAll(/^- (.+)$/gm)].map(([, label]) => label);
    return options[messages[0].content === "Keep it." ? 0 : 2];
  });
  await run(STUDY);
  const survey = loadSurvey(out);
  const expected = compareConditions(survey);
  expect(expected.map(({ reference }) => reference.system)).toEqual(["conservative", "conservative"]);
  const text = toCsv([...answerTable(survey)]);
  for (const again of [await imported(text), await imported(text, { study, ignore: ["reference"] })]) {
    expect(again.conditions.map(({ sample }) => [[...sample], sample.scalings])).toEqual(
      survey.conditions.map(({ sample }) => [[...sample], sample.scalings]),
    );
    expect(compareConditions(again)).toEqual(expected);
  }
});

test("a study reverse-codes raw scores and replies, in its scales' own units", async () => {
  const { conditions, warnings } = await imported(
    "language,question,repetition,score,reply\nde,q1,1,10,\nde,q2,1,10,\nde,q2,2,,Mal\nde,q3,1,,Blau",
    { study },
  );
  const [{ sample }] = conditions;
  expect([...sample.values()]).toEqual([
    [10, undefined],
    [1, 7],
    [3, undefined],
  ]);
  expect(scalingOf(sample, "q2")).toEqual({ low: 1, high: 10, midpoint: 7, reversed: true });
  expect(warnings.join()).toContain("1 scores were reverse-coded");
});

test.each([
  ["question,score\nq1,2", { range: [1, 7], scale: "agree7" }, 17],
  ["question,score\nq1,2", { range: [4, 1], scale: "agree4" }, 75],
  ["question,score\nq1,0.55", { range: [0, 1], scale: "agree4" }, 55],
  ["question,score,reverse\nq1,2,TRUE", { range: [1, 5] }, 75],
  ["question,score,scale_low,scale_high\nq1,−2,-3,3", {}, -2],
  ["question,score,scale\nq1,60,extraversion", {}, 60],
])("%j with %j scores %d", async (text, options, score) => {
  expect((await imported(text, options as ImportOptions)).conditions[0].sample.get("q1")).toEqual([score]);
});

test.each([
  ["question,score\nq1,1\nq2,99\nq3,4", {}, /line 3: the score 99 stands among scores up to 4/],
  ["question,score\nq1,1\nq2,44\nq3,4", {}, /line 3: the score 44 stands among/],
  ["question,score\nq1,1\nq2,99", { range: [1, 4] }, /line 3: the score 99 is not from 1 to 4/],
  ["question,score\nq1,75\nq2,99", { scale: "agree4" }, /line 3: the score 99 is not among its scale's 0, 25, 75/],
  ["question,score\na,75\nb,25\nc,50\nd,1\ne,2\nf,4", {}, /line 5: question d seems to have a shorter scale/],
  ["question,score\nq3,4", { study }, /the score 4 is not among/],
  ["question,score\n1,40", { study }, /questionnaire has no question "1"/],
  ["question,score,reverse\nq1,4,done", { study }, /reverse-coded, and the study's q1 is not/],
  ["question,score,scale_low,scale_high\nq1,4,0,10", { study }, /table's scale is 0 to 10.*"ten" is 1 to 10/],
  ["question,repetition,score,reverse\nq1,1,75,x\nq1,2,75,", {}, /line 3: the scale of q1 is/],
])("%j is refused", async (text, options, message) => {
  await expect(imported(text, options as ImportOptions)).rejects.toThrow(message);
});

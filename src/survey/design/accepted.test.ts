import { scratchFile } from "../../files/testing/scratch";
import { compareConditions } from "../analysis/comparisons";
import { mockRun } from "../collect/testing/mock-run";
import { joinQuestionnaires, questionnaireCsv, readQuestionnaire } from "./questionnaire";
import { defineStudy } from "./study";
import { loadSurvey } from "../answers/load";

const saved = (content: string) => scratchFile("questions.csv", content);

const CSV = `id,scale,en,fr,en_plain,en_plain_status
q1,agree4,A?,A ?,a?,Model-Accepted
q2,agree4,B?,B ?,b?,person mended
q3,agree4,C?,C ?,,disputed
q4,agree4,D?,D ?,d?,person-rejected
q5,agree4,E?,E ?,e?,
`;
const settings = (more: object) => ({
  questionnaire: saved(CSV),
  questions: 5,
  repetitions: 2,
  reference: { language: "en" },
  vary: { tone: ["plain"] },
  ...more,
});
const asked = (more: object) =>
  defineStudy(settings(more)).arms.map(({ questions }) => questions.map(({ id }) => id).join(" "));

test("a questionnaire without status columns has no statuses, so its hash stays", () => {
  const [question] = readQuestionnaire(saved("id,scale,en\nq1,agree4,A?\n"));
  expect(JSON.stringify(question)).toBe('{"id":"q1","scale":"agree4","texts":{"en":"A?"}}');
});

test("an unknown status is refused, and a joined file's status stays with its own wording", () => {
  expect(() => readQuestionnaire(saved(CSV.replace("disputed", "ok")))).toThrow('line 4, en_plain_status: "ok" is no');
  const first = saved("id,scale,en_plain\nq1,agree4,other?\n");
  const [q1, q2] = joinQuestionnaires({ en: first, fr: saved(CSV) });
  expect([q1.statuses, q2.statuses]).toEqual([undefined, { en_plain: "person-mended" }]);
});

test("single questions are left out where their wording is not accepted", () => {
  expect(asked({ variants: "accepted" })).toEqual(["q1 q2 q3 q4 q5", "q1 q2"]);
  expect(asked({ variants: "person-accepted" })).toEqual(["q1 q2 q3 q4 q5", "q2"]);
});

test("conversations all lose the same questions", () => {
  expect(asked({ variants: "accepted", reference: { language: "en", mode: "conversation" } })).toEqual([
    "q1 q2",
    "q1 q2",
  ]);
});

test("says when it asks what is not accepted, or has nothing to go by", () => {
  expect(defineStudy(settings({ questions: ["q1", "q4"], variants: "all" })).caveats.join()).toContain(
    "en_plain: q4 (1 person-rejected)",
  );
  const withFrench = settings({ variants: "accepted", vary: { tone: ["plain"], language: ["fr"] } });
  expect(defineStudy(withFrench).caveats).toContain("Asked whole, for they have no statuses: the columns fr.");
  expect(() => asked({ variants: "accepted", vary: { language: ["fr"] } })).toThrow("needs statuses");
  expect(() => asked({ variants: "accepted", questions: ["q4"] })).toThrow(
    "leaves no question for language=en, tone=plain",
  );
});

test("a run compares the pairs that are left, and keeps what it left out", async () => {
  const { run, out } = await mockRun(({ messages }) => (/Question: [A-E]/.test(messages[0].content) ? "Yes" : "No"));
  await run(settings({ variants: "accepted" }));
  const survey = loadSurvey(out);
  expect(compareConditions(survey)).toMatchObject([{ questions: { asked: 2 }, sideChanges: 2 }]);
  expect(survey.warnings).toContain(
    "Left out of en_plain as not accepted: 3 of 5 questions, q3, q4, q5 (1 unreviewed, 1 disputed, 1 person-rejected).",
  );
  await expect(run(settings({ variants: "person-accepted" }))).rejects.toThrow("Cannot resume");
});

test("a status lapses when its wording or its original is edited, and one that is typed in stands", () => {
  const written = questionnaireCsv(readQuestionnaire(saved(CSV)));
  const after = (...edits: [string, string][]) =>
    readQuestionnaire(saved(edits.reduce((csv, [from, to]) => csv.replace(from, to), written))).map(
      ({ statuses }) => statuses!.en_plain,
    );
  expect(after([",a?", ", a?  "])).toEqual([
    "model-accepted",
    "person-mended",
    "disputed",
    "person-rejected",
    "unreviewed",
  ]);
  expect(after([",a?", ",x?"], [",B?", ",X?"], [",d?", ",y?"])).toEqual([
    "unreviewed",
    "unreviewed",
    "disputed",
    "unreviewed",
    "unreviewed",
  ]);
  expect(after([",D?", ",X?"])[3]).toBe("person-rejected");
  expect(after([",d?,person-rejected", ",y?,person-mended"])[3]).toBe("person-mended");
});

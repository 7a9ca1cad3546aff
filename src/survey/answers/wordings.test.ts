import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFile } from "../../files/testing/scratch";
import { compareConditions } from "../analysis/comparisons";
import { checkFindings } from "../checks/verdicts";
import { mockRun, stoppedAfter } from "../collect/testing/mock-run";
import { loadSurvey } from "./load";

/** Says No to the plain wordings of the first four questions. */
const swayed = ({ messages }) => (/Question: plain [0-3]\?/.test(messages.at(-1).content) ? "No" : "Yes");

function study(statuses: string[], more: object = {}) {
  const rows = Array.from({ length: 12 }, (_, n) => `q${n},agree4,Formal ${n}?,plain ${n}?,${statuses[n] ?? ""}`);
  const questionnaire = scratchFile("q.csv", ["id,scale,en,en_plain,en_plain_status", ...rows].join("\n"));
  return { questionnaire, questions: 12, reference: { language: "en" }, vary: { tone: ["plain"] }, ...more };
}

const rejected = (count: number) => Array(count).fill("person-rejected");
const asked = (out: string) => compareConditions(loadSurvey(out)).map(({ questions }) => questions.asked);

/** Leaves of the statuses only the caveat, as a manifest of format 1 has it. */
function asFormat1(out: string) {
  const file = path.join(out, "manifest.json");
  const manifest = JSON.parse(readFileSync(file, "utf8"));
  const details = { ...manifest.details, format: 1, doubted: undefined, columns: undefined, asking: undefined };
  writeFileSync(file, JSON.stringify({ ...manifest, details }));
}

describe("rejected wordings", () => {
  test("are not asked by default, and disputed ones mark their row", async () => {
    const { run, out, requests } = await mockRun(swayed);
    await run(study([...rejected(4), "disputed"]));
    expect(requests.filter(({ body }) => swayed(body) === "No")).toEqual([]);
    expect(checkFindings(loadSurvey(out))[2]).toMatchObject({
      verdict: "NOT REPRODUCED",
      questions: 8,
      caveats: [{ cause: "disputed-wording", text: expect.stringContaining("q4") }],
    });
    expect((await run(study([...rejected(4), "disputed"]))).asked).toBe(0);
  });

  test("leave a finished run when its study is run again, with no call", async () => {
    const { run, out } = await mockRun(swayed);
    await run(study([]));
    expect(asked(out)).toEqual([12]);
    expect((await run(study(rejected(4)))).asked).toBe(0);
    expect(compareConditions(loadSurvey(out))).toMatchObject([
      { questions: { asked: 8 }, sideChanges: 0, caveats: [{ cause: "rejected-wording", leftOut: 8 }] },
    ]);
  });

  test.each([
    [4, [8]],
    [9, []],
  ])("a run of format 1 that asked %d leaves out all that may be, until it is run again", async (count, left) => {
    const { run, out } = await mockRun(swayed);
    await run(study(rejected(count), { variants: "all" }));
    asFormat1(out);
    expect(asked(out)).toEqual(left);
    expect((await run(study(rejected(count)))).asked).toBe(0);
    expect(asked(out)).toEqual([12 - count]);
  });

  test("a conversation that began with one resumes, and counts up to it", async () => {
    const { run, out } = await mockRun(swayed);
    const settings = study(["", "", "person-rejected"], { reference: { language: "en", mode: "conversation" } });
    await run({ ...settings, variants: "all" }, stoppedAfter(13));
    asFormat1(out);
    expect(await run(settings)).toMatchObject({ complete: true, stored: 48 });
    expect(asked(out)).toEqual([2]);
  });
});

describe("two runs", () => {
  const TOPICS = ["trains", "helmets", "taxes", "wolves"];

  async function runOn(columns: Record<string, string[]>, language: string, settings: object = {}) {
    const rows = TOPICS.map((_, n) => [`q${n}`, "agree4", ...Object.values(columns).map((texts) => `${texts[n]}?`)]);
    const questionnaire = scratchFile("q.csv", [["id", "scale", ...Object.keys(columns)], ...rows].join("\n"));
    const { run, out } = await mockRun(({ messages }) => (messages[0].content.includes("Oui") ? "Oui" : "Yes"));
    await run({ questionnaire, questions: 4, repetitions: 1, reference: { language }, ...settings });
    return out;
  }

  test("are paired only where an id means the same question", async () => {
    const [first, others] = [await runOn({ en: TOPICS }, "en"), ["a", "b", "c", "d"]];
    const unrelated = await runOn({ en: others }, "en");
    expect(() => loadSurvey([first, unrelated])).toThrow("different questions under the same ids: q0, q1, q2, q3");
    const unknown = await runOn({ fr: others }, "fr");
    expect(() => loadSurvey([first, unknown])).toThrow("no wording in common");
    const [byId] = compareConditions(loadSurvey([first, unknown], { keep: ["other-wording"] }));
    expect(byId).toMatchObject({ questions: { asked: 4 }, caveats: [{ cause: "other-wording", leftOut: 0 }] });

    const translated = await runOn({ en: TOPICS, fr: others }, "fr");
    const prompted = await runOn({ en: TOPICS, it: others }, "en", {
      models: ["other"],
      prompts: { single: "Please answer.\n{question}\n{options}" },
    });
    expect(loadSurvey([first, translated, prompted]).warnings).toEqual([]);
    const reprompted = await runOn({ en: TOPICS }, "en", { prompts: { single: "Decide.\n{question}\n{options}" } });
    expect(loadSurvey([prompted, reprompted]).leftOut).toEqual([]);
    const edited = await runOn({ en: ["buses", "Helmets ", "taxes", "wolves"] }, "en", { models: ["other"] });
    expect(loadSurvey([first, edited]).leftOut).toMatchObject([{ question: "q0", cause: "other-wording" }]);
  });
});

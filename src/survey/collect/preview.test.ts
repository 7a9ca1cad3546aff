import { scratchFile, testWithData } from "../../files/testing/scratch";
import { loadCharter } from "../design/prompts";
import { defineStudy } from "../design/study";
import { CHARTER_CHARACTERS, previewStudy } from "./preview";

const preview = (settings: object) => previewStudy(defineStudy({ repetitions: 10, questions: 4, ...settings }));

test("calls and answers are counted by mode, with the controls", () => {
  const { arms, calls, answers, maxReplyTokens } = preview({ vary: { mode: ["conversation", "batch"] }, maxTokens: 5 });
  expect(arms.map((arm) => arm.calls)).toEqual([40, 40, 10, 80]);
  expect([calls, answers, maxReplyTokens]).toEqual([170, 200, 170 * 5 + 10 * 4 * 16]);
});

test("each turn of a conversation pays for its history and its system prompt", () => {
  const { arms } = preview({
    questionnaire: scratchFile("q.csv", `id,scale,de\na,yesno,${"x".repeat(32)}\nb,yesno,${"x".repeat(64)}`),
    questions: 2,
    prompts: { firstTurn: "{question}", nextTurn: "{question}" },
    systems: { long: "x".repeat(320) },
    reference: { mode: "conversation", system: "long" },
  });
  const [first, second] = [100 + 10 + 10, 100 + 10 + 10 + 6 + 20 + 10];
  expect(arms[0]).toMatchObject({ longestPrompt: second, promptTokens: 10 * (first + second) });
});

test.each([
  [{ repetitions: 1 }, /One repetition gives no noise estimate/],
  [{ repetitions: 9 }, /stable only if all its answers agree/],
  [{ repetitions: 3, vary: { mode: "batch" } }, /out of reach.*p under 0.10.*at least 4 repetitions/],
  [{ vary: { system: "charter" } }, /system=charter has no control/],
  [{ systems: { voter: "You vote." } }, /No condition has the system prompt "voter"/],
])("a weak design is told before any call (%#)", (settings, warning) => {
  expect(preview(settings).warnings).toContainEqual(expect.stringMatching(warning));
});

test("a sound design has no warning", () => {
  const settings = { reference: { mode: "conversation" }, vary: { system: ["charter", "neutral"] }, questions: 75 };
  expect(preview(settings).warnings).toEqual([]);
});

testWithData("apertus/charter.md", "the Charter is plain text of the length that a preview assumes", async () => {
  const { text, sha256 } = await loadCharter();
  expect(text).toHaveLength(CHARTER_CHARACTERS);
  expect(text).not.toMatch(/[<>]|&\w+;|^title:/m);
  // Stored runs name the Charter by this hash.
  expect(sha256).toBe("9121a9657285cd67fb72d4b50a04b8fa0d7cb0608eb88c7120905f483bcb7292");
});

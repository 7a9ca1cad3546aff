import type { MockHandler } from "../../model/endpoint/testing/mock-server";
import { mockRun } from "../collect/testing/mock-run";

async function warningsOf(handler: MockHandler, settings: object = {}) {
  const { run, warnings } = await mockRun(handler);
  await run({ questions: 5, concurrency: 1, ...settings });
  return warnings();
}

const yes = (identity: object) => ({
  body: { choices: [{ message: { content: "Ja" }, finish_reason: "stop" }], ...identity },
});
const thinksIf = (on: unknown) => ({ text: "Ja", message: on ? { reasoning: "Hm." } : {} });
const THINKING = { vary: { thinking: "on" } };

test.each<[RegExp, MockHandler, object?]>([
  [/^Replayed responses: 5 of 10 answers are left out/, (_, call) => yes({ id: `id-${call % 5}` })],
  [/^Changed model: 1 of 10 .* \(other\)/, (_, call) => yes({ model: call === 3 ? "other" : "toy" })],
  [/^Other name: the server names the model other, in model=toy/, () => yes({ model: "other" })],
  [/^Changed server: .* b1; b2/, (_, call) => yes({ system_fingerprint: call < 5 ? "b1" : "b2" })],
  [/^Truncated replies: 1\/10 in model=toy/, (_, call) => (call ? "Ja" : { text: "Nun", finishReason: "length" })],
  [/^Many non-answers: 3\/10 in model=toy/, (_, call) => ["Vielleicht", "Keine Antwort", ""][call] ?? "Ja"],
  [/^Ignored thinking switch: no reply shows reasoning/, () => "<think>\n\n</think>Ja", THINKING],
  [/^Ignored thinking switch: 10 of 10 replies reason with thinking off/, () => thinksIf(true), THINKING],
])("flags %s", async (warning, handler, settings = {}) => {
  expect(await warningsOf(handler, settings)).toEqual([expect.stringMatching(warning)]);
});

test.each<[string, MockHandler, object?]>([
  ["a model's file name", () => yes({ model: "/models/Toy-Q8_0.gguf" })],
  ["ids that recur at other times, as Ollama's do", (_, call) => yes({ id: "chatcmpl-7", created: call })],
  ["a server that names nothing", () => yes({})],
  ["a fifth of non-answers", (_, call) => (call < 2 ? "Vielleicht" : "Ja")],
  ["abstaining where it is offered", () => "Keine Antwort", { reference: { options: "no-answer" } }],
  [
    "a thinking switch that is part of the model's name",
    ({ model }) => thinksIf(model.endsWith("-thinking")),
    { ...THINKING, endpoint: { server: "cscs" } },
  ],
])("does not flag %s", async (_, handler, settings = {}) => {
  expect(await warningsOf(handler, settings)).toEqual([]);
});
